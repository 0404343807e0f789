/** A release as its reviewer sees it: what is left, and what to make of one note. */
import type { ItemDetails, Review, ReviewItem, ReviewProblem, ReviewStep } from '../../../../common/review';
import { analyse } from '../../analysis/analysis';
import type { Context } from '../../analysis/context';
import type { SyncPlan } from '../../formats/krel/differences';
import { lacksStop } from '../../formats/krel/map/text';
import { textOfEntry } from '../../formats/krel/markdown';
import { publishedNotes } from '../../formats/krel/published';
import { copiesOf, isEditedByHand, listedNote, type ListedNote, type Release } from '../../formats/krel/release';
import { reclassifyNote, rewordNote } from '../../formats/krel/sync';
import { originOf } from '../../notes/note';
import { intoSections, sectionOf } from '../../notes/sections';
import { releaseOutOfSync } from '../../rules/release/release-out-of-sync';
import { polishNote, RELEASE_FILES, RELEASE_RULES } from '../../rules/releases';
import { findingsIn } from '../../rules/runner';
import type { FileEdits } from '../../text/fix';
import { groupBy } from '../../text/group';
import { positionOf, splitLines } from '../../text/lines';

export interface UnderReview {
  release: Release;
  context: Context;
  plan: SyncPlan;
  /** The pull requests of krel's review sessions. */
  seen: ReadonlySet<number>;
}

/** By pull request, or under 0. A map that only waits for a sync is no problem. */
function problemsOf({ release, plan }: UnderReview): Map<number, (ReviewProblem & { pull: number })[]> {
  const awaitingSync = new Set(plan.applied.map(({ pull }) => pull));
  const problems = release.files.flatMap((file) => {
    const findings = findingsIn(RELEASE_FILES, { file, release }, { rules: RELEASE_RULES, most: Infinity }).filter(
      ({ rule, pull = 0 }) => rule !== releaseOutOfSync.id || !awaitingSync.has(pull),
    );
    const lines = findings.length > 0 ? splitLines(file.text) : [];
    return findings.map(({ pull = 0, span, message, severity }) => {
      const { line } = positionOf(lines, span.start);
      return { pull, file: file.name, line, message, isError: severity === 'error' };
    });
  });
  return groupBy(problems, ({ pull }) => pull);
}

/** The team's latest word: that of the drafts where a sync would keep it, else that of the map. */
function latestText({ release, plan }: UnderReview, { pull, text }: ListedNote): string {
  const { markdown } = release;
  const copies = copiesOf(release, pull);
  const [entry, another] = copies.entries;
  if (copies.maps.some(({ map }) => map.changes.text !== undefined))
    return plan.kept.find((it) => it.pull === pull && it.field === 'text')?.inDrafts ?? text;
  return markdown && entry && !another && isEditedByHand(markdown, entry, copies) ? textOfEntry(markdown, entry) : text;
}

function itemOf(review: UnderReview, note: ListedNote, problems: ReviewProblem[] = []): ReviewItem {
  const { pull } = note;
  const isReviewed = copiesOf(review.release, pull).maps.length > 0 || review.seen.has(pull);
  return { id: String(pull), pull, text: latestText(review, note), state: isReviewed ? 'reviewed' : 'open', problems };
}

/** Notes with problems come first, then those that are not reviewed yet. */
function urgency({ problems, state }: ReviewItem): number {
  if (problems.length > 0) return 0;
  return state === 'reviewed' ? 2 : 1;
}

/** A note that is not published is not listed. */
export function reviewOf(review: UnderReview): Review {
  const { release, plan } = review;
  const problems = problemsOf(review);
  const listed = [...release.pulls.keys()].flatMap((pull) => listedNote(release, pull) ?? []);
  const sections = intoSections(listed, release.layout).map(({ title, notes }) => ({
    title,
    items: notes
      .map((note) => itemOf(review, note, problems.get(note.pull)))
      .sort((a, b) => urgency(a) - urgency(b) || Number(a.id) - Number(b.id)),
  }));
  for (const { pull } of listed) problems.delete(pull);
  const awaitingSync = new Set(plan.applied.map(({ pull }) => pull)).size;
  return { sections, problems: [...problems.values()].flat(), awaitingSync };
}

/** `body` is the description on GitHub. */
export function reviewNote(review: UnderReview, pull: number, body?: string): ItemDetails | undefined {
  const { release, context } = review;
  const note = listedNote(release, pull);
  if (!note) return undefined;
  function noteIn(description = ''): string | undefined {
    const notes = analyse(description, context).descriptions.flatMap(publishedNotes);
    return notes.length > 0 ? notes.map(({ text }) => text).join('\n\n') : undefined;
  }
  const { change } = note;
  const item = itemOf(review, note, problemsOf(review).get(pull));
  const { text: proposed, advice } = polishNote(item.text, release.profile);
  return {
    ...item,
    section: sectionOf(note, release.layout),
    origin: originOf(change.pull?.url),
    facts: change.author ? [`@${change.author.login}`, ...change.labels] : [...change.labels],
    original: noteIn(change.description) ?? noteIn(body) ?? note.gatheredText,
    proposed,
    advice,
    groups: Array.from(release.layout, ([name, title]) => ({ name, title })),
    isUrgent: note.requiresAction,
  };
}

/** The edits that make a text the note's, or why that cannot be done. */
export function acceptText(release: Release, pull: number, typed: string): FileEdits[] | string {
  const text = typed.replace(/\r\n?/g, '\n').trim();
  if (text === '') return 'The note is empty';
  if (lacksStop(text, release.profile)) return 'The note must end with `.`, `!` or `?`';
  return brokenMapOf(release, pull) ?? rewordNote(release, pull, text);
}

function brokenMapOf({ mapFiles }: Release, pull: number): string | undefined {
  const broken = mapFiles.find(({ faults }) => faults.some((fault) => fault.pull === pull));
  return broken && `${broken.name} does not load, and must be mended first`;
}

/** The same for any step. */
export function editsFor(review: UnderReview, step: ReviewStep): FileEdits[] | string {
  const { release } = review;
  const pull = Number(step.id);
  if (step.action === 'accept') return acceptText(release, pull, step.text);
  if (step.action === 'drop') return 'krel prints every note that has a map, so none can be dropped';
  const note = listedNote(release, pull);
  if (!note) return `#${pull} is not published`;
  if (step.action === 'urgency' && copiesOf(release, pull).gathered?.record.duplicate_kind)
    return 'It was gathered with several kinds, and krel never lists such a note as urgent';
  const change = step.action === 'move' ? { kinds: [step.group] } : { action_required: step.isUrgent };
  return brokenMapOf(release, pull) ?? reclassifyNote(release, pull, latestText(review, note), change);
}
