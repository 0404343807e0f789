import {
  CodeLensRefreshRequest,
  LSPErrorCodes,
  ResponseError,
  TextDocuments,
  type CancellationToken,
} from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import type { Checked, CheckedDraft } from '../service';
import { DiagnosticsPublisher } from './diagnostics';
import type { Editor } from './editor';
import { OpenDocument, type DocumentVersion } from './open-document';

/**
 * The files that findings depend on are polled, because they may lie outside the workspace or not
 * exist yet, and editors' watchers differ there.
 */
const POLL_MS = 1000;
/** While a note file is typed in, descriptions are checked again only after a pause this long. */
const NOTES_PAUSE_MS = 150;

/**
 * The documents that are open in the editor. A request about one waits for the queued messages,
 * and is dropped if one of those cancels it.
 */
export class Documents {
  private readonly byUri = new Map<string, OpenDocument>();
  private readonly diagnostics: DiagnosticsPublisher;
  private notesTimer?: NodeJS.Timeout;

  constructor(private readonly editor: Editor) {
    this.diagnostics = new DiagnosticsPublisher(editor);

    const texts = new TextDocuments(TextDocument);
    // The library sends this event both when a document is opened and when it is edited.
    texts.onDidChangeContent(({ document }) => {
      const known = this.byUri.get(document.uri);
      if (known?.document === document) {
        this.onEdited(known);
      } else {
        this.onOpened(document);
      }
    });
    texts.onDidClose(({ document }) => this.onClosed(document.uri));
    texts.listen(editor.connection);

    setInterval(() => this.pollSources(), POLL_MS).unref();
  }

  reloadAll(): void {
    for (const document of this.byUri.values()) {
      document.reload();
    }
  }

  get(uri: string): OpenDocument | undefined {
    return this.byUri.get(uri);
  }

  /** Checks the newest version of a description. Gives nothing for any other kind of document. */
  async draft(
    uri: string,
    token?: CancellationToken,
  ): Promise<(CheckedDraft & DocumentVersion) | undefined> {
    await this.waitForBacklog(token);
    return this.byUri.get(uri)?.checkDraft();
  }

  /**
   * Checks a document of any kind as it is at this call, since that is the version which a
   * request's positions refer to.
   */
  async checked(
    uri: string,
    token?: CancellationToken,
  ): Promise<(Checked & DocumentVersion) | undefined> {
    const document = this.byUri.get(uri);
    const snapshot = document?.snapshot;
    await this.waitForBacklog(token);
    return document?.check(snapshot);
  }

  private onOpened(text: TextDocument): void {
    this.byUri.get(text.uri)?.close();
    const document = new OpenDocument(text, this.editor, (changed) =>
      this.onContextChanged(changed),
    );
    this.byUri.set(text.uri, document);
    document.reload();
  }

  private onEdited(document: OpenDocument): void {
    document.askGitHubSoon();
    this.diagnostics.schedule(document);
    if (document.kind === 'release') {
      this.recheckReleases();
    }
    if (document.kind === 'note') {
      this.rereadNotesSoon();
    }
  }

  private onClosed(uri: string): void {
    const document = this.byUri.get(uri);
    if (document?.kind === 'note') {
      this.rereadNotesSoon();
    }
    document?.close();
    this.byUri.delete(uri);
    this.diagnostics.clear(uri);
    this.recheckReleases();
  }

  /**
   * Called when a document's repository, its settings or GitHub's answers about it have changed.
   */
  private onContextChanged(document: OpenDocument): void {
    const { editor } = this;
    this.diagnostics.schedule(document);

    // A note that has just been opened may have unsaved text.
    if (document.kind === 'note') {
      this.rereadNotesSoon();
    }

    // An editor asks for lenses after an edit, but cannot know when anything else changes them.
    if (editor.capabilities.workspace?.codeLens?.refreshSupport) {
      editor.connection
        .sendRequest(CodeLensRefreshRequest.type)
        .catch(editor.log('refreshing lenses'));
    }
  }

  private pollSources(): void {
    for (const document of this.byUri.values()) {
      document.reloadIfSourcesChanged();
    }
  }

  /** Each file of a release is checked against the others, as they stand in the editor. */
  private recheckReleases(): void {
    const files = [...this.byUri.values()].filter(({ kind }) => kind === 'release');
    if (files.length > 0) {
      void this.diagnostics.scheduleLater(files);
    }
  }

  /** A description is checked against its branch's note files, as they stand in the editor. */
  private rereadNotesSoon(): void {
    clearTimeout(this.notesTimer);
    this.notesTimer = setTimeout(() => {
      for (const document of this.byUri.values()) {
        document.rereadNotes();
      }
    }, NOTES_PAUSE_MS);
  }

  /** Throws if the request was cancelled by one of the queued messages. */
  private async waitForBacklog(token?: CancellationToken): Promise<void> {
    await this.editor.backlog.drained();
    if (token?.isCancellationRequested) {
      throw new ResponseError(LSPErrorCodes.RequestCancelled, 'It was cancelled.');
    }
  }
}
