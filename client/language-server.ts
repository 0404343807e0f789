import { EventEmitter, Uri, workspace, type Disposable, type ExtensionContext, type TextDocument } from 'vscode';
import {
  ErrorAction,
  LanguageClient,
  RevealOutputChannelOn,
  TransportKind,
  type ErrorHandler,
  type RequestType,
} from 'vscode-languageclient/node';
import { READS, type Reply } from '../common/github/types';
import {
  GitHubRequest,
  HomeRequest,
  JudgedNotification,
  RefreshNotification,
  type InitializationOptions,
} from '../common/protocol';
import type { Account } from './account';
import type { Homes } from './homes';
import { RELEASE_DOCUMENTS, SERVED_DOCUMENTS } from './recognise';
import { ClosedDrafts } from './tabs';

/** The server's process, started on first use. One that ends is restarted, and given the open drafts again. */
export class LanguageServer implements Disposable {
  private readonly judged = new EventEmitter<string>();
  /** Fires with a draft's URI when the server has judged it anew. */
  readonly onDidJudge = this.judged.event;
  private readonly firstRows = new WeakMap<TextDocument, { version: number; text: unknown }>();
  private readonly closedDrafts = new ClosedDrafts(() => this.running?.diagnostics);
  private running?: LanguageClient;
  private started?: Promise<LanguageClient>;

  constructor(
    private readonly context: ExtensionContext,
    private readonly account: Account,
    private readonly homes: Homes,
  ) {}

  client(): Promise<LanguageClient> {
    return (this.started ??= this.start());
  }

  async ask<Params, Result>(type: RequestType<Params, Result, void>, params: NoInfer<Params>): Promise<Result> {
    return (await this.client()).sendRequest<Result>(type.method, params);
  }

  /** What the first row writes, if a list of completions has come for a draft's present text. */
  firstRowFor(document: TextDocument): string | undefined {
    const { version, text } = this.firstRows.get(document) ?? {};
    return version === document.version && typeof text === 'string' ? text : undefined;
  }

  /** Tells it that a home, the sign-in or the trust has changed. */
  async refresh(): Promise<void> {
    await (await this.started)?.sendNotification(RefreshNotification);
  }

  async stop(): Promise<void> {
    await (await this.started)?.stop();
  }

  dispose(): void {
    this.judged.dispose();
    this.closedDrafts.dispose();
  }

  private async start(): Promise<LanguageClient> {
    const { context, account, homes } = this;
    const server = {
      module: context.asAbsolutePath('dist/relnote.js'),
      args: ['lsp'],
      transport: TransportKind.stdio,
      options: { execArgv: ['--max-semi-space-size=8'] },
    };
    const client = new LanguageClient('relnote', 'Relnote', server, {
      documentSelector: [...SERVED_DOCUMENTS, ...RELEASE_DOCUMENTS],
      initializationOptions: { isRelnoteClient: true } satisfies InitializationOptions,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      errorHandler: {
        // By default, a write to a server that has just died stops the client for good. The close that follows restarts it.
        error: () => ({ action: ErrorAction.Continue, handled: true }),
        closed: () => restarts.closed(),
      },
      middleware: {
        handleDiagnostics: (uri, diagnostics, next) => next(uri, this.closedDrafts.shown(uri, diagnostics)),
        provideCompletionItem: async (document, position, trigger, token, next) => {
          const { version } = document;
          const list = await next(document, position, trigger, token);
          const [first] = (Array.isArray(list) ? list : list?.items) ?? [];
          if (!token.isCancellationRequested) this.firstRows.set(document, { version, text: first?.insertText });
          return list;
        },
      },
    });
    const restarts: ErrorHandler = client.createDefaultErrorHandler();
    client.onRequest(HomeRequest, async ({ uri }) => ({
      home: await homes.of(Uri.parse(uri)),
      trusted: workspace.isTrusted,
    }));
    client.onRequest(GitHubRequest, ({ read, args }) => {
      if (!READS.includes(read)) throw new Error('The server may only read from GitHub.');
      return (account.access.github[read] as (...args: unknown[]) => Promise<Reply<unknown>>)(...args);
    });
    client.onNotification(JudgedNotification, ({ uri }) => this.judged.fire(uri));
    await client.start();
    return (this.running = client);
  }
}
