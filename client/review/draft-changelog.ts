/** "Draft Changelog…": gathers a range into the project's own changelog, or into krel's drafts. */
import {
  commands,
  ProgressLocation,
  Uri,
  window,
  workspace,
  WorkspaceEdit,
  type CancellationToken,
  type TextDocument,
} from 'vscode';
import { withoutLinks } from '../../common/markdown-text';
import {
  DraftPlanRequest,
  DraftRequest,
  GatheringNotification,
  GITHUB_FAILED,
  LookRequest,
  type Drafting,
  type DraftPlan,
  type DraftResult,
} from '../../common/review-protocol';
import { today } from '../../common/today';
import { editChangelog, revealLine } from '../documents';
import { currentHome } from '../project';
import type { Session } from '../session';
import { askFor, choose, inform } from '../ui';
import { reviewerOf, SHOW_VIEW } from './commands';
import { counted } from './progress';

type DraftQuery = Omit<Drafting, 'isOnline' | 'today'>;

const TITLE = 'Draft Changelog';

/** The draft that is being gathered. A second command joins it, since both would add the same entries. */
let underWay: Promise<void> | undefined;

const ask = (prompt: string, value: string, form: RegExp, advice: string): Promise<string | undefined> =>
  askFor(
    { title: TITLE, prompt: withoutLinks(prompt), value, ignoreFocusOut: true },
    (line) => form.test(line),
    advice,
  );

const whenCancelled = (token: CancellationToken): Promise<undefined> =>
  new Promise((resolve) => token.onCancellationRequested(() => resolve(undefined)));

/** Shows how far it has come. Nothing if the user cancels. */
async function gatherOnce(session: Session, drafting: Drafting): Promise<DraftResult | undefined> {
  const server = await session.server.client();
  const options = { location: ProgressLocation.Notification, title: 'Gathering the notes', cancellable: true };
  return window.withProgress(options, async (progress, token) => {
    const listening = server.onNotification(GatheringNotification, (report) => progress.report(report));
    // The server stops before its next request to GitHub, which nobody needs to wait for.
    const result = Promise.race([server.sendRequest(DraftRequest, drafting, token), whenCancelled(token)]);
    return result.finally(() => void listening.dispose());
  });
}

const isGitHubFailure = (error: unknown): error is Error =>
  error instanceof Error && (error as { data?: unknown }).data === GITHUB_FAILED;

const SIGN_IN = { label: 'Sign In', description: 'and try again' };
const OFFLINE = { label: 'Use only the commit messages' };

/** Where GitHub fails, it offers to try again, to sign in, or to do without. */
async function gather(session: Session, query: DraftQuery): Promise<DraftResult | undefined> {
  let isOnline = session.account.access.refusal === undefined;
  for (;;) {
    try {
      return await gatherOnce(session, { ...query, isOnline, today: today() });
    } catch (error) {
      if (!isGitHubFailure(error)) throw error;
      const retry = { label: 'Retry', detail: withoutLinks(error.message) };
      const picked = await choose('GitHub did not send the descriptions', 'Escape writes nothing', [
        retry,
        SIGN_IN,
        OFFLINE,
      ]);
      if (!picked) return undefined;
      if (picked === SIGN_IN) await session.account.signIn();
      isOnline = picked !== OFFLINE;
    }
  }
}

async function showText(content: string, language?: string): Promise<void> {
  await window.showTextDocument(await workspace.openTextDocument({ content, language }));
}

async function report({ summary, notices }: DraftResult): Promise<void> {
  if (notices.length === 0) inform(summary);
  else if (await window.showInformationMessage(withoutLinks(summary), `Show ${counted(notices.length, 'Notice')}`))
    await showText(`${notices.join('\n')}\n`);
}

async function draftForKrel(session: Session, query: DraftQuery): Promise<void> {
  const draft = await gather(session, query);
  if (draft?.folder === undefined) return;
  await (await reviewerOf(session)).choose(draft.folder);
  await commands.executeCommand(SHOW_VIEW);
  void report(draft);
}

