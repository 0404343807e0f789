import { join } from 'node:path';
import { workspace, type ExtensionContext } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { Account } from './account';
import { offerChoicesAtBlanks } from './blanks';
import { Comparisons } from './comparisons';
import { DraftStore } from './draft-store';
import { followFocus } from './focus';
import { Forms } from './form/forms';
import { GuidanceFolder } from './guidance';
import { Homes } from './homes';
import { registerIssueHover } from './issue-hover';
import { keepSearchingIssues } from './issue-search';
import { LanguageServer } from './language-server';
import { showActions } from './onward';
import { Preview } from './preview/panel';
import type { Recogniser } from './recogniser';
import type { Reviewer } from './review/reviewer';
import { StatusBar } from './status-bar';

/** The extension's parts, put together once a draft is open or a command runs. Only commands are handed the whole. */
export class Session {
  readonly account = new Account();
  readonly comparisons = new Comparisons();
  readonly store: DraftStore;
  readonly homes: Homes;
  readonly preview: Preview;
  readonly forms: Forms;
  private readonly languageServer: LanguageServer;
  private review?: Promise<Reviewer>;

  constructor(
    private readonly context: ExtensionContext,
    readonly recogniser: Recogniser,
  ) {
    this.store = new DraftStore(join(context.globalStorageUri.fsPath, 'drafts'));
    this.homes = new Homes(this.store, context.workspaceState);
    const server = (this.languageServer = new LanguageServer(context, this.account, this.homes));
    this.preview = new Preview(server, this.homes, context.extensionUri);
    const forms = (this.forms = new Forms(server));
    const refresh = (): Promise<void> => server.refresh();
    context.subscriptions.push(
      this.account,
      this.comparisons,
      this.homes,
      this.preview,
      server,
      followFocus(),
      forms,
      offerChoicesAtBlanks(server, (document) => forms.isAtWork(document)),
      new GuidanceFolder(server),
      keepSearchingIssues(),
      showActions(this.homes),
      new StatusBar(server, this.homes),
      registerIssueHover(server, this.account),
      this.account.onDidChange(refresh),
      this.homes.onDidChange(refresh),
      workspace.onDidGrantWorkspaceTrust(refresh),
    );
  }

  /** Starts the language server on first use. */
  server(): Promise<LanguageClient> {
    return this.languageServer.client();
  }

  /** Loaded only where there is a release, or one is being drafted. */
  reviewer(): Promise<Reviewer> {
    const { context, languageServer, account } = this;
    return (this.review ??= import('./review/reviewer').then(({ Reviewer }) => {
      const reviewer = new Reviewer(context, languageServer, account);
      context.subscriptions.push(reviewer);
      return reviewer;
    }));
  }

  stop(): Promise<void> {
    return this.languageServer.stop();
  }
}
