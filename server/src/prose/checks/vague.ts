/** Reports a note that names nothing, such as "Fixed some bugs". */
import { wordList } from '../../text/lazy';
import { extentOf } from '../../text/span';
import type { ParsedNote } from '../parse/parsed-note';
import type { StyleProblem } from '../problem';

const MESSAGE =
  'Readers cannot tell whether this affects them. Name the flag, field or behaviour that changed.';

const namesNothing = wordList(`
  a an the some few several various multiple many minor small misc miscellaneous general other more
  new and of in to for up this it pr fix fixes fixed fixing bug bugs bugfix bugfixes issue issues
  problem problems error errors crash regression typo typos improve improves improved improvement
  improvements enhancement enhancements update updates updated change changes changed make made add
  adds added feature features cleanup cleanups clean cleaned refactor refactored refactoring tweak
  tweaks resolve resolves resolved code things stuff performance stability`);

export function vagueProblems(note: ParsedNote): StyleProblem[] {
  const tokens = note.sentences.flatMap((sentence) => sentence.tokens.slice(sentence.bodyStart));
  const words = tokens.filter((token) => token.kind !== 'mark');
  const isVague = words.length > 0 && words.every((word) => namesNothing(word.lower));
  if (!isVague) {
    return [];
  }
  return [{ span: extentOf(words), message: MESSAGE, fixes: [] }];
}
