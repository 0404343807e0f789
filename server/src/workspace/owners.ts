/** Reads OWNERS files as Prow does. Loaded on demand, for its YAML parser and its engine for Go's patterns. */
import { RE2JS } from 're2js';
import { parse } from 'yaml';
import type { Owners } from '../analysis/context';
import { ownersFilesAbove } from './repository-files';
import { messageOf, type System } from './system';

const LISTS = ['labels', 'approvers', 'reviewers'] as const;
type ListName = (typeof LISTS)[number];

/** What an OWNERS file gives the paths that match, or all paths if there is no pattern. */
type OwnersRule = Record<ListName, string[]> & { pattern?: RE2JS };

interface OwnersFile {
  rules: OwnersRule[];
  noParentOwners: boolean;
}

export interface OwnersReading {
  owners: Owners;
  /** What is wrong with each faulty file, by its path from the root. */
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

const YAML_TRUE = /^(?:true|yes|on|y)$/i;

function fieldsOf(value: unknown): Record<string, unknown> {
  const isMapping = typeof value === 'object' && value !== null && !Array.isArray(value);
  return isMapping ? { ...value } : {};
}

function textsIn(value: unknown): string[] {
  if (!Array.isArray(value)) {
    return [];
  }
  return value.filter((item): item is string => typeof item === 'string' && item !== '');
}

function loginOf(name: string): string {
  return name.replace(/^@/, '').toLowerCase();
}

/** The compiled pattern of a filter, or why it cannot be used. */
function compileFilter(source: string): { pattern: RE2JS } | { cause: string } {
  const tooLarge = { cause: 'it is too large' };
  if (source.length > LONGEST_PATTERN) {
    return tooLarge;
  }
  try {
    const pattern = RE2JS.compile(source);
    return pattern.programSize() <= LARGEST_PROGRAM ? { pattern } : tooLarge;
  } catch {
    return { cause: 'it is not a valid Go pattern' };
  }
}

/** A repository's OWNERS files, each parsed when it is first needed. */
class OwnersTree {
  readonly problems = new Map<string, string>();
  private readonly aliases = new Map<string, string[]>();
  private readonly files = new Map<string, OwnersFile>();
  private readonly deadline: number;
  private isLate = false;

  constructor(
    private readonly texts: ReadonlyMap<string, string>,
    private readonly now: System['now'],
  ) {
    this.deadline = now() + TIME_LIMIT_MS;
    const aliases = fieldsOf(this.readYaml('OWNERS_ALIASES').aliases);
    for (const [name, members] of Object.entries(aliases)) {
      // The members are a list, or the keys of a mapping.
      const logins = [...textsIn(members), ...Object.keys(fieldsOf(members))];
      this.aliases.set(loginOf(name), logins);
    }
  }

  /** An OWNERS file, with only the rules that apply to a path below it. */
  rulesFor(file: string, path: string): OwnersFile {
    const parsed = this.files.get(file) ?? this.parseFile(file);
    this.files.set(file, parsed);

    const pathFromFile = path.slice(file.length - 'OWNERS'.length);
    const rules = parsed.rules.filter(
      ({ pattern }) => !pattern || (this.hasTime(file) && pattern.test(pathFromFile)),
    );
    return { ...parsed, rules };
  }

  private parseFile(file: string): OwnersFile {
    const data = this.readYaml(file);
    const forAllPaths = this.ruleOf(data);
    const rules = [forAllPaths];

    // Prow reads the filters only of a file that has no list outside them.
    const hasOwnLists =
      LISTS.some((list) => forAllPaths[list].length > 0) ||
      textsIn(data.required_reviewers).length > 0;
    if (!hasOwnLists) {
      for (const [source, lists] of Object.entries(fieldsOf(data.filters))) {
        const rule = this.ruleOfFilter(file, source, fieldsOf(lists));
        if (rule) {
          rules.push(rule);
        }
      }
    }

    const options = fieldsOf(data.options);
    return { rules, noParentOwners: YAML_TRUE.test(String(options.no_parent_owners)) };
  }

  private ruleOf(lists: Record<string, unknown>): OwnersRule {
    return {
      labels: textsIn(lists.labels).map((label) => label.toLowerCase()),
      approvers: this.loginsIn(lists.approvers),
      reviewers: this.loginsIn(lists.reviewers),
    };
  }

  /** The people in a list, with each alias replaced by its members. */
  private loginsIn(list: unknown): string[] {
    return textsIn(list).flatMap((name) => {
      const people = this.aliases.get(loginOf(name)) ?? [name];
      return people.map(loginOf);
    });
  }

