import {
  EventEmitter,
  Uri,
  workspace,
  type Disposable,
  type ExtensionContext,
  type TextDocument,
} from 'vscode';
import {
  ErrorAction,
  LanguageClient,
  RevealOutputChannelOn,
  TransportKind,
  type ErrorHandler,
  type Middleware,
  type RequestType,
} from 'vscode-languageclient/node';
import { READS, type Reply } from '../../common/github/types';
import {
  GitHubRequest,
  HomeRequest,
  JudgedNotification,
  RefreshNotification,
  type InitializationOptions,
} from '../../common/protocol';
import type { Homes } from '../drafts/homes';
import { RELEASE_DOCUMENTS, SERVED_DOCUMENTS } from '../drafts/recognise';
import type { Account } from '../github/account';
import { ClosedDrafts } from './closed-drafts';

type GitHubRead = (...args: unknown[]) => Promise<Reply<unknown>>;

/**
 * The server's process, started on first use. One that ends is restarted, and given the open drafts
 * again.
 */
export class LanguageServer implements Disposable {
  private readonly judged = new EventEmitter<string>();
  /** Fires with a draft's URI when the server has checked it again. */
  readonly onDidJudge = this.judged.event;
  private readonly firstCompletions = new WeakMap<
    TextDocument,
    { version: number; text: unknown }
  >();
  private readonly closedDrafts = new ClosedDrafts(() => this.running?.diagnostics);
  private running?: LanguageClient;
  private started?: Promise<LanguageClient>;

  constructor(
    private readonly context: ExtensionContext,
    private readonly account: Account,
    private readonly homes: Homes,
  ) {}

  client(): Promise<LanguageClient> {
    this.started ??= this.start();
    return this.started;
  }

  async ask<Params, Result>(
    type: RequestType<Params, Result, void>,
    params: NoInfer<Params>,
  ): Promise<Result> {
    const client = await this.client();
    return client.sendRequest<Result>(type.method, params);
  }

  /** What the first completion writes, if a list has come for a draft's present text. */
  firstCompletionFor(document: TextDocument): string | undefined {
    const first = this.firstCompletions.get(document);
    if (first?.version !== document.version) {
      return undefined;
    }
    return typeof first.text === 'string' ? first.text : undefined;
  }

  /** Tells the server that a home, the sign-in or the workspace's trust has changed. */
  async refresh(): Promise<void> {
    const client = await this.started;
    await client?.sendNotification(RefreshNotification);
  }

  async stop(): Promise<void> {
    const client = await this.started;
    await client?.stop();
  }

  dispose(): void {
    this.judged.dispose();
    this.closedDrafts.dispose();
  }

  private async start(): Promise<LanguageClient> {
    const client = this.createClient();
    this.listenTo(client);
    await client.start();
    this.running = client;
    return client;
  }

  private createClient(): LanguageClient {
    const server = {
      module: this.context.asAbsolutePath('dist/relnote.js'),
      args: ['lsp'],
      transport: TransportKind.stdio,
      options: { execArgv: ['--max-semi-space-size=8'] },
    };
    const client = new LanguageClient('relnote', 'Relnote', server, {
      documentSelector: [...SERVED_DOCUMENTS, ...RELEASE_DOCUMENTS],
      initializationOptions: { isRelnoteClient: true } satisfies InitializationOptions,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      errorHandler: {
        // By default, a write to a server that has just died stops the client for good.
        // The error is passed over, and the close that follows it restarts the server.
        error: () => ({ action: ErrorAction.Continue, handled: true }),
        closed: () => defaultHandler.closed(),
      },
      middleware: this.middleware(),
    });
    const defaultHandler: ErrorHandler = client.createDefaultErrorHandler();
    return client;
  }

  /**
   * Hides the diagnostics of closed drafts, and notes the first completion, which Tab takes in a
   * form.
   */
  private middleware(): Middleware {
    return {
      handleDiagnostics: (uri, diagnostics, next) => {
        next(uri, this.closedDrafts.shown(uri, diagnostics));
      },
      provideCompletionItem: async (document, position, trigger, token, next) => {
        const { version } = document;
        const list = await next(document, position, trigger, token);
        const items = Array.isArray(list) ? list : list?.items;
        if (!token.isCancellationRequested) {
          this.firstCompletions.set(document, { version, text: items?.[0]?.insertText });
        }
        return list;
      },
    };
  }

  /** Answers what the server asks of the extension: a draft's home, and reads from GitHub. */
  private listenTo(client: LanguageClient): void {
    client.onRequest(HomeRequest, async ({ uri }) => ({
      home: await this.homes.of(Uri.parse(uri)),
      trusted: workspace.isTrusted,
    }));
    client.onRequest(GitHubRequest, ({ read, args }) => {
      if (!READS.includes(read)) {
        throw new Error('The server may only read from GitHub.');
      }
      const { github } = this.account.access;
      return (github[read] as GitHubRead)(...args);
    });
    client.onNotification(JudgedNotification, ({ uri }) => this.judged.fire(uri));
  }
}