async function created(uri: Uri): Promise<TextDocument> {
  const edit = new WorkspaceEdit();
  edit.createFile(uri, { ignoreIfExists: true });
  await workspace.applyEdit(edit);
  return workspace.openTextDocument(uri);
}

async function draftSection(session: Session, uri: Uri, query: DraftQuery): Promise<void> {
  const exists = await workspace.fs.stat(uri).then(Boolean, () => false);
  const opened = exists ? await workspace.openTextDocument(uri) : undefined;
  const text = opened?.getText();
  const draft = await gather(session, { ...query, text });
  if (!draft) return;
  const { section, unwritten } = draft;
  if (!section) {
    void report(draft);
    if (unwritten) await showText(unwritten, 'markdown');
    return;
  }
  const document = opened ?? (await created(uri));
  await editChangelog(document, text ?? '', section.edit);
  await revealLine(document, section.line);
  (await session.reviewer()).showSection(document, { ...draft, section });
}

function askForRange({ range, doubt }: DraftPlan): Promise<string | undefined> {
  const prompt = 'The commits to gather: from the previous release to the new one.';
  return ask(
    doubt === undefined ? prompt : `${prompt} Check this, because ${doubt}.`,
    range,
    /^\S*\.\.\S*$/,
    'Give a range, such as v1.2.0..HEAD.',
  );
}

function askForTag({ release }: DraftPlan): Promise<string | undefined> {
  const proposal = release ? ` ${release.tag} is proposed, because ${release.reason}.` : '';
  const prompt = `The tag of the new release.${proposal} Leave it empty for "Unreleased".`;
  return ask(prompt, release?.tag ?? '', /^$|^next$|^\S*\d\.\d\S*$/, 'Give a tag with a version, such as v1.2.0.');
}

/** Asks which of the workspace's drafts to add to. Without a folder, a new one is started. */
async function askForDraft(session: Session): Promise<{ into?: string } | undefined> {
  const { folders } = await reviewerOf(session);
  if (folders.length === 0) return {};
  const existing = folders.map((into) => ({ label: `Add to ${workspace.asRelativePath(into)}`, into }));
  return choose(TITLE, 'Where do the notes go?', [...existing, { label: 'Start a new draft', into: undefined }]);
}

/** Puts its questions, and returns the work that they lead to. Nothing if one is not answered. */
async function prepare(session: Session, folder: string): Promise<(() => Promise<void>) | undefined> {
  const planFor = (range?: string): Promise<DraftPlan> =>
    session.server.ask(DraftPlanRequest, { folder, range, today: today() });
  const plan = await planFor();
  const typed = await askForRange(plan);
  if (typed === undefined) return undefined;
  const { path } = plan;
  if (path === undefined) {
    const draft = await askForDraft(session);
    return draft && (() => draftForKrel(session, { folder, range: typed, into: draft.into }));
  }
  // The proposed range ends at HEAD, where a release that is tagged already ends at its tag.
  const range = typed === plan.range && plan.doubt === undefined ? undefined : typed;
  const tag = await askForTag(range === undefined ? plan : await planFor(range));
  if (tag === undefined) return undefined;
  return () => draftSection(session, Uri.file(path), { folder, range, release: tag || undefined });
}

export async function draftChangelog(session: Session): Promise<void> {
  if (underWay) {
    // The first command reports a failure.
    await underWay.catch(() => undefined);
    return;
  }
  if (!workspace.isTrusted) throw new Error('Drafting a changelog runs git, so it needs a trusted workspace.');
  const home = await currentHome(session);
  if (!home) return;
  if (home.folder === undefined) throw new Error("Open the repository's folder first.");
  const work = await prepare(session, home.folder);
  if (work) await (underWay ??= work().finally(() => (underWay = undefined)));
}

/** As settings that can be copied into `.relnote.yaml`. */
export async function showLook(session: Session, folder: string): Promise<void> {
  const look = await session.server.ask(LookRequest, { folder, trusted: workspace.isTrusted });
  await showText(`# Copy a line into .relnote.yaml, under "changelog:", to overrule it.\n${look}`, 'yaml');
}
