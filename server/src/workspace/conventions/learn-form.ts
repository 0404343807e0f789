/** Learns from an unknown project's template what its note looks like. Whatever it shows is right by definition. */
import { NOTE_BLOCK, type NoteForm } from '../../dialects/dialect';
import { sectionOf, type Draft } from '../../draft/draft';
import type { CodeBlock } from '../../draft/markdown';
import { findCategory } from '../../profile/note-form';
import { meaningOfText } from '../../rules/note/meaning';
import { lineAt } from '../../text/lines';
import { covers, matchesOf, textOf, type Span } from '../../text/span';
import { parseTemplate } from './template';

const MAY_BE_LEFT_OUT =
  /\b(?:leave|keep)\b[^\n.]{0,60}\b(?:blank|empty)\b|\b(?:remove|delete|omit|skip|ignore|drop)\b[^\n.]{0,40}\b(?:sections?|block|line|this)\b|\boptional\b|\bif (?:applicable|any|relevant|needed|necessary|appropriate)\b/i;
/** Without a word for "none" beside them, these say that a note may be absent. */
const ONLY_SOMETIMES =
  /\bif\b[^.]{0,100}\b(?:user[- ](?:facing|visible)|noteworthy|notable|needs?|requires?|should)\b|\bno release notes? (?:is|are) (?:needed|required)\b/i;
