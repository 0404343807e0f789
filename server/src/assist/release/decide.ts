/**
 * Decides what becomes of each change in a project's own changelog: whether it is listed, left out,
 * or waits for someone to look at it. No change is dropped anywhere else.
 */
import type { ChangelogFile, ChangelogSection } from '../../formats/changelog/document';
import {
  entryFor,
  isOfDependencies,
  omissionOf,
  type NewEntry,
} from '../../formats/changelog/entries';
import type { Look } from '../../formats/changelog/look';
import { EntryIndex, namesOfChange, numbersOfChange } from '../../formats/changelog/matching';
import { categoryIn, isExcluded, type ReleaseConfig } from '../../formats/changelog/release-config';
import { nameOfChange, type Decision } from '../../notes/ledger';
import { shortId, type Merge } from '../../notes/merges';
import type { Note } from '../../notes/note';
import { pullOf } from '../../notes/pull-numbers';
import { revertsIn } from '../../notes/reverts';
import { isReleaseTitle, isSyncTitle, saysNothing } from '../../notes/subjects';
import { groupBy } from '../../text/group';
import { listOf, quote } from '../../text/words';
import { gather, titleNoteOf, withoutBlame, type Gathered, type NoteSources } from './gather';
import type { ReleaseNotice } from './notices';

export interface EntryDecision extends Decision {
  /** The entries that this run adds for it. */
  entries: NewEntry[];
  notice?: ReleaseNotice;
  /** The entry that the review offers for a change that may need one. */
  offer?: NewEntry;
  gathered?: Gathered;
  /** The reason under which the run's summary counts a change that is left out, if it counts it. */
  tally?: string;
  /** Whether the change was left out only by a guess from its title's first words. */
  isGuess?: boolean;
}

/** All that is known of the project and its changelog when its changes are decided on. */
export interface ChangelogCriteria extends NoteSources {
  look: Look;
  releaseConfig?: ReleaseConfig;
  file: ChangelogFile;
  /** The sections that may list changes of this range already. */
  open: readonly ChangelogSection[];
  /** The last release and the patches before it, which a fix may have reached as a copy. */
  lastSeries: readonly ChangelogSection[];
  /** The changes of the last few releases. */
  past: readonly Merge[];
  /** The ids of the commits that an earlier run has dealt with. */
  done: ReadonlySet<string>;
  /** The ids of the commits that change nothing within the look's paths. */
  outside: ReadonlySet<string>;
  /**
   * The commits that wrote a line of the changelog themselves, by id. `misplacedIn` is the released
   * version under which that line stands, if it is not under "Unreleased".
   */
  wroteEntry: ReadonlyMap<string, { misplacedIn?: string }>;
  /** Whether contributors write the entries, so that the run adds none. */
  addsNone: boolean;
}

function listed(merge: Merge, reason: string): EntryDecision {
  return { merge, state: 'listed', reason, entries: [] };
}

function leftOut(merge: Merge, reason: string): EntryDecision {
  return { merge, state: 'left out', reason, entries: [] };
}

/** Leaves a change out, and has the run's summary count it under its reason. */
function leftOutAndCounted(merge: Merge, reason: string): EntryDecision {
  return { ...leftOut(merge, reason), tally: reason };
}

function waiting(merge: Merge, reason: string): EntryDecision {
  return { merge, state: 'waiting', reason, entries: [] };
}

function whereListed(entries: readonly NewEntry[], look: Look): string {
  const hasGroups = look.subheading !== '' || look.tag !== '';
  if (!hasGroups) {
    return 'as a new entry';
  }
  const groups = new Set(entries.map((entry) => `"${entry.group}"`));
  return `under ${listOf([...groups])}`;
}

/** Whether a merge is no change itself, since the commits that it brings are listed one by one. */
function isOnlyMerge(merge: Merge): boolean {
  const isUntitledInLog =
    merge.title === '' && merge.pull === undefined && merge.commit.parents === undefined;
  return merge.isOpened === true || isUntitledInLog;
}

/**
 * Whether a title such as "wip" or "Merge from develop" would make an entry that tells a reader nothing.
 */
