import { posix } from 'node:path';
import {
  CodeActionKind,
  commands,
  Range,
  Selection,
  Uri,
  ViewColumn,
  window,
  workspace,
  type CodeAction,
  type Disposable,
  type TextDocument,
  type WebviewPanel,
} from 'vscode';
import type { Report } from '../../common/report';
import { revealLine } from '../documents';
import { findDraft, noteFocus, type Cursor } from '../focus';
import type { Homes } from '../homes';
import type { LanguageServer } from '../language-server';
import { actionsFor } from '../onward';
import { ReportFollower } from '../report-follower';
import { uriOfFile } from '../repository-file';
import { showFailure } from '../ui';
import { pageHtml } from '../webview-page';
import { PREVIEW_TYPE, type FromPage, type PreviewState, type ToPage } from './messages';

const TITLE = 'PR Outcome';

const PAGE = {
  title: 'Outcome',
  style: 'preview.css',
  script: 'preview.js',
  body: `<main>
      <header id="source"></header>
      <section id="verdict" aria-label="Verdict" aria-live="polite"></section>
      <section id="facts" aria-label="Labels, people and issues"></section>
      <section id="changelog" aria-label="Changelog"></section>
      <section id="description" aria-label="Description"></section>
    </main>`,
};

/** The fix is asked for anew, so that it fits the text as it is now. */
async function followButton(document: TextDocument, { line, character, fix }: FromPage): Promise<void> {
  const place = new Range(Number(line), Number(character), Number(line), Number(character));
  await revealLine(document, place.start.line, fix === undefined ? 0 : place.start.character);
  if (fix === undefined) return;
  const query = [document.uri, place, CodeActionKind.QuickFix.value];
  const actions = await commands.executeCommand<CodeAction[]>('vscode.executeCodeActionProvider', ...query);
  const edit = actions.find(({ title }) => title === fix)?.edit;
  await (edit ? workspace.applyEdit(edit) : commands.executeCommand('editor.action.quickFix'));
}

/** The page can name only a file that it was shown. */
async function openFile(report: Report | null, { file = '', line = '0' }: FromPage): Promise<void> {
  if (!report) return;
  const obstacles = [...report.blockers, ...report.flaws];
  const shown = [...report.unchecked, ...obstacles.flatMap(({ inFile }) => inFile ?? [])];
  const uri = shown.some((place) => place.file === file) ? uriOfFile(report, file) : undefined;
  const selection = new Range(Number(line), 0, Number(line), 0);
  if (uri) await commands.executeCommand('vscode.open', uri, { viewColumn: ViewColumn.One, selection });
}

/** The outcome preview. It follows the draft that was last in focus. */
export class Preview implements Disposable {
  private panel?: WebviewPanel;
  private follower?: ReportFollower;
  private draft?: Cursor;

  constructor(
    private readonly server: LanguageServer,
    private readonly homes: Homes,
    private readonly extension: Uri,
  ) {}

  async show(draft: Cursor): Promise<void> {
    this.draft = draft;
    if (this.panel) {
      this.panel.reveal(undefined, true);
      this.follower?.refresh();
      return;
    }
    const place = { viewColumn: ViewColumn.Beside, preserveFocus: true };
    await this.fill(window.createWebviewPanel(PREVIEW_TYPE, TITLE, place, { enableFindWidget: true }));
  }

  /** Takes over the panel that VS Code kept across a reload. */
  async restore(panel: WebviewPanel, state: unknown): Promise<void> {
    // A panel behind another tab is restored only when it is shown, and a new one may have opened by then.
    this.panel?.dispose();
    const { uri, line = 0 } = (state ?? {}) as Partial<PreviewState>;
    if (uri !== undefined && !this.draft) {
      noteFocus(uri);
      this.draft = await workspace.openTextDocument(Uri.parse(uri)).then(
        (document) => ({ document, selection: new Selection(line, 0, line, 0) }),
        // The file is gone, and the page says that there is no draft.
        () => undefined,
      );
    }
    await this.fill(panel);
  }

  dispose(): void {
    this.panel?.dispose();
  }

  /** The page can name only what it was offered. The draft may be behind another tab by now. */
  private async act(document: TextDocument, name: string): Promise<void> {
    if (!(await actionsFor(this.homes, document)).some(({ command }) => command === name)) return;
    if (!window.visibleTextEditors.some((it) => it.document === document))
      await window.showTextDocument(document, ViewColumn.One);
    await commands.executeCommand(name, document.uri);
  }

  private async fill(panel: WebviewPanel): Promise<void> {
    this.panel = panel;
    const rendering = import('./render');
    let latest = 0;
    let shown: TextDocument | undefined;
    let shownReport: Report | null = null;
    const follower = (this.follower = new ReportFollower(
      this.server,
      () => (this.draft = findDraft() ?? (this.draft?.document.isClosed ? undefined : this.draft)),
      (report, document) => {
        const name = posix.basename(document?.uri.path ?? '');
        const state = report && document ? { uri: document.uri.toString(), line: report.line } : undefined;
        shown = document;
        shownReport = report;
        panel.title = state ? `Outcome of ${name}` : TITLE;
        const ticket = ++latest;
        void Promise.all([rendering, document ? actionsFor(this.homes, document) : []]).then(
          ([{ renderReport }, actions]) =>
            ticket === latest &&
            panel.webview.postMessage({ parts: renderReport(report, name, actions), state } satisfies ToPage),
        );
      },
    ));
    // The page speaks up whenever it has loaded, which it does again each time its tab is shown.
    panel.webview.onDidReceiveMessage((message: FromPage) => {
      if (shown && message.action !== undefined) this.act(shown, message.action).catch(showFailure);
      else if (message.file !== undefined) openFile(shownReport, message).catch(showFailure);
      else if (message.line === undefined) follower.refresh();
      else if (shown) followButton(shown, message).catch(showFailure);
    });
    panel.onDidDispose(() => {
      follower.dispose();
      if (this.panel === panel) this.panel = this.follower = undefined;
    });
    const assets = Uri.joinPath(this.extension, 'dist');
    panel.iconPath = Uri.joinPath(this.extension, 'media', 'icon.png');
    panel.webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [assets] };
    panel.webview.html = pageHtml(panel.webview, assets, PAGE);
    await rendering;
  }
}