const NOT_REQUIRED = /\brelease notes? (?:is|are)(?: not|n.t) (?:needed|required)\b/i;
/** A bare "none" counts only in capitals, since "none of these" says nothing of the note. */
const NONE_WORDS = [
  /(?<=["'`“*])(?:none|n\/a|no release notes?)(?=["'`”*])|(?<=\b(?:write|with|put|enter|type|use|say) )(?:none|n\/a)\b(?! of)/gi,
  /\b(?:NONE|N\/A)\b/g,
];
/** The template asks whether a note was written elsewhere, not for its words. */
const YES_OR_NO = /\byes ?(?:\/|or) ?no\b|\b(?:did|have) you (?:add|update)/i;
/** One in a run of one-line fields, which may as well be answered with "yes" or the name of a file. */
const ONE_LINE_FIELD = /^\w[\w ]*:[ \t]*\r?\n\w[\w ]*:/;
const ABOUT_NOTES = /\bchange[ -]?log|\brelease[ -]?notes?\b/i;
const PREFIXED = /^(?:\*\*)?(release[ -]notes?|change[ -]?log(?: entry)?|relnotes?|notes):(?:\*\*)?(?= |$)/gim;
const TAG = /^`{3,}( ?[\w-]+(?: [\w-]+)?)[ \t]*$/;
const LANGUAGE = /^(?:|text|txt|plain(?:text)?|md|markdown|rst|sh|bash|shell|console|diff|ya?ml|json)$/i;
const BRACKETED = /\[([A-Z]{3,20})\](?!\()/g;

/** The part of the template that speaks of a note: its section, or the paragraphs around it. */
export function remarksOn({ text, headings }: Draft, place: Span): string {
  const above = headings.findLast(({ start }) => start <= place.start)?.start ?? 0;
  const below = headings.find(({ start }) => start >= place.end)?.start ?? text.length;
  return text.slice(Math.max(above, place.start - 1200), Math.min(below, place.end + 600));
}

const bracketedIn = (text: string): string[] => [...new Set(matchesOf(BRACKETED, text).map(([, name = '']) => name))];

/** `shown` is what the template has in the note's place. */
function withRemarks(form: NoteForm, remarks: string, shown = ''): NoteForm {
  const named = NONE_WORDS.flatMap((pattern) => remarks.match(pattern) ?? []);
  if (meaningOfText(shown).startsWith('none')) named.push(shown);
  const isOptional =
    named.length === 0
      ? MAY_BE_LEFT_OUT.test(remarks) || ONLY_SOMETIMES.test(remarks)
      : /\b(?:blank|empty|optional)\b/i.test(remarks) && MAY_BE_LEFT_OUT.test(remarks);
  const names = bracketedIn(remarks);
  const categories = names.map((name) => ({ name }));
  const bracketed = names.length >= 3 && ({ categoriesIn: 'brackets', categories, anyCategory: true } as const);
  const none = [...new Set([...named, ...(form.none ?? [])])];
  return { ...form, ...bracketed, none, required: form.required && !isOptional };
}

/** A tag of the project's own names the changelog, or is no language and stands under a heading that does. */
function hasOwnTag(template: Draft, { start, info }: CodeBlock): boolean {
  const section = sectionOf(template, 'release-note');
  const title = template.headings.findLast((heading) => heading.start < start)?.title ?? '';
  const isUnderHeading = (section !== undefined && covers(section, start)) || ABOUT_NOTES.test(title);
  return ABOUT_NOTES.test(info) || (isUnderHeading && /^[\w-]+$/.test(info) && !LANGUAGE.test(info));
}

function fenceForm(template: Draft, mayHaveOwnTag: boolean): NoteForm | undefined {
  const { text, noteBlocks, codeBlocks } = template;
  const tagged = noteBlocks.filter(({ opening }) => opening.place === 'body' && opening.isTagged);
  const block = tagged[0] ?? codeBlocks.find((it) => mayHaveOwnTag && hasOwnTag(template, it));
  const marker = block && TAG.exec(textOf(text, lineAt(template.lines, block.start)))?.[1];
  if (!block || marker === undefined) return undefined;
  const otherMarkers = marker.startsWith(' ') ? [marker.trim()] : undefined;
  const form = { ...NOTE_BLOCK, marker, otherMarkers, several: tagged.length > 1 };
  return withRemarks(form, remarksOn(template, block), tagged[0]?.text);
}

/** A prefix with a hint after it, such as `Changelog: <!-- one line -->`. */
function lineForm(template: Draft): NoteForm | undefined {
  const { text, prose, lines } = template;
  const section = sectionOf(template, 'release-note');
  const match = matchesOf(PREFIXED, prose).find(({ 0: written, 1: name = '', index }) => {
    const hasHint = text.slice(index + written.length, lineAt(lines, index).end).trim() !== '';
    const isUnderHeading = section !== undefined && covers(section.body, index);
    return /^notes$/i.test(name) ? isUnderHeading : hasHint || isUnderHeading;
  });
  if (!match) return undefined;
  const remarks = remarksOn(template, lineAt(lines, match.index));
  if (YES_OR_NO.test(remarks)) return undefined;
  // Where the prefix has variants, as in `NOTES[NEW]:`, a description without the plain one may be right.
  const hasVariants = new RegExp(String.raw`${match[1] ?? ''} ?[[(]\w+[\])]:`).test(remarks);
  return withRemarks({ syntax: 'line', marker: match[0], required: !hasVariants, several: true }, remarks);
}

/** A heading with room for the note. Check boxes or a sample in code there ask for something that cannot be told. */
function sectionForm(template: Draft): NoteForm | undefined {
  const { text, prose, headings, codeBlocks } = template;
  const section = sectionOf(template, 'release-note');
  if (!section || section.heading.title.endsWith('?')) return undefined;
  const next = headings.find(({ start }) => start > section.start);
  const body = { start: section.heading.end, end: next?.start ?? text.length };
  const hasSubheadings = next !== undefined && next.level > section.heading.level && next.level <= 6;
  if (
    hasSubheadings ||
    YES_OR_NO.test(textOf(text, body)) ||
    ONE_LINE_FIELD.test(text.slice(section.start)) ||
    template.noteBlocks.some(({ start }) => covers(body, start)) ||
    /\[[ xX]?\]|\([ xX]\)|^\|/m.test(textOf(prose, body)) ||
    codeBlocks.some(({ start }) => covers(body, start)) ||
    /^\s*#{2,} /m.test(textOf(text, body))
  )
    return undefined;
  const marker = textOf(text, section.heading);
  const required = !NOT_REQUIRED.test(text.slice(0, section.start));
  return withRemarks({ syntax: 'section', marker, required, several: true }, marker + textOf(text, body));
}

export function learnForm(text: string): NoteForm | undefined {
  const template = parseTemplate(text);
  return fenceForm(template, true) ?? lineForm(template) ?? sectionForm(template);
}

/** An author's own headings and lines say nothing of the project, but a tagged block came from its template. */
export const learnFromSample = (text: string): NoteForm | undefined => fenceForm(parseTemplate(text), false);

/** A project that borrowed a dialect's form has the categories that its own template names. */
export function withOwnCategories(form: NoteForm, text: string): NoteForm {
  const { categories = [], categoriesIn, subcategories } = form;
  if (categoriesIn === 'list') {
    const listed = parseTemplate(text, form).notes[0]?.marks.list ?? [];
    const own = listed.map(({ name }) => ({ name, none: /\bnot (?:required|for)\b/i.test(name) }));
    return own.length > 1 ? { ...form, categories: own } : { ...form, anyCategory: true };
  }
  if (categoriesIn !== 'brackets' || subcategories) return form;
  const added = bracketedIn(text).filter((name) => !findCategory(categories, name));
  return { ...form, categories: [...categories, ...added.map((name) => ({ name }))] };
}
