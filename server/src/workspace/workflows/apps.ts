/** Programs outside GitHub Actions that judge pull requests, known by their config files. */
import type { Topic } from './topics';

interface App {
  name: string;
  /** Where its config may be, from the root. */
  files: readonly string[];
  /** For each topic, a pattern that its config matches if the app judges that topic. */
  judges: Partial<Record<Topic, RegExp>>;
}

const ALWAYS = /^/;
const UNLESS_DISABLED = /^(?![^]*\benabled: *false)/;

/** Each path with both of YAML's extensions. */
function yamlAt(...stems: string[]): string[] {
  return stems.flatMap((stem) => [`${stem}.yml`, `${stem}.yaml`]);
}

export const APPS: readonly App[] = [
  { name: 'Semantic PRs', files: yamlAt('.github/semantic'), judges: { title: UNLESS_DISABLED } },
  {
    name: 'PRLint',
    files: ['.github/prlint.json'],
    judges: { title: /"title"/, description: /"body"/ },
  },
  { name: 'Chronographer', files: yamlAt('.github/chronographer'), judges: { changelog: ALWAYS } },
  {
    name: 'Chronographer',
    files: yamlAt('.github/config'),
    judges: { changelog: /^chronographer:/m },
  },
  { name: 'WIP', files: yamlAt('.github/wip'), judges: { title: ALWAYS } },
  {
    name: 'Boring Cyborg',
    files: yamlAt('.github/boring-cyborg'),
    judges: { title: /^verifyTitles:/m },
  },
  {
    name: 'Mergeable',
    files: yamlAt('.github/mergeable'),
    judges: {
      title: /\bdo: *title\b/,
      description: /\bdo: *description\b/,
      labels: /\bdo: *label\b/,
      changelog: /changelog/i,
    },
  },
  {
    name: 'Mergify',
    files: yamlAt('.mergify', '.github/mergify', '.mergify/config'),
    // Mergify's other rules only act on a pull request, as by labelling or queueing it.
    judges: {
      title: /\bsuccess_conditions:[^]{0,400}?\btitle ?~=/,
      description: /\bsuccess_conditions:[^]{0,400}?\bbody(?:-raw)? ?~=/,
      labels: /\bsuccess_conditions:[^]{0,400}?\blabel ?[~!]?=/,
    },
  },
  {
    name: 'policy-bot',
    files: yamlAt('.policy'),
    judges: { title: /^ *title:/m, labels: /^ *has_labels:/m },
  },
  {
    name: 'Danger',
    files: ['Dangerfile', 'dangerfile.js', 'dangerfile.ts', 'Dangerfile.swift'],
    judges: {
      title: /\b(?:pr|pullRequest)[._]title\b/,
      description: /\b(?:pr|pullRequest)[._]body\b/,
      labels: /\b(?:pr_|issue\.)labels\b/,
      changelog: /changelog/i,
    },
  },
];
