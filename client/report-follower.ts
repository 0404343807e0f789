import { Disposable, window, workspace, type TextDocument } from 'vscode';
import { ReportRequest } from '../common/protocol';
import type { Report } from '../common/report';
import { cursorOf, type Cursor } from './focus';
import type { LanguageServer } from './language-server';
import { afterPause } from './ui';

/** A log holds several descriptions, so the report also follows the cursor, once it rests. */
const CURSOR_REST_MS = 150;

/** Keeps a view up to date with the report on the draft that `source` gives. */
export class ReportFollower implements Disposable {
  private latest = 0;
  private readonly subscriptions: Disposable;

  constructor(
    private readonly server: LanguageServer,
    private readonly source: () => Cursor | undefined,
    private readonly show: (report: Report | null, document: TextDocument | undefined) => void,
  ) {
    const rest = afterPause(CURSOR_REST_MS, () => this.refresh());
    this.subscriptions = Disposable.from(
      rest,
      server.onDidJudge((uri) => {
        if (uri === source()?.document.uri.toString()) this.refresh();
      }),
      window.onDidChangeActiveTextEditor(() => this.refresh()),
      // These also fire when a document's language changes.
      workspace.onDidOpenTextDocument(() => this.refresh()),
      workspace.onDidCloseTextDocument(() => this.refresh()),
      window.onDidChangeTextEditorSelection(({ textEditor }) => {
        if (textEditor === source()) rest.restart();
      }),
    );
  }

  refresh(): void {
    const cursor = this.source();
    const request = ++this.latest;
    const report = cursor
      ? this.server.client().then((client) => client.sendRequest(ReportRequest, cursorOf(cursor)))
      : Promise.resolve(null);
    report.then(
      (found) => {
        if (request === this.latest) this.show(found, cursor?.document);
      },
      // The server is restarting, and judges the draft again when it is back.
      () => undefined,
    );
  }

  dispose(): void {
    this.latest++;
    this.subscriptions.dispose();
  }
}
