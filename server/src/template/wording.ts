/** What the words of a template tell its reader to do. */
import { plainWords } from '../text/words';

const anyOf = (...choices: string[]): string => `(?:${choices.join('|')})`;

/** The patterns below look no further, which keeps them cheap. */
const LONGEST_SENTENCE = 400;

const EMOJI_CODE = /(?<!\S):[\w+-]{1,40}:/g;

/** "_Please, describe…_" gives "please describe". */
const wordsOf = (text: string): string => plainWords(text.slice(0, LONGEST_SENTENCE).replace(EMOJI_CODE, ''));

function firstSentenceOf(text: string): string {
  const [sentence = ''] = text.slice(0, LONGEST_SENTENCE).split(/[.!?]\s/, 1);
  return wordsOf(sentence);
}

const POLITENESS = String.raw`(?:${anyOf('please', 'kindly', 'briefly', 'shortly', 'clearly', 'also', 'optional(?:ly)?', 'required', 'todo', 'you should', 'make sure to', 'be sure to')} )*`;
const CONDITION = String.raw`(?:(?:if|in|where|when) (?:\w+ ){1,14}?)?`;
const ARTICLE = anyOf('an?', 'any', 'the', 'your', 'some', 'all', 'one');

/** Verbs that ask for words whatever follows them. */
const TELLING_VERB = anyOf(
  'describe',
  'explain',
  'summari[sz]e',
  'outline',
  'elaborate',
  'justify',
  'say',
  'tell us',
  'let us know',
);
/** Verbs that may also ask for work on the code, as in "Add tests", so their object decides. */
const WRITING_VERB = anyOf(
  ...['provide', 'write', 'add', 'include', 'list', 'give', 'link', 'mention', 'detail', 'specify', 'state', 'insert'],
  ...[
    'enter',
    'put',
    'paste',
    'attach',
    'show',
    'share',
    'note',
    'indicate',
    'reference',
    'type',
    'fill in',
    'highlight',
  ],
);
const WRITTEN_THING = anyOf(
  ...[
    'descriptions?',
    'summary',
    'overview',
    'explanation',
    'details?',
    'context',
    'motivation',
    'reasons?',
    'rationale',
  ],
  ...['information', 'notes?', 'comments?', 'sentences?', 'steps', 'instructions', 'screenshots?', 'videos?', 'links?'],
  ...['issues?', 'tickets?', 'changes', 'what', 'why', 'how', 'which', 'whether', 'here'],
);

/** "Please describe your change.", "Link to the issues that this closes." */
const ASKS_FOR_WORDS = new RegExp(
  String.raw`^${POLITENESS}${CONDITION}${POLITENESS}(?:${TELLING_VERB}\b|${WRITING_VERB} (?:\w+ ){0,6}?${WRITTEN_THING}\b)`,
);
/** "A clear and concise description of the change.", "Your summary goes here." */
const NAMES_THE_ANSWER = new RegExp(
  anyOf(
    String.raw`^(?:an? )?(?:${anyOf('brief', 'short', 'clear', 'concise', 'detailed', 'quick', 'high level', 'and')} ){1,4}${WRITTEN_THING}\b`,
    String.raw`^(?:an? )?${anyOf('description', 'summary', 'list', 'explanation')} of\b`,
    String.raw`^a few (?:sentences|words)\b`,
    String.raw`^(?:\w+ ){1,8}goes here$`,
    String.raw`^your (?:\w+ ){1,6}here$`,
    String.raw`^(?:todo|tbd|placeholder|yes (?:or )?no(?: n a)?|y n)$`,
  ),
);
/** "Replace this text with…", "Delete these instructions before you submit." */
const REMOVES_ITSELF = new RegExp(
  String.raw`\b(?:replace|delete|remove) (?:this|these|the(?= instructions| text above| above))(?: \w+)? ${anyOf('text', 'lines?', 'paragraphs?', 'instructions?', 'sentence', 'message', 'placeholder', 'section', 'with', 'above')}\b`,
);
const FORBIDS_REMOVAL = /\b(?:not|don t|never) (?:replace|delete|remove)\b/;
/** Work that is done elsewhere than in the description, or a promise that the author makes by leaving it there. */
const IS_A_DUTY = new RegExp(
  String.raw`\b${anyOf('commit messages?', 'changelog', 'changeset', 'title', 'labels?', 'box(?:es)?', 'checklist', 'licen[sc]ed?', 'cla', 'dco', 'an x', '(?:add|write|include) (?:\\w+ )?(?:tests?|docs|documentation)')}\b`,
);

