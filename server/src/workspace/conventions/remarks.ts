/** Reads what a template says about its note: whether it may be left out, and how to say "none". */
import type { NoteForm } from '../../dialects/dialect';
import type { Draft } from '../../draft/draft';
import { meaningOfText } from '../../rules/note/meaning';
import { matchesOf, type Span } from '../../text/span';
import { unique } from '../lists';
import { anyOf } from '../../text/patterns';

/** How far the remarks reach from the note's place, in characters. */
const REACH_ABOVE = 1200;
const REACH_BELOW = 600;
/** Fewer words in brackets than this are not taken for categories. */
const FEWEST_CATEGORIES = 3;

const REMOVE = 'remove|delete|omit|skip|ignore|drop';
const MAY_BE_LEFT_OUT = anyOf(
  [
    // Leave this blank.
    /\b(?:leave|keep)\b[^\n.]{0,60}\b(?:blank|empty)\b/,
    // Delete this section.
    new RegExp(String.raw`\b(?:${REMOVE})\b[^\n.]{0,40}\b(?:sections?|block|line|this)\b`),
    /\boptional\b/,
    /\bif (?:applicable|any|relevant|needed|necessary|appropriate)\b/,
  ],
  'i',
);

const CONDITION = 'user[- ](?:facing|visible)|noteworthy|notable|needs?|requires?|should';
const ONLY_SOMETIMES = anyOf(
  [
    // If the change is user-facing, add a note.
    new RegExp(String.raw`\bif\b[^.]{0,100}\b(?:${CONDITION})\b`),
    /\bno release notes? (?:is|are) (?:needed|required)\b/,
  ],
  'i',
);

/** As in "Notes aren't required for tests". */
const NOT_REQUIRED = /\b(?:is|are)(?: not|n.t) (?:needed|required)\b/i;
const ALLOWS_BLANK = /\b(?:blank|empty|optional)\b/i;

/** A word for "no note" that is set off by quotes or by a verb. It may be in any case. */
const QUOTED_NONE = anyOf(
  [
    // "none" or `n/a`
    /(?<=["'`“*])(?:none|n\/a|no release notes?)(?=["'`”*])/,
    // Write none, but not: use none of these
    /(?<=\b(?:write|with|put|enter|type|use|say) )(?:none|n\/a)\b(?! of)/,
  ],
  'gi',
);
/** A bare word counts only in capitals, or as the value in a sample such as `Changelog: skip`. */
const BARE_NONE = /\b(?:NONE|N\/A)\b|(?<=: )(?:null|none|skip)(?=`)/g;

const ASKS_YES_OR_NO = anyOf(
  [
    /yes ?(?:\/|or) ?no(?![a-z])/,
    /\b(?:did|have) you (?:add|update)/,
    // Make sure that CHANGELOG.md has an entry.
    /\b(?:ensure|make sure|update)\b[^\n.]{0,60}\bchangelog\.(?:md|rst)/,
  ],
  'i',
);

/** A category such as `[FEATURE]`, but not the text of a link. */
const BRACKETED_NAME = /\[(?<name>[A-Z]{3,20})\](?!\()/g;

/** The part of the template that speaks of a note: the text around it, within its section. */
export function remarksOn(template: Draft, notePlace: Span): string {
  const { text, headings } = template;
  const headingAbove = headings.findLast((heading) => heading.start <= notePlace.start);
  const headingBelow = headings.find((heading) => heading.start >= notePlace.end);
  const start = Math.max(headingAbove?.start ?? 0, notePlace.start - REACH_ABOVE);
  const end = Math.min(headingBelow?.start ?? text.length, notePlace.end + REACH_BELOW);
  return text.slice(start, end);
}

/** Whether the template asks if a note was written elsewhere, and not for the note's words. */
export function asksYesOrNo(remarks: string): boolean {
  return ASKS_YES_OR_NO.test(remarks);
}

/** Whether a paragraph about notes says that some pull requests need none. */
export function excusesNote(paragraph: string): boolean {
  return (
    NOT_REQUIRED.test(paragraph) ||
    MAY_BE_LEFT_OUT.test(paragraph) ||
    ONLY_SOMETIMES.test(paragraph)
  );
}

export function bracketedNamesIn(text: string): string[] {
  return unique(matchesOf(BRACKETED_NAME, text).map((match) => match.groups?.name ?? ''));
}

function wordsForNone(remarks: string, sampleNote: string): string[] {
  const words = [...(remarks.match(QUOTED_NONE) ?? []), ...(remarks.match(BARE_NONE) ?? [])];
  if (meaningOfText(sampleNote).startsWith('none')) {
    words.push(sampleNote);
  }
  return words;
}

/** "If no note is needed, write NONE" still demands an answer, so then only a plain leave counts. */
function mayBeLeftOut(remarks: string, hasWordForNone: boolean): boolean {
  if (hasWordForNone) {
    return ALLOWS_BLANK.test(remarks) && MAY_BE_LEFT_OUT.test(remarks);
  }
  return MAY_BE_LEFT_OUT.test(remarks) || ONLY_SOMETIMES.test(remarks);
}

/** Adds to a form what the remarks say. `sampleNote` is what the template has in the note's place. */
export function withRemarks(form: NoteForm, remarks: string, sampleNote = ''): NoteForm {
  const noneWords = wordsForNone(remarks, sampleNote);
  const none = unique([...noneWords, ...(form.none ?? [])]);
  const required = form.required && !mayBeLeftOut(remarks, noneWords.length > 0);

  const categories = bracketedNamesIn(remarks).map((name) => ({ name }));
  if (categories.length < FEWEST_CATEGORIES) {
    return { ...form, none, required };
  }
  return { ...form, categoriesIn: 'brackets', categories, anyCategory: true, none, required };
}
