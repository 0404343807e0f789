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
import { OpenDocument, type Version } from './open-document';

/** Files are polled, because they may lie outside the workspace or not exist yet, where editors' watchers differ. */
const POLL_MS = 1000;
/** Descriptions wait for a pause in the typing of a note. */
const NOTES_PAUSE_MS = 150;

/** The open documents. What is asked of them waits for queued messages, and is dropped if one of those cancels it. */
export class Documents {
  private readonly open = new Map<string, OpenDocument>();
  private readonly diagnostics: DiagnosticsPublisher;
  private notesTimer?: NodeJS.Timeout;

  constructor(private readonly editor: Editor) {
    this.diagnostics = new DiagnosticsPublisher(editor);
    const texts = new TextDocuments(TextDocument);
    texts.onDidChangeContent(({ document: text }) => {
      const known = this.open.get(text.uri);
      if (known?.document === text) {
        known.askGitHubSoon();
        this.diagnostics.schedule(known);
        if (known.kind === 'release') this.recheckReleases();
        if (known.kind === 'note') this.rereadNotesSoon();
        return;
      }
      known?.close();
      const opened = new OpenDocument(text, editor, (changed) => this.contextChanged(changed));
      this.open.set(text.uri, opened);
      opened.reload();
    });
    texts.onDidClose(({ document: { uri } }) => {
      if (this.open.get(uri)?.kind === 'note') this.rereadNotesSoon();
      this.open.get(uri)?.close();
      this.open.delete(uri);
      this.diagnostics.clear(uri);
      this.recheckReleases();
    });
    texts.listen(editor.connection);
    setInterval(
      () => this.open.forEach((document) => document.reloadIfSourcesChanged()),
      POLL_MS,
    ).unref();
  }

  reloadAll(): void {
    for (const document of this.open.values()) document.reload();
  }

  get(uri: string): OpenDocument | undefined {
    return this.open.get(uri);
  }

  /** The newest version of a document of drafts. */
  async draft(
    uri: string,
    token?: CancellationToken,
  ): Promise<(CheckedDraft & Version) | undefined> {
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

  /** The repository, the settings or GitHub's answers are new. */
  private contextChanged(document: OpenDocument): void {
    const { editor } = this;
    this.diagnostics.schedule(document);
    // A note that is opened may have text that its file lacks.
    if (document.kind === 'note') {
      this.rereadNotesSoon();
    }
    // An editor asks for lenses after an edit, but cannot know when anything else changes them.
    if (editor.capabilities.workspace?.codeLens?.refreshSupport)
      editor.connection
        .sendRequest(CodeLensRefreshRequest.type)
        .catch(editor.log('refreshing lenses'));
  }

  /** Each file of a release is checked against the others, as they stand in the editor. */
  private recheckReleases(): void {
    const files = [...this.open.values()].filter(({ kind }) => kind === 'release');
    if (files.length > 0) void this.diagnostics.scheduleLater(files);
  }

  /** A description counts its branch's notes as they stand in the editor. */
  private rereadNotesSoon(): void {
    clearTimeout(this.notesTimer);
    this.notesTimer = setTimeout(
      () => this.open.forEach((document) => document.rereadNotes()),
      NOTES_PAUSE_MS,
    );
  }

  private async turn(token?: CancellationToken): Promise<void> {
    await this.editor.backlog.drained();
    if (token?.isCancellationRequested)
      throw new ResponseError(LSPErrorCodes.RequestCancelled, 'It was cancelled.');
  }
}