  private ruleOfFilter(
    file: string,
    source: string,
    lists: Record<string, unknown>,
  ): OwnersRule | undefined {
    if (source === '.*') {
      return this.ruleOf(lists);
    }
    if (!this.hasTime(file)) {
      return undefined;
    }

    const compiled = compileFilter(source);
    if ('pattern' in compiled) {
      return { ...this.ruleOf(lists), pattern: compiled.pattern };
    }
    this.problems.set(
      file,
      `The filter "${source.slice(0, 80)}" is ignored because ${compiled.cause}.`,
    );
    return undefined;
  }

  /** Whether there is time left. The file at which it first runs out gets a problem. */
  private hasTime(file: string): boolean {
    if (!this.isLate && this.now() > this.deadline) {
      this.isLate = true;
      this.problems.set(
        file,
        'Some filters are not tried because they would take too long, so labels may be missing.',
      );
    }
    return !this.isLate;
  }

  private readYaml(file: string): Record<string, unknown> {
    const text = this.texts.get(file)?.replace(/\r\n?/g, '\n') ?? '';
    if (text === '') {
      return {};
    }
    try {
      if (text.length > LARGEST_FILE) {
        throw new Error(`it is larger than ${LARGEST_FILE / 1024} KiB`);
      }
      // Every scalar stays text, so that a login such as `007` or `no` is kept as written.
      const options = {
        schema: 'failsafe',
        merge: true,
        uniqueKeys: false,
        maxAliasCount: MOST_ALIASES,
      } as const;
      return fieldsOf(parse(text, { ...options, logLevel: 'error', prettyErrors: false }));
    } catch (error) {
      this.problems.set(
        file,
        `This file is ignored because it cannot be read as YAML: ${messageOf(error)}.`,
      );
      return {};
    }
  }
}

/** The file that a rule is in, and the fewest OWNERS files that lie between that and a changed path. */
interface RuleSource {
  file: string;
  distance: number;
}

type AppliedRules = Map<OwnersRule, RuleSource>;

/** Walks up from a changed path, and records the rules that add to one list. `above` has the nearest file first. */
function collectRules(
  applied: AppliedRules,
  list: ListName,
  above: readonly (OwnersFile & { file: string })[],
): void {
  let hasFoundAny = false;
  for (const [distance, { file, rules, noParentOwners }] of above.entries()) {
    for (const rule of rules) {
      if (rule[list].length === 0) {
        continue;
      }
      hasFoundAny = true;
      const knownDistance = applied.get(rule)?.distance ?? Infinity;
      if (distance < knownDistance) {
        applied.set(rule, { file, distance });
      }
    }
    // Prow goes on past `no_parent_owners` while it has found nothing.
    if (noParentOwners && hasFoundAny) {
      return;
    }
  }
}

/** Each name of a list once, nearest first, with the file that gave it. */
function filesByName(applied: AppliedRules, list: ListName): Map<string, string> {
  const nearestFirst = [...applied].sort(([, a], [, b]) => a.distance - b.distance);
  const files = new Map<string, string>();
  for (const [rule, { file }] of nearestFirst) {
    for (const name of rule[list]) {
      if (!files.has(name)) {
        files.set(name, file);
      }
    }
  }
  return files;
}

/** `texts` holds the OWNERS files above the changed paths and OWNERS_ALIASES, by their paths from the root. */
export function ownersOf(
  changed: readonly string[],
  texts: ReadonlyMap<string, string>,
  now: System['now'],
): OwnersReading {
  const tree = new OwnersTree(texts, now);
  const applied: Record<ListName, AppliedRules> = {
    labels: new Map(),
    approvers: new Map(),
    reviewers: new Map(),
  };
  for (const path of changed) {
    const files = ownersFilesAbove(path).filter((file) => texts.has(file) && !UNREAD.test(file));
    const above = files.map((file) => ({ file, ...tree.rulesFor(file, path) }));
    for (const list of LISTS) {
      collectRules(applied[list], list, above);
    }
  }

  const labels = filesByName(applied.labels, 'labels');
  const owners = {
    labels: [...labels].map(([label, file]) => ({ label, file })),
    approvers: [...filesByName(applied.approvers, 'approvers').keys()],
    reviewers: [...filesByName(applied.reviewers, 'reviewers').keys()],
  };
  return { owners, problems: tree.problems };
}
