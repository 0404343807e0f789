/** A release as its reviewer sees it: what is left, and what to make of one note. */
import type {
  ItemDetails,
  Review,
  ReviewItem,
  ReviewProblem,
  ReviewStep,
} from '../../../../common/review';
import { analyse } from '../../analysis/analysis';
import type { Context } from '../../analysis/context';
import type { SyncPlan } from '../../formats/krel/differences';
import { lacksStop } from '../../formats/krel/map/text';
import { textOfEntry } from '../../formats/krel/markdown';
import { publishedNotes } from '../../formats/krel/published';
import type { ReleaseFile } from '../../formats/krel/release';
import {
  copiesOf,
  isEditedByHand,
  listedNote,
  type ListedNote,
  type KrelRelease,
} from '../../formats/krel/release';
import { reclassifyNote, rewordNote } from '../../formats/krel/sync';
import { repositoryOfPullUrl } from '../../notes/note';
import { intoSections, sectionOf } from '../../notes/sections';
import { releaseOutOfSync } from '../../rules/release/release-out-of-sync';
import { polishNote, RELEASE_FILES, RELEASE_RULES } from '../../rules/releases';
import { findingsIn } from '../../rules/runner';
import type { FileEdits } from '../../text/fix';
import { groupBy } from '../../text/group';
import { positionOf, splitLines } from '../../text/lines';

/** A release in krel's formats, with what its review needs to know. */
export interface ReleaseUnderReview {
  release: KrelRelease;
  context: Context;
  plan: SyncPlan;
  /** The pull requests of krel's review sessions. */
  seen: ReadonlySet<number>;
}

/** A problem, with the pull request that it is about. That is 0 for a problem of a whole file. */
type ProblemOfPull = ReviewProblem & { pull: number };

/** The pull requests whose maps the next sync will apply. */
function pullsAwaitingSync(plan: SyncPlan): Set<number> {
  return new Set(plan.applied.map((difference) => difference.pull));
}

/** The findings in one file, except that a map which only waits for a sync is no problem. */
function problemsInFile(
  release: KrelRelease,
  file: ReleaseFile,
  awaitingSync: ReadonlySet<number>,
): ProblemOfPull[] {
  const options = { rules: RELEASE_RULES, most: Infinity };
  const findings = findingsIn(RELEASE_FILES, { file, release }, options).filter(
    ({ rule, pull = 0 }) => rule !== releaseOutOfSync.id || !awaitingSync.has(pull),
  );
  if (findings.length === 0) {
    return [];
  }

  const lines = splitLines(file.text);
  return findings.map(({ pull = 0, span, message, severity }) => {
    const { line } = positionOf(lines, span.start);
    return { pull, file: file.name, line, message, isError: severity === 'error' };
  });
}

function problemsByPull({ release, plan }: ReleaseUnderReview): Map<number, ProblemOfPull[]> {
  const awaitingSync = pullsAwaitingSync(plan);
  const problems = release.files.flatMap((file) => problemsInFile(release, file, awaitingSync));
  return groupBy(problems, (problem) => problem.pull);
}

/** A note's text with the team's latest edit, which may be in the draft Markdown or JSON only. */
function latestText({ release, plan }: ReleaseUnderReview, note: ListedNote): string {
  const copies = copiesOf(release, note.pull);
  const hasTextInMap = copies.maps.some(({ map }) => map.changes.text !== undefined);
  if (hasTextInMap) {
    const keptBySync = plan.kept.find(({ pull, field }) => pull === note.pull && field === 'text');
    return keptBySync?.inDrafts ?? note.text;
  }

  const { markdown } = release;
  const [entry] = copies.entries;
  if (!markdown || !entry || copies.entries.length > 1) {
    return note.text;
  }
  return isEditedByHand(markdown, entry, copies) ? textOfEntry(markdown, entry) : note.text;
}

function itemOf(
  review: ReleaseUnderReview,
  note: ListedNote,
  problems: ReviewProblem[] = [],
): ReviewItem {
  const { pull } = note;
  const hasMap = copiesOf(review.release, pull).maps.length > 0;
  const state = hasMap || review.seen.has(pull) ? 'reviewed' : 'open';
  return { id: String(pull), pull, text: latestText(review, note), state, problems };
}

