/** Turns a repository's template into a profile. */
import type { Role } from '../../dialects/dialect';
import { sectionOf, type Draft } from '../../draft/draft';
import type { DraftNote } from '../../draft/note';
import { guidanceKey, labellerOf, type Profile, type SectionSpec } from '../../profile/profile';
import { PAST_SENTENCES, type HouseStyle } from '../../prose/style';
import { meaningOf } from '../../rules/note/meaning';
import { isQuestion, type TemplateSection } from '../../template/model';
import { readSlot } from '../../template/slots';
import { templateOf } from '../../template/template';
import { lineAt } from '../../text/lines';
import { findCovering, overlaps, textOf, type Span } from '../../text/span';
import { anyOf } from '../../text/patterns';
import { remarksOn } from './remarks';
import { withTemplateLabels } from './template-labels';

/** Sections with these roles are required, unless the template calls them optional. */
const EXPECTED_ROLES: readonly (Role | undefined)[] = [
  'kind',
  'description',
  'issues',
  'release-note',
  'ai',
];

const HTML_TAG = String.raw`a|b|br|details|summary|p|img|sub|sup|code|kbd|em|i|hr|div|h\d`;
/** Words in angle brackets that are no HTML tag, such as `<issue number>`. */
const PLACEHOLDER = new RegExp(String.raw`<(?!\/?(?:${HTML_TAG})\b)[a-z][\w -]{1,40}>`, 'gi');
/** A line with more words than this beside its placeholder is an instruction. */
const MOST_WORDS_OF_SLOT = 5;
/** A gap to fill in: "Fixed ...", "<your note>" or "[component]". */
const GAP = /\.{3}|…|^[<[(]/;
/** A command's argument in capitals, as in `/kind TYPE`. */
const CAPITAL_ARGUMENT = /^ [A-Z]{3,}$/;

const KUBERNETES_GUIDE = 'contributors/guide/release-notes.md';
const ASKS_FOR_PAST = /\bpast[ -]tense\b/i;
const ASKS_FOR_COMMIT_PREFIX = anyOf(
  [
    /\bconventional[ -]?commits?\b/,
    // feat(parser): or <type>[scope]:
    /\b(?:type|feat|fix|chore)>?[[(]{1,2}[^()\n]{1,30}[)\]]{1,2}!?:/,
    /\btype\(scope\)|<type>:/,
    // "fix:" in quotes, or at the start of a line
    /(?:^|[`"'])(?:type|feat|fix):/,
  ],
  'im',
);

/** What a description is expected to have in one of the template's sections. */
function sectionSpecOf(template: Draft, section: TemplateSection): SectionSpec | undefined {
  const { id, role, heading, isOptional } = section;
  if (!heading) {
    return undefined;
  }

  const questions = section.parts.filter(isQuestion);
  const hasBoxes = questions.some((question) => question.kind === 'boxes');
  const required = EXPECTED_ROLES.includes(role) && !isOptional;
  const mayStayUnanswered = hasBoxes || questions.every((question) => question.isOptional);
  return {
    id,
    role,
    title: heading.title,
    heading: textOf(template.text, heading),
    required,
    isOptional,
    asksNothing: !required && mayStayUnanswered,
  };
}

/** Whether the author is meant to complete a line, such as `Fixes #`, `/kind` or `Docs: <link>`. */
function isLineToComplete(line: string): boolean {
  if (readSlot(line.trim())?.kind === 'issue' || line.startsWith('/')) {
    return true;
  }
  const rest = line.replace(PLACEHOLDER, '');
  return rest !== line && rest.trim().split(' ').length <= MOST_WORDS_OF_SLOT;
}

/**
 * Whether what the template has in a note's place is a sample, to be replaced. A plain sentence under a heading is
 * none: it tells the author what to do.
 */
function isSampleNote(template: Draft, note: DraftNote): boolean {
  if (note.text === '') {
    return false;
  }

  const lineStart = lineAt(template.lines, note.start).start;
  const textBefore = template.text.slice(lineStart, note.start);
  const followsBulletOrPrefix = textBefore !== '' && textBefore !== '> ';
  const isInBlock = note.holder.block !== undefined;
  return (
    isInBlock ||
    followsBulletOrPrefix ||
    meaningOf(note) !== 'note' ||
    GAP.test(textOf(template.text, note))
  );
}

/** The template's lines that instruct the author, and so are no answer when a description keeps them. */
function guidanceOf(template: Draft): Set<string> {
  const samples = template.notes.filter((note) => isSampleNote(template, note));
  const isSampleLine = (line: Span): boolean =>
    findCovering(template.noteBlocks, line.start) !== undefined ||
    samples.some((sample) => overlaps(sample, line));

  const guidance = new Set<string>();
  for (const line of template.lines) {
    // Comments are skipped: what one suggests is the author's own answer once it stands outside.
    const isProse = textOf(template.prose, line).trim() !== '';
    if (!isProse || isSampleLine(line)) {
      continue;
    }
    const text = textOf(template.text, line);
    const hasContent = /[^\s`]/.test(text);
    if (hasContent && !isLineToComplete(text.trimEnd())) {
      guidance.add(guidanceKey(text));
    }
  }
  return guidance;
}

/** The texts that an author must replace, in lower case. */
function placeholdersOf(template: Draft): string[] {
  const placeholders: string[] = [...(template.text.match(PLACEHOLDER) ?? [])];
  for (const note of template.notes) {
    if (isSampleNote(template, note) && meaningOf(note) === 'note') {
      placeholders.push(note.text);
    }
  }
  for (const command of template.commands) {
    if (command.place === 'prose' && CAPITAL_ARGUMENT.test(command.rest)) {
      placeholders.push(command.rest.trim());
    }
  }
  return placeholders.map((placeholder) => placeholder.toLowerCase());
}

/** Adds the wording that the template asks of notes. The dialect's own style wins. */
function styleOf(template: Draft, base: HouseStyle): HouseStyle {
  const asksForPast = ASKS_FOR_PAST.test(template.text);
  const notePlace = template.notes[0]?.holder ?? sectionOf(template, 'release-note')?.heading;

  // A note that is worded like a commit is no sentence, whatever guide the template links.
  if (notePlace && ASKS_FOR_COMMIT_PREFIX.test(remarksOn(template, notePlace))) {
    const asked: HouseStyle = asksForPast ? { tense: 'past' } : {};
    return { ...asked, ...base, commitPrefix: true };
  }
  if (asksForPast || template.text.includes(KUBERNETES_GUIDE)) {
    return { ...PAST_SENTENCES, ...base };
  }
  return base;
}

/** `base` is the profile that would hold without a template. */
export function deriveProfile(text: string, base: Profile): Profile {
  const { draft: template, sections } = templateOf({ ...base, template: text });
  const specs = sections.map((section) => sectionSpecOf(template, section));
  const profile: Profile = {
    ...base,
    template: template.text,
    requiredBy: 'the template',
    guidance: guidanceOf(template),
    placeholders: [...base.placeholders, ...placeholdersOf(template)],
    sections: specs.filter((spec) => spec !== undefined),
    style: styleOf(template, base.style),
  };

  if (labellerOf(base) === undefined) {
    return profile;
  }
  return withTemplateLabels(profile, template.text);
}
