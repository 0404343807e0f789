import { join } from 'node:path';
import { workspace, type ExtensionContext } from 'vscode';
import { Account } from './account';
import { keepSearchingIssues } from './choices';
import { Comparisons } from './comparisons';
import { DraftStore } from './draft-store';
import { followFocus } from './focus';
import { Forms } from './form/forms';
import { NoteTrip } from './form/note-trip';
import { showForms } from './form/view';
import { Homes } from './homes';
import { registerIssueHover } from './issue-hover';
import { LanguageServer } from './language-server';
import { NoteDocuments } from './note-documents';
import { showActions } from './onward';
import { Preview } from './preview/panel';
import type { Recogniser } from './recogniser';
import type { Reviewer } from './review/reviewer';
import { showVerdict } from './status-bar';

/** The extension's parts, put together once a draft is open or a command runs. Only commands are handed the whole. */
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
    const server = (this.server = new LanguageServer(context, this.account, this.homes));
    this.preview = new Preview(server, this.homes, context.extensionUri);
    const noteTrip = new NoteTrip();
    this.forms = new Forms(server, noteTrip);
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
      noteTrip,
      showForms(server, this.homes),
      keepSearchingIssues(),
      showActions(this.homes),
      showVerdict(server, this.homes),
      registerIssueHover(server, this.account),
      this.account.onDidChange(refresh),
      this.homes.onDidChange(refresh),
      workspace.onDidGrantWorkspaceTrust(refresh),
    );
  }

  /** Loaded only where there is a release, or one is being drafted. */
  reviewer(): Promise<Reviewer> {
    const { context, server, account } = this;
    return (this.review ??= import('./review/reviewer').then(({ Reviewer }) => {
      const reviewer = new Reviewer({ server, account, extension: context.extensionUri }, context.workspaceState);
      context.subscriptions.push(reviewer);
      return reviewer;
    }));
  }
}
