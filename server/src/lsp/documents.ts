import { LSPErrorCodes, ResponseError, TextDocuments, type CancellationToken } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import type { Checked, CheckedDraft } from '../service';
import type { Editor } from './editor';
import { OpenDocument, type Version } from './open-document';

export interface DocumentEvents {
  edited(document: OpenDocument): void;
  /** The repository, the settings or GitHub's answers are new. */
  contextChanged(document: OpenDocument): void;
  closed(uri: string): void;
}

/** The open documents. What is asked of them waits for queued messages, and is dropped if one of those cancels it. */
export class Documents {
  private readonly open = new Map<string, OpenDocument>();

  constructor(
    private readonly editor: Editor,
    events: DocumentEvents,
  ) {
    const texts = new TextDocuments(TextDocument);
    texts.onDidChangeContent(({ document: text }) => {
      const known = this.open.get(text.uri);
      if (known?.document === text) {
        known.askGitHubSoon();
        events.edited(known);
        return;
      }
      known?.close();
      const opened = new OpenDocument(text, editor, (changed) => events.contextChanged(changed));
      this.open.set(text.uri, opened);
      opened.reload();
    });
    texts.onDidClose(({ document: { uri } }) => {
      this.open.get(uri)?.close();
      this.open.delete(uri);
      events.closed(uri);
    });
    texts.listen(editor.connection);
  }

  all(): OpenDocument[] {
    return [...this.open.values()];
  }

  get(uri: string): OpenDocument | undefined {
    return this.open.get(uri);
  }

  /** The newest version of a document of drafts. */
  async draft(uri: string, token?: CancellationToken): Promise<(CheckedDraft & Version) | undefined> {
    await this.turn(token);
    return this.open.get(uri)?.checkDraft();
  }

  /** A document of any kind as it is at this call, which is the version that a request's positions refer to. */
  async checked(uri: string, token?: CancellationToken): Promise<(Checked & Version) | undefined> {
    const document = this.open.get(uri);
    const snapshot = document?.snapshot;
    await this.turn(token);
    return document?.check(snapshot);
  }

  private async turn(token?: CancellationToken): Promise<void> {
    await this.editor.backlog.drained();
    if (token?.isCancellationRequested) throw new ResponseError(LSPErrorCodes.RequestCancelled, 'It was cancelled.');
  }
}
