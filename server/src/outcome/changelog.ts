import { sectionOf, type Layout } from '../notes/sections';
import { shortName } from '../profile/note-form';
import { namesIn, type Profile } from '../profile/profile';
import { oncePer } from '../text/lazy';
import { textOf, type Span } from '../text/span';
import { capitalise, listOf, oneLine, quote } from '../text/words';
import { findDocsSource, readDocLinks, type DocLink } from './changelog-docs';
import { findChangelogSource, findVoidBlock, OPT_OUT, tidyChangelogText } from './changelog-text';
import type { NoteLabel } from './prow-note';

export interface ChangelogEntry {
  text: string;
  /** Null where the project's tools choose it in a way that is not known here. */
  section: string | null;
  sigs: string;
  docs: DocLink[];
}

/** The generator's sections by kind, in the order that decides between several kinds. */
const SECTIONS: Layout = new Map([
  ['deprecation', 'Deprecation'],
  ['api-change', 'API Change'],
  ['feature', 'Feature'],
  ['design', 'Design'],
  ['documentation', 'Documentation'],
  ['failing-test', 'Failing Test'],
  ['bug', 'Bug or Regression'],
  ['regression', 'Bug or Regression'],
  ['cleanup', 'Other (Cleanup or Flake)'],
  ['flake', 'Other (Cleanup or Flake)'],
]);

/** A project without categories of its own is sorted by kind. */
export function layoutOf({ note }: Profile): Layout {
  const titles = note?.categories?.map(({ name, title }) => [name, title ?? shortName(name)] as const) ?? [];
  return titles.length > 0 ? new Map(titles) : SECTIONS;
}

/** Several kinds outweigh a required action. */
const sectionFor = (categories: readonly string[], noteLabel: NoteLabel): string =>
  sectionOf(
    { categories, requiresAction: categories.length < 2 && noteLabel === 'release-note-action-required' },
    SECTIONS,
  );

export function sigList(sigs: readonly string[]): string {
  const spell = (word: string): string => (/^(?:api|aws|cli|gcp)$/.test(word) ? word.toUpperCase() : capitalise(word));
  return sigs.length === 0 ? '' : `SIG ${listOf(sigs.map((sig) => sig.split('-').map(spell).join(' ')))}`;
}

const sourceIn = oncePer((body: string) => (findVoidBlock(body) ? undefined : findChangelogSource(body)));

/** What Kubernetes' changelog generator publishes, given the sorted labels. */
export function generateEntry(body: string, labels: readonly string[], noteLabel: NoteLabel): ChangelogEntry | null {
  if (noteLabel === 'release-note-none' || body.includes(OPT_OUT)) return null;
  const source = sourceIn(body);
  if (!source) return null;
  const docs = findDocsSource(body);
  return {
    text: tidyChangelogText(textOf(body, source)),
    section: sectionFor(namesIn(labels, 'kind'), noteLabel),
    sigs: sigList(namesIn(labels, 'sig')),
    docs: docs ? readDocLinks(body, docs) : [],
  };
}

/** What the generator does in place of publishing the text at `meant`, as the start of a sentence. */
export function generatorMishap(body: string, meant: Span, isNone: boolean): string | undefined {
  const source = sourceIn(body);
  if (!source) return isNone ? undefined : 'The changelog will skip this note';
  const [read, words] = [textOf(body, source), textOf(body, meant)];
  if (oneLine(read) === oneLine(words)) return undefined;
  if (source.start <= meant.start && source.end >= meant.start)
    return `The changelog will ${source.end < meant.end ? 'cut this note short' : 'run on past this note'}`;
  return `The changelog will publish ${quote(read.trim())} in place of the note`;
}
