/** Decides what becomes of each change in a project's own changelog. No change is dropped anywhere else. */
import type { ChangelogFile, Section } from '../../formats/changelog/document';
import { entryFor, isOfDependencies, omissionOf, type NewEntry } from '../../formats/changelog/entries';
import type { Look } from '../../formats/changelog/look';
import { EntryIndex, namesOfChange, numbersOfChange } from '../../formats/changelog/matching';
import { categoryIn, isExcluded, type ReleaseConfig } from '../../formats/changelog/release-config';
import { nameOf, type Decision } from '../../notes/ledger';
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
  /** The words under which standard error counts a change that is left out. Absent where that is no news. */
  tally?: string;
  /** Only its title's first words have left it out. */
  isGuess?: boolean;
}

export interface Criteria extends NoteSources {
  look: Look;
  releaseConfig?: ReleaseConfig;
  file: ChangelogFile;
  /** The sections that may list changes of this range already. */
  open: readonly Section[];
  /** The last release and the patches before it, which a fix may have reached as a copy. */
  lastSeries: readonly Section[];
  /** The changes of the last few releases. */
  past: readonly Merge[];
  /** The ids of the commits that an earlier run has dealt with. */
  done: ReadonlySet<string>;
  /** The ids of the commits that change nothing within the look's paths. */
  outside: ReadonlySet<string>;
  /** The commits that wrote a line of the changelog themselves, by id: under "Unreleased", or else under this version. */
  wroteEntry: ReadonlyMap<string, { misplacedIn?: string }>;
  /** Contributors write the entries, so none is added. */
  addsNone: boolean;
}

const listed = (merge: Merge, reason: string): EntryDecision => ({ merge, state: 'listed', reason, entries: [] });

const leftOut = (merge: Merge, reason: string): EntryDecision => ({ merge, state: 'left out', reason, entries: [] });

const counted = (merge: Merge, reason: string): EntryDecision => ({ ...leftOut(merge, reason), tally: reason });

function whereListed(entries: readonly NewEntry[], { subheading, tag }: Look): string {
  if (subheading === '' && tag === '') return 'as a new entry';
  return `under ${listOf([...new Set(entries.map(({ group }) => `"${group}"`))])}`;
}

/** Takes the changes of a range in turn, oldest first, and remembers what the earlier ones came to. */
class Decider {
  private readonly inFile: EntryIndex;
  private readonly released: EntryIndex;
  private readonly pastByNumber: ReadonlyMap<number | undefined, readonly Merge[]>;
  /** Those that an earlier run has dealt with, and that have an entry. */
  private readonly listedEarlier = new Set<Merge>();
  private readonly reverted = new Set<Merge>();
  private readonly cancelled = new Set<Merge>();
  /** The changes so far that another may be a copy of, by `copyKeys`. */
  private readonly originals = new Map<string, Merge>();

  constructor(
    merges: readonly Merge[],
    private readonly criteria: Criteria,
  ) {
    this.inFile = new EntryIndex(criteria.file, criteria.open);
    this.released = new EntryIndex(criteria.file, criteria.lastSeries);
    this.pastByNumber = groupBy(criteria.past, ({ pull }) => pull);
    this.findRevertPairs(merges);
    this.claimEarlierEntries(merges.filter((merge) => this.isDone(merge)));
  }

  decide(merge: Merge): EntryDecision {
    const { outside, look, noteFiles } = this.criteria;
    const hasNoteFiles = noteFiles?.has(merge.commit.id) ?? false;
    const isUntitledInLog = merge.title === '' && merge.pull === undefined && merge.commit.parents === undefined;
    if ((merge.isOpened === true || isUntitledInLog) && !hasNoteFiles)
      return leftOut(merge, 'a merge whose commits count one by one');
    if (this.listedEarlier.has(merge)) return listed(merge, 'by an earlier run');
    if (this.isDone(merge)) return leftOut(merge, 'gathered by an earlier run, and no entry cites it now');
    if (outside.has(merge.commit.id)) return counted(merge, `outside ${listOf(look.paths ?? [])}`);

    const gathered = withoutBlame(gather(merge, this.criteria));
    const decision = this.asDealtWith(gathered) ?? this.asUnwanted(gathered) ?? this.asEntries(gathered);
    if (decision.state !== 'left out') this.remember(merge);
    decision.gathered = gathered;
    return decision;
  }

