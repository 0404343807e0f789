/** Tells the author's words from the template's, and says how far a description is held to its template. */
import type { Description } from '../../analysis/analysis';
import type { Draft } from '../../draft/draft';
import { PARAGRAPH_LEVEL } from '../../draft/sections';
import { withoutComments } from '../../outcome/without-comments';
import type { Profile, SectionSpec } from '../../profile/profile';
import { answersIn } from '../../template/answers';
import { templateOf } from '../../template/template';
import { oncePer } from '../../text/lazy';
import { linesOf } from '../../text/lines';
import { findCovering, textOf, type Span } from '../../text/span';
import { plainWords } from '../../text/words';
import { SCOPES } from '../rule';

/** So many words are a description, not a label or a sign-off. */
const ENOUGH_WORDS = 5;
const COMMAND_OR_TRAILER = /^(?:\/[a-z]+(?: |$)|[\w-]{1,30}-by: )/i;

/** The lines of the author's own text in a span: no template, commands, trailers or note. Other code counts. */
export function* authorLines({ authored, lines, noteBlocks }: Draft, span: Span): Generator<string> {
  for (const line of linesOf(lines, span)) {
    const content = authored.slice(Math.max(line.start, span.start), Math.min(line.end, span.end)).trim();
    if (content !== '' && !COMMAND_OR_TRAILER.test(content) && !findCovering(noteBlocks, line.start)) yield content;
  }
}

/** What stands at each of the template's questions that is answered in words. */
export const answersOf = oncePer(({ draft, profile }: Description) => answersIn(draft, templateOf(profile)));

/** Whether the change is described above the template, or under its question about the kind. */
export function isDescribedEarly(draft: Draft): boolean {
  const start = draft.isMergeMessage ? (draft.lines[2]?.start ?? 0) : 0;
  const end = draft.sections.find(({ role }) => role !== 'kind')?.start ?? draft.text.length;
  let words = 0;
  for (const line of authorLines(draft, { start, end })) {
    // An old template's quoted menu of kinds is not the author's.
    if (!line.startsWith('>')) words += plainWords(line).split(' ').length;
    if (words >= ENOUGH_WORDS) return true;
  }
  return false;
}

/** Where there are neither notes nor bots, people leave out sections freely, so only `.relnote.yaml` requires one. */
export const requiredSections = (profile: Profile): SectionSpec[] =>
  profile.sections.filter(({ required }) => required === 'config' || (required && SCOPES.template.includes(profile)));

/** The sections that ask for an answer in words. */
export const askedSections = ({ sections }: Profile): SectionSpec[] =>
  sections.filter(({ required, isOptional, asksNothing }) => required === 'config' || (!isOptional && !asksNothing));

/** These are written by programs, which know no template. */
export const isExempt = ({ draft, isAutomated }: Description): boolean =>
  draft.cherryPick !== undefined || draft.isMergeMessage || isAutomated;

export const isBlank = ({ text }: Draft): boolean => text.trim() === '';

const plainLine = (line: string): string => line.trim().replaceAll('\u00a0', ' ');

const plainLinesOf = oncePer((template: string) => new Set(['', ...template.split('\n').map(plainLine)]));

/** Not a line is the author's own. */
export function isUntouched({ draft, profile }: Description): boolean {
  const given = plainLinesOf(profile.template);
  if (!draft.lines.every((line) => given.has(plainLine(textOf(draft.text, line))))) return false;
  // What a comment suggests is the author's own answer once it stands outside.
  const shown = (text: string): string[] => withoutComments(text).text.split('\n').map(plainLine);
  const inView = new Set(['', ...shown(profile.template)]);
  return shown(draft.text).every((line) => inView.has(line));
}

/** It has headings of its own, and none of the template's, not even as a plain label such as `Summary:`. */
export function isDiscarded({ draft, profile }: Description): boolean {
  const { text, lines, headings, sections } = draft;
  if (headings.every(({ level }) => level === PARAGRAPH_LEVEL)) return false;
  if (sections.some(({ id, exact }) => exact && profile.sections.some((it) => it.id === id))) return false;
  const titles = new Set(profile.sections.map(({ title }) => plainWords(title)));
  return !lines.some((line) => titles.has(plainWords(textOf(text, line).slice(0, 200).split(':', 1)[0] ?? '')));
}
