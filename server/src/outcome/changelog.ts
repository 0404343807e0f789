/** The entry that Kubernetes' changelog generator makes of a pull request. */
import { sectionOf, type SectionLayout } from '../notes/sections';
import { shortName } from '../profile/note-form';
import { namesIn, runs, type Profile } from '../profile/profile';
import { memoizeLatest } from '../text/lazy';
import { textOf, touches, type Span } from '../text/span';
import { capitalise, listOf, oneLine, quote } from '../text/words';
import { findDocsSource, readDocLinks, type DocsBlockLink } from './changelog-docs';
import { findChangelogSource, findVoidBlock, OPT_OUT, tidyChangelogText } from './changelog-text';
import type { NoteLabel } from './prow-note';

export interface ChangelogEntry {
  text: string;
  /** Null where the project's tools choose it in a way that is not known here. */
  section: string | null;
  sigs: string;
  docs: DocsBlockLink[];
}

/** Whether the generator, krel, writes the project's changelog. */
export const usesKrel = (profile: Profile): boolean => runs(profile, 'krel');

/** Whether a `docs` block's links are published beside the note. Only krel reads that block. */
export const publishesDocsBlock = usesKrel;

/** Whether a cherry-pick's note is taken from its parent pull request. Only krel does that. */
export const publishesParentNote = usesKrel;

/** The generator's sections by kind, in the order that decides between several kinds. */
const SECTIONS: SectionLayout = new Map([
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

/** The words of a SIG's name that the generator writes in capitals. */
const ACRONYMS = ['api', 'aws', 'cli', 'gcp'];

/** The changelog's sections: the project's own categories, or else the generator's kinds. */
export function layoutOf({ note }: Profile): SectionLayout {
  const categories = note?.categories ?? [];
  if (categories.length === 0) {
    return SECTIONS;
  }
  return new Map(categories.map(({ name, title }) => [name, title ?? shortName(name)]));
}

function sectionFor(kinds: readonly string[], noteLabel: NoteLabel): string {
  // The generator files a note with several kinds by kind, even if it requires action.
  const requiresAction = noteLabel === 'release-note-action-required' && kinds.length < 2;
  return sectionOf({ categories: kinds, requiresAction }, SECTIONS);
}

/** `API Machinery` for `api-machinery`. */
function sigTitle(sig: string): string {
  const words = sig
    .split('-')
    .map((word) => (ACRONYMS.includes(word) ? word.toUpperCase() : capitalise(word)));
  return words.join(' ');
}

/** The SIGs as an entry names them, such as `SIG Apps and Node`. */
export function sigList(sigs: readonly string[]): string {
  if (sigs.length === 0) {
    return '';
  }
  return `SIG ${listOf(sigs.map(sigTitle))}`;
}

/** Where the generator takes the note from. It is undefined if the pull request is skipped. */
const sourceIn = memoizeLatest((body: string) => {
  if (findVoidBlock(body)) {
    return undefined;
  }
  return findChangelogSource(body);
});

/** What Kubernetes' changelog generator publishes, given the sorted labels. */
export function generateEntry(
  body: string,
  labels: readonly string[],
  noteLabel: NoteLabel,
): ChangelogEntry | null {
  if (noteLabel === 'release-note-none' || body.includes(OPT_OUT)) {
    return null;
  }
  const source = sourceIn(body);
  if (!source) {
    return null;
  }
  const docs = findDocsSource(body);
  return {
    text: tidyChangelogText(textOf(body, source)),
    section: sectionFor(namesIn(labels, 'kind'), noteLabel),
    sigs: sigList(namesIn(labels, 'sig')),
    docs: docs ? readDocLinks(body, docs) : [],
  };
}

/** How the generator misreads the note at `meant`, if it does, as the start of a sentence. */
export function generatorMisreading(
  body: string,
  meant: Span,
  isNone: boolean,
): string | undefined {
  const source = sourceIn(body);
  if (!source) {
    return isNone ? undefined : 'The changelog will skip this note';
  }
  const published = textOf(body, source);
  if (oneLine(published) === oneLine(textOf(body, meant))) {
    return undefined;
  }

  if (!touches(source, meant.start)) {
    return `The changelog will publish ${quote(published.trim())} in place of the note`;
  }
  if (source.end < meant.end) {
    return 'The changelog will cut this note short';
  }
  return 'The changelog will run on past this note';
}