  private isDone({ commit }: Merge): boolean {
    return this.criteria.done.has(commit.id);
  }

  /** A change and its revert cancel out only if no reader has been told of the change. */
  private findRevertPairs(merges: readonly Merge[]): void {
    for (const { revert, targets, isExact } of revertsIn(merges)) {
      for (const target of targets) this.reverted.add(target);
      const isKnown = targets.some((target) => this.isDone(target) || this.isReleased(target));
      if (!isExact || isKnown) continue;
      for (const merge of [revert, ...targets]) this.cancelled.add(merge);
    }
  }

  /** An entry that an earlier change is known by cannot be that of a later one with the same number or words. */
  private claimEarlierEntries(earlier: readonly Merge[]): void {
    const names = new Map(earlier.map((merge) => [merge, namesOfChange(merge)]));
    for (const [merge, own] of names) {
      if (this.inFile.has(own)) this.listedEarlier.add(merge);
      this.remember(merge);
    }
    for (const own of names.values()) this.inFile.claimAll(own);
  }

  /** A number alone may be that of an issue which several changes cite, unless GitHub knows it as their pull request. */
  private copyKeys(merge: Merge): string[] {
    if (merge.pull === undefined) return [];
    const withTitle = `#${merge.pull} ${merge.title}`;
    return pullOf(merge, this.criteria.pulls) ? [withTitle, `#${merge.pull}`] : [withTitle];
  }

  private remember(merge: Merge): void {
    if (this.reverted.has(merge)) return;
    for (const key of this.copyKeys(merge)) this.originals.set(key, merge);
  }

  /** A released change with the same number and another title only cited the same issue. */
  private isReleased(merge: Merge, notes?: readonly Note[]): boolean {
    if (!this.released.has(numbersOfChange(merge, notes))) return false;
    const namesakes = this.pastByNumber.get(merge.pull) ?? [];
    return merge.pull === undefined || namesakes.length === 0 || namesakes.some(({ title }) => title === merge.title);
  }

  /** For a change that a reader has been told of, or need not be as it is undone. */
  private asDealtWith({ merge, notes }: Gathered): EntryDecision | undefined {
    const hasEntry = !this.inFile.isEmpty && this.inFile.claimOne(namesOfChange(merge, notes));
    if (hasEntry) return listed(merge, 'by an entry that was there');
    if (this.cancelled.has(merge)) return counted(merge, 'cancelled out by a revert');
    const [original] = this.copyKeys(merge).flatMap((key) => this.originals.get(key) ?? []);
    if (original) return { ...leftOut(merge, `a copy of ${shortId(original.commit)}`), tally: 'merged a second time' };
    const isMisplaced = this.criteria.wroteEntry.get(merge.commit.id)?.misplacedIn !== undefined;
    if (!isMisplaced && this.isReleased(merge, notes)) return counted(merge, 'already released');
    return undefined;
  }

  /** A breaking change is always listed, and a written note is no commit of the release's own. */
  private asUnwanted({ merge, change, notes }: Gathered): EntryDecision | undefined {
    const { releaseConfig } = this.criteria;
    if (change.breaking) return undefined;
    const hasWrittenNote = notes.some(({ isTitle }) => !isTitle);
    if (!hasWrittenNote && isReleaseTitle(change.title ?? '')) return counted(merge, 'made for the release itself');
    return releaseConfig && isExcluded(releaseConfig, change) ? counted(merge, 'excluded by release.yml') : undefined;
  }

  private entryOf(note: Note): NewEntry {
    const { look, releaseConfig, pulls } = this.criteria;
    // Without the labels, every change would seem to belong to the category that takes the rest.
    return entryFor(note, look, releaseConfig && pulls && categoryIn(releaseConfig, note.change));
  }

