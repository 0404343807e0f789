/**
 * Tells a sentence that announces a change from a remark, for text that stands outside any note.
 */
import { wordList } from '../text/lazy';
import { verbOf } from './english/verbs';

/** Verbs that open a remark to reviewers, as in "Tested by hand" or "Based on an earlier patch". */
const opensRemark = wordList(`
  test verify validate check run relate base depend follow see note refer review sign generate
  assist close resolve supersede cherry-pick backport thank leave skip mark`);

/** A reference or a link as the second word: "Fixes #12". */
const POINTS_ELSEWHERE = /^\S+ (?:\S*#\d|https?:)/i;
/** Work that users do not notice: "Added tests". */
const INTERNAL_WORK = /\b(?:tests?|e2e|ci|refactor\w*|internal|release notes?|changelog)\b/i;
/** "Gadgets now wait". */
const NEW_BEHAVIOUR = /\w (?:now|no longer) \w/;
const FEWEST_WORDS = 3;

export function readsAsChange(text: string): boolean {
  const words = text.split(/\s+/, FEWEST_WORDS);
  if (words.length < FEWEST_WORDS || POINTS_ELSEWHERE.test(text) || INTERNAL_WORK.test(text)) {
    return false;
  }

  const verb = verbOf(words[0]?.toLowerCase());
  if (verb && opensRemark(verb.stem)) {
    return false;
  }
  if (verb?.form === 'past') {
    return true;
  }
  if (verb?.odds === 'sure' && verb.form !== 'gerund') {
    return true;
  }
  return NEW_BEHAVIOUR.test(text);
}
