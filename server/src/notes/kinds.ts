/** The kinds of change that changelogs tell apart, and how types, labels, headings and titles name them. */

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

export type Kind = keyof typeof KIND_TITLES;

export const KINDS = Object.keys(KIND_TITLES) as readonly Kind[];

/** The kinds that users do not notice, which many projects leave out. */
export const HOUSEKEEPING: readonly Kind[] = ['docs', 'refactor', 'style', 'test', 'build', 'ci', 'chore', 'deps'];

/** Where a kind goes if it has no heading of its own, best first. */
export const NEAREST_KINDS: Readonly<Record<Kind, readonly Kind[]>> = {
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

const TYPES: ReadonlyMap<string, Kind> = new Map([
  ...(['feat', 'fix', 'perf', 'revert', 'security', ...HOUSEKEEPING] as const).map((kind) => [kind, kind] as const),
  ['feature', 'feat'],
  ['bugfix', 'fix'],
  ['doc', 'docs'],
  ['ref', 'refactor'],
  ['tests', 'test'],
]);

/** Of a Conventional Commits type. */
export const kindOfType = (type: string): Kind | undefined => TYPES.get(type.toLowerCase());

type Patterns = readonly (readonly [Kind, RegExp])[];

const firstMatch = (patterns: Patterns, text: string): Kind | undefined =>
  patterns.find(([, pattern]) => pattern.test(text))?.[0];

const NAMES: Patterns = [
  ['breaking', /(?<!non.)\bbreaking|(?<!\w)(?:backwards?.)?incompatible|\burgent\b/],
  ['security', /\bsecurity/],
  ['deprecation', /\bdeprecat/],
  ['deps', /\bdependenc|\bdeps\b/],
  ['docs', /\bdocs?\b|\bdocument/],
  ['perf', /\bperf(?:ormance)?\b/],
  ['fix', /\b(?:bug|bugs|bugfix(?:es)?|fix(?:e[sd])?|regressions?)\b/],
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

/** Of a heading, a category or a label. */
export const kindOfName = (name: string): Kind | undefined =>
  firstMatch(NAMES, name.toLowerCase().replaceAll('_', ' '));

const WORDINGS: Patterns = [
  ['revert', /^revert\b/],
  ['deps', /^(?:bump|update|upgrade)[sd]? (?:\S+ from \S+ to |(?:\S+ ){0,2}(?:dependenc|deps\b))|^lock file maint/],
  ['docs', /^(?:\S+ ){1,3}(?:typos?|readme|docs|documentation)\b|^document /],
  ['ci', /^(?:\S+ ){0,3}(?:ci|clippy|github actions?)\b/],
  ['test', /^(?:add|fix|update|improve)\w{0,2} (?:\S+ ){0,2}tests?(?: for |$)/],
  ['refactor', /^(?:refactor|clean ?up)/],
  ['fix', /^(?:fix(?:e[sd])?|correct(?:s|ed)?|prevent(?:s|ed)?|avoid(?:s|ed)?|handle[sd]?)\b/],
  ['feat', /^(?:add(?:s|ed)?|implement(?:s|ed)?|introduce[sd]?|support(?:s|ed)?|allow(?:s|ed)?|expose[sd]?)\b/],
  ['deprecation', /^deprecate[sd]?\b/],
  ['removal', /^(?:remove[sd]?|drop(?:s|ped)?|delete[sd]?)\b/],
  ['perf', /^(?:speed up|sped up|optimi[sz]e[sd]?)\b/],
  ['improvement', /^(?:improve[sd]?|enhance[sd]?)\b/],
  ['change', /^(?:change[sd]?|rename[sd]?|replace[sd]?|switch(?:es|ed)?)\b/],
];

/** A guess from how a title starts, after any `component:`. */
export function kindOfWording(title: string): Kind | undefined {
  const start = title.slice(0, 120).toLowerCase();
  return firstMatch(WORDINGS, start.replace(/^(?:[\w./()-]{1,40}:|\[[^\]]{1,40}\]) /, ''));
}