/** Notes with problems come first, and then those that are not reviewed yet. */
function rankOf(item: ReviewItem): number {
  if (item.problems.length > 0) {
    return 0;
  }
  return item.state === 'reviewed' ? 2 : 1;
}

/** The published notes by section, and the problems that belong to none of them. */
export function reviewOf(review: ReleaseUnderReview): Review {
  const { release, plan } = review;
  const problems = problemsByPull(review);
  const listed = [...release.pulls.keys()]
    .map((pull) => listedNote(release, pull))
    .filter((note) => note !== undefined);

  const sections = intoSections(listed, release.layout).map(({ title, notes }) => {
    const items = notes.map((note) => itemOf(review, note, problems.get(note.pull)));
    items.sort((a, b) => rankOf(a) - rankOf(b) || Number(a.id) - Number(b.id));
    return { title, items };
  });

  for (const note of listed) {
    problems.delete(note.pull);
  }
  const otherProblems = [...problems.values()].flat();
  return { sections, problems: otherProblems, awaitingSync: pullsAwaitingSync(plan).size };
}

/** The text of the notes that a description publishes, if it has any. */
function noteTextIn(description: string | undefined, context: Context): string | undefined {
  const notes = analyse(description ?? '', context).descriptions.flatMap(publishedNotes);
  if (notes.length === 0) {
    return undefined;
  }
  return notes.map((note) => note.text).join('\n\n');
}

/** All that the review shows of one note. `body` is its pull request's description on GitHub. */
export function reviewNote(
  review: ReleaseUnderReview,
  pull: number,
  body?: string,
): ItemDetails | undefined {
  const { release, context } = review;
  const note = listedNote(release, pull);
  if (!note) {
    return undefined;
  }

  const { change } = note;
  const item = itemOf(review, note, problemsByPull(review).get(pull));
  const polished = polishNote(item.text, release.profile);
  const facts = [...change.labels];
  if (change.author) {
    facts.unshift(`@${change.author.login}`);
  }
  return {
    ...item,
    section: sectionOf(note, release.layout),
    origin: repositoryOfPullUrl(change.pull?.url),
    facts,
    original:
      noteTextIn(change.description, context) ?? noteTextIn(body, context) ?? note.gatheredText,
    proposed: polished.text,
    advice: polished.advice,
    groups: Array.from(release.layout, ([name, title]) => ({ name, title })),
    isUrgent: note.requiresAction,
  };
}

/** The edits that make a text the note's, or why that cannot be done. */
export function acceptText(
  release: KrelRelease,
  pull: number,
  typed: string,
): FileEdits[] | string {
  const text = typed.replace(/\r\n?/g, '\n').trim();
  if (text === '') {
    return 'The note is empty';
  }
  if (lacksStop(text, release.profile)) {
    return 'The note must end with `.`, `!` or `?`';
  }
  return brokenMapOf(release, pull) ?? rewordNote(release, pull, text);
}

/** The reason why a note cannot be edited, if its map does not load. */
function brokenMapOf({ mapFiles }: KrelRelease, pull: number): string | undefined {
  const broken = mapFiles.find(({ faults }) => faults.some((fault) => fault.pull === pull));
  return broken && `${broken.name} does not load, and must be mended first`;
}

/** The edits that a step of the review makes to a release's files, or why it cannot be taken. */
export function editsFor(review: ReleaseUnderReview, step: ReviewStep): FileEdits[] | string {
  const { release } = review;
  const pull = Number(step.id);
  if (step.action === 'accept') {
    return acceptText(release, pull, step.text);
  }
  if (step.action === 'drop') {
    return 'krel prints every note that has a map, so none can be dropped';
  }

  const note = listedNote(release, pull);
  if (!note) {
    return `#${pull} is not published`;
  }
  const hasSeveralKinds = copiesOf(release, pull).gathered?.record.duplicate_kind;
  if (step.action === 'urgency' && hasSeveralKinds) {
    return 'It was gathered with several kinds, and krel never lists such a note as urgent';
  }

  const change =
    step.action === 'move' ? { kinds: [step.group] } : { action_required: step.isUrgent };
  return (
    brokenMapOf(release, pull) ?? reclassifyNote(release, pull, latestText(review, note), change)
  );
}
