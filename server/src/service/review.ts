/** The review of a release's notes, one by one. */
import { join } from 'node:path';
import { LARGEST_RELEASE_FILE } from '../../../common/release-files';
import type { NoteDecision, NoteReview, Review, Undo } from '../../../common/review';
import type { InRelease } from '../../../common/review-protocol';
import { editsFor, reviewNote, reviewOf, type UnderReview } from '../assist/review';
import { pullsInSession, textAfter } from '../formats/krel/release';
import { renderRelease } from '../formats/krel/render';
import { applyMaps } from '../formats/krel/sync';
import { applyEdits, difference } from '../text/edits';
import { textOf } from '../text/span';
import { GitError } from '../workspace/system';
import { writeFiles } from '../workspace/write';
import { openRelease, writeRelease } from './releases';
import type { Service } from './service';
import { syncPlanOf } from './sync';

async function underReview(service: Service, { folder, trusted }: InRelease): Promise<UnderReview> {
  const { files } = service.system;
  const open = await openRelease(service, folder);
  const sessions = files.namesIn(join(folder, 'sessions')).filter((name) => name.endsWith('.json'));
  const seen = sessions.flatMap((name) =>
    pullsInSession(() => files.read(join(folder, 'sessions', name), LARGEST_RELEASE_FILE).text),
  );
  // Without git the differences are listed as problems, and a sync says why.
  const plan = await syncPlanOf(service, open, { trusted }).catch((error: unknown) => {
    if (!(error instanceof GitError)) throw error;
    return syncPlanOf(service, open, { trusted: false });
  });
  return { ...open, plan, seen: new Set(seen) };
}

export const reviewRelease = async (service: Service, place: InRelease): Promise<Review> =>
  reviewOf(await underReview(service, place));

export const reviewOneNote = async (
  service: Service,
  params: InRelease & { pull: number; body?: string },
): Promise<NoteReview | null> => reviewNote(await underReview(service, params), params.pull, params.body) ?? null;

/** The Markdown as a sync would leave it. */
export async function previewRelease(service: Service, place: InRelease): Promise<string> {
  const { release, plan } = await underReview(service, place);
  if (!release.markdown) return renderRelease(release, 'markdown').text;
  const change = applyMaps(release, plan.applied).find(({ name }) => name === release.markdown?.name);
  return change ? textAfter(change) : release.markdown.text;
}

/** Writes the note's map and both drafts as one step. */
export async function acceptNote(service: Service, params: InRelease & { decision: NoteDecision }): Promise<Undo> {
  const { folder, decision } = params;
  const changes = editsFor(await underReview(service, params), decision);
  if (typeof changes === 'string') throw new Error(`${changes}.`);
  await writeRelease(service, folder, changes);
  return changes.map((change) => {
    const { name, before } = change;
    const after = textAfter(change);
    const edit = difference(after, before ?? '');
    return { name, isNew: before === undefined, length: after.length, written: textOf(after, edit), edit };
  });
}

export async function undoAccept({ system }: Service, { folder, undo }: InRelease & { undo: Undo }): Promise<null> {
  const rewrites = undo.map(({ name, isNew, length, written, edit }) => {
    const path = join(folder, name);
    const before = system.files.info(path) ? system.files.read(path, LARGEST_RELEASE_FILE).text : undefined;
    if (before?.length !== length || textOf(before, edit) !== written)
      throw new Error(`Nothing was taken back, because ${name} has changed since.`);
    return { path, before, after: isNew ? undefined : applyEdits(before, [edit]) };
  });
  await writeFiles(system.files, folder, rewrites);
  return null;
}
