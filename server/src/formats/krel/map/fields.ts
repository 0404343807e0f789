/** The keys of a map, as krel declares them. */
import type { FieldType, KrelRecord } from '../record';

export interface MapField {
  type: FieldType;
  description: string;
}

/** The key of a map's section, which holds the fields that the map changes. */
export const SECTION_KEY = 'releasenote';

/** The keys at the top level of a map. */
export const MAP_FIELDS = {
  pr: { type: 'integer', description: 'The number of the pull request whose note this changes.' },
  [SECTION_KEY]: { type: 'mapping', description: 'What replaces the parts of the gathered note.' },
  commit: { type: 'text', description: "The merge commit's hash. It has no effect." },
  pr_body: {
    type: 'text',
    description: 'The description at the time of the review. krel warns if it has changed.',
  },
  datafields: { type: 'mapping', description: 'Further data, such as `cve`.' },
} as const satisfies Record<string, MapField>;

/** The keys under `releasenote`. */
export const CHANGE_FIELDS = {
  text: {
    type: 'text',
    description: 'The note. Write it as `text: |-`, and end it with `.`, `!` or `?`.',
  },
  author: { type: 'text', description: 'The login to credit, without `@`.' },
  kinds: { type: 'names', description: 'Replaces the kinds, written without `kind/`.' },
  sigs: { type: 'names', description: 'Replaces the SIGs, written without `sig/`.' },
  areas: { type: 'names', description: 'Replaces the areas, written without `area/`.' },
  documentation: { type: 'links', description: 'Replaces the links to documentation.' },
  feature: { type: 'flag', description: 'Whether the note is about a feature.' },
  action_required: {
    type: 'flag',
    description: 'Makes the note urgent, unless it was gathered with several kinds.',
  },
  do_not_publish: {
    type: 'flag',
    description: 'Has no effect on the Markdown: a note with a map is always printed.',
  },
} as const satisfies Partial<Record<keyof KrelRecord, MapField>>;

/** The keys of each link under `documentation`. */
export const LINK_FIELDS = {
  description: { type: 'text', description: 'What the link leads to.' },
  url: { type: 'text', description: 'Its address.' },
  type: { type: 'text', description: '`KEP`, `official` or `external`.' },
} as const satisfies Record<string, MapField>;

/** What a map sets. */
export type NoteChanges = Partial<Pick<KrelRecord, keyof typeof CHANGE_FIELDS>>;