  private offerFor({ change, notes, lostNote }: Gathered): NewEntry {
    return this.entryOf(lostNote ?? notes[0] ?? titleNoteOf(change, this.criteria.context.profile));
  }

  private asEntries(gathered: Gathered): EntryDecision {
    const { merge, change, notice } = gathered;
    const { wroteEntry, addsNone, context } = this.criteria;
    const written = wroteEntry.get(merge.commit.id);
    if (written && written.misplacedIn === undefined) return listed(merge, 'by an entry that it wrote');
    if (addsNone) return this.asUnwritten(gathered, written?.misplacedIn);

    const notes = gathered.notes.filter(({ isWithheld }) => !isWithheld);
    // A pull request's title was reviewed, so it is listed however short it is.
    const isEmpty = isSyncTitle(change.title ?? '') || (merge.pull === undefined && saysNothing(merge.title));
    if (notes[0]?.isTitle && isEmpty) {
      const message = `${nameOf(merge)} does not say what it changes.`;
      return this.asWaiting(gathered, 'its subject says nothing', { kind: 'no entry', message });
    }
    if (notes.length > 0) return this.asNotes(merge, notes, notice);
    if (notice && notice.kind !== 'no pull request')
      return this.asWaiting(gathered, `its note is ${notice.kind}`, notice);
    const mayHavePull = notice && !this.criteria.pulls && context.repository !== undefined;
    if (mayHavePull) return this.asWaiting(gathered, 'GitHub was not asked for its pull request', notice);
    if (change.breaking) return this.asNotes(merge, [titleNoteOf(change, context.profile)]);
    // A robot's backport, or a revert, may well have a note. The update of a dependency seldom does.
    const mayHaveNote = gathered.isUnread && !this.criteria.pulls && !isOfDependencies(merge.title);
    if (mayHaveNote) return { merge, state: 'waiting', reason: 'GitHub was not asked for its note', entries: [] };
    return notice ? { ...leftOut(merge, 'with no note'), notice } : counted(merge, 'with no note');
  }

  private asNotes(merge: Merge, notes: readonly Note[], notice?: ReleaseNotice): EntryDecision {
    const entries = notes.map((note) => this.entryOf(note));
    const omitted = entries[0] && this.asOmitted(merge, entries[0]);
    return omitted ?? { merge, state: 'listed', reason: whereListed(entries, this.criteria.look), entries, notice };
  }

  /** For a kind of change that the project's earlier releases left out. */
  private asOmitted(merge: Merge, entry: NewEntry): EntryDecision | undefined {
    const key = omissionOf(entry, this.criteria.look);
    if (key === undefined) return undefined;
    const decision = counted(merge, key === 'bots' ? 'made by a bot' : `of the kind "${key}"`);
    decision.isGuess = entry.isGuess && key === entry.kind;
    return decision;
  }

  private asWaiting(gathered: Gathered, reason: string, notice: ReleaseNotice): EntryDecision {
    return { merge: gathered.merge, state: 'waiting', reason, entries: [], notice, offer: this.offerFor(gathered) };
  }

  /** Where contributors write the entries, and none was written for this change. */
  private asUnwritten(gathered: Gathered, misplacedIn: string | undefined): EntryDecision {
    const { merge, change } = gathered;
    const offer = this.offerFor(gathered);
    const name = merge.pull === undefined ? nameOf(merge) : `${nameOf(merge)} ${quote(change.title ?? '')}`;
    if (misplacedIn !== undefined) {
      const message = `${name} put its entry under ${misplacedIn}, which was released without it.`;
      return { ...leftOut(merge, `its entry is under ${misplacedIn}`), notice: { kind: 'no entry', message } };
    }
    const notice: ReleaseNotice = { kind: 'no entry', message: name };
    return this.asOmitted(merge, offer) ?? { ...leftOut(merge, 'nobody wrote an entry'), notice, offer };
  }
}

/** One decision for each change, in the same order. */
export function decideEach(oldestFirst: readonly Merge[], criteria: Criteria): EntryDecision[] {
  const decider = new Decider(oldestFirst, criteria);
  return oldestFirst.map((merge) => decider.decide(merge));
}
