/** "Draft Changelog…": gathers a range into the project's own changelog, or into krel's drafts. */
import {
  commands,
  ProgressLocation,
  Uri,
  window,
  workspace,
  WorkspaceEdit,
  type CancellationToken,
  type InputBoxOptions,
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
import { currentHome } from '../drafts/project';
import { editChangelog, revealLine } from '../editor/documents';
import { askFor, choose, inform } from '../editor/ui';
import type { Session } from '../session';
import { reviewerOf, SHOW_VIEW } from './commands';
import { counted } from './progress';

type GatherQuery = Omit<Drafting, 'isOnline' | 'today'>;

const TITLE = 'Draft Changelog';

/** Matches a range such as "v1.2.0..HEAD". Either end may be left out. */
const RANGE = /^\S*\.\.\S*$/;
/** Matches a tag with a version in it, such as "v1.2.0" or "pkg@1.2". */
const VERSION_TAG = /^\S*\d\.\d\S*$/;

/**
 * A second command waits for the gathering that is running, since both would add the same entries.
 */
let runningGather: Promise<void> | undefined;

function inputBox(prompt: string, value: string): InputBoxOptions {
  return { title: TITLE, prompt: withoutLinks(prompt), value, ignoreFocusOut: true };
}

function whenCancelled(token: CancellationToken): Promise<undefined> {
  return new Promise((resolve) => token.onCancellationRequested(() => resolve(undefined)));
}

/** Gathers the notes, and shows how far it has come. Gives nothing if the user cancels. */
async function gatherOnce(session: Session, drafting: Drafting): Promise<DraftResult | undefined> {
  const server = await session.server.client();
  // Only a notification can have a Cancel button.
  const options = {
    location: ProgressLocation.Notification,
    title: 'Gathering the notes',
    cancellable: true,
  };
  return window.withProgress(options, async (progress, token) => {
    const listener = server.onNotification(GatheringNotification, (report) =>
      progress.report(report),
    );
    try {
      // A cancelled server stops only before its next request to GitHub, which nobody needs to wait
      // for.
      const gathering = server.sendRequest(DraftRequest, drafting, token);
      return await Promise.race([gathering, whenCancelled(token)]);
    } finally {
      listener.dispose();
    }
  });
}

function isGitHubFailure(error: unknown): error is Error {
  return error instanceof Error && (error as { data?: unknown }).data === GITHUB_FAILED;
}

const SIGN_IN = { label: 'Sign In', description: 'and try again' };
const OFFLINE = { label: 'Use only the commit messages' };

/** Gathers the notes. Where GitHub fails, it offers to try again, to sign in, or to do without. */
async function gather(session: Session, query: GatherQuery): Promise<DraftResult | undefined> {
  let isOnline = session.account.access.refusal === undefined;
  for (;;) {
    try {
      return await gatherOnce(session, { ...query, isOnline, today: today() });
    } catch (error) {
      if (!isGitHubFailure(error)) {
        throw error;
      }

      const retry = { label: 'Retry', detail: withoutLinks(error.message) };
      const picked = await choose('GitHub did not send the descriptions', 'Escape writes nothing', [
        retry,
        SIGN_IN,
        OFFLINE,
      ]);
      if (!picked) {
        return undefined;
      }
      if (picked === SIGN_IN) {
        await session.account.signIn();
      }
      isOnline = picked !== OFFLINE;
    }
  }
}

async function showText(content: string, language?: string): Promise<void> {
  const document = await workspace.openTextDocument({ content, language });
  await window.showTextDocument(document);
}

async function showSummary({ summary, notices }: DraftResult): Promise<void> {
  if (notices.length === 0) {
    inform(summary);
    return;
  }
  const button = `Show ${counted(notices.length, 'Notice')}`;
  const wantsNotices = await window.showInformationMessage(withoutLinks(summary), button);
  if (wantsNotices) {
    await showText(`${notices.join('\n')}\n`);
  }
}

/** Gathers notes into krel's draft JSON and Markdown, and opens their review. */
async function gatherForKrel(session: Session, query: GatherQuery): Promise<void> {
  const result = await gather(session, query);
  if (result?.folder === undefined) {
    return;
  }

  const reviewer = await reviewerOf(session);
  await reviewer.choose(result.folder);
  await commands.executeCommand(SHOW_VIEW);
  void showSummary(result);
}

async function openIfPresent(uri: Uri): Promise<TextDocument | undefined> {
  try {
    await workspace.fs.stat(uri);
  } catch {
    return undefined;
  }
  return workspace.openTextDocument(uri);
}

async function createDocument(uri: Uri): Promise<TextDocument> {
  const edit = new WorkspaceEdit();
  edit.createFile(uri, { ignoreIfExists: true });
  await workspace.applyEdit(edit);
  return workspace.openTextDocument(uri);
}

/** Gathers notes into the next section of a changelog, as an unsaved edit, and opens its review. */
async function gatherIntoChangelog(session: Session, uri: Uri, query: GatherQuery): Promise<void> {
  const existing = await openIfPresent(uri);
  const text = existing?.getText();
  const result = await gather(session, { ...query, text });
  if (!result) {
    return;
  }

  const { section, unwritten } = result;
  if (!section) {
    void showSummary(result);
    if (unwritten) {
      await showText(unwritten, 'markdown');
    }
    return;
  }

  const document = existing ?? (await createDocument(uri));
  await editChangelog(document, text ?? '', section.edit);
  await revealLine(document, section.line);
  const reviewer = await session.reviewer();
  reviewer.showSection(document, { ...result, section });
}

function askForRange({ range, doubt }: DraftPlan): Promise<string | undefined> {
  let prompt = 'The commits to gather: from the previous release to the new one.';
  if (doubt !== undefined) {
    prompt += ` Check this, because ${doubt}.`;
  }
  return askFor(
    inputBox(prompt, range),
    (typed) => RANGE.test(typed),
    'Give a range, such as v1.2.0..HEAD.',
  );
}

const isTagOrEmpty = (typed: string): boolean =>
  typed === '' || typed === 'next' || VERSION_TAG.test(typed);

function askForTag({ release }: DraftPlan): Promise<string | undefined> {
  const proposal = release ? ` ${release.tag} is proposed, because ${release.reason}.` : '';
  const prompt = `The tag of the new release.${proposal} Leave it empty for "Unreleased".`;
  return askFor(
    inputBox(prompt, release?.tag ?? ''),
    isTagOrEmpty,
    'Give a tag with a version, such as v1.2.0.',
  );
}

/** Asks which of krel's release folders to add to. An answer without a folder starts a new one. */
async function askForReleaseFolder(session: Session): Promise<{ into?: string } | undefined> {
  const { folders } = await reviewerOf(session);
  if (folders.length === 0) {
    return {};
  }
  const existing = folders.map((into) => ({
    label: `Add to ${workspace.asRelativePath(into)}`,
    into,
  }));
  return choose(TITLE, 'Where do the notes go?', [
    ...existing,
    { label: 'Start a new draft', into: undefined },
  ]);
}

function planFor(session: Session, folder: string, range?: string): Promise<DraftPlan> {
  return session.server.ask(DraftPlanRequest, { folder, range, today: today() });
}

/** What the user has asked to gather. Without a changelog, the notes go into krel's files. */
interface GatherJob {
  query: GatherQuery;
  changelog?: Uri;
}

/** Asks what to gather, and where to. Gives nothing if a question is dismissed. */
async function askForJob(session: Session, folder: string): Promise<GatherJob | undefined> {
  const plan = await planFor(session, folder);
  const typedRange = await askForRange(plan);
  if (typedRange === undefined) {
    return undefined;
  }

  if (plan.path === undefined) {
    const target = await askForReleaseFolder(session);
    return target && { query: { folder, range: typedRange, into: target.into } };
  }

  // An accepted proposal is left to the server, which ends it at the tag if that exists already,
  // and not at HEAD.
  const isProposed = typedRange === plan.range && plan.doubt === undefined;
  const range = isProposed ? undefined : typedRange;
  const planForRange = isProposed ? plan : await planFor(session, folder, range);
  const tag = await askForTag(planForRange);
  if (tag === undefined) {
    return undefined;
  }
  return { query: { folder, range, release: tag || undefined }, changelog: Uri.file(plan.path) };
}

async function runJob(session: Session, { query, changelog }: GatherJob): Promise<void> {
  try {
    if (changelog) {
      await gatherIntoChangelog(session, changelog, query);
    } else {
      await gatherForKrel(session, query);
    }
  } finally {
    runningGather = undefined;
  }
}

/** Another command may have started gathering while this one's questions were open. */
function runOrJoin(session: Session, job: GatherJob): Promise<void> {
  runningGather ??= runJob(session, job);
  return runningGather;
}

export async function draftChangelog(session: Session): Promise<void> {
  if (runningGather) {
    // The first command reports a failure.
    await runningGather.catch(() => undefined);
    return;
  }
  if (!workspace.isTrusted) {
    throw new Error('Drafting a changelog runs git, so it needs a trusted workspace.');
  }
  const home = await currentHome(session);
  if (!home) {
    return;
  }
  if (home.folder === undefined) {
    throw new Error("Open the repository's folder first.");
  }

  const job = await askForJob(session, home.folder);
  if (job) {
    await runOrJoin(session, job);
  }
}

/** Shows the changelog's learnt look, as settings that can be copied into `.relnote.yaml`. */
export async function showLook(session: Session, folder: string): Promise<void> {
  const look = await session.server.ask(LookRequest, { folder, trusted: workspace.isTrusted });
  await showText(
    `# Copy a line into .relnote.yaml, under "changelog:", to overrule it.\n${look}`,
    'yaml',
  );
}