function hasEmptyTitle({ merge, change }: Gathered): boolean {
  // A pull request's title was reviewed, so it is listed however short it is.
  return isSyncTitle(change.title ?? '') || (merge.pull === undefined && saysNothing(merge.title));
}

/**
 * Takes the changes of a range in turn, oldest first, and remembers what became of earlier ones.
 */
class Decider {
  /** The entries of the sections that may list this range already. */
  private readonly inFile: EntryIndex;
  /** The entries of the last release and of its patches. */
  private readonly released: EntryIndex;
  private readonly pastByNumber: ReadonlyMap<number | undefined, readonly Merge[]>;
  /** The changes that an earlier run has dealt with, and that have an entry. */
  private readonly listedEarlier = new Set<Merge>();
  private readonly reverted = new Set<Merge>();
  /** The changes and their reverts that cancel out, so that neither is listed. */
  private readonly cancelled = new Set<Merge>();
  /** The changes so far that a later one may be a copy of, by their `copyKeys`. */
  private readonly originals = new Map<string, Merge>();

  constructor(
    merges: readonly Merge[],
    private readonly criteria: ChangelogCriteria,
  ) {
    this.inFile = new EntryIndex(criteria.file, criteria.open);
    this.released = new EntryIndex(criteria.file, criteria.lastSeries);
    this.pastByNumber = groupBy(criteria.past, (merge) => merge.pull);
    this.findRevertPairs(merges);
    this.claimEarlierEntries(merges.filter((merge) => this.isDone(merge)));
  }

  decide(merge: Merge): EntryDecision {
    const withoutReading = this.decideWithoutReading(merge);
    if (withoutReading) {
      return withoutReading;
    }

    const gathered = withoutBlame(gather(merge, this.criteria));
    const decision =
      this.decideIfCovered(gathered) ??
      this.decideIfUnwanted(gathered) ??
      this.decideOnEntries(gathered);
    if (decision.state !== 'left out') {
      this.rememberAsOriginal(merge);
    }
    decision.gathered = gathered;
    return decision;
  }

  /** The decision on a change whose description and notes do not matter. */
  private decideWithoutReading(merge: Merge): EntryDecision | undefined {
    const { outside, look, noteFiles } = this.criteria;
    if (isOnlyMerge(merge) && !noteFiles?.has(merge.commit.id)) {
      return leftOut(merge, 'a merge whose commits count one by one');
    }
    if (this.listedEarlier.has(merge)) {
      return listed(merge, 'by an earlier run');
    }
    if (this.isDone(merge)) {
      return leftOut(merge, 'gathered by an earlier run, and no entry cites it now');
    }
    if (outside.has(merge.commit.id)) {
      return leftOutAndCounted(merge, `outside ${listOf(look.paths ?? [])}`);
    }
    return undefined;
  }

  /** Whether an earlier run has dealt with a change. */
  private isDone(merge: Merge): boolean {
    return this.criteria.done.has(merge.commit.id);
  }

  /** A change and its revert cancel out only if no reader has been told of the change. */
  private findRevertPairs(merges: readonly Merge[]): void {
    for (const { revert, targets, isExact } of revertsIn(merges)) {
      for (const target of targets) {
        this.reverted.add(target);
      }
      const isKnownToReaders = targets.some(
        (target) => this.isDone(target) || this.isReleased(target),
      );
      if (!isExact || isKnownToReaders) {
        continue;
      }
      for (const merge of [revert, ...targets]) {
        this.cancelled.add(merge);
      }
    }
  }

  /** Reserves the entries of earlier runs, so that no new change with the same words takes one. */
  private claimEarlierEntries(earlier: readonly Merge[]): void {
    const namesByMerge = new Map(earlier.map((merge) => [merge, namesOfChange(merge)]));
    for (const [merge, names] of namesByMerge) {
      if (this.inFile.has(names)) {
        this.listedEarlier.add(merge);
      }
      this.rememberAsOriginal(merge);
    }
    for (const names of namesByMerge.values()) {
      this.inFile.claimAll(names);
    }
  }

