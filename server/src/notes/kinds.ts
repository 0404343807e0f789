/**
 * The kinds of change that changelogs tell apart, and how types, labels, headings and titles name
 * them.
 */

/** Each kind's heading where the project has none, in the order in which they are published. */
export const KIND_TITLES = {
  breaking: 'Breaking changes',
  feat: 'Added',
  improvement: 'Changed',
  change: 'Changed',
  perf: 'Performance',
  deprecation: 'Deprecated',
  removal: 'Removed',
  fix: 'Fixed',
  security: 'Security',
  revert: 'Reverted',
  docs: 'Documentation',
  refactor: 'Maintenance',
  style: 'Maintenance',
  test: 'Maintenance',
  build: 'Maintenance',
  ci: 'Maintenance',
  chore: 'Maintenance',
  other: 'Changed',
  deps: 'Dependencies',
};

export type ChangeKind = keyof typeof KIND_TITLES;

export const KINDS = Object.keys(KIND_TITLES) as readonly ChangeKind[];

/** The kinds that users do not notice, which many projects leave out. */
export const HOUSEKEEPING: readonly ChangeKind[] = [
  'docs',
  'refactor',
  'style',
  'test',
  'build',
  'ci',
  'chore',
  'deps',
];

/** Where a kind goes if it has no heading of its own, best first. */
export const NEAREST_KINDS: Readonly<Record<ChangeKind, readonly ChangeKind[]>> = {
  breaking: [],
  feat: ['improvement'],
  improvement: ['change', 'other'],
  change: ['improvement', 'other'],
  perf: ['improvement', 'change'],
  deprecation: ['change'],
  removal: ['change'],
  fix: [],
  security: [],
  revert: ['change'],
  docs: ['other'],
  refactor: ['chore', 'other'],
  style: ['chore', 'other'],
  test: ['chore', 'other'],
  build: ['chore', 'other'],
  ci: ['build', 'chore', 'other'],
  chore: ['other'],
  other: ['improvement', 'change', 'chore'],
  deps: ['chore', 'other'],
};

/** The types of Conventional Commits that are spelled as their kind is. */
const KINDS_THAT_ARE_TYPES: readonly ChangeKind[] = [
  'feat',
  'fix',
  'perf',
  'revert',
  'security',
  ...HOUSEKEEPING,
];

const KIND_BY_TYPE: ReadonlyMap<string, ChangeKind> = new Map([
  ...KINDS_THAT_ARE_TYPES.map((kind) => [kind, kind] as const),
  ['feature', 'feat'],
  ['bugfix', 'fix'],
  ['doc', 'docs'],
  ['ref', 'refactor'],
  ['tests', 'test'],
]);

/** The kind that a type of Conventional Commits stands for, such as `feat`. */
export function kindOfType(type: string): ChangeKind | undefined {
  return KIND_BY_TYPE.get(type.toLowerCase());
}

/**
 * Patterns for text in lower case, each with the kind that it shows. The first that matches counts.
 */
type KindPatterns = readonly (readonly [ChangeKind, RegExp])[];

function firstMatchingKind(patterns: KindPatterns, text: string): ChangeKind | undefined {
  for (const [kind, pattern] of patterns) {
    if (pattern.test(text)) {
      return kind;
    }
  }
  return undefined;
}

const NAMES: KindPatterns = [
  ['breaking', /(?<!non.)\bbreaking|\burgent\b/],
  ['breaking', /\b(?:backwards?.)?incompatible/],
  ['security', /\bsecurity/],
  ['deprecation', /\bdeprecat/],
  ['deps', /\bdependenc|\bdeps\b/],
  ['docs', /\bdocs?\b|\bdocument/],
  ['perf', /\bperf(?:ormance)?\b/],
  ['fix', /\b(?:bug|bugs|bugfix(?:es)?|fix(?:e[sd])?|regressions?)\b/],
  // "New contributors" lists people.
  ['feat', /\b(?:feat|features?|add(?:ed|itions)?|new)\b(?! contrib)/],
  ['removal', /\b(?:remov(?:ed|als?)|deleted)\b/],
  ['revert', /\brevert/],
  ['refactor', /\brefactor/],
  ['style', /\bstyl(?:es?|ing)\b/],
  ['test', /\btest(?:s|ing)?\b/],
  ['ci', /\bci\b|continuous integration/],
  ['build', /\bbuild\b/],
  ['chore', /\b(?:chores?|internals?|maintenance|housekeeping|cleanup|tasks)\b/],
  ['improvement', /\b(?:enhance|improve)/],
  ['other', /\b(?:others?|misc|miscellaneous|uncategori[sz]ed)\b/],
  ['change', /\b(?:change[sd]?|updated)\b/],
];

/** The kind that a heading, a category or a label names, such as "Bug fixes" or `kind/bug`. */
export function kindOfName(name: string): ChangeKind | undefined {
  return firstMatchingKind(NAMES, name.toLowerCase().replaceAll('_', ' '));
}

const WORDINGS: KindPatterns = [
  ['revert', /^revert\b/],
  // Bump gadgets from 1.0 to 1.1
  ['deps', /^(?:bump|update|upgrade)[sd]? \S+ from \S+ to /],
  // Update all dev dependencies
  ['deps', /^(?:bump|update|upgrade)[sd]? (?:\S+ ){0,2}(?:dependenc|deps\b)/],
  ['deps', /^lock file maint/],
  // Fix a typo
  ['docs', /^(?:\S+ ){1,3}(?:typos?|readme|docs|documentation)\b|^document /],
  // Speed up the CI
  ['ci', /^(?:\S+ ){0,3}(?:ci|clippy|github actions?)\b/],
  // Add more tests for gadgets
  ['test', /^(?:add|fix|update|improve)\w{0,2} (?:\S+ ){0,2}tests?(?: for |$)/],
  ['refactor', /^(?:refactor|clean ?up)/],
  ['fix', /^(?:fix(?:e[sd])?|handle[sd]?)\b/],
  ['fix', /^(?:correct|prevent|avoid)(?:s|ed)?\b/],
  ['feat', /^(?:add|implement|support|allow)(?:s|ed)?\b/],
  ['feat', /^(?:introduce|expose)[sd]?\b/],
  ['deprecation', /^deprecate[sd]?\b/],
  ['removal', /^(?:remove[sd]?|drop(?:s|ped)?|delete[sd]?)\b/],
  ['perf', /^(?:speed up|sped up|optimi[sz]e[sd]?)\b/],
  ['improvement', /^(?:improve[sd]?|enhance[sd]?)\b/],
  ['change', /^(?:change[sd]?|rename[sd]?|replace[sd]?|switch(?:es|ed)?)\b/],
];

/** "pool: " or "[pool] " at the start of a title. */
const COMPONENT_PREFIX = /^(?:[\w./()-]{1,40}:|\[[^\]]{1,40}\]) /;
/** Only so many characters of a title are read. */
const WORDING_REACH = 120;

/** Guesses a change's kind from the first words of its title. */
export function kindOfWording(title: string): ChangeKind | undefined {
  const start = title.slice(0, WORDING_REACH).toLowerCase();
  return firstMatchingKind(WORDINGS, start.replace(COMPONENT_PREFIX, ''));
}
