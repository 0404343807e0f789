/** The review of a release's notes or of a changelog's entries, one by one. */
import { dirname, join } from 'node:path';
import { LARGEST_RELEASE_FILE } from '../../../common/release-files';
import type { ItemDetails, Review, ReviewStep, StepResult, Undo } from '../../../common/review';
import type { InChangelog, InRelease, ReviewTarget } from '../../../common/review-protocol';
import { editsFor, reviewNote, reviewOf, type UnderReview } from '../assist/release/review-krel';
import { afterStep, reviewEntry, reviewSection, type SectionUnderReview } from '../assist/release/review-section';
import { learnLook } from '../formats/changelog/learn';
import { pullsInSession, textAfter } from '../formats/krel/release';
import { renderRelease } from '../formats/krel/render';
import { applyMaps } from '../formats/krel/sync';
import { applyEdits, difference } from '../text/edits';
import { textOf } from '../text/span';
import { GitError } from '../workspace/system';
import { writeFiles } from '../workspace/write';
import { openChangelog } from './own-changelog';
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

/** The Markdown as a sync would leave it. */
export async function previewRelease(service: Service, place: InRelease): Promise<string> {
  const { release, plan } = await underReview(service, place);
  if (!release.markdown) return renderRelease(release, 'markdown').text;
  const change = applyMaps(release, plan.applied).find(({ name }) => name === release.markdown?.name);
  return change ? textAfter(change) : release.markdown.text;
}

/** Writes the note's map and both drafts as one step. */
async function writeStep(service: Service, folder: string, review: UnderReview, step: ReviewStep): Promise<Undo> {
  const changes = editsFor(review, step);
  if (typeof changes === 'string') throw new Error(`${changes}.`);
  await writeRelease(service, folder, changes);
  return changes.map((change) => {
    const { name, before } = change;
    const after = textAfter(change);
    const edit = difference(after, before ?? '');
    return { name, isNew: before === undefined, length: after.length, written: textOf(after, edit), edit };
  });
}

/** What a review asks of either format. */
interface Reviewable {
  list(): Review;
  item(id: string, body?: string): ItemDetails | undefined;
  take(step: ReviewStep): Promise<StepResult>;
}

async function reviewableRelease(service: Service, place: InRelease): Promise<Reviewable> {
  const review = await underReview(service, place);
  return {
    list: () => reviewOf(review),
    item: (id, body) => reviewNote(review, Number(id), body),
    take: async (step) => ({ undo: await writeStep(service, place.folder, review, step) }),
  };
}

async function reviewableSection(service: Service, { path, text, version, missing }: InChangelog): Promise<Reviewable> {
  const own = await openChangelog(service, dirname(path), text);
  const review: SectionUnderReview = { ...own, look: learnLook(own, version), version, missing };
  return {
    list: () => reviewSection(review),
    item: (id) => reviewEntry(review, id),
    take: (step) => Promise.resolve({ edit: difference(text, afterStep(review, step)) }),
  };
}

const reviewable = (service: Service, target: ReviewTarget): Promise<Reviewable> =>
  'path' in target ? reviewableSection(service, target) : reviewableRelease(service, target);

export async function listReview(service: Service, target: ReviewTarget): Promise<Review> {
  return (await reviewable(service, target)).list();
}

export async function reviewItem(
  service: Service,
  params: ReviewTarget & { id: string; body?: string },
): Promise<ItemDetails | null> {
  return (await reviewable(service, params)).item(params.id, params.body) ?? null;
}

export async function takeStep(service: Service, params: ReviewTarget & { step: ReviewStep }): Promise<StepResult> {
  return (await reviewable(service, params)).take(params.step);
}

export async function undoStep({ system }: Service, { folder, undo }: InRelease & { undo: Undo }): Promise<null> {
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
