/**
 * Hides the parts of a note that no rule may touch. Each character gives way to a filler, so
 * offsets stay the same.
 */
import { mask, proseOf, scanInline } from '../../text/inline';
import type { Span } from '../../text/span';
import { ACTION_MARKER } from '../english/word-classes';

/** The fillers are private-use characters, which people do not type. */
export const FILLERS = {
  code: '\uE000',
  quote: '\uE001',
  fixed: '\uE002',
  reserved: '\uE003',
};

/** A note as it is written, and the same note with fillers. */
export interface MaskedNote {
  text: string;
  masked: string;
}

const UNTOUCHABLE = new RegExp(
  [
    // Readers and programs search for these very words.
    'action required',
    ACTION_MARKER,
    // A URL, without the punctuation that follows it
    String.raw`(?:\b[a-z]{2,9}://|\bwww\.)\S*[^\s.,;:!?)"']`,
    // A link: [the guide](guide.md)
    String.raw`\[[^[\]]{0,300}\]\([^\s()]{0,500}\)`,
    // A tag such as [FEATURE]. Brackets that touch a name belong to it, as in sets.Set[string].
    String.raw`(?<!\w)\[[^[\]]{1,300}\]`,
    // Several words in brackets, even where they touch a name
    String.raw`\[[^[\]\s]{0,80}\s[^[\]]{0,300}\]`,
    // An HTML tag or a <placeholder>
    String.raw`<[^\s<>=][^<>\r\n]{0,200}>`,
  ].join('|'),
  'gi',
);

const QUOTATION_FORMS = [
  // Around one word, authors often open with one kind of mark and close with the other: "auto'
  String.raw`["'][\w./=-]{1,80}["'](?!\w)`,
  // "double quotes", with \" inside
  String.raw`"(?:[^"\\]|\\.){0,400}"`,
  // 'single quotes', with apostrophes inside
  String.raw`'(?:[^'\r\n]|\b'\b){1,200}'(?!\w)`,
  '“[^“”]{0,400}”',
  '‘[^‘’]{0,200}’',
];

/**
 * A quotation starts only at the edge of a word, which tells its mark from an apostrophe or inches.
 */
const QUOTATION = new RegExp(String.raw`(?<![\w\\])(?:${QUOTATION_FORMS.join('|')})`, 'g');

function maskMatches(text: string, pattern: RegExp, filler: string): string {
  return text.replace(pattern, (match) => match.replace(/[^\r\n]/g, filler));
}

/**
 * The note with blanks for its comments, and fillers for code, quotations, links and the `reserved`
 * spans.
 */
export function maskNonProse(text: string, reserved: readonly Span[]): string {
  const { codeSpans, comments } = scanInline(text);
  let masked = mask(text, codeSpans, FILLERS.code);
  masked = proseOf(masked, { codeSpans: [], comments });
  masked = mask(masked, reserved, FILLERS.reserved);
  masked = maskMatches(masked, UNTOUCHABLE, FILLERS.fixed);
  return maskMatches(masked, QUOTATION, FILLERS.quote);
}
