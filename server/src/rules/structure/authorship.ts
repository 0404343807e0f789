/**
 * Tells the author's words from the template's, and says how far a description is held to its
 * template.
 */
import type { Description } from '../../analysis/analysis';
import type { Draft } from '../../draft/draft';
import { PARAGRAPH_LEVEL, type DescriptionSection } from '../../draft/sections';
import { withoutComments } from '../../outcome/without-comments';
import type { Profile, SectionSpec } from '../../profile/profile';
import { answersIn } from '../../template/answers';
import { templateOf } from '../../template/template';
import { memoizeLatest } from '../../text/lazy';
import { linesOf } from '../../text/lines';
import { findCovering, textOf, type Span } from '../../text/span';
import { plainWords } from '../../text/words';
import { SCOPES } from '../rule';

/** This many words are a description, and not just a label or a sign-off. */
const ENOUGH_WORDS = 5;
/** A line such as `/kind bug` or `Signed-off-by: …`. */
const COMMAND_OR_TRAILER = /^(?:\/[a-z]+(?: |$)|[\w-]{1,30}-by: )/i;

/** The author's own lines in a span, without the template's, commands, trailers and note blocks. */
export function* authorLines(
  { authored, lines, noteBlocks }: Draft,
  span: Span,
): Generator<string> {
  for (const line of linesOf(lines, span)) {
    const start = Math.max(line.start, span.start);
    const end = Math.min(line.end, span.end);
    const content = authored.slice(start, end).trim();
    if (content === '' || COMMAND_OR_TRAILER.test(content)) {
      continue;
    }
    if (!findCovering(noteBlocks, line.start)) {
      yield content;
    }
  }
}

/** The author's answers to those of the template's questions that ask for words. */
export const answersOf = memoizeLatest(({ draft, profile }: Description) =>
  answersIn(draft, templateOf(profile)),
);

/** Whether the change is described above the template, or under its question about the kind. */
export function isDescribedEarly(draft: Draft): boolean {
  // A merge message starts with GitHub's own subject and a blank line.
  const firstLine = draft.lines[draft.isMergeMessage ? 2 : 0];
  const start = firstLine?.start ?? 0;
  const end = draft.sections.find(({ role }) => role !== 'kind')?.start ?? draft.text.length;

  let words = 0;
  for (const line of authorLines(draft, { start, end })) {
    // An old template's quoted menu of kinds is not the author's.
    if (line.startsWith('>')) {
      continue;
    }
    words += plainWords(line).split(' ').length;
    if (words >= ENOUGH_WORDS) {
      return true;
    }
  }
  return false;
}

/**
 * The sections that a description must have. In a project without notes or bots, people leave out
 * sections freely, so there only `.relnote.yaml` can require one.
 */
export function requiredSections(profile: Profile): SectionSpec[] {
  const isStrict = SCOPES.template.includes(profile);
  return profile.sections.filter(({ required }) => required === 'config' || (required && isStrict));
}

/** The sections that ask for an answer in words. */
export function askedSections({ sections }: Profile): SectionSpec[] {
  return sections.filter(
    (section) => section.required === 'config' || (!section.isOptional && !section.asksNothing),
  );
}

/** Whether a program wrote the description, so that it need not follow the template. */
export function isExempt({ draft, isAutomated }: Description): boolean {
  return draft.cherryPick !== undefined || draft.isMergeMessage || isAutomated;
}

export const isBlank = ({ text }: Draft): boolean => text.trim() === '';

const plainLine = (line: string): string => line.trim().replaceAll('\u00a0', ' ');

const plainLinesOf = memoizeLatest(
  (template: string) => new Set(['', ...template.split('\n').map(plainLine)]),
);

const visibleLines = (text: string): string[] =>
  withoutComments(text).text.split('\n').map(plainLine);

/** Whether the author has added nothing to the template. */
export function isUntouched({ draft, profile }: Description): boolean {
  const templateLines = plainLinesOf(profile.template);
  const hasOwnLine = draft.lines.some(
    (line) => !templateLines.has(plainLine(textOf(draft.text, line))),
  );
  if (hasOwnLine) {
    return false;
  }

  // A line that the author moved out of one of the template's comments is an answer.
  const visibleInTemplate = new Set(['', ...visibleLines(profile.template)]);
  return visibleLines(draft.text).every((line) => visibleInTemplate.has(line));
}

/** The plain words before a line's first colon: `summary` for `**Summary:** Caps the pools.` */
function labelOfLine(line: string): string {
  const [label = ''] = line.slice(0, 200).split(':', 1);
  return plainWords(label);
}

/** Whether the author replaced the template: there are headings, and none is the template's. */
export function isDiscarded({ draft, profile }: Description): boolean {
  const hasHeadings = draft.headings.some(({ level }) => level !== PARAGRAPH_LEVEL);
  if (!hasHeadings) {
    return false;
  }

  const isFromTemplate = (section: DescriptionSection): boolean =>
    section.exact && profile.sections.some(({ id }) => id === section.id);
  if (draft.sections.some(isFromTemplate)) {
    return false;
  }

  // A heading of the template also counts where it is written as a plain label.
  const titles = new Set(profile.sections.map(({ title }) => plainWords(title)));
  return !draft.lines.some((line) => titles.has(labelOfLine(textOf(draft.text, line))));
}