/** `[your words]`, `<link>`, `(optional)`, `{name}`. A Markdown link and an HTML tag are not. */
const BRACKETED = /^(?:\[[^[\]]+\]|<[^<>]+>|\([^()]+\)|\{+[^{}]+\}+)$/;
const HTML_TAG =
  /^<\/?(?:a|b|br|center|code|details|div|em|h\d|hr|i|img|kbd|li|p|pre|su[bp]|summary|t[dhr]|table|ul)\b/i;
const AUTOLINK = /^<https?:/;
const DOTS = /^(?:\.{3}|…)/;
const DECORATION = /^[\s>*_]+|[\s*_]+$/g;

/** Whether the text only marks the place of an answer. */
export function isPlaceMark(text: string): boolean {
  const bare = text.slice(0, LONGEST_SENTENCE).replace(DECORATION, '');
  if (DOTS.test(bare)) return true;
  return BRACKETED.test(bare) && !HTML_TAG.test(bare) && !AUTOLINK.test(bare);
}

/** Whether it tells the author what to write there. */
export function asksForWords(text: string): boolean {
  const words = firstSentenceOf(text);
  if (IS_A_DUTY.test(words)) return false;
  return ASKS_FOR_WORDS.test(words) || NAMES_THE_ANSWER.test(words);
}

/** How much a text says that the author should delete. */
export function removalAskedBy(text: string): 'itself' | 'all-above' | 'section' | undefined {
  const words = wordsOf(text);
  const removal = REMOVES_ITSELF.exec(words);
  if (!removal || FORBIDS_REMOVAL.test(words)) return undefined;
  if (removal[0].endsWith('section')) return 'section';
  return /\b(?:above|instructions)\b/.test(words.slice(removal.index)) ? 'all-above' : 'itself';
}

const IF_NEEDED = String.raw`(?:if|when|where) ${anyOf('applicable', 'any', 'appropriate', 'relevant', 'needed', 'necessary', 'it applies')}`;
const OPTIONAL_TITLE = new RegExp(
  String.raw`\b${anyOf('optional', IF_NEEDED, 'additional', 'further', 'other', 'anything else', 'screen ?shots?', 'showcase', 'demo', 'recordings?', 'only', 'notes?', 'comments', 'remarks', 'reviewers?', 'references')}\b`,
);
const OPTIONAL_GUIDANCE = new RegExp(
  String.raw`^(?:comment )?(?:optional|if|any|anything|required (?:for|if|when))\b|\b(?:optional|${IF_NEEDED})$`,
);

/** Whether a question may go without an answer. */
export function soundsOptional(title: string, guidance: string): boolean {
  const opening = firstSentenceOf(guidance);
  if (OPTIONAL_GUIDANCE.test(opening) || removalAskedBy(guidance) === 'section') return true;
  return OPTIONAL_TITLE.test(wordsOf(title)) && !/^(?:required|mandatory)\b/.test(opening);
}

const ISSUE = anyOf('issues?', 'issue s', 'bugs? number');
const ISSUE_TITLE = new RegExp(
  anyOf(
    String.raw`^(?:${anyOf('related', 'linked', 'relevant', 'associated', 'applicable', 'referenced', 'fixed', 'closed', 'resolved', 'addressed', 'closing', 'tracking', 'github', 'link', 'links', 'to', 'the', 'reference')} ){0,4}${ISSUE}(?: (?:${anyOf('link', 'links', 'number', 'numbers', 'references?', 'fixed', 'closed', 'resolved', 'addressed')}\b|if\b|or\b|and\b|ticket)|$)`,
    String.raw`\b${anyOf('fix(?:es)?', 'closes?', 'resolves?', 'address(?:es)?')} (?:\w+ ){0,5}${ISSUE}$`,
    String.raw`^(?:which|what) (?:\w+ )?${ISSUE}\b`,
    String.raw`^is (?:this|there) (?:\w+ ){0,4}${ISSUE}\b`,
    String.raw`^(?:fixes|closes|resolves)$`,
  ),
);
const ASKS_FOR_ISSUE = new RegExp(
  String.raw`^${POLITENESS}${CONDITION}${POLITENESS}(?:link|list|reference|mention|(?:add|include|provide|insert) (?:${ARTICLE} )?(?:link|reference|number))\w* (?:\w+ ){0,5}?${ISSUE}\b`,
);

