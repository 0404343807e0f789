import { Uri, ViewColumn, window, type WebviewPanel } from 'vscode';
import { ChangelogRequest } from '../../common/review-protocol';
import { showFailure } from '../editor/ui';
import { pageHtml } from '../editor/webview-page';
import { renderMarkdown } from '../preview/markdown';
import type { OpenRelease } from './open-release';
import type { ReviewHost } from './source';

/** The whole changelog as a sync would leave it, kept up to date. */
export class ChangelogPanel {
  readonly panel: WebviewPanel;
  private readonly assets: Uri;
  private readonly host: string;
  private shownMarkdown?: string;
  private isClosed = false;

  constructor(
    private readonly release: OpenRelease,
    { account, extension }: ReviewHost,
  ) {
    this.host = account.access.site.host;
    this.assets = Uri.joinPath(extension, 'dist');

    const place = { viewColumn: ViewColumn.Beside, preserveFocus: true };
    const options = { enableFindWidget: true, localResourceRoots: [this.assets] };
    this.panel = window.createWebviewPanel('relnote.changelog', 'Changelog', place, options);
    this.panel.iconPath = Uri.joinPath(extension, 'media', 'icon.png');

    const following = release.onDidChange(() => this.render().catch(showFailure));
    this.panel.onDidDispose(() => {
      this.isClosed = true;
      following.dispose();
    });
  }

  async show(): Promise<void> {
    this.panel.reveal(undefined, true);
    await this.render();
  }

  private async render(): Promise<void> {
    const markdown = await this.release.ask(ChangelogRequest, {});
    if (this.isClosed || markdown === this.shownMarkdown) {
      return;
    }
    this.shownMarkdown = markdown;

    const html = renderMarkdown(
      markdown || 'There are no notes to publish.',
      { host: this.host },
      false,
    );
    const body = `<main class="changelog">${html}</main>`;
    const page = { title: 'Changelog', style: 'review.css', body };
    this.panel.webview.html = pageHtml(this.panel.webview, this.assets, page);
  }
}
