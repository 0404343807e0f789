/** The small release that the rules' examples are about. */
import { DRAFT_JSON } from '../../../../common/release-files';
import { renderJson } from '../../formats/krel/write-json';
import type { KrelRecord } from '../../formats/krel/record';

export const MAP = 'maps/pr-7-map.yaml';
export const TEXT = 'Removed the gadget cache.';

const CREDIT = '([#7](https://github.com/o/r/pull/7), [@ann](https://github.com/ann))';

export const mapWith = (scalar: string, pull = 7): string =>
  `pr: ${pull}\nreleasenote:\n  text: ${scalar}\n`;

export const entry = (text = TEXT): string => `- ${text} ${CREDIT}\n`;

export const underFeature = (entries: string): string =>
  `## Changes by Kind\n\n### Feature\n\n${entries}`;

/** The files of a release whose draft JSON has the one note #7, with any fields changed. */
export function draftWith(fields: Partial<KrelRecord> = {}): Record<string, string> {
  const links = {
    author: 'ann',
    author_url: 'https://github.com/ann',
    pr_url: 'https://github.com/o/r/pull/7',
  };
  const note = {
    commit: '',
    text: TEXT,
    markdown: `${TEXT} ${CREDIT}`,
    ...links,
    pr_number: 7,
    kinds: ['feature'],
  };
  return { [DRAFT_JSON]: renderJson([{ ...note, ...fields }]) };
}
