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
import { findDraft, rememberFocus, type Cursor } from '../drafts/focus';
import type { Homes } from '../drafts/homes';
import { revealLine } from '../editor/documents';
import { showFailure } from '../editor/ui';
import { pageHtml } from '../editor/webview-page';
import { uriOfFile } from '../github/repository-file';
import { submitActionsFor } from '../github/submit-actions';
import type { LanguageServer } from '../lsp/language-server';
import { ReportFollower } from '../lsp/report-follower';
import { PREVIEW_TYPE, type PreviewClick, type PreviewState, type PreviewUpdate } from './messages';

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

/** Goes to the place that a button names, and applies its fix if it has one. */
async function goToFinding(
  document: TextDocument,
  { line, character, fix }: PreviewClick,
): Promise<void> {
  if (fix === undefined) {
    return revealLine(document, Number(line));
  }
  const range = new Range(Number(line), Number(character), Number(line), Number(character));
  await revealLine(document, range.start.line, range.start.character);

  // The fix is asked for anew, so that it fits the text as it is now.
  const actions = await commands.executeCommand<CodeAction[]>(
    'vscode.executeCodeActionProvider',
    document.uri,
    range,
    CodeActionKind.QuickFix.value,
  );
  const edit = actions.find(({ title }) => title === fix)?.edit;
  if (edit) {
    await workspace.applyEdit(edit);
  } else {
    await commands.executeCommand('editor.action.quickFix');
  }
}

function mentionsFile(report: Report, file: string): boolean {
  const obstacles = [...report.blockers, ...report.flaws];
  return (
    report.unchecked.some((check) => check.file === file) ||
    obstacles.some(({ inFile }) => inFile?.file === file)
  );
}

/** Opens another file of the repository. The page can name only one that it was shown. */
async function openFile(
  report: Report | null,
  { file = '', line = '0' }: PreviewClick,
): Promise<void> {
  if (!report || !mentionsFile(report, file)) {
    return;
  }
  const uri = uriOfFile(report, file);
  const selection = new Range(Number(line), 0, Number(line), 0);
  if (uri) {
    await commands.executeCommand('vscode.open', uri, { viewColumn: ViewColumn.One, selection });
  }
}

/**
 * Runs a command that takes the draft to GitHub. The page can name only one that it was offered.
 */
async function submit(homes: Homes, document: TextDocument, command: string): Promise<void> {
  const offered = await submitActionsFor(homes, document);
  if (!offered.some((action) => action.command === command)) {
    return;
  }

  // The draft may be behind another tab by now.
  const isVisible = window.visibleTextEditors.some((editor) => editor.document === document);
  if (!isVisible) {
    await window.showTextDocument(document, ViewColumn.One);
  }
  await commands.executeCommand(command, document.uri);
}

/** Gives nothing if the file is gone, and the page then says that there is no draft. */
async function reopenDraft(uri: string, line: number): Promise<Cursor | undefined> {
  try {
    const document = await workspace.openTextDocument(Uri.parse(uri));
    return { document, selection: new Selection(line, 0, line, 0) };
  } catch {
    return undefined;
  }
}

/** One open preview panel. It sends reports to its page, and acts on the page's clicks. */
class PreviewPage {
  /** The renderer brings a Markdown library with it, so it is loaded only with a preview. */
  readonly renderer = import('./render');
  private readonly follower: ReportFollower;
  private report: Report | null = null;
  private document?: TextDocument;
  private latestUpdate = 0;

  constructor(
    readonly panel: WebviewPanel,
    server: LanguageServer,
    private readonly homes: Homes,
    draft: () => Cursor | undefined,
  ) {
    this.follower = new ReportFollower(
      server,
      draft,
      (report, document) => void this.show(report, document),
    );
    panel.webview.onDidReceiveMessage((click: PreviewClick) =>
      this.receive(click).catch(showFailure),
    );
    panel.onDidDispose(() => this.follower.dispose());
  }

  refresh(): void {
    this.follower.refresh();
  }

  private async show(report: Report | null, document: TextDocument | undefined): Promise<void> {
    this.report = report;
    this.document = document;
    this.latestUpdate++;
    const update = this.latestUpdate;

    const name = posix.basename(document?.uri.path ?? '');
    const state =
      report && document ? { uri: document.uri.toString(), line: report.line } : undefined;
    this.panel.title = state ? `Outcome of ${name}` : TITLE;

    const actions = document ? await submitActionsFor(this.homes, document) : [];
    const { renderReport } = await this.renderer;
    if (update !== this.latestUpdate) {
      return;
    }
    const parts = renderReport(report, name, actions);
    await this.panel.webview.postMessage({ parts, state } satisfies PreviewUpdate);
  }

  private async receive(click: PreviewClick): Promise<void> {
    const { document } = this;
    if (document && click.action !== undefined) {
      await submit(this.homes, document, click.action);
    } else if (click.file !== undefined) {
      await openFile(this.report, click);
    } else if (click.line === undefined) {
      // The page has just loaded, which it does again each time its tab is shown.
      this.refresh();
    } else if (document) {
      await goToFinding(document, click);
    }
  }
}

/** The outcome preview. It follows the draft that was last in focus. */
export class Preview implements Disposable {
  private page?: PreviewPage;
  private draft?: Cursor;

  constructor(
    private readonly server: LanguageServer,
    private readonly homes: Homes,
    private readonly extension: Uri,
  ) {}

  async show(draft: Cursor): Promise<void> {
    this.draft = draft;
    if (this.page) {
      this.page.panel.reveal(undefined, true);
      this.page.refresh();
      return;
    }
    const place = { viewColumn: ViewColumn.Beside, preserveFocus: true };
    await this.fill(
      window.createWebviewPanel(PREVIEW_TYPE, TITLE, place, { enableFindWidget: true }),
    );
  }

  /** Takes over the panel that VS Code kept across a reload. */
  async restore(panel: WebviewPanel, state: unknown): Promise<void> {
    // A panel behind another tab is restored only when it is shown, and a new one may have opened
    // by then.
    this.page?.panel.dispose();
    const { uri, line = 0 } = (state ?? {}) as Partial<PreviewState>;
    if (uri !== undefined && !this.draft) {
      rememberFocus(uri);
      this.draft = await reopenDraft(uri, line);
    }
    await this.fill(panel);
  }

  dispose(): void {
    this.page?.panel.dispose();
  }

  /** When no draft is in view, the preview stays with its last one, for as long as that is open. */
  private followedDraft(): Cursor | undefined {
    const inView = findDraft();
    if (inView) {
      this.draft = inView;
    } else if (this.draft?.document.isClosed) {
      this.draft = undefined;
    }
    return this.draft;
  }

  private async fill(panel: WebviewPanel): Promise<void> {
    const page = new PreviewPage(panel, this.server, this.homes, () => this.followedDraft());
    this.page = page;
    panel.onDidDispose(() => {
      if (this.page === page) {
        this.page = undefined;
      }
    });

    const assets = Uri.joinPath(this.extension, 'dist');
    panel.iconPath = Uri.joinPath(this.extension, 'media', 'icon.png');
    panel.webview.options = {
      enableScripts: true,
      enableForms: false,
      localResourceRoots: [assets],
    };
    panel.webview.html = pageHtml(panel.webview, assets, PAGE);
    await page.renderer;
  }
}
