/** Which group of a section an entry goes to, and the order of the groups. */
import { KIND_TITLES, kindOfName, KINDS, type ChangeKind } from '../../notes/kinds';
import { capitalise } from '../../text/words';
import type { Look } from './look';

/** For projects whose groups are "Features" and "Bug Fixes", and not "Added" and "Fixed". */
const TITLES_AS_NOUNS: Partial<Record<ChangeKind, string>> = {
  feat: 'Features',
  fix: 'Bug Fixes',
  perf: 'Performance Improvements',
  improvement: 'Improvements',
  change: 'Changes',
  other: 'Other',
  deprecation: 'Deprecations',
  removal: 'Removals',
  revert: 'Reverts',
  breaking: 'Breaking Changes',
};

/** The kinds that Keep a Changelog has groups for, which any project may need one day. */
const STANDARD_KINDS: readonly ChangeKind[] = [
  'feat',
  'change',
  'deprecation',
  'removal',
  'fix',
  'security',
];

export const isSameTitle = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

/** The group that has the first of the keys. */
export function groupWith(keys: readonly string[], { sections }: Look): string | undefined {
  for (const key of keys) {
    const group = sections.find(({ title, kinds }) => kinds.includes(key) || title === key);
    if (group) {
      return group.title;
    }
  }
  return undefined;
}

/** A title in capitals, if all the project's groups have theirs so. */
function inCaseOfOthers(title: string, { sections }: Look): string {
  const areCapitals =
    sections.length > 0 && sections.every((group) => group.title === group.title.toUpperCase());
  return areCapitals ? title.toUpperCase() : title;
}

/** The title for a kind that the project has no group for, in the manner of those that it has. */
export function newGroupTitle(kind: ChangeKind, look: Look): string {
  const hasNouns = look.sections.some(({ title }) => /feature|fixes|bugfix/i.test(title));
  const noun = hasNouns ? TITLES_AS_NOUNS[kind] : undefined;
  return inCaseOfOthers(noun ?? KIND_TITLES[kind], look);
}

/** The group for a note's category. Where no release has had one for it, it is a new group. */
export function groupOfCategory(category: string, look: Look): string {
  const known = look.sections.find(
    ({ title, kinds }) => kinds.includes(category) || isSameTitle(title, category),
  );
  if (known) {
    return known.title;
  }
  const kind = kindOfName(category);
  if (kind === undefined) {
    return inCaseOfOthers(capitalise(category), look);
  }
  return groupWith([kind], look) ?? newGroupTitle(kind, look);
}

/**
 * Compares the titles of groups. Breaking changes come first, and a group that the project has not
 * had goes where its kind usually stands.
 */
export function byGroupOrder({ sections }: Look): (a: string, b: string) => number {
  const usualRank = (title: string): number => KINDS.indexOf(kindOfName(title) ?? 'other');
  function rank(title: string): number {
    if (title === '') {
      return -2;
    }
    if (kindOfName(title) === 'breaking') {
      return -1;
    }
    const index = sections.findIndex((group) => group.title === title);
    if (index >= 0) {
      return index;
    }
    return sections.findLastIndex((group) => usualRank(group.title) <= usualRank(title)) + 0.5;
  }
  return (a, b) => rank(a) - rank(b) || usualRank(a) - usualRank(b);
}

/**
 * Where an entry can be moved: the project's groups, one for each category of its notes, and else
 * the standard ones.
 */
export function possibleGroups(
  look: Look,
  present: readonly string[],
  categories: readonly string[],
): string[] {
  if (look.subheading === '' && look.tag === '') {
    return [];
  }
  const own = [...look.sections.map(({ title }) => title), ...present];
  const more = (categories.length > 0 ? categories : STANDARD_KINDS).map((name) =>
    groupOfCategory(name, look),
  );
  return [...new Set([...own, ...more])].filter((title) => title !== '');
}
