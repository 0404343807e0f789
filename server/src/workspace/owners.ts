/** Reads OWNERS files as Prow does. Loaded on demand, for its YAML parser and its engine for Go's patterns. */
import { RE2JS } from 're2js';
import { parse } from 'yaml';
import type { Owners } from '../analysis/context';
import { ownersFilesAbove } from './repository-files';
import { messageOf, type System } from './system';

const LISTS = ['labels', 'approvers', 'reviewers'] as const;
type List = (typeof LISTS)[number];

/** What an OWNERS file gives the paths that match, or all paths if there is no pattern. */
type Entry = Record<List, string[]> & { pattern?: RE2JS };

interface OwnersFile {
  entries: Entry[];
  noParentOwners: boolean;
}

export interface OwnersReading {
  owners: Owners;
  /** By the file's path from the root. */
  problems: Map<string, string>;
}

const LARGEST_FILE = 256 * 1024;
const LONGEST_PATTERN = 1000;
const MOST_ALIASES = 100;
/** One match takes time in proportion to the pattern's program. Real filters have a few dozen instructions. */
const LARGEST_PROGRAM = 2000;
/** Each match is quick, but a repository can supply very many patterns and paths, and typing waits meanwhile. */
const TIME_LIMIT_MS = 1000;

/** Prow reads no OWNERS file in or below these folders. */
const UNREAD = /(?:\.git|_output)\/|vendor\/[^/]*\/[^/]*\//;

const fieldsOf = (value: unknown): Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value) ? { ...value } : {};

const textsIn = (value: unknown): string[] =>
  Array.isArray(value) ? value.filter((item): item is string => typeof item === 'string' && item !== '') : [];

const loginOf = (name: string): string => name.replace(/^@/, '').toLowerCase();

class OwnersTree {
  readonly problems = new Map<string, string>();
  private readonly aliases: ReadonlyMap<string, string[]>;
  private readonly files = new Map<string, OwnersFile>();
  private readonly deadline: number;
  private isLate = false;

  constructor(
    private readonly texts: ReadonlyMap<string, string>,
    private readonly now: System['now'],
  ) {
    this.deadline = now() + TIME_LIMIT_MS;
    const groups = Object.entries(fieldsOf(this.yaml('OWNERS_ALIASES').aliases));
    this.aliases = new Map(
      groups.map(([name, members]) => [loginOf(name), [...textsIn(members), ...Object.keys(fieldsOf(members))]]),
    );
  }

  /** What one file gives a path below it. */
  entriesFor(file: string, path: string): OwnersFile {
    const parsed = this.files.get(file) ?? this.parseFile(file);
    this.files.set(file, parsed);
    const relative = path.slice(file.length - 'OWNERS'.length);
    const entries = parsed.entries.filter(({ pattern }) => !pattern || (this.hasTime(file) && pattern.test(relative)));
    return { ...parsed, entries };
  }

  private parseFile(file: string): OwnersFile {
    const data = this.yaml(file);
    const plain = this.entryOf(data);
    // Prow reads the filters only of a file that has no list outside them.
    const isPlain = LISTS.some((list) => plain[list].length > 0) || textsIn(data.required_reviewers).length > 0;
    const filters = isPlain ? [] : Object.entries(fieldsOf(data.filters));
    return {
      entries: [plain, ...filters.flatMap(([pattern, lists]) => this.filterOf(file, pattern, fieldsOf(lists)))],
      noParentOwners: /^(?:true|yes|on|y)$/i.test(String(fieldsOf(data.options).no_parent_owners)),
    };
  }

  private entryOf({ labels, approvers, reviewers }: Record<string, unknown>): Entry {
    const people = (names: unknown): string[] =>
      textsIn(names).flatMap((name) => (this.aliases.get(loginOf(name)) ?? [name]).map(loginOf));
    const named = textsIn(labels).map((label) => label.toLowerCase());
    return { labels: named, approvers: people(approvers), reviewers: people(reviewers) };
  }

  private filterOf(file: string, source: string, lists: Record<string, unknown>): Entry[] {
    if (source === '.*') return [this.entryOf(lists)];
    if (!this.hasTime(file)) return [];
    let cause = 'it is too large';
    try {
      const pattern = source.length > LONGEST_PATTERN ? undefined : RE2JS.compile(source);
      if (pattern && pattern.programSize() <= LARGEST_PROGRAM) return [{ ...this.entryOf(lists), pattern }];
    } catch {
      cause = 'it is not a valid Go pattern';
    }
    this.problems.set(file, `The filter "${source.slice(0, 80)}" is ignored because ${cause}.`);
    return [];
  }

  private hasTime(file: string): boolean {
    if (!this.isLate && this.now() > this.deadline) {
      this.isLate = true;
      this.problems.set(file, 'Some filters are not tried because they would take too long, so labels may be missing.');
    }
    return !this.isLate;
  }

  private yaml(file: string): Record<string, unknown> {
    const text = this.texts.get(file)?.replace(/\r\n?/g, '\n') ?? '';
    try {
      if (text.length > LARGEST_FILE) throw new Error(`it is larger than ${LARGEST_FILE / 1024} KiB`);
      // Every scalar stays text, so that a login such as `007` or `no` is kept as written.
      const options = { schema: 'failsafe', merge: true, uniqueKeys: false, maxAliasCount: MOST_ALIASES } as const;
      return text === '' ? {} : fieldsOf(parse(text, { ...options, logLevel: 'error', prettyErrors: false }));
    } catch (error) {
      this.problems.set(file, `This file is ignored because it cannot be read as YAML: ${messageOf(error)}.`);
      return {};
    }
  }
}

/** `texts` holds the OWNERS files above the changed paths and OWNERS_ALIASES, by their paths from the root. */
export function ownersOf(
  changed: readonly string[],
  texts: ReadonlyMap<string, string>,
  now: System['now'],
): OwnersReading {
  const tree = new OwnersTree(texts, now);
  /** For each entry that applies to a list, the fewest OWNERS files that lie between it and a changed path. */
  const applying = new Map(LISTS.map((list) => [list, new Map<Entry, { file: string; distance: number }>()]));
  for (const path of changed) {
    const found = new Set<List>();
    const ended = new Set<List>();
    const files = ownersFilesAbove(path).filter((file) => texts.has(file) && !UNREAD.test(file));
    for (const [distance, file] of files.entries()) {
      const { entries, noParentOwners } = tree.entriesFor(file, path);
      for (const [list, places] of applying) {
        for (const entry of ended.has(list) ? [] : entries.filter((it) => it[list].length > 0)) {
          found.add(list);
          if (distance < (places.get(entry)?.distance ?? Infinity)) places.set(entry, { file, distance });
        }
        // Prow goes on past `no_parent_owners` while it has found nothing.
        if (noParentOwners && found.has(list)) ended.add(list);
      }
    }
  }
  /** Each name once, nearest first, with the file that gave it. */
  const namesIn = (list: List): Map<string, string> => {
    const names = new Map<string, string>();
    for (const [entry, { file }] of [...(applying.get(list) ?? [])].sort((a, b) => a[1].distance - b[1].distance))
      for (const name of entry[list]) if (!names.has(name)) names.set(name, file);
    return names;
  };
  const labels = [...namesIn('labels')].map(([label, file]) => ({ label, file }));
  const owners = { labels, approvers: [...namesIn('approvers').keys()], reviewers: [...namesIn('reviewers').keys()] };
  return { owners, problems: tree.problems };
}
