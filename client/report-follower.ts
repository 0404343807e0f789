import { Disposable, window, workspace, type TextEditor } from 'vscode';
import { ReportRequest } from '../common/protocol';
import type { Report } from '../common/report';
import type { Session } from './session';
import { cursorOf } from './ui';

/** A log holds several descriptions, so the report also follows the cursor, once it rests. */
const CURSOR_REST_MS = 150;

/** Keeps a view up to date with the report on the draft that `source` gives. */
export class ReportFollower implements Disposable {
  private latest = 0;
  private timer?: NodeJS.Timeout;
  private readonly subscriptions: Disposable;

  constructor(
    private readonly session: Session,
    private readonly source: () => TextEditor | undefined,
    private readonly show: (report: Report | null, editor: TextEditor | undefined) => void,
  ) {
    this.subscriptions = Disposable.from(
      session.onDidJudge((uri) => {
        if (uri === source()?.document.uri.toString()) this.refresh();
      }),
      window.onDidChangeActiveTextEditor(() => this.refresh()),
      // This also fires when a document's language changes.
      workspace.onDidOpenTextDocument(() => this.refresh()),
      window.onDidChangeTextEditorSelection(({ textEditor }) => {
        if (textEditor !== source()) return;
        clearTimeout(this.timer);
        this.timer = setTimeout(() => this.refresh(), CURSOR_REST_MS);
      }),
    );
  }

  refresh(): void {
    const editor = this.source();
    const request = ++this.latest;
    const report = editor
      ? this.session.server().then((server) => server.sendRequest(ReportRequest, cursorOf(editor)))
      : Promise.resolve(null);
    report.then(
      (found) => {
        if (request === this.latest) this.show(found, editor);
      },
      // The server is restarting, and judges the draft again when it is back.
      () => undefined,
    );
  }

  dispose(): void {
    this.latest++;
    clearTimeout(this.timer);
    this.subscriptions.dispose();
  }
}
