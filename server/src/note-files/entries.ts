/** A note's text in its file, and its entry in the changelog. */
import { codeSpan } from '../../../common/markdown-text';
import type { Category } from '../dialects/dialect';
import { replace } from '../text/edits';
import { shift, textOf, trimmed, type Span } from '../text/span';
import type { Markup, TextPlace } from './store';

/** Takes a text's place while its file is made, so that the place can be found again. */
export const STAND_IN = 'Relnote9text9';

/** The text and the place of a note that stands in its file as it is. */
export function plainText(source: string, within: Span): { text: string; place: TextPlace } {
  const span = trimmed(source, within);
  const place: TextPlace = {
    span,
    locate: (inner) => shift(inner, span.start),
    rewrite: (edits) => edits.map((edit) => replace(shift(edit, span.start), edit.text)),
  };
  return { text: textOf(source, span), place };
}

/** A list item whose later lines are indented. */
export const bulleted = (text: string, bullet = '- '): string =>
  bullet +
  text
    .trim()
    .replace(/\r\n?|\n/g, '\n')
    .replace(/\n(?=.)/g, '\n  ');

export const asChoices = (names: readonly string[]): Category[] => names.map((name) => ({ name }));

export function titleOf(categories: readonly Category[], name: string): string {
  return categories.find((category) => category.name === name)?.title ?? name;
}

/** What a hover says of a category. */
export function meaningOf({ name, title = name, use, none }: Category): string {
  const place = none ? 'The text is not published.' : `Listed under "${title}".`;
  return use === undefined ? place : `${use} ${place}`;
}

/**
 * Matches a link in reStructuredText, which has its label and then its address in angle brackets.
 */
const RST_LINK = /`([^`<>]{1,200}?)\s?<(https?:[^\s`<>()]{1,500})>`__?/g;
/** Matches a role in reStructuredText, such as `:class:` and the name that follows it. */
const RST_ROLE = /:[\w:+-]{1,40}:`[~!]?([^`<>]{1,200}?)(?:\s?<[^`<>]{1,200}>)?`/g;

/** A note as Markdown, for previews. Of reStructuredText, only links and roles need rewriting. */
export function asMarkdown(text: string, markup: Markup): string {
  if (markup === 'markdown') {
    return text;
  }
  return text
    .replace(RST_LINK, '[$1]($2)')
    .replace(RST_ROLE, (_, shown: string) => codeSpan(shown));
}
