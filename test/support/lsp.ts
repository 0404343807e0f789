/** A small editor that talks to the built server over standard input and output. */
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { pathToFileURL } from 'node:url';
import * as lsp from 'vscode-languageserver-protocol/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { PROGRAM } from './cli';
import { cleanEnvironment } from './repositories';

/** What every current editor declares. */
export const MODERN: lsp.TextDocumentClientCapabilities = {
  codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: [] } }, isPreferredSupport: true },
  completion: {
    completionItem: { snippetSupport: true, labelDetailsSupport: true },
    completionItemKind: { valueSet: [] },
  },
  publishDiagnostics: { codeDescriptionSupport: true, versionSupport: true },
};

const CAPABILITIES: lsp.ClientCapabilities = {
  workspace: { applyEdit: true, configuration: true, workspaceEdit: { documentChanges: true } },
  textDocument: {
    ...MODERN,
    hover: { contentFormat: ['markdown'] },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true, symbolKind: { valueSet: [lsp.SymbolKind.Key] } },
  },
};

export class TestEditor {
  settings: unknown = {};
  readonly messages: string[] = [];
  readonly diagnostics = new Map<string, lsp.PublishDiagnosticsParams>();
  readonly server;
  readonly connection;
  private readonly documents = new Map<string, TextDocument>();
  private readonly events = new EventEmitter();

  constructor(env: NodeJS.ProcessEnv = {}, cwd?: string) {
    this.server = spawn(process.execPath, [PROGRAM, 'lsp', '--stdio'], {
      cwd,
      env: cleanEnvironment(env),
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    this.connection = lsp.createProtocolConnection(this.server.stdout, this.server.stdin);
    this.connection.onRequest(lsp.ConfigurationRequest.type, ({ items }) => items.map(() => this.settings));
    this.connection.onNotification(lsp.ShowMessageNotification.type, ({ message }) => void this.messages.push(message));
    this.connection.onNotification(lsp.LogMessageNotification.type, ({ message }) => void this.messages.push(message));
    this.connection.onNotification(lsp.PublishDiagnosticsNotification.type, (params) => {
      this.diagnostics.set(params.uri, params);
      this.events.emit(params.uri);
    });
    this.connection.onRequest(lsp.ApplyWorkspaceEditRequest.type, async ({ edit }) => {
      await this.apply(edit);
      return { applied: true };
    });
    this.connection.listen();
  }

  async start(capabilities = CAPABILITIES, initializationOptions?: object) {
    await this.connection.sendRequest(lsp.InitializeRequest.type, {
      processId: null,
      // eslint-disable-next-line @typescript-eslint/no-deprecated -- the protocol still requires the field
      rootUri: null,
      capabilities,
      initializationOptions,
    });
    await this.connection.sendNotification(lsp.InitializedNotification.type, {});
    return this;
  }

  /** Gives the document's URI once it has been judged. */
  async open(path: string, text: string, languageId = 'pr-description') {
    const uri = pathToFileURL(path).href;
    this.documents.set(uri, TextDocument.create(uri, languageId, 1, text));
    const textDocument = { uri, languageId, version: 1, text };
    await this.judgedAfter(
      uri,
      this.connection.sendNotification(lsp.DidOpenTextDocumentNotification.type, { textDocument }),
    );
    return uri;
  }

  async edit(uri: string, range: lsp.Range, text: string) {
    const document = this.document(uri);
    const [version, contentChanges] = [document.version + 1, [{ range, text }]];
    TextDocument.update(document, contentChanges, version);
    const params = { textDocument: { uri, version }, contentChanges };
    await this.judgedAfter(uri, this.connection.sendNotification(lsp.DidChangeTextDocumentNotification.type, params));
  }

  async close(uri: string) {
    await this.judgedAfter(
      uri,
      this.connection.sendNotification(lsp.DidCloseTextDocumentNotification.type, { textDocument: { uri } }),
    );
    this.documents.delete(uri);
  }

  async configure(settings: unknown) {
    this.settings = settings;
    await this.connection.sendNotification(lsp.DidChangeConfigurationNotification.type, {
      settings: { relnote: settings },
    });
  }

  async apply(edit: lsp.WorkspaceEdit | undefined) {
    for (const change of (edit?.documentChanges ?? []).filter((it) => lsp.TextDocumentEdit.is(it))) {
      const { uri, version } = change.textDocument;
      if (version !== this.document(uri).version) throw new Error('the edit is for another version');
      const text = TextDocument.applyEdits(this.document(uri), change.edits as lsp.TextEdit[]);
      await this.edit(uri, lsp.Range.create(0, 0, this.document(uri).lineCount, 0), text);
    }
  }

  document(uri: string) {
    const document = this.documents.get(uri);
    if (!document) throw new Error(`${uri} is not open`);
    return document;
  }

  rules(uri: string) {
    return this.diagnostics.get(uri)?.diagnostics.map(({ code }) => code);
  }

  /** The position just after the first `text`. */
  after(uri: string, text: string) {
    const document = this.document(uri);
    return { textDocument: { uri }, position: document.positionAt(document.getText().indexOf(text) + text.length) };
  }

  /** Gives the server's exit code. */
  async stop() {
    await this.connection.sendRequest(lsp.ShutdownRequest.type);
    const exited = once(this.server, 'exit');
    await this.connection.sendNotification(lsp.ExitNotification.type);
    await exited;
    this.connection.dispose();
    return this.server.exitCode;
  }

  private async judgedAfter(uri: string, sending: Promise<void>) {
    await Promise.all([once(this.events, uri), sending]);
  }
}
