import { randomUUID } from 'node:crypto';
import { Uri, ViewColumn, window, type Disposable, type TextEditor, type Webview, type WebviewPanel } from 'vscode';
import { ReportFollower } from '../report-follower';
import type { Session } from '../session';
import { findDraft, revealLine } from '../ui';

function pageHtml(webview: Webview, assets: Uri): string {
  const nonce = randomUUID();
  const asset = (name: string): string => webview.asWebviewUri(Uri.joinPath(assets, name)).toString();
  const policy = `default-src 'none'; style-src 'nonce-${nonce}'; script-src 'nonce-${nonce}'; base-uri 'none'; form-action 'none'`;
  return `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Outcome</title>
    <link rel="stylesheet" nonce="${nonce}" href="${asset('preview.css')}">
  </head>
  <body>
    <main>
      <section id="verdict" aria-label="Verdict" aria-live="polite"></section>
      <section id="facts" aria-label="Labels, people and issues"></section>
      <section id="changelog" aria-label="Changelog"></section>
      <section id="description" aria-label="Description"></section>
    </main>
    <script nonce="${nonce}" src="${asset('preview.js')}"></script>
  </body>
</html>`;
}

/** The outcome preview. It follows the draft that was last in focus. */
export class Preview implements Disposable {
  private panel?: WebviewPanel;
  private draft?: TextEditor;

  constructor(
    private readonly session: Session,
    private readonly extension: Uri,
  ) {}

  async show(draft: TextEditor): Promise<void> {
    const { renderReport } = await import('./render');
    this.draft = draft;
    if (this.panel) {
      this.panel.reveal(undefined, true);
      return;
    }
    const assets = Uri.joinPath(this.extension, 'dist');
    const options = { enableScripts: true, enableForms: false, enableFindWidget: true, localResourceRoots: [assets] };
    const panel = window.createWebviewPanel(
      'relnote.preview',
      'PR Outcome',
      { viewColumn: ViewColumn.Beside, preserveFocus: true },
      options,
    );
    const follower = new ReportFollower(
      this.session,
      () => (this.draft = findDraft() ?? (this.draft?.document.isClosed ? undefined : this.draft)),
      (report) => void panel.webview.postMessage(renderReport(report)),
    );
    // The page speaks up whenever it has loaded, which it does again each time its tab is shown.
    panel.webview.onDidReceiveMessage(async ({ line }: { line?: unknown }) => {
      if (typeof line !== 'number') follower.refresh();
      else if (this.draft) await revealLine(this.draft.document, line);
    });
    panel.onDidDispose(() => {
      follower.dispose();
      this.panel = undefined;
    });
    panel.iconPath = Uri.joinPath(this.extension, 'media', 'icon.png');
    panel.webview.html = pageHtml(panel.webview, assets);
    this.panel = panel;
  }

  dispose(): void {
    this.panel?.dispose();
  }
}
