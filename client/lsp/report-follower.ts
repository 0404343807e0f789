import { Disposable, window, workspace, type TextDocument } from 'vscode';
import { ReportRequest } from '../../common/protocol';
import type { Report } from '../../common/report';
import { cursorOf, type Cursor } from '../drafts/focus';
import { afterPause } from '../editor/ui';
import type { LanguageServer } from './language-server';

/** A log holds several descriptions, so the report also follows the cursor, once it rests. */
const CURSOR_REST_MS = 150;

/** Keeps a view up to date with the report on the draft that `source` gives. */
export class ReportFollower implements Disposable {
  private latestRequest = 0;
  private readonly subscriptions: Disposable;

  constructor(
    private readonly server: LanguageServer,
    private readonly source: () => Cursor | undefined,
    private readonly show: (report: Report | null, document: TextDocument | undefined) => void,
  ) {
    const afterCursorRests = afterPause(CURSOR_REST_MS, () => this.refresh());
    this.subscriptions = Disposable.from(
      afterCursorRests,
      server.onDidJudge((uri) => {
        if (uri === source()?.document.uri.toString()) {
          this.refresh();
        }
      }),
      window.onDidChangeActiveTextEditor(() => this.refresh()),
      // These also fire when a document's language changes.
      workspace.onDidOpenTextDocument(() => this.refresh()),
      workspace.onDidCloseTextDocument(() => this.refresh()),
      window.onDidChangeTextEditorSelection(({ textEditor }) => {
        if (textEditor === source()) {
          afterCursorRests.restart();
        }
      }),
    );
  }

  refresh(): void {
    const cursor = this.source();
    this.latestRequest++;
    const request = this.latestRequest;
    this.reportAt(cursor).then(
      (report) => {
        if (request === this.latestRequest) {
          this.show(report, cursor?.document);
        }
      },
      // The server is restarting, and checks the draft again when it is back.
      () => undefined,
    );
  }

  dispose(): void {
    // An answer that is still on its way is then out of date, and is not shown.
    this.latestRequest++;
    this.subscriptions.dispose();
  }

  private async reportAt(cursor: Cursor | undefined): Promise<Report | null> {
    if (!cursor) {
      return null;
    }
    const client = await this.server.client();
    return client.sendRequest(ReportRequest, cursorOf(cursor));
  }
}
