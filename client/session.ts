import { join } from 'node:path';
import { workspace, type ExtensionContext } from 'vscode';
import { followFocus } from './drafts/focus';
import { Homes } from './drafts/homes';
import type { Recogniser } from './drafts/recogniser';
import { DraftStore } from './drafts/store';
import { Comparisons } from './editor/comparisons';
import { keepSearchingIssues } from './form/completions';
import { Forms } from './form/forms';
import { NoteNavigation } from './form/note-navigation';
import { showForms } from './form/view';
import { Account } from './github/account';
import { registerIssueHover } from './github/issue-hover';
import { showSubmitActions } from './github/submit-actions';
import { LanguageServer } from './lsp/language-server';
import { NoteDocuments } from './notes/note-documents';
import { Preview } from './preview/panel';
import type { Reviewer } from './review/reviewer';
import { showVerdict } from './status/status-bar';

/**
 * The extension's parts, put together once a draft is open or a command runs. Only commands are
 * handed the whole.
 */
export class Session {
  readonly account = new Account();
  readonly comparisons = new Comparisons();
  readonly store: DraftStore;
  readonly homes: Homes;
  readonly preview: Preview;
  readonly forms: Forms;
  readonly server: LanguageServer;
  readonly notes: NoteDocuments;
  private review?: Promise<Reviewer>;

  constructor(
    private readonly context: ExtensionContext,
    readonly recogniser: Recogniser,
  ) {
    this.store = new DraftStore(join(context.globalStorageUri.fsPath, 'drafts'));
    this.homes = new Homes(this.store, context.workspaceState);
    const server = new LanguageServer(context, this.account, this.homes);
    this.server = server;
    this.preview = new Preview(server, this.homes, context.extensionUri);
    const noteNavigation = new NoteNavigation();
    this.forms = new Forms(server, noteNavigation);
    this.notes = new NoteDocuments(server, this.account);

    const refresh = (): Promise<void> => server.refresh();
    context.subscriptions.push(
      this.account,
      this.comparisons,
      this.homes,
      this.preview,
      server,
      this.notes,
      followFocus(),
      this.forms,
      noteNavigation,
      showForms(server, this.homes),
      keepSearchingIssues(),
      showSubmitActions(this.homes),
      showVerdict(server, this.homes),
      registerIssueHover(server, this.account),
      this.account.onDidChange(refresh),
      this.homes.onDidChange(refresh),
      workspace.onDidGrantWorkspaceTrust(refresh),
    );
  }

  /** The review's code is loaded only where there is a release, or one is being gathered. */
  reviewer(): Promise<Reviewer> {
    this.review ??= this.loadReviewer();
    return this.review;
  }

  private async loadReviewer(): Promise<Reviewer> {
    const { Reviewer } = await import('./review/reviewer');
    const { context, server, account } = this;
    const host = { server, account, extension: context.extensionUri };
    const reviewer = new Reviewer(host, context.workspaceState);
    context.subscriptions.push(reviewer);
    return reviewer;
  }
}
