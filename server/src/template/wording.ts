/**
 * What the words of a template tell its reader to do. Unless a pattern says otherwise, it is
 * matched against the result of `wordsOf`: lower-case words with one blank between them.
 */
import { choiceOf } from '../text/patterns';
import { plainWords } from '../text/words';

/** Like `anyOf`, for a list of words or phrases that are separated by commas. */
function anyPhrase(list: string): string {
  return choiceOf(...list.trim().split(/,\s+/));
}

/** A pattern that matches any of the listed phrases as whole words. */
function mentions(list: string): RegExp {
  return new RegExp(String.raw`\b${anyPhrase(list)}\b`);
}

/** The patterns below look no further into a text, which keeps them cheap. */
const LONGEST_SENTENCE = 400;

/** `:rocket:`. */
const EMOJI_CODE = /(?<!\S):[\w+-]{1,40}:/g;

/** The plain words of a text's beginning. "_Please, describe…_" gives "please describe". */
function wordsOf(text: string): string {
  return plainWords(text.slice(0, LONGEST_SENTENCE).replace(EMOJI_CODE, ''));
}

function wordsOfFirstSentence(text: string): string {
  const [sentence = ''] = text.slice(0, LONGEST_SENTENCE).split(/[.!?]\s/, 1);
  return wordsOf(sentence);
}

const POLITE_WORD = anyPhrase(`
  please, kindly, briefly, shortly, clearly, also, optional(?:ly)?, required, todo, you should,
  make sure to, be sure to`);
const POLITENESS = `(?:${POLITE_WORD} )*`;
/** "If this fixes a bug, ". */
const CONDITION = String.raw`(?:(?:if|in|where|when) (?:\w+ ){1,14}?)?`;
/** All that may stand before an instruction's verb: "If this fixes a bug, please ". */
const BEFORE_VERB = `^${POLITENESS}${CONDITION}${POLITENESS}`;

/** Verbs that ask for words whatever follows them. */
const TELLING_VERB = anyPhrase(`
  describe, explain, summari[sz]e, outline, elaborate, justify, say, tell us, let us know`);
/** Verbs that may also ask for work on the code, as in "Add tests", so their object decides. */
const WRITING_VERB = anyPhrase(`
  provide, write, add, include, list, give, link, mention, detail, specify, state, insert, enter,
  put, paste, attach, show, share, note, indicate, reference, type, fill in, highlight`);
/** The objects with which such a verb asks for words. */
const WRITTEN_THING = anyPhrase(`
  descriptions?, summary, overview, explanation, details?, context, motivation, reasons?, rationale,
  information, notes?, comments?, sentences?, steps, instructions, screenshots?, videos?, links?,
  issues?, tickets?, changes, what, why, how, which, whether, here`);

const ASKS_FOR_WORDS = new RegExp(
  BEFORE_VERB +
    choiceOf(
      // "Please describe your change."
      String.raw`${TELLING_VERB}\b`,
      // "Link to the issues that this closes."
      String.raw`${WRITING_VERB} (?:\w+ ){0,6}?${WRITTEN_THING}\b`,
    ),
);

const QUALITY = anyPhrase('brief, short, clear, concise, detailed, quick, high level, and');
const NAMES_THE_ANSWER = new RegExp(
  choiceOf(
    // "A clear and concise description."
    String.raw`^(?:an? )?(?:${QUALITY} ){1,4}${WRITTEN_THING}\b`,
    // "Summary of the change."
    String.raw`^(?:an? )?(?:description|summary|list|explanation) of\b`,
    String.raw`^a few (?:sentences|words)\b`,
    // "The summary goes here.", "Your text here."
    String.raw`^(?:\w+ ){1,8}goes here$`,
    String.raw`^your (?:\w+ ){1,6}here$`,
    // "TODO", "Yes/No".
    '^(?:todo|tbd|placeholder|yes (?:or )?no(?: n a)?|y n)$',
  ),
);

/** Work that is done outside the description, or a promise that the author makes by keeping it. */
const IS_A_DUTY = mentions(String.raw`
  commit messages?, changelog, changeset, title, labels?, box(?:es)?, checklist, licen[sc]ed?, cla,
  dco, an x, (?:add|write|include) (?:\w+ )?(?:tests?|docs|documentation)`);

/** Whether a text tells the author what to write in the description. */
export function asksForWords(text: string): boolean {
  const words = wordsOfFirstSentence(text);
  if (IS_A_DUTY.test(words)) {
    return false;
  }
  return ASKS_FOR_WORDS.test(words) || NAMES_THE_ANSWER.test(words);
}

// The patterns for place marks are matched against the text as it is written.

