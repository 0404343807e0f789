import type { Span } from '../../text/span';
import type { HouseStyle, StyleGuide } from '../style';
import { isForeignSentence, languageOf } from './language';
import { lexiconOf, type Lexicon } from './lexicon';
import { maskNonProse } from './masking';
import { passagesOf } from './passages';
import { sentencesOf, type Sentence } from './sentences';

/** A release note, read once for all the checks. */
export interface ParsedNote {
  text: string;
  /** The note's sentences, without those in another language than English. */
  sentences: Sentence[];
  style: HouseStyle;
  lexicon: Lexicon;
  /** Without a sign that the note is in English, no fix is automatic. */
  isSurelyEnglish: boolean;
  /** A backtick without a partner would pair up with any that a fix adds. */
  hasStrayBacktick: boolean;
}

export function parseNote(text: string, guide: StyleGuide, reserved: readonly Span[]): ParsedNote {
  const masked = maskNonProse(text, reserved);
  const sentences = sentencesOf(passagesOf({ text, masked }));
  const language = languageOf(sentences);
  const notForeign = sentences.filter((sentence) => !isForeignSentence(sentence));
  return {
    text,
    sentences: language === 'foreign' ? [] : notForeign,
    style: guide.style,
    lexicon: lexiconOf(guide.vocabulary),
    isSurelyEnglish: language === 'english',
    hasStrayBacktick: masked.includes('`'),
  };
}
