/** What a draft leaves unanswered. */
import type { Stop } from '../../../common/form';
import type { Description } from '../analysis/analysis';
import type { NoteForm } from '../dialects/dialect';
import { isGiven } from '../draft/command-lines';
import { parseDraft, sectionOf, type Draft } from '../draft/draft';
import { categoryFault, type DraftNote } from '../draft/note';
import type { Section } from '../draft/sections';
import { isLabelGroup } from '../profile/commands';
import { findCategory, hasTypedFence } from '../profile/note-form';
import { guidanceKey, isPlaceholderIn, labellerOf, namesIn, type Profile } from '../profile/profile';
import { isPlaceholder } from '../rules/note/meaning';
import { appendParagraph } from '../rules/placement';
import { PROMPTS, promptsLeftIn } from '../rules/prompts';
import { authorLines } from '../rules/structure/authorship';
import { insert, replace, type Edit } from '../text/edits';
import { oncePer } from '../text/lazy';
import { lineAt, linesOf } from '../text/lines';
import { covers, findCovering, overlaps, spanAt, textOf, touches, trimmed, type Span } from '../text/span';
import { addDescription, addLabelLines, findIssueSlot } from './answer-places';
import { openNote } from './note-snippet';
import { stop } from './snippet-syntax';

export interface Blank {
  /** Where the answer goes in the text as it is. It covers any placeholder. */
  span: Span;
  /** What completion offers there. For `label`, the line may lack the command too. */
  offers?: Exclude<Stop['asks'], 'title' | 'text'>;
  group?: string;
  /** Makes room for the answer, with tab stops. Absent where another blank's edit does. */
  edit?: Edit;
}

const ISSUE_LINE = /^(?:\w+:? ){0,4}\S*#\d+$/;
const MAY_BE_SKIPPED = /\b(?:optional|additional|if applicable)\b|<!--\W{0,20}(?:\w{1,20}: )?(?:if|any)\b/i;

/** The blank line where an edit would add a paragraph, else the end of the line above. */
function placeOf({ text, lines }: Draft, edit: Edit): Span {
  if (edit.end > edit.start) return trimmed(text, edit);
  if (edit.start === 0) return spanAt(0);
  const { end, next } = lineAt(lines, edit.start);
  const isBlank = (offset: number): boolean => textOf(text, lineAt(lines, offset)).trim() === '';
  if (next === end || !isBlank(next)) return spanAt(end);
  const second = lineAt(lines, next).next;
  return spanAt(isBlank(second) ? second : next);
}

const blankFor = (draft: Draft, edit: Edit): Blank => ({ span: placeOf(draft, edit), edit });

function labelBlanks({ draft, profile, outcome, trace }: Description): Blank[] {
  if (labellerOf(profile) === undefined || !trace.runsCommands) return [];
  const commands = draft.commands.filter((it) => isGiven(it) && isLabelGroup(it.name));
  const isSet = (group: string): boolean => namesIn(outcome.labels, group).length > 0;
  const bare = commands.flatMap(({ name, rest, head, end, line }): Blank[] => {
    const word = rest.trim();
    if (word !== '' && !isPlaceholderIn(profile, word)) return [];
    const span = word === '' ? spanAt(Math.min(head.end + 1, line.end)) : spanAt(end - word.length, word.length);
    const edit = replace({ start: head.end, end: Math.max(end, span.end) }, ` ${stop()}`);
    return [{ span, offers: 'label', group: name, edit }];
  });
  const wanted = [...(profile.wantsKind ? [['kind']] : []), ...profile.requiredLabels.map(({ groups }) => groups)];
  const isAnswered = (group: string): boolean => isSet(group) || commands.some(({ name }) => name === group);
  const missing = [...new Set(wanted.flatMap((groups) => (groups.some(isAnswered) ? [] : groups.slice(0, 1))))];
  const [group] = missing;
  if (group === undefined) return bare;
  const edit = addLabelLines(draft, group, missing.map((name) => `/${name} ${stop()}`).join('\n'));
  return [...bare, { ...blankFor(draft, edit), offers: 'label', group }];
}

/** Unlike `guidance`, these include the lines to complete. What a comment suggests is the author's once it stands outside. */
const templateLinesOf = oncePer((profile: Profile): Set<string> => {
  const { text, prose, lines } = parseDraft(profile.template, profile, '');
  const shown = lines.filter((line) => textOf(prose, line).trim() !== '');
  return new Set(shown.map((line) => guidanceKey(textOf(text, line))));
});

/** Whether the author wrote anything there besides a note, commands and the lines that name issues. */
function hasProse({ draft, profile }: Description, span: Span): boolean {
  const slot = findIssueSlot(draft);
  const others = [...draft.notes.flatMap(({ holder, marks }) => [holder, marks]), ...(slot ? [slot] : [])];
  return linesOf(draft.lines, span).some((line) => {
    const within = { start: Math.max(line.start, span.start), end: Math.min(line.end, span.end) };
    const [content] = authorLines(draft, within);
    if (content === undefined || others.some((it) => overlaps(it, line))) return false;
    if (templateLinesOf(profile).has(guidanceKey(textOf(draft.text, line)))) return false;
    return !findCovering(draft.codeBlocks, line.start) && /\p{L}/u.test(content.replace(ISSUE_LINE, ''));
  });
}