  /**
   * What a change has in common with a copy of it. A number alone may be that of an issue which
   * several changes cite, so it counts only if GitHub knows it as the change's pull request.
   */
  private copyKeys(merge: Merge): string[] {
    if (merge.pull === undefined) {
      return [];
    }
    const keys = [`#${merge.pull} ${merge.title}`];
    if (pullOf(merge, this.criteria.pulls)) {
      keys.push(`#${merge.pull}`);
    }
    return keys;
  }

  /** A change that was reverted is no original, since merging it again is then news. */
  private rememberAsOriginal(merge: Merge): void {
    if (this.reverted.has(merge)) {
      return;
    }
    for (const key of this.copyKeys(merge)) {
      this.originals.set(key, merge);
    }
  }

  /** The earlier change of this range that a change is a copy of. */
  private originalOf(merge: Merge): Merge | undefined {
    const originals = this.copyKeys(merge).map((key) => this.originals.get(key));
    return originals.find((original) => original !== undefined);
  }

  /** Whether the last release or one of its patches lists a change. */
  private isReleased(merge: Merge, notes?: readonly Note[]): boolean {
    if (!this.released.has(numbersOfChange(merge, notes))) {
      return false;
    }
    if (merge.pull === undefined) {
      return true;
    }

    // A released change with the same number and another title only cited the same issue.
    const withSameNumber = this.pastByNumber.get(merge.pull) ?? [];
    return withSameNumber.length === 0 || withSameNumber.some((past) => past.title === merge.title);
  }

  /** The decision on a change that has an entry somewhere, or that needs none as it was undone. */
  private decideIfCovered({ merge, notes }: Gathered): EntryDecision | undefined {
    const hasEntry = !this.inFile.isEmpty && this.inFile.claimOne(namesOfChange(merge, notes));
    if (hasEntry) {
      return listed(merge, 'by an entry that was there');
    }
    if (this.cancelled.has(merge)) {
      return leftOutAndCounted(merge, 'cancelled out by a revert');
    }

    const original = this.originalOf(merge);
    if (original) {
      const reason = `a copy of ${shortId(original.commit)}`;
      return { ...leftOut(merge, reason), tally: 'merged a second time' };
    }

    const isMisplaced = this.criteria.wroteEntry.get(merge.commit.id)?.misplacedIn !== undefined;
    if (!isMisplaced && this.isReleased(merge, notes)) {
      return leftOutAndCounted(merge, 'already released');
    }
    return undefined;
  }

  /** The decision on a change that the project does not want listed. A breaking one always is. */
  private decideIfUnwanted({ merge, change, notes }: Gathered): EntryDecision | undefined {
    if (change.breaking) {
      return undefined;
    }

    const hasWrittenNote = notes.some((note) => !note.isTitle);
    if (!hasWrittenNote && isReleaseTitle(change.title ?? '')) {
      return leftOutAndCounted(merge, 'made for the release itself');
    }
    const { releaseConfig } = this.criteria;
    if (releaseConfig && isExcluded(releaseConfig, change)) {
      return leftOutAndCounted(merge, 'excluded by release.yml');
    }
    return undefined;
  }

  /** The decision on a change that is new to the changelog, which goes by its notes. */
  private decideOnEntries(gathered: Gathered): EntryDecision {
    const { merge, notice } = gathered;
    const ownEntry = this.criteria.wroteEntry.get(merge.commit.id);
    if (ownEntry && ownEntry.misplacedIn === undefined) {
      return listed(merge, 'by an entry that it wrote');
    }
    if (this.criteria.addsNone) {
      return this.decideOnUnwritten(gathered, ownEntry?.misplacedIn);
    }

    const notes = gathered.notes.filter((note) => !note.isWithheld);
    if (notes.length === 0) {
      return this.decideWithoutNote(gathered);
    }
    if (notes[0]?.isTitle && hasEmptyTitle(gathered)) {
      const message = `${nameOfChange(merge)} does not say what it changes.`;
      return this.waitWithOffer(gathered, 'its subject says nothing', {
        kind: 'no entry',
        message,
      });
    }
    return this.listNotes(merge, notes, notice);
  }

