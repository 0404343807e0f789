import { parse } from 'ini';

/** git's settings in their order, by full name, such as `remote.origin.url`. A name may come several times. */
export type GitSettings = readonly (readonly [name: string, value: string])[];

/** A section's header, such as `[core]` or `[remote "origin"]`. */
const SECTION_HEADER = /^[ \t]*\[([\w.-]+)(?:[ \t]+"((?:[^"\\\n]|\\.)*)")?\]/gm;
const ESCAPED_CHARACTER = /\\(.)/g;

export function valuesOf(settings: GitSettings, wanted: string): string[] {
  return settings.filter(([name]) => name === wanted).map(([, value]) => value);
}

/** The value of a setting that has only one. If it is given several times, the last counts. */
export function valueOf(settings: GitSettings, wanted: string): string | undefined {
  return settings.findLast(([name]) => name === wanted)?.[1];
}

/** What the names in a section start with: `remote.origin` for `[Remote "origin"]`. */
function prefixOf(section: string, subsection: string | undefined): string {
  if (subsection === undefined) {
    return section.toLowerCase();
  }
  return `${section.toLowerCase()}.${subsection.replace(ESCAPED_CHARACTER, '$1')}`;
}

/** Reads one config file. Unlike git, this follows no includes and knows no global settings. */
export function parseConfigFile(text: string): GitSettings {
  // The parser would take a dot in a section's name for nesting and a `#` for a comment, so it sees numbers instead.
  const prefixes: string[] = [];
  const numbered = text.replace(SECTION_HEADER, (_header, section: string, subsection?: string) => {
    prefixes.push(prefixOf(section, subsection));
    return `[${prefixes.length - 1}]\n`;
  });
  const sections = parse(numbered, { bracketedArray: false }) as Record<
    number,
    Record<string, unknown> | undefined
  >;

  const settings: [string, string][] = [];
  for (const [index, prefix] of prefixes.entries()) {
    for (const [key, parsed] of Object.entries(sections[index] ?? {})) {
      const values: unknown[] = Array.isArray(parsed) ? parsed : [parsed];
      for (const value of values) {
        settings.push([`${prefix}.${key.toLowerCase()}`, String(value)]);
      }
    }
  }
  return settings;
}

/** Reads the output of `git config --list -z`. */
export function parseConfigListing(listing: string): GitSettings {
  return listing.split('\0').map((entry) => {
    const [name = '', ...valueLines] = entry.split('\n');
    return [name, valueLines.join('\n')];
  });
}