/** `[your words]`, `<link>`, `(optional)`, `{name}`, but no Markdown link. */
const BRACKETED = /^(?:\[[^[\]]+\]|<[^<>]+>|\([^()]+\)|\{+[^{}]+\}+)$/;
const HTML_ELEMENT = anyPhrase(String.raw`
  a, b, br, center, code, details, div, em, h\d, hr, i, img, kbd, li, p, pre, su[bp], summary,
  t[dhr], table, ul`);
const HTML_TAG = new RegExp(String.raw`^</?${HTML_ELEMENT}\b`, 'i');
const AUTOLINK = /^<https?:/;
const DOTS = /^(?:\.{3}|…)/;
/** The marks of a quotation and of emphasis at a text's ends. */
const DECORATION = /^[\s>*_]+|[\s*_]+$/g;

/** Whether a text only marks the place of an answer, as `[your words]` and `...` do. */
export function isPlaceMark(text: string): boolean {
  const bare = text.slice(0, LONGEST_SENTENCE).replace(DECORATION, '');
  if (DOTS.test(bare)) {
    return true;
  }
  return BRACKETED.test(bare) && !HTML_TAG.test(bare) && !AUTOLINK.test(bare);
}

/** Whether a text is there to be replaced: it marks the answer's place, or says what to write. */
export function standsForAnswer(text: string): boolean {
  return isPlaceMark(text) || asksForWords(text);
}

/** Whether a text is an answer that the template gives in advance, and that the author may keep. */
export function isPresetAnswer(text: string): boolean {
  return ['n a', 'no', 'none', 'nope'].includes(wordsOf(text));
}

const REMOVING_VERB = anyPhrase('replace, delete, remove');
const THIS = anyPhrase('this, these, the(?= instructions| text above| above)');
const REMOVED_THING = anyPhrase(`
  text, lines?, paragraphs?, instructions?, sentence, message, placeholder, section, with, above`);
/** "Replace this text with…", "Delete these instructions before you submit." */
const ASKS_FOR_REMOVAL = new RegExp(
  String.raw`\b${REMOVING_VERB} ${THIS}(?: \w+)? ${REMOVED_THING}\b`,
);
/** "Don't delete this section." */
const FORBIDS_REMOVAL = mentions(`(?:not|don t|never) ${REMOVING_VERB}`);
const MEANS_ALL_ABOVE = mentions('above, instructions');

/** How much of the template a text tells the author to delete, if any. */
export function removalAskedBy(text: string): 'itself' | 'all-above' | 'section' | undefined {
  const words = wordsOf(text);
  const removal = ASKS_FOR_REMOVAL.exec(words);
  if (!removal || FORBIDS_REMOVAL.test(words)) {
    return undefined;
  }
  if (removal[0].endsWith('section')) {
    return 'section';
  }
  return MEANS_ALL_ABOVE.test(words.slice(removal.index)) ? 'all-above' : 'itself';
}

const NEEDED = anyPhrase('applicable, any, appropriate, relevant, needed, necessary, it applies');
const IF_NEEDED = `(?:if|when|where) ${NEEDED}`;
const OPTIONAL_TITLE = mentions(`
  optional, ${IF_NEEDED}, additional, further, other, anything else, screen ?shots?, showcase, demo,
  recordings?, only, notes?, comments, remarks, reviewers?, references`);
const OPTIONAL_GUIDANCE = new RegExp(
  choiceOf(
    // "If it changes the UI, add a picture.", "Required for new features."
    String.raw`^(?:comment )?(?:optional|if|any|anything|required (?:for|if|when))\b`,
    // "Add a picture if applicable."
    String.raw`\b(?:optional|${IF_NEEDED})$`,
  ),
);
const REQUIRED_GUIDANCE = /^(?:required|mandatory)\b/;

/** Whether a question may go without an answer. */
export function soundsOptional(title: string, guidance: string): boolean {
  const opening = wordsOfFirstSentence(guidance);
  if (OPTIONAL_GUIDANCE.test(opening) || removalAskedBy(guidance) === 'section') {
    return true;
  }
  return OPTIONAL_TITLE.test(wordsOf(title)) && !REQUIRED_GUIDANCE.test(opening);
}

/** "Issue", "issue(s)", "bug number". */
const ISSUE = anyPhrase('issues?, issue s, bugs? number');
const WORD_BEFORE_ISSUE = anyPhrase(`
  related, linked, relevant, associated, applicable, referenced, fixed, closed, resolved, addressed,
  closing, tracking, github, links?, to, the, reference`);
const WORD_AFTER_ISSUE = anyPhrase(`
  links?, numbers?, references?, fixed, closed, resolved, addressed, if, or, and`);
