/**
 * How a project's changelog looks, as data. The `changelog` key of `.relnote.yaml` has the same
 * fields.
 */
import { KIND_TITLES, KINDS } from '../../notes/kinds';
import { groupBy } from '../../text/group';
import { ISO_DATE } from './dates';

export interface Subheading {
  title: string;
  /**
   * What goes under it: a kind, a kind with a scope as in `chore(deps)`, a category, a label, or
   * `bots`.
   */
  kinds: readonly string[];
}

/** How a changelog is laid out. In its templates, a name in braces is a placeholder. */
export interface Look {
  heading: string;
  date: string;
  /** The line above a group of entries. Empty in a changelog without groups. */
  subheading: string;
  /** What starts an entry to name its group, where no subheading does. */
  tag: string;
  sections: readonly Subheading[];
  /** What is not listed, in the words of `kinds`. */
  omit: readonly string[];
  /** Only what changes these files or folders is listed. Absent or empty, everything is. */
  paths?: readonly string[];
  /**
   * In a project with notes, whether the title stands in for one that is neither written nor
   * required.
   */
  titles?: boolean;
  bullet: string;
  scope: string;
  /** What marks a breaking change that has no group of its own. */
  breaking: string;
  /** Whether a title keeps its Conventional Commits prefix. */
  keepPrefix: boolean;
  /** Whether a title is given a capital, or lower case. Absent, it stays as it was typed. */
  capital?: boolean;
  period?: boolean;
  /** The citations before an entry's words, and those after them. */
  opening: string;
  citation: string;
  order: 'oldest' | 'newest' | 'alphabetical';
  /**
   * The blank lines above a release's heading, above and below a subheading, and between entries.
   */
  spacing: { heading: number; aboveGroup: number; belowGroup: number; entries: number };
}

/** The look of Keep a Changelog. `site` is the repository's address, where it is known. */
export const defaultLook = (site?: string): Look => ({
  heading: site
    ? `## [{version}](${site}/compare/{previousTag}...{tag}) - {date}`
    : '## {version} - {date}',
  date: ISO_DATE,
  subheading: '### {title}',
  tag: '',
  sections: [...groupBy(KINDS, (kind) => KIND_TITLES[kind])].map(([title, kinds]) => ({
    title,
    kinds: kinds.includes('deps') ? [...kinds, 'bots'] : kinds,
  })),
  omit: [],
  bullet: '- ',
  scope: '**{scope}:** ',
  breaking: '',
  keepPrefix: false,
  capital: true,
  opening: '',
  citation: site ? ` ([#{pull}](${site}/pull/{pull}))` : ' (#{pull})',
  order: 'oldest',
  spacing: { heading: 1, aboveGroup: 1, belowGroup: 1, entries: 0 },
});

/**
 * Fills in a template. A value is never read again, so braces in someone's text stay as they are.
 */
export function fill(
  template: string,
  values: Readonly<Record<string, string | undefined>>,
): string {
  return template.replace(/\{(\w+)\}/g, (placeholder, name: string) => {
    if (!Object.hasOwn(values, name)) {
      return placeholder;
    }
    return values[name] ?? '';
  });
}

/** A value as YAML on one line. JSON's strings, numbers and flags are YAML's too. */
function inlineYaml(value: unknown): string {
  if (Array.isArray(value)) {
    return `[${value.map(inlineYaml).join(', ')}]`;
  }
  return JSON.stringify(value);
}

/** Each field that has a value, as `key: value`. */
function yamlFields(object: object): string[] {
  const fields = Object.entries(object).filter(([, value]) => value !== undefined);
  return fields.map(([key, value]) => `${key}: ${inlineYaml(value)}`);
}

/** A look as the `changelog` key of a config file. */
export function lookAsYaml({ sections, spacing, ...rest }: Look): string {
  const lines = [
    ...yamlFields(rest),
    `spacing: { ${yamlFields(spacing).join(', ')} }`,
    sections.length > 0 ? 'sections:' : 'sections: []',
    ...sections.map((section) => `  - { ${yamlFields(section).join(', ')} }`),
  ];
  const indented = lines.map((line) => `  ${line}\n`);
  return `changelog:\n${indented.join('')}`;
}
