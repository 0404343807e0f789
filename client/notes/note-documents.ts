/**
 * Gives the server the files that hold notes. They keep their own languages, so each is named to it
 * by its path.
 */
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
  type TextDocumentRegistrationOptions,
} from 'vscode-languageclient/node';
import { HoldsNotesRequest } from '../../common/note-protocol';
import { RELEASE_DOCUMENTS, SERVED_DOCUMENTS } from '../drafts/recognise';
import type { Account } from '../github/account';
import { registerIssueHover } from '../github/issue-hover';
import type { LanguageServer } from '../lsp/language-server';

/**
 * Completions open after the characters that start a package's name, follow a key, or end a block's
 * tag.
 */
const TRIGGER_CHARACTERS = ['"', "'", '@', ' ', ':', '['];
const CODE_ACTION_KINDS = [
  CodeActionKind.QuickFix,
  CodeActionKind.SourceFixAll,
  CodeActionKind.RefactorRewrite,
];
const GLOB_CHARACTERS = /[[\]{}*]/g;

/** Registers a feature for one file, whose path is the registration's id. */
function registrationFor<Options>(
  path: string,
  options: Options,
): { id: string; registerOptions: Options & TextDocumentRegistrationOptions } {
  const baseUri = Uri.file(dirname(path)).toString();
  // A "?" matches any character, and so stands in for those that have a meaning in a glob.
  const pattern = basename(path).replace(GLOB_CHARACTERS, '?');
  const documentSelector = [{ scheme: 'file', pattern: { baseUri, pattern } }];
  return { id: path, registerOptions: { ...options, documentSelector } };
}

/** Turns on syncing, completions, hovers, lenses and code actions for one file. */
function register(client: LanguageClient, path: string): void {
  const plain = registrationFor(path, {});
  const changes = registrationFor(path, { syncKind: TextDocumentSyncKind.Incremental } as const);
  const completions = registrationFor(path, { triggerCharacters: TRIGGER_CHARACTERS });
  const codeActions = registrationFor(path, { codeActionKinds: CODE_ACTION_KINDS });

  client.getFeature(DidOpenTextDocumentNotification.method).register(plain);
  client.getFeature(DidChangeTextDocumentNotification.method).register(changes);
  client.getFeature(DidCloseTextDocumentNotification.method).register(plain);
  client.getFeature(CompletionRequest.method).register(completions);
  client.getFeature(HoverRequest.method).register(plain);
  client.getFeature(CodeLensRequest.method).register(plain);
  client.getFeature(CodeActionRequest.method).register(codeActions);
}

/** The files that have been opened in this window and hold release notes. */
export class NoteDocuments implements Disposable {
  private readonly paths = new Set<string>();
  /** The paths of the note files that none of the client's usual selectors match. */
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
    const holdsNotes =
      !this.paths.has(path) && (await this.server.ask(HoldsNotesRequest, { path }));
    const client = await this.server.client();
    // Another call may have added the path while the server was asked.
    if (!holdsNotes || this.paths.has(path)) {
      return;
    }
    this.paths.add(path);
    void commands.executeCommand('setContext', 'relnote.noteFiles', [...this.paths]);

    const isServedAlready =
      languages.match([...SERVED_DOCUMENTS, ...RELEASE_DOCUMENTS], document) > 0;
    if (isServedAlready) {
      return;
    }
    if (this.registered.size === 0) {
      this.disposables.push(this.followRestarts(client));
    }
    this.registered.add(path);
    register(client, path);
    this.disposables.push(
      registerIssueHover(this.server, this.account, { scheme: 'file', pattern: path }),
    );
  }

  dispose(): void {
    Disposable.from(...this.disposables).dispose();
  }

  /** The client forgets what was registered with a server that has ended. */
  private followRestarts(client: LanguageClient): { dispose(): void } {
    const registerAgain = async (): Promise<void> => {
      await client.start();
      for (const path of this.registered) {
        register(client, path);
      }
    };
    return client.onDidChangeState(({ newState }) => {
      if (newState === State.Running) {
        void registerAgain();
      }
    });
  }
}