export const titleAsksForIssue = (title: string): boolean => ISSUE_TITLE.test(wordsOf(title));

export const asksForIssue = (text: string): boolean => ASKS_FOR_ISSUE.test(wordsOf(text));

/** The questions that templates ask besides the one for the description. */
const OTHER_TOPIC = new RegExp(
  String.raw`\b${anyOf(
    ...[
      'test(?:s|ed|ing)?',
      'verif\\w+',
      'validat\\w+',
      'qa',
      'check\\w*',
      'screen ?shots?',
      'before',
      'after',
      'types?',
    ],
    ...[
      'kind',
      'categor\\w+',
      'change ?log',
      'release',
      'breaking',
      'user facing',
      'docs?',
      'documentation',
      'review\\w*',
    ],
    ...[
      'risks?',
      'notes?',
      'title',
      'ai',
      'licen[sc]\\w+',
      'issues?',
      'tickets?',
      'jira',
      'links?',
      'additional',
      'other',
    ],
    ...['requirements?', 'prerequisites?', 'status', 'versions?', 'todos?'],
  )}\b`,
);
const DESCRIPTION_TITLE = new RegExp(
  String.raw`\b${anyOf('descri\\w+', 'summar\\w+', 'overview', 'motivation', 'purpose', 'goals?', 'objectives?', 'rationale', 'context', 'background', 'problem', 'changes?', 'changed', 'what', 'why', 'about')}\b`,
);
const ASKS_FOR_DESCRIPTION = new RegExp(
  String.raw`\b(?:${TELLING_VERB}|description|summary|overview)\b(?: \w+){0,12}? ${anyOf('changes?', 'changed', 'pr', 'pull request', 'patch', 'contribution', 'problem', 'motivation', 'here', 'what you', 'of your')}\b|^${POLITENESS}(?:pr )?description$`,
);

/** Whether the title is about something that is known, and that is not the change itself. */
export const hasOtherTopic = (title: string): boolean => OTHER_TOPIC.test(wordsOf(title));

export function titleAsksForDescription(title: string): boolean {
  const words = wordsOf(title);
  if (/^(?:descri|summar)/.test(words) && !/\btest/.test(words)) return true;
  return DESCRIPTION_TITLE.test(words) && !hasOtherTopic(title);
}

/** A sentence that speaks of the title, or of the commits, asks for those. */
export function asksForDescription(text: string): boolean {
  return text.split(/(?<=[.!?])\s|\n\n/).some((sentence) => {
    const words = wordsOf(sentence);
    return ASKS_FOR_DESCRIPTION.test(words) && !/\b(?:title|commit messages?|tested|above)\b/.test(words);
  });
}

const TELLS_THE_READER = new RegExp(
  String.raw`\b${anyOf('check ?lists?', 'check list', 'licen[sc]\\w+', 'legal', 'notice', 'agreement', 'guidelines?', 'instructions', 'thanks?', 'welcome', 'please', 'before', 'reminders?', 'tips', 'help', 'requirements', 'important', 'note', 'warning', 'attention', 'contributing', 'certificate', 'acknowledg\\w+', 'policy', 'disclaimer')}\b`,
);

/** Whether the text under such a heading is there to be read, and not to be answered. */
export const titleOnlyTells = (title: string): boolean => TELLS_THE_READER.test(wordsOf(title));

/** An answer that the template gives in advance. The author may keep it. */
export const isPresetAnswer = (text: string): boolean => /^(?:n a|no|none|nope)$/.test(wordsOf(text));
