import { Uri, window, type ViewColumn, type WebviewPanel } from 'vscode';
import { issueCard } from '../../common/github/issue-card';
import type { IssueAddress } from '../../common/github/types';
import type { Account } from '../account';
import { SIGN_IN_HINT } from '../issue-hover';
import type { LanguageServer } from '../language-server';
import { messageHtml, renderMarkdown } from '../preview/markdown';
import { pageHtml } from '../webview-page';
import type { FromPage, ToPage } from './messages';

export const button = (action: string, label: string, key: string, classes: string): string =>
  `<button data-action="${action}" class="${classes}" aria-keyshortcuts="${key}">${label} <kbd>${key.replace('Control', 'Ctrl')}</kbd></button>`;

const bodyWith = (buttons: readonly string[]): string => `<main id="page" tabindex="-1">
  <header id="heading" aria-live="polite"></header>
  <ul id="problems" aria-label="Problems"></ul>
  <div class="sides of-note">
    <section id="original"></section>
    <section id="proposed" class="unless-editing"></section>
    <section class="if-editing"><h2><label for="editor">Your wording</label></h2><textarea id="editor" class="text"></textarea></section>
  </div>
  <ul id="advice" class="quiet" aria-label="Suggestions"></ul>
  <nav aria-label="Actions">
    ${button('accept', 'Accept', 'A', 'primary of-note unless-editing')}
    ${button('accept', 'Save', 'Control+Enter', 'primary if-editing')}
    ${button('cancel', 'Cancel', 'Escape', 'if-editing')}
    ${button('edit', 'Edit', 'E', 'of-note unless-editing')}
    ${buttons.join('\n')}
    <span class="gap"></span>
    ${button('undo', 'Undo', 'U', 'unless-editing')}
    ${button('previous', 'Previous', 'P', 'unless-editing')}
    ${button('next', 'Next', 'N', 'unless-editing')}
  </nav>
  <p id="status" role="status"></p>
  <section id="card" aria-label="Pull request"></section>
  <section id="list" aria-label="All entries"></section>
</main>`;

export interface Surroundings {
  server: LanguageServer;
  account: Account;
  extension: Uri;
}

/** The page on which notes are reviewed one at a time, whatever file they are kept in. */
export abstract class ReviewPage {
  readonly panel: WebviewPanel;
  /** Actions run in turn, each on the page that the one before has left. */
  private queue = Promise.resolve();

  /** `buttons` are besides those that every review has. */
  constructor(
    protected readonly surroundings: Surroundings,
    title: string,
    column: ViewColumn,
    buttons: readonly string[],
  ) {
    const { extension } = surroundings;
    const assets = Uri.joinPath(extension, 'dist');
    const options = {
      enableScripts: true,
      enableForms: false,
      retainContextWhenHidden: true,
      localResourceRoots: [assets],
    };
    this.panel = window.createWebviewPanel('relnote.review', title, column, options);
    this.panel.iconPath = Uri.joinPath(extension, 'media', 'icon.png');
    const page = { title: 'Review', style: 'review.css', script: 'review.js', body: bodyWith(buttons) };
    this.panel.webview.html = pageHtml(this.panel.webview, assets, page);
    this.panel.webview.onDidReceiveMessage((message: FromPage) => this.inTurn(() => this.act(message)));
  }

  protected abstract act(message: FromPage): Promise<void>;

  protected inTurn(work: () => Promise<void>): void {
    this.queue = this.queue.then(work).catch((error: unknown) => {
      const message = error instanceof Error ? error.message : String(error);
      this.post({ parts: { status: `<span class="error">${messageHtml(message)}</span>` } });
    });
  }

  protected post(message: ToPage): void {
    // The panel may have been closed while the server or GitHub was asked.
    Promise.resolve()
      .then(() => this.panel.webview.postMessage(message))
      .catch(() => undefined);
  }

  /** A pull request's card as HTML, and its description if GitHub sent it. */
  protected async fetchCard(address: IssueAddress): Promise<{ card: string; body?: string }> {
    const { github, site } = this.surroundings.account.access;
    const reply = await github.issue(address, 'user');
    const markdown = issueCard({ address, host: site.host, reply, signInHint: SIGN_IN_HINT, icons: false });
    const html = renderMarkdown(markdown, { host: site.host, repository: address.repository }, false);
    const card = `<h2>Pull request</h2><div class="card">${html}</div>`;
    return { card, body: reply.ok ? reply.value.body : undefined };
  }
}
