/** Turns text with tab stops into a snippet of the Language Server Protocol, in which all else stays text. */
import { spanAt, textOf, type Span } from '../text/span';

// Noncharacters, which are reserved for a program's own use.
const STOP = /\ufdd0([^\ufdd0\ufdd1]*)\ufdd1/g;

/** A tab stop, with the text that it starts out with. */
export const stop = (placeholder = ''): string => `\ufdd0${placeholder}\ufdd1`;

const escaped = (text: string): string => text.replace(/[\\$}]/g, '\\$&');

/** Numbers the stops in text order. The last Tab stays at the last of them, and not behind a closing fence. */
export function toSnippet(text: string): string {
  const count = text.match(STOP)?.length;
  let number = 0;
  return escaped(text).replace(STOP, (_, placeholder: string) => {
    const written = `\${${++number}${placeholder === '' ? '' : ':'}${placeholder}}`;
    return number === count ? `${written}$0` : written;
  });
}

/** The text that its tab stops start out with. */
export const withoutMarks = (text: string): string => text.replace(STOP, '$1');

const TOKEN = /\\(.)|\$\{\d+:?((?:\\.|[^\\}])*)\}|\$0/g;

/** A snippet as the text that it starts with, and its stops in that text. */
export function expand(snippet: string): { text: string; stops: Span[] } {
  const stops: Span[] = [];
  let dropped = 0;
  const text = snippet.replace(TOKEN, (token, literal: string | undefined, prompt: string | undefined, at: number) => {
    const written = literal ?? prompt?.replace(/\\(.)/g, '$1') ?? '';
    if (prompt !== undefined) stops.push(spanAt(at - dropped, written.length));
    dropped += token.length - written.length;
    return written;
  });
  return { text, stops };
}

/** For editors that have no tab stops. */
export const withoutStops = (snippet: string): string => expand(snippet).text;

/** For the form, which finds the other stops in the text. The editor then only selects the first, and lets go of Tab. */
export function withFirstStopOnly(snippet: string): string {
  const { text, stops } = expand(snippet);
  const [first] = stops;
  if (!first) return snippet;
  const prompt = escaped(textOf(text, first));
  const cursor = prompt === '' ? '$0' : `\${0:${prompt}}`;
  return escaped(text.slice(0, first.start)) + cursor + escaped(text.slice(first.end));
}