/** A section with its subsections. */
function bodyOf({ sections, text }: Draft, section: Section): Span {
  const next = sections.find(
    ({ start, role, heading }) =>
      start > section.start && (role !== undefined || heading.level <= section.heading.level),
  );
  return { start: section.body.start, end: next?.start ?? text.length };
}

function descriptionBlanks(description: Description): Blank[] {
  const { draft } = description;
  const section = sectionOf(draft, 'description');
  const upToIt = { start: 0, end: section ? bodyOf(draft, section).end : draft.text.length };
  if (draft.cherryPick || hasProse(description, upToIt)) return [];
  return [blankFor(draft, addDescription(draft, stop(PROMPTS.description)))];
}

function issueBlanks({ draft, profile }: Description): Blank[] {
  const slot = findIssueSlot(draft);
  if (slot) {
    const isTemplates = profile.template.includes(textOf(draft.text, slot));
    const edit = replace(slot.sample, stop(isTemplates ? '' : textOf(draft.text, slot.sample)));
    return [{ span: slot.sample, offers: 'issue', edit }];
  }
  const section = sectionOf(draft, 'issues');
  if (!section || !authorLines(draft, section.body).next().done || draft.references.length > 0) return [];
  return [{ ...blankFor(draft, appendParagraph(draft, section, stop())), offers: 'issue' }];
}

/** The template's own questions, such as a test plan, unless it says that they may be skipped. */
function otherBlanks({ draft, profile }: Description, known: readonly Blank[]): Blank[] {
  return draft.sections.flatMap((section) => {
    const spec = profile.sections.find(({ id }) => id === section.id);
    if (draft.sections.find(({ id }) => id === section.id) !== section) return [];
    const isAsked =
      section.role === undefined
        ? !MAY_BE_SKIPPED.test(textOf(draft.text, section))
        : section.role === 'ai' && spec?.required;
    const isEmpty = (): boolean =>
      textOf(draft.prose, bodyOf(draft, section)).trim() === '' &&
      !draft.codeBlocks.some(({ start }) => covers(section, start)) &&
      !draft.notes.some(({ holder, marks }) => overlaps(section.heading, holder) || covers(section, marks.start));
    const isTaken = known.some(({ span, edit = span }) => touches(section.body, edit.start));
    return spec && isAsked && !isTaken && isEmpty() ? [blankFor(draft, appendParagraph(draft, section, stop()))] : [];
  });
}

export const saysNothing = (description: Description, note: DraftNote): boolean =>
  !note.saysNone && (note.text === '' || isPlaceholder(description, note));

/** Where the words of a note go. */
function placeOfWords(draft: Draft, note: DraftNote): Span {
  const { text, lines } = draft;
  const { block, opening } = note.holder;
  if (note.text !== '') return note.content;
  if (block && note.start === note.end) {
    const { next } = lineAt(lines, opening.end);
    return spanAt(next < (block.closing?.start ?? Infinity) ? lineAt(lines, next).end : opening.end);
  }
  const line = lineAt(lines, note.end);
  const isOnItsLine = note.end > note.start || /^\s*[-*]$/.test(text.slice(line.start, note.end));
  if (isOnItsLine) return spanAt(line.end);
  if (note.end === opening.end && text[note.end] === ' ') return spanAt(note.end + 1);
  return placeOf(draft, insert(note.end, ''));
}

function placesOfCategories({ lines }: Draft, form: NoteForm, { marks }: DraftNote): Span[] {
  if (hasTypedFence(form)) return marks.list.length > 0 ? marks.list : [spanAt(marks.end)];
  const [first, second] = marks.list;
  if (form.categoriesIn !== 'list' || !first || (!second && findCategory(form.categories, first.name))) return [];
  return [first.name === '' ? spanAt(lineAt(lines, first.start).end) : { start: first.start, end: marks.end }];
}

function noteBlanks(description: Description): Blank[] {
  const { draft, profile, programResults } = description;
  const { note: form } = profile;
  if (!form || programResults.some(({ isExcused }) => isExcused)) return [];
  if (draft.notes.length === 0)
    return form.required ? [{ ...blankFor(draft, openNote(draft, form)), offers: 'note' }] : [];
  const blank = (offers: Blank['offers'], { start, end }: Span): Blank => {
    const span = { start, end };
    // A commit's own reminder stays, for the author to type over.
    return { span, offers, edit: end > start ? replace(span, stop(textOf(draft.text, span))) : undefined };
  };
  return draft.notes.flatMap((note) => {
    const isEmpty = saysNothing(description, note);
    const categories = isEmpty || categoryFault(note, form) ? placesOfCategories(draft, form, note) : [];
    const blanks = categories.map((it) => blank('category', it));
    return isEmpty ? [...blanks, blank('note', placeOfWords(draft, note))] : blanks;
  });
}

/** In text order. A merged change has none. */
export const blanksIn = oncePer((description: Description): Blank[] => {
  if (description.draft.isMergeMessage) return [];
  const prompts = promptsLeftIn(description).map((span): Blank => ({ span }));
  const known = [labelBlanks, descriptionBlanks, issueBlanks, noteBlanks].flatMap((find) => find(description));
  return [...known, ...otherBlanks(description, known), ...prompts].sort((a, b) => a.span.start - b.span.start);
});

export const blankAt = (description: Description, offset: number): Blank | undefined =>
  blanksIn(description).find(({ span, offers }) => offers !== undefined && touches(span, offset));
