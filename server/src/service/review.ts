/** The review of a release's notes or of a changelog's entries, one by one. */
import { dirname, join } from 'node:path';
import { LARGEST_RELEASE_FILE } from '../../../common/release-files';
import type { ItemDetails, Review, ReviewStep, StepResult, Undo } from '../../../common/review';
import type { InChangelog, InRelease, ReviewTarget } from '../../../common/review-protocol';
import {
  editsFor,
  reviewNote,
  reviewOf,
  type ReleaseUnderReview,
} from '../assist/release/review-krel';
import {
  afterStep,
  reviewEntry,
  reviewSection,
  type SectionUnderReview,
} from '../assist/release/review-section';
import { learnLook } from '../formats/changelog/learn';
import { pullsInSession, textAfter } from '../formats/krel/release';
import { renderRelease } from '../formats/krel/render';
import { applyMaps } from '../formats/krel/sync';
import { applyEdits, difference } from '../text/edits';
import type { FileEdits } from '../text/fix';
import { textOf } from '../text/span';
import { GitError } from '../workspace/system';
import { writeFiles } from '../workspace/write';
import { openChangelog } from './own-changelog';
import { openRelease, writeRelease } from './releases';
import type { Service } from './service';
import { syncPlanOf } from './sync';

/**
 * Lists the pull requests that were gone through in krel's own review, which keeps a file for each
 * sitting.
 */
function pullsSeenInKrel(service: Service, folder: string): Set<number> {
  const { files } = service.system;
  const sessionsFolder = join(folder, 'sessions');
  const names = files.namesIn(sessionsFolder).filter((name) => name.endsWith('.json'));
  const pulls = names.flatMap((name) => {
    const path = join(sessionsFolder, name);
    return pullsInSession(() => files.read(path, LARGEST_RELEASE_FILE).text);
  });
  return new Set(pulls);
}

async function openForReview(
  service: Service,
  { folder, trusted }: InRelease,
): Promise<ReleaseUnderReview> {
  const open = await openRelease(service, folder);
  const seen = pullsSeenInKrel(service, folder);
  try {
    return { ...open, seen, plan: await syncPlanOf(service, open, { trusted }) };
  } catch (error) {
    if (!(error instanceof GitError)) {
      throw error;
    }
    // The review goes on without git, and lists the differences as problems. A sync says why.
    return { ...open, seen, plan: await syncPlanOf(service, open, { trusted: false }) };
  }
}

/** Gives the draft Markdown as a sync would leave it. */
export async function previewRelease(service: Service, place: InRelease): Promise<string> {
  const { release, plan } = await openForReview(service, place);
  const { markdown } = release;
  if (!markdown) {
    return renderRelease(release, 'markdown').text;
  }
  const change = applyMaps(release, plan.applied).find(({ name }) => name === markdown.name);
  return change ? textAfter(change) : markdown.text;
}

/**
 * Gives the edit that takes a change back, with enough of the new text to tell whether it has
 * changed since.
 */
function undoOf(change: FileEdits): Undo[number] {
  const { name, before } = change;
  const after = textAfter(change);
  const edit = difference(after, before ?? '');
  return {
    name,
    isNew: before === undefined,
    length: after.length,
    written: textOf(after, edit),
    edit,
  };
}

/** Writes the note's map, the draft JSON and the draft Markdown as one step. */
async function writeStep(
  service: Service,
  folder: string,
  review: ReleaseUnderReview,
  step: ReviewStep,
): Promise<Undo> {
  const changes = editsFor(review, step);
  if (typeof changes === 'string') {
    throw new Error(`${changes}.`);
  }
  await writeRelease(service, folder, changes);
  return changes.map(undoOf);
}

/** What a review needs of a krel release or of a changelog's section. */
interface Reviewable {
  list(): Review;
  item(id: string, body?: string): ItemDetails | undefined;
  take(step: ReviewStep): Promise<StepResult>;
}

async function reviewableRelease(service: Service, place: InRelease): Promise<Reviewable> {
  const review = await openForReview(service, place);
  return {
    list: () => reviewOf(review),
    item: (id, body) => reviewNote(review, Number(id), body),
    take: async (step) => ({ undo: await writeStep(service, place.folder, review, step) }),
  };
}

/**
 * A step in a changelog writes nothing. It gives an edit for the editor to make, so that Undo works
 * there.
 */
async function reviewableSection(service: Service, target: InChangelog): Promise<Reviewable> {
  const { path, text, version, missing } = target;
  const own = await openChangelog(service, dirname(path), text);
  const review: SectionUnderReview = { ...own, look: learnLook(own, version), version, missing };
  return {
    list: () => reviewSection(review),
    item: (id) => reviewEntry(review, id),
    take: (step) => Promise.resolve({ edit: difference(text, afterStep(review, step)) }),
  };
}

function reviewableOf(service: Service, target: ReviewTarget): Promise<Reviewable> {
  if ('path' in target) {
    return reviewableSection(service, target);
  }
  return reviewableRelease(service, target);
}

export async function listReview(service: Service, target: ReviewTarget): Promise<Review> {
  const reviewable = await reviewableOf(service, target);
  return reviewable.list();
}

/** Gives the details of one note or entry of a review. */
export async function reviewItem(
  service: Service,
  params: ReviewTarget & { id: string; body?: string },
): Promise<ItemDetails | null> {
  const reviewable = await reviewableOf(service, params);
  return reviewable.item(params.id, params.body) ?? null;
}

/** Carries out what the reviewer has decided about one note or entry. */
export async function takeStep(
  service: Service,
  params: ReviewTarget & { step: ReviewStep },
): Promise<StepResult> {
  const reviewable = await reviewableOf(service, params);
  return reviewable.take(params.step);
}

/**
 * Takes back a step in a krel release. Throws, and writes nothing, if one of its files has changed
 * since.
 */
export async function undoStep(
  service: Service,
  { folder, undo }: InRelease & { undo: Undo },
): Promise<null> {
  const { files } = service.system;
  const rewrites = undo.map(({ name, isNew, length, written, edit }) => {
    const path = join(folder, name);
    const before = files.info(path) ? files.read(path, LARGEST_RELEASE_FILE).text : undefined;
    if (before?.length !== length || textOf(before, edit) !== written) {
      throw new Error(`Nothing was taken back, because ${name} has changed since.`);
    }
    // A file that the step created is deleted.
    const after = isNew ? undefined : applyEdits(before, [edit]);
    return { path, before, after };
  });
  await writeFiles(files, folder, rewrites);
  return null;
}