  /** A change without a note waits if it should or may have one, and is otherwise left out. */
  private decideWithoutNote(gathered: Gathered): EntryDecision {
    const { merge, change, notice } = gathered;
    const { context } = this.criteria;
    const isOffline = !this.criteria.pulls;
    if (notice && notice.kind !== 'no pull request') {
      return this.waitWithOffer(gathered, `its note is ${notice.kind}`, notice);
    }
    if (notice && isOffline && context.repository !== undefined) {
      return this.waitWithOffer(gathered, 'GitHub was not asked for its pull request', notice);
    }
    if (change.breaking) {
      return this.listNotes(merge, [titleNoteOf(change, context.profile)]);
    }

    // A bot's backport, or a revert, may well have a note. The update of a dependency seldom does.
    if (gathered.isUnread && isOffline && !isOfDependencies(merge.title)) {
      return waiting(merge, 'GitHub was not asked for its note');
    }
    if (notice) {
      return { ...leftOut(merge, 'with no note'), notice };
    }
    return leftOutAndCounted(merge, 'with no note');
  }

  /** The decision where contributors write the entries, and this change has none in its place. */
  private decideOnUnwritten(gathered: Gathered, misplacedIn: string | undefined): EntryDecision {
    const { merge, change } = gathered;
    let name = nameOfChange(merge);
    if (merge.pull !== undefined) {
      name += ` ${quote(change.title ?? '')}`;
    }

    if (misplacedIn !== undefined) {
      const message = `${name} put its entry under ${misplacedIn}, which was released without it.`;
      const notice: ReleaseNotice = { kind: 'no entry', message };
      return { ...leftOut(merge, `its entry is under ${misplacedIn}`), notice };
    }

    const offer = this.offerFor(gathered);
    const omitted = this.decideIfOmitted(merge, offer);
    if (omitted) {
      return omitted;
    }
    const notice: ReleaseNotice = { kind: 'no entry', message: name };
    return { ...leftOut(merge, 'nobody wrote an entry'), notice, offer };
  }

  /** The decision on a kind of change that the project's earlier releases left out. */
  private decideIfOmitted(merge: Merge, entry: NewEntry): EntryDecision | undefined {
    const omission = omissionOf(entry, this.criteria.look);
    if (omission === undefined) {
      return undefined;
    }

    const reason = omission === 'bots' ? 'made by a bot' : `of the kind "${omission}"`;
    const decision = leftOutAndCounted(merge, reason);
    decision.isGuess = entry.isGuess && omission === entry.kind;
    return decision;
  }

  /** Lists a change with an entry for each note, unless the project omits its kind. */
  private listNotes(merge: Merge, notes: readonly Note[], notice?: ReleaseNotice): EntryDecision {
    const entries = notes.map((note) => this.entryOf(note));
    const omitted = entries[0] && this.decideIfOmitted(merge, entries[0]);
    if (omitted) {
      return omitted;
    }

    const reason = whereListed(entries, this.criteria.look);
    return { merge, state: 'listed', reason, entries, notice };
  }

  private waitWithOffer(gathered: Gathered, reason: string, notice: ReleaseNotice): EntryDecision {
    return { ...waiting(gathered.merge, reason), notice, offer: this.offerFor(gathered) };
  }

  /** The entry that the review offers: the note that was meant, or else the change's title. */
  private offerFor({ change, notes, lostNote }: Gathered): NewEntry {
    const note = lostNote ?? notes[0] ?? titleNoteOf(change, this.criteria.context.profile);
    return this.entryOf(note);
  }

  private entryOf(note: Note): NewEntry {
    const { look, releaseConfig, pulls } = this.criteria;
    // Without GitHub's labels, every change would seem to be in the category that takes the rest.
    const category = releaseConfig && pulls && categoryIn(releaseConfig, note.change);
    return entryFor(note, look, category);
  }
}

/** One decision for each change, in the same order. */
export function decideEach(
  oldestFirst: readonly Merge[],
  criteria: ChangelogCriteria,
): EntryDecision[] {
  const decider = new Decider(oldestFirst, criteria);
  return oldestFirst.map((merge) => decider.decide(merge));
}
