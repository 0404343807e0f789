/** "Draft Changelog…": gathers a range into the project's own changelog, or into krel's drafts. */
import { commands, ProgressLocation, Uri, window, workspace, WorkspaceEdit, type TextDocument } from 'vscode';
import { withoutLinks } from '../../common/markdown-text';
import type { DraftPlan } from '../../common/review-entries';
import {
  DraftPlanRequest,
  DraftSectionRequest,
  GatheringNotification,
  GITHUB_FAILED,
  LookRequest,
  NewDraftRequest,
} from '../../common/review-protocol';
import { today } from '../../common/today';
import { editChangelog, revealLine } from '../documents';
import { currentHome } from '../project';
import type { Session } from '../session';
import { askFor, choose, inform } from '../ui';
import { reviewerOf, SHOW_VIEW } from './commands';
import { counted } from './progress';

const ask = (prompt: string, value: string, form: RegExp, advice: string): Promise<string | undefined> =>
  askFor({ title: 'Draft Changelog', prompt, value, ignoreFocusOut: true }, (line) => form.test(line), advice);

/** Shows how far it has come. Where GitHub fails, it offers to do without. */
async function gathering<Result>(
  session: Session,
  gather: (isOnline: boolean) => Promise<Result>,
): Promise<Result | undefined> {
  const server = await session.server.client();
  const attempt = async (isOnline: boolean): Promise<Result> =>
    window.withProgress({ location: ProgressLocation.Notification, title: 'Gathering the notes' }, (progress) => {
      const listening = server.onNotification(GatheringNotification, (report) => progress.report(report));
      return gather(isOnline).finally(() => void listening.dispose());
    });
  return attempt(session.account.access.refusal === undefined).catch(async (error: unknown) => {
    if (!(error instanceof Error) || (error as { data?: unknown }).data !== GITHUB_FAILED) throw error;
    const offline = { label: 'Use only the commit messages', detail: withoutLinks(error.message) };
    const picked = await choose('GitHub did not send the descriptions', 'Escape writes nothing', [offline]);
    return picked && attempt(false);
  });
}

async function showText(content: string, language?: string): Promise<void> {
  await window.showTextDocument(await workspace.openTextDocument({ content, language }));
}

async function report(summary: string, notices: readonly string[]): Promise<void> {
  if (notices.length === 0) inform(summary);
  else if (await window.showInformationMessage(withoutLinks(summary), `Show ${counted(notices.length, 'Notice')}`))
    await showText(`${notices.join('\n')}\n`);
}

async function draftForKrel(session: Session, folder: string, range: string): Promise<void> {
  const reviewer = await reviewerOf(session);
  const existing = reviewer.folders.map((into) => ({ label: `Add to ${workspace.asRelativePath(into)}`, into }));
  const fresh = { label: 'Start a new draft', into: undefined };
  const picked =
    existing.length === 0 ? fresh : await choose('Draft Changelog', 'Where do the notes go?', [...existing, fresh]);
  if (!picked) return;
  const draft = await gathering(session, (isOnline) =>
    session.server.ask(NewDraftRequest, { folder, range, into: picked.into, isOnline }),
  );
  if (!draft) return;
  await reviewer.choose(draft.folder);
  await commands.executeCommand(SHOW_VIEW);
  void report(`Added ${counted(draft.notes, 'note')}.`, draft.notices);
}

async function created(uri: Uri): Promise<TextDocument> {
  const edit = new WorkspaceEdit();
  edit.createFile(uri, { ignoreIfExists: true });
  await workspace.applyEdit(edit);
  return workspace.openTextDocument(uri);
}

async function draftSection(session: Session, folder: string, uri: Uri, plan: DraftPlan, typed: string): Promise<void> {
  const prompt = 'The tag of the new release. Leave it empty for "Unreleased".';
  const tag = await ask(prompt, plan.release, /^$|^\S*\d\.\d\S*$/, 'Give a tag with a version, such as v1.2.0.');
  if (tag === undefined) return;
  const exists = await workspace.fs.stat(uri).then(Boolean, () => false);
  const opened = exists ? await workspace.openTextDocument(uri) : undefined;
  const text = opened?.getText();
  // The proposed range ends at HEAD, where a release that is tagged already ends at its tag.
  const range = typed === plan.range ? undefined : typed;
  const params = { folder, text, range, release: tag || undefined, today: today() };
  const draft = await gathering(session, (isOnline) =>
    session.server.ask(DraftSectionRequest, { ...params, isOnline }),
  );
  if (!draft) return;
  if (draft.line === undefined) void report(draft.summary, draft.notices);
  if (draft.unwritten) await showText(draft.unwritten, 'markdown');
  if (draft.line === undefined) return;
  const document = opened ?? (await created(uri));
  await editChangelog(document, text ?? '', draft.change);
  await revealLine(document, draft.line);
  (await session.reviewer()).showEntries(document, draft);
}

export async function draftChangelog(session: Session): Promise<void> {
  if (!workspace.isTrusted) throw new Error('Drafting a changelog runs git, so it needs a trusted workspace.');
  const home = await currentHome(session);
  if (!home) return;
  const { folder } = home;
  if (folder === undefined) throw new Error("Open the repository's folder first.");
  const plan = await session.server.ask(DraftPlanRequest, { folder });
  const prompt = 'The commits to gather: from the previous release to the new one.';
  const range = await ask(prompt, plan.range, /^\S*\.\.\S*$/, 'Give a range, such as v1.2.0..HEAD.');
  if (range === undefined) return;
  if (plan.path === undefined) await draftForKrel(session, folder, range);
  else await draftSection(session, folder, Uri.file(plan.path), plan, range);
}

/** As settings that can be copied into `.relnote.yaml`. */
export async function showLook(session: Session, folder: string): Promise<void> {
  const look = await session.server.ask(LookRequest, { folder, trusted: workspace.isTrusted });
  await showText(`# Copy a line into .relnote.yaml, under "changelog:", to overrule it.\n${look}`, 'yaml');
}
