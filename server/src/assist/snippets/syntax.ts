/**
 * Turns text with tab stops into a snippet of the Language Server Protocol, in which all else stays
 * text.
 */
import { spanAt, textOf, type Span } from '../../text/span';

/**
 * A tab stop is marked by two Unicode noncharacters, which are reserved for a program's own use.
 */
const MARKED_STOP = /\ufdd0(?<placeholder>[^\ufdd0\ufdd1]*)\ufdd1/g;

/** Marks a tab stop in a text, with the placeholder that it starts out with. */
export function tabStop(placeholder = ''): string {
  return `\ufdd0${placeholder}\ufdd1`;
}

function escaped(text: string): string {
  return text.replace(/[\\$}]/g, '\\$&');
}

function unescaped(text: string): string {
  return text.replace(/\\(.)/g, '$1');
}

/** Turns a text with marked tab stops into a snippet, whose stops are numbered in text order. */
export function toSnippet(text: string): string {
  const count = text.match(MARKED_STOP)?.length;
  let number = 0;
  return escaped(text).replace(MARKED_STOP, (_, placeholder: string) => {
    number++;
    const written = placeholder === '' ? `\${${number}}` : `\${${number}:${placeholder}}`;
    // `$0` makes the last Tab stay at the last stop, instead of going behind a closing fence.
    return number === count ? `${written}$0` : written;
  });
}

/** A text with each marked tab stop replaced by its placeholder. */
export function withoutMarks(text: string): string {
  return text.replace(MARKED_STOP, '$<placeholder>');
}

/** An escaped character such as `\$`, a stop such as `${1:words}`, or the final `$0`. */
const SNIPPET_TOKEN = /\\(?<literal>.)|\$\{\d+:?(?<placeholder>(?:\\.|[^\\}])*)\}|\$0/g;

/** The text that a snippet starts out as, and where its stops are in that text. */
export function expand(snippet: string): { text: string; stops: Span[] } {
  const stops: Span[] = [];
  let text = '';
  let copiedUpTo = 0;
  for (const token of snippet.matchAll(SNIPPET_TOKEN)) {
    text += snippet.slice(copiedUpTo, token.index);
    copiedUpTo = token.index + token[0].length;

    const { literal, placeholder } = token.groups ?? {};
    const written = literal ?? unescaped(placeholder ?? '');
    if (placeholder !== undefined) {
      stops.push(spanAt(text.length, written.length));
    }
    text += written;
  }
  return { text: text + snippet.slice(copiedUpTo), stops };
}

/** A snippet as plain text, for editors that have no tab stops. */
export function withoutStops(snippet: string): string {
  return expand(snippet).text;
}

/**
 * A snippet that only selects its first stop, after which the editor lets go of Tab. The form finds
 * the other stops in the text.
 */
export function withFirstStopOnly(snippet: string): string {
  const { text, stops } = expand(snippet);
  const [first] = stops;
  if (!first) {
    return snippet;
  }

  const placeholder = escaped(textOf(text, first));
  const cursor = placeholder === '' ? '$0' : `\${0:${placeholder}}`;
  return escaped(text.slice(0, first.start)) + cursor + escaped(text.slice(first.end));
}
