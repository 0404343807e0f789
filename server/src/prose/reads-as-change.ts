/** Tells a sentence that announces a change from a remark, for text that stands outside any note. */
import { wordList } from '../text/lazy';
import { verbOf } from './english/verbs';

/** Verbs that open a remark to reviewers, as in "Tested by hand" or "Based on an earlier patch". */
const opensRemark = wordList(`test verify validate check run relate base depend follow see note refer review sign
  generate assist close resolve supersede cherry-pick backport thank leave skip mark`);

/** "Fixes #12" closes an issue, and "Added tests" is nothing that users notice. */
const IS_ASIDE = /^\S+ (?:\S*#\d|https?:)|\b(?:tests?|e2e|ci|refactor\w*|internal|release notes?|changelog)\b/i;
const TELLS_NEW_STATE = /\w (?:now|no longer) \w/;
const FEWEST_WORDS = 3;

export function readsAsChange(text: string): boolean {
  const words = text.split(/\s+/, FEWEST_WORDS);
  if (words.length < FEWEST_WORDS || IS_ASIDE.test(text)) return false;
  const verb = verbOf(words[0]?.toLowerCase());
  if (verb && opensRemark(verb.stem)) return false;
  const opensWithVerb = verb !== undefined && verb.form !== 'gerund' && (verb.form === 'past' || verb.odds === 'sure');
  return opensWithVerb || TELLS_NEW_STATE.test(text);
}
