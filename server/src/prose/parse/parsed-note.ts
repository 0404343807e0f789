import type { Span } from '../../text/span';
import type { HouseStyle, StyleGuide } from '../style';
import { languageOf } from './language';
import { lexiconOf, type Lexicon } from './lexicon';
import { passagesOf, sentencesOf, type Sentence } from './sentences';
import { maskNonProse } from './tokens';

/** A release note, read once for all the checks. */
export interface ParsedNote {
  text: string;
  /** Those that are in English. */
  sentences: Sentence[];
  style: HouseStyle;
  lexicon: Lexicon;
  /** Without a sign that the note is in English, no fix is automatic. */
  isSurelyEnglish: boolean;
  /** A backtick without a partner would pair up with any that a fix adds. */
  hasStrayBacktick: boolean;
}

export function parseNote(text: string, { style, vocabulary }: StyleGuide, reserved: readonly Span[]): ParsedNote {
  const masked = maskNonProse(text, reserved);
  const all = sentencesOf(passagesOf({ text, masked }));
  const language = languageOf(all);
  return {
    text,
    sentences: language === 'foreign' ? [] : all.filter((sentence) => languageOf([sentence]) !== 'foreign'),
    style,
    lexicon: lexiconOf(vocabulary),
    isSurelyEnglish: language === 'english',
    hasStrayBacktick: masked.includes('`'),
  };
}
