import type { Problem } from '../problem';
import { wordList } from '../../text/lazy';
import type { ParsedNote } from '../parse/parsed-note';
import type { Sentence } from '../parse/sentences';
import { spanOver } from '../parse/tokens';

const namesNothing = wordList(`a an the some few several various multiple many minor small misc miscellaneous general
  other more new and of in to for up this it pr fix fixes fixed fixing bug bugs bugfix bugfixes issue issues problem
  problems error errors crash regression typo typos improve improves improved improvement improvements enhancement
  enhancements update updates updated change changes changed make made add adds added feature features cleanup cleanups
  clean cleaned refactor refactored refactoring tweak tweaks resolve resolves resolved code things stuff performance
  stability`);

export function* vagueProblems({ sentences }: ParsedNote): Iterable<Problem> {
  const namesSomething = ({ tokens, body }: Sentence): boolean =>
    tokens.some(({ kind, lower }, at) => at >= body && kind !== 'mark' && !namesNothing(lower));
  if (sentences.some(namesSomething)) return;
  const words = sentences.flatMap(({ tokens, body }) => tokens.slice(body).filter(({ kind }) => kind !== 'mark'));
  const [first] = words;
  if (!first) return;
  yield {
    span: spanOver(first, words.at(-1) ?? first),
    message: 'Readers cannot tell whether this affects them. Name the flag, field or behaviour that changed.',
    fixes: [],
  };
}
