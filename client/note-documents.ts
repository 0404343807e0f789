/** Gives the server the files that hold notes. They keep their own languages, so each is named to it by its path. */
import { basename, dirname } from 'node:path';
import { commands, Disposable, languages, Uri, type TextDocument } from 'vscode';
import {
  CodeActionKind,
  CodeActionRequest,
  CodeLensRequest,
  CompletionRequest,
  DidChangeTextDocumentNotification,
  DidCloseTextDocumentNotification,
  DidOpenTextDocumentNotification,
  HoverRequest,
  State,
  TextDocumentSyncKind,
  type LanguageClient,
} from 'vscode-languageclient/node';
import { HoldsNotesRequest } from '../common/note-protocol';
import type { Account } from './account';
import { registerIssueHover } from './issue-hover';
import type { LanguageServer } from './language-server';
import { RELEASE_DOCUMENTS, SERVED_DOCUMENTS } from './recognise';

/** What starts a package's name, follows a key, or ends a block's tag. */
const TRIGGER_CHARACTERS = ['"', "'", '@', ' ', ':', '['];

function register(client: LanguageClient, path: string): void {
  const pattern = { baseUri: Uri.file(dirname(path)).toString(), pattern: basename(path).replace(/[[\]{}*]/g, '?') };
  const documentSelector = [{ scheme: 'file', pattern }];
  const plain = { id: path, registerOptions: { documentSelector } };
  const withOptions = <Options>(
    options: Options,
  ): { id: string; registerOptions: Options & typeof plain.registerOptions } => ({
    id: path,
    registerOptions: { ...options, documentSelector },
  });
  client.getFeature(DidOpenTextDocumentNotification.method).register(plain);
  client
    .getFeature(DidChangeTextDocumentNotification.method)
    .register(withOptions({ syncKind: TextDocumentSyncKind.Incremental }));
  client.getFeature(DidCloseTextDocumentNotification.method).register(plain);
  client.getFeature(CompletionRequest.method).register(withOptions({ triggerCharacters: TRIGGER_CHARACTERS }));
  client.getFeature(HoverRequest.method).register(plain);
  client.getFeature(CodeLensRequest.method).register(plain);
  const codeActionKinds = [CodeActionKind.QuickFix, CodeActionKind.SourceFixAll, CodeActionKind.RefactorRewrite];
  client.getFeature(CodeActionRequest.method).register(withOptions({ codeActionKinds }));
}

export class NoteDocuments implements Disposable {
  private readonly paths = new Set<string>();
  /** Those that the server would not be given otherwise. */
  private readonly registered = new Set<string>();
  private readonly disposables: { dispose(): void }[] = [];

  constructor(
    private readonly server: LanguageServer,
    private readonly account: Account,
  ) {}

  has({ uri }: TextDocument): boolean {
    return uri.scheme === 'file' && this.paths.has(uri.fsPath);
  }

  /** Serves a document from now on, if the server says that it holds notes. */
  async offer(document: TextDocument): Promise<void> {
    const path = document.uri.fsPath;
    const holdsNotes = !this.paths.has(path) && (await this.server.ask(HoldsNotesRequest, { path }));
    const client = await this.server.client();
    if (!holdsNotes || this.paths.has(path)) return;
    this.paths.add(path);
    void commands.executeCommand('setContext', 'relnote.noteFiles', [...this.paths]);
    if (languages.match([...SERVED_DOCUMENTS, ...RELEASE_DOCUMENTS], document) > 0) return;
    if (this.registered.size === 0) this.disposables.push(this.followRestarts(client));
    this.registered.add(path);
    register(client, path);
    this.disposables.push(registerIssueHover(this.server, this.account, { scheme: 'file', pattern: path }));
  }

  dispose(): void {
    Disposable.from(...this.disposables).dispose();
  }

  /** The client forgets what was registered with a server that has ended. */
  private followRestarts(client: LanguageClient): { dispose(): void } {
    const registerAgain = async (): Promise<void> => {
      await client.start();
      for (const path of this.registered) register(client, path);
    };
    return client.onDidChangeState(({ newState }) => newState === State.Running && void registerAgain());
  }
}
