/** Finds the entry of a change among those that a changelog has. */
import { conventionalOf } from '../../notes/conventional';
import { shortId, type Merge } from '../../notes/merges';
import type { Note } from '../../notes/note';
import { textOf } from '../../text/span';
import { plainWords } from '../../text/words';
import type { Citation } from './citations';
import { entriesIn, type ChangelogFile, type ListItem, type ChangelogSection } from './document';
import { partsOf, type EntryParts } from './entry-parts';

/** Matches the `net/http: ` that starts a title. */
const COMPONENT = /^[\w./-]{1,40}: /;

/** A text's plain words with its scope, and then without it. */
function wordingsOf(text: string): string[] {
  const conventional = conventionalOf(text.split('\n', 1).join());
  const subject = conventional?.subject ?? text.replace(COMPONENT, '');
  const scoped = conventional ? `${conventional.scope ?? ''} ${subject}` : text;
  return [plainWords(scoped), plainWords(subject)];
}

function citedNames({ kind, value }: Citation): string[] {
  if (kind === 'author') {
    return [];
  }
  return [kind === 'pull' ? `#${value}` : shortId({ id: value })];
}

/** All that an entry may be known by: each `#12` and hash in it, and its words with their scope. */
export function namesOfEntry(text: string, { scope, words, citations }: EntryParts): string[] {
  const [wording = ''] = wordingsOf(textOf(text, words));
  return [...citations.flatMap(citedNames), plainWords(`${scope?.name ?? ''} ${wording}`)];
}

/**
 * An entry with citations of its own is known by those alone, and not by a number that its words
 * mention.
 */
function surestNames(text: string, entry: ListItem): string[] {
  const parts = partsOf(text, entry);
  const { words, citations } = parts;
  const own = citations
    .filter(({ start }) => start < words.start || start >= words.end)
    .flatMap(citedNames);
  return own.length > 0 ? own : namesOfEntry(text, parts);
}

/**
 * The numbers that a change is cited by, as `#12`. A note from a file may have another than its
 * commit.
 */
export function numbersOfChange({ pull }: Merge, notes: readonly Note[] = []): string[] {
  const numbers = notes.length > 0 ? notes.map(({ change }) => change.pull?.number) : [pull];
  return numbers.filter((number) => number !== undefined).map((number) => `#${number}`);
}

/**
 * All that a change may be known by, the surest first: its hashes, its numbers and its wordings.
 */
export function namesOfChange(merge: Merge, notes: readonly Note[] = []): string[] {
  // The commits of a rebase were listed one by one, if GitHub was not asked then.
  const rebased = merge.commit.isMerge ? [] : merge.parts;
  const hashes = [merge.commit, ...rebased].map(shortId);
  const subjects = rebased.map(({ message }) => message.split('\n', 1).join());
  const texts = [...notes.map(({ text }) => text), merge.title, ...subjects];
  return [...hashes, ...numbersOfChange(merge, notes), ...texts.flatMap(wordingsOf)].filter(
    (name) => name !== '',
  );
}

/**
 * The entries of some sections, by name. An entry answers to each of its names once, since two
 * changes may share one.
 */
export class EntryIndex {
  private readonly byName = new Map<string, Set<ListItem>>();

  constructor({ text }: ChangelogFile, sections: readonly ChangelogSection[]) {
    for (const entry of sections.flatMap(entriesIn)) {
      for (const name of surestNames(text, entry)) {
        this.byName.set(name, (this.byName.get(name) ?? new Set<ListItem>()).add(entry));
      }
    }
  }

  get isEmpty(): boolean {
    return this.byName.size === 0;
  }

  has(names: readonly string[]): boolean {
    return this.find(names) !== undefined;
  }

  /** Whether a change has an entry. If so, that entry no longer answers to these names. */
  claimOne(names: readonly string[]): boolean {
    const entry = this.find(names);
    if (!entry) {
      return false;
    }
    for (const name of names) {
      this.byName.get(name)?.delete(entry);
    }
    return true;
  }

  /** From now on, no entry answers to these names. */
  claimAll(names: readonly string[]): void {
    for (const name of names) {
      this.byName.delete(name);
    }
  }

  private find(names: readonly string[]): ListItem | undefined {
    for (const name of names) {
      const [entry] = this.byName.get(name) ?? [];
      if (entry) {
        return entry;
      }
    }
    return undefined;
  }
}
