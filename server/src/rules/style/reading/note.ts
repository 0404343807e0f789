import type { Description } from '../../../analysis/analysis';
import { realNote } from '../../note/meaning';
import type { Problem, Rule } from '../../rule';
import { oncePer } from '../../../text/lazy';
import { lexiconOf, type Lexicon } from './lexicon';
import { passagesOf } from './passages';
import { sentencesOf, type Sentence } from './sentences';
import { shield } from './shield';

/** A release note, read once for all the style rules. */
export interface Note {
  sentences: Sentence[];
  lexicon: Lexicon;
  /** Each line is an entry of its own that starts with a category and is written in the imperative. */
  hasCategories: boolean;
  /** A backtick without a partner would pair up with any that a fix adds. */
  hasStrayBacktick: boolean;
}

const noteOf = oncePer((description: Description): Note | undefined => {
  const block = realNote(description);
  if (!block) return undefined;
  const { dialect, vocabulary } = description.profile;
  const shielded = shield(block.text);
  return {
    sentences: sentencesOf(passagesOf({ text: block.text, shielded, offset: block.content.start })),
    lexicon: lexiconOf(vocabulary),
    hasCategories: Object.keys(dialect.categories).length > 0,
    hasStrayBacktick: shielded.includes('`'),
  };
});

/** Makes a rule's check from one that needs only the note. */
export const onNote =
  (check: (note: Note) => Iterable<Problem>): Rule['check'] =>
  (description) => {
    const note = noteOf(description);
    return note ? check(note) : [];
  };