const FIXING_VERB = anyPhrase('fix(?:es)?, closes?, resolves?, address(?:es)?');
const ISSUE_TITLE = new RegExp(
  choiceOf(
    // "Related issues", "Issue number", "Issue ticket".
    String.raw`^(?:${WORD_BEFORE_ISSUE} ){0,4}${ISSUE}(?: ${WORD_AFTER_ISSUE}\b| ticket|$)`,
    // "Does this close any open issues?"
    String.raw`\b${FIXING_VERB} (?:\w+ ){0,5}${ISSUE}$`,
    // "Which issue does this fix?"
    String.raw`^(?:which|what) (?:\w+ )?${ISSUE}\b`,
    // "Is there a related issue?"
    String.raw`^is (?:this|there) (?:\w+ ){0,4}${ISSUE}\b`,
    '^(?:fixes|closes|resolves)$',
  ),
);

export function titleAsksForIssue(title: string): boolean {
  return ISSUE_TITLE.test(wordsOf(title));
}

const ARTICLE = anyPhrase('an?, any, the, your, some, all, one');
const ADD_A_LINK = `(?:add|include|provide|insert) (?:${ARTICLE} )?(?:link|reference|number)`;
const LINKING_VERB = anyPhrase(`link, list, reference, mention, ${ADD_A_LINK}`);
const ASKS_FOR_ISSUE = new RegExp(
  String.raw`${BEFORE_VERB}${LINKING_VERB}\w* (?:\w+ ){0,5}?${ISSUE}\b`,
);

/** Whether a text is an instruction like "Please add a link to the issue." */
export function asksForIssue(text: string): boolean {
  return ASKS_FOR_ISSUE.test(wordsOf(text));
}

/** The topics that templates ask about besides the description. */
const OTHER_TOPIC = mentions(String.raw`
  test(?:s|ed|ing)?, verif\w+, validat\w+, qa, check\w*, screen ?shots?, before, after, types?,
  kind, categor\w+, change ?log, release, breaking, user facing, docs?, documentation, review\w*,
  risks?, notes?, title, ai, licen[sc]\w+, issues?, tickets?, jira, links?, additional, other,
  requirements?, prerequisites?, status, versions?, todos?`);

/** Whether a title is about a known topic that is not the change itself, such as its tests. */
export function hasOtherTopic(title: string): boolean {
  return OTHER_TOPIC.test(wordsOf(title));
}

const DESCRIPTION_TOPIC = mentions(String.raw`
  descri\w+, summar\w+, overview, motivation, purpose, goals?, objectives?, rationale, context,
  background, problem, changes?, changed, what, why, about`);

export function titleAsksForDescription(title: string): boolean {
  const words = wordsOf(title);
  // "Description and related issues" asks for the description, but "Describe your tests" does not.
  if (/^(?:descri|summar)/.test(words) && !/\btest/.test(words)) {
    return true;
  }
  return DESCRIPTION_TOPIC.test(words) && !hasOtherTopic(title);
}

const DESCRIBING_WORD = choiceOf(TELLING_VERB, 'description', 'summary', 'overview');
const THE_CHANGE = anyPhrase(`
  changes?, changed, pr, pull request, patch, contribution, problem, motivation, here, what you,
  of your`);
const ASKS_FOR_DESCRIPTION = new RegExp(
  choiceOf(
    // "Explain the reason for this change."
    String.raw`\b${DESCRIBING_WORD}\b(?: \w+){0,12}? ${THE_CHANGE}\b`,
    // "PR description".
    `^${POLITENESS}(?:pr )?description$`,
  ),
);
/** "Summarise the change in the title" asks for the title, and not for the description. */
const ASKS_FOR_OTHER_TEXT = mentions('title, commit messages?, tested, above');
const SENTENCE_BREAK = /(?<=[.!?])\s|\n\n/;

/** Whether any sentence of a text asks the author to describe the change. */
export function asksForDescription(text: string): boolean {
  return text.split(SENTENCE_BREAK).some((sentence) => {
    const words = wordsOf(sentence);
    return ASKS_FOR_DESCRIPTION.test(words) && !ASKS_FOR_OTHER_TEXT.test(words);
  });
}

const TELLS_THE_READER = mentions(String.raw`
  check ?lists?, licen[sc]\w+, legal, notice, agreement, guidelines?, instructions, thanks?,
  welcome, please, before, reminders?, tips, help, requirements, important, note, warning,
  attention, contributing, certificate, acknowledg\w+, policy, disclaimer`);

/** Whether the text under a title is there to be read, and not to be answered. */
export function titleOnlyTells(title: string): boolean {
  return TELLS_THE_READER.test(wordsOf(title));
}
