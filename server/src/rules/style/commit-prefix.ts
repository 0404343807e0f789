import { replace } from '../../text/edits';
import { quote } from '../../text/words';
import { auto, inBlock, offer, SOURCES, type Problem, type Rule } from '../rule';
import { onNote, type Note } from './reading/note';
import { mayNameFault, openingVerb } from './tense/opening-verb';

/** With a capital, `Docs:` or `Build:` names a part of the project. */
const COMMIT_TYPE = /^([Ff]ix|[Ff]eat|[Bb]ugfix|[Cc]hore|refactor|perf|docs|test|build|ci|style)(?:\(([\w ./-]+)\))?$/;
/** The other types say what was changed, which the rest of the sentence may not. */
const SAYS_NOTHING_MORE = /^(?:fix|feat|bugfix|chore|refactor|perf)$/i;

function* check({ sentences }: Note): Iterable<Problem> {
  for (const { tokens, body, place } of sentences) {
    const at = tokens.at(0)?.text.startsWith('[') ? 1 : 0;
    const isBreaking = tokens[at + 1]?.lower === '!';
    const [prefix, colon, rest] = [tokens[at], ...tokens.slice(at + (isBreaking ? 2 : 1), at + 4)];
    const [, type, scope] = COMMIT_TYPE.exec(prefix?.text ?? '') ?? [];
    if (place === 'later' || !prefix || !type || colon?.lower !== ':' || !rest?.afterBlank) continue;
    const verb = openingVerb(tokens, body);
    const survives = verb?.at === body && !mayNameFault(tokens, verb) && SAYS_NOTHING_MORE.test(type) && !isBreaking;
    const edit = replace({ start: prefix.start, end: rest.start }, scope ? `${scope}: ` : '');
    // At the start of a line, anything but a word or code could turn into a command or into markup.
    const canRemove = /^[\p{L}`]/u.test(rest.text) && !scope?.startsWith('/');
    yield {
      span: edit,
      message: `${quote(`${prefix.text}:`)} belongs in a commit message. Remove it, and say what changed.`,
      fixes: canRemove ? [(survives ? auto : offer)(scope ? 'Keep only the scope' : 'Remove the prefix', edit)] : [],
    };
  }
}

export const commitPrefix: Rule = {
  id: 'style-commit-prefix',
  severity: 'info',
  scope: 'note',
  summary: 'The note starts like a conventional commit, with `fix:` or `feat(scope):`.',
  why: 'The changelog sorts notes by kind already, and its readers are users.',
  source: SOURCES.releaseTeam,
  fix: 'Removes the type and keeps any scope as a prefix. Unless a verb follows, it only offers to.',
  examples: [{ wrong: inBlock('chore: Removed the gadget cache.'), right: inBlock('Removed the gadget cache.') }],
  check: onNote(check),
};
