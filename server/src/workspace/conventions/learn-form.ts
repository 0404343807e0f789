/** Learns from an unknown project's template what its note looks like. Whatever it shows is right by definition. */
import { NOTE_BLOCK, type NoteForm } from '../../dialects/dialect';
import { sectionOf, type Draft } from '../../draft/draft';
import type { CodeBlock } from '../../draft/outline';
import { findCategory } from '../../profile/note-form';
import { meaningOfText } from '../../rules/note/meaning';
import { lineAt } from '../../text/lines';
import { covers, indexBefore, matchesOf, spanAt, textOf, type Span } from '../../text/span';
import { parseTemplate } from '../../template/template';

const MAY_BE_LEFT_OUT =
  /\b(?:leave|keep)\b[^\n.]{0,60}\b(?:blank|empty)\b|\b(?:remove|delete|omit|skip|ignore|drop)\b[^\n.]{0,40}\b(?:sections?|block|line|this)\b|\boptional\b|\bif (?:applicable|any|relevant|needed|necessary|appropriate)\b/i;
/** Without a word for "none" beside them, these say that a note may be absent. */
const ONLY_SOMETIMES =
  /\bif\b[^.]{0,100}\b(?:user[- ](?:facing|visible)|noteworthy|notable|needs?|requires?|should)\b|\bno release notes? (?:is|are) (?:needed|required)\b/i;
const NOT_REQUIRED = /\b(?:is|are)(?: not|n.t) (?:needed|required)\b/i;
/** A bare "none" counts only in capitals, since "none of these" says nothing of the note. */
const NONE_WORDS = [
  /(?<=["'`“*])(?:none|n\/a|no release notes?)(?=["'`”*])|(?<=\b(?:write|with|put|enter|type|use|say) )(?:none|n\/a)\b(?! of)/gi,
  /\b(?:NONE|N\/A)\b|(?<=: )(?:null|none|skip)(?=`)/g,
];
/** The template asks whether a note was written elsewhere, not for its words. */
const YES_OR_NO =
  /yes ?(?:\/|or) ?no(?![a-z])|\b(?:did|have) you (?:add|update)|\b(?:ensure|make sure|update)\b[^\n.]{0,60}\bchangelog\.(?:md|rst)/i;
const FIELD = /^\w[\w ]*:[ \t]*$/;
/** A box with a label, and room for a note after its colon. */
const LABELLED_BOX = /^[ \t]*[-*+] \[ \] ([^:[\]\n]{1,60}):[ \t]*$/gm;
const SUBHEADING = /^#{2,6} +(\S.{0,60})$/gm;
const KIND_OF_CHANGE =
  /\b(?:add|break|bug|chang|deprecat|enhance|feature|fix|improve|internal|new|other|perform|remov|secur)/i;
/** A template shows a prefix or a heading, but not how exactly it must be kept, or how often. */
const LEARNT = { loose: true, several: true };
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
  // `NONE` goes with Kubernetes' tag. What a tag of the project's own takes is not known.
  const none = tagged.length > 0 ? NOTE_BLOCK.none : [];
  const form = { ...NOTE_BLOCK, none, marker, otherMarkers, several: tagged.length > 1 };
  return withRemarks(form, remarksOn(template, block), tagged[0]?.text);
}

/** One in a run of one-line fields may as well be answered with "yes", or with the name of a file. */
function isOneOfFields({ prose, lines }: Draft, offset: number): boolean {
  const index = indexBefore(lines, offset);
  const isField = (at: number): boolean => FIELD.test(textOf(prose, lines[at] ?? spanAt(0)));
  return isField(index) && (isField(index - 1) || isField(index + 1));
}

/** A prefix such as `Changelog:`. With no hint after it and no heading above, it is tried only if `mayBeBare`. */
function lineForm(template: Draft, mayBeBare: boolean): NoteForm | undefined {
  const { text, prose, lines } = template;
  const section = sectionOf(template, 'release-note');
  const match = matchesOf(PREFIXED, prose).find(({ 0: written, 1: name = '', index }) => {
    const hasHint = text.slice(index + written.length, lineAt(lines, index).end).trim() !== '';
    const isUnderHeading = section !== undefined && covers(section.body, index);
    if (/^notes$/i.test(name)) return isUnderHeading;
    return hasHint || isUnderHeading || (mayBeBare && section?.start !== index && !isOneOfFields(template, index));
  });
  if (!match) return undefined;
  const remarks = remarksOn(template, lineAt(lines, match.index));
  if (YES_OR_NO.test(remarks)) return undefined;
  // Where the prefix has variants, as in `NOTES[NEW]:`, a description without the plain one may be right.
  const hasVariants = new RegExp(String.raw`${match[1] ?? ''} ?[[(]\w+[\])]:`).test(remarks);
  const form = withRemarks({ syntax: 'line', marker: match[0], required: !hasVariants, ...LEARNT }, remarks);
  // A bare prefix only offers a place, unless the template says what to write when there is no note.
  return mayBeBare && form.none?.length === 0 ? { ...form, required: false } : form;
}

/** Boxes to tick, or subheadings to write under. Any of them may stay unused, so no note is required. */
function listForm(marker: string, categoriesIn: 'boxes' | 'subheading', names: RegExpExecArray[]): NoteForm {
  const categories = names.map(([, name = '']) => ({ name: name.trim() }));
  return { syntax: 'section', marker, categoriesIn, categories, anyCategory: true, required: false, ...LEARNT };
}

/** A heading with room for the note. Other check boxes or a sample in code there ask for something that cannot be told. */
function sectionForm(template: Draft): NoteForm | undefined {
  const { text, prose, headings, noteBlocks, codeBlocks } = template;
  const section = sectionOf(template, 'release-note');
  if (!section || section.heading.title.endsWith('?')) return undefined;
  const { heading } = section;
  const next = headings.find(({ start, level }) => start > section.start && level <= heading.level);
  const whole = textOf(prose, { start: heading.end, end: next?.start ?? text.length });
  const body = { start: heading.end, end: headings.find(({ start }) => start > section.start)?.start ?? text.length };
  const written = textOf(text, heading);
  const marker = written.includes('\n') ? `${'#'.repeat(heading.level)} ${heading.title}` : written;
  const [boxes, subheadings] = [matchesOf(LABELLED_BOX, textOf(prose, body)), matchesOf(SUBHEADING, whole)];
  if (boxes.length > 1) return listForm(marker, 'boxes', boxes);
  if (subheadings.length > 0)
    return subheadings.every(([, name = '']) => KIND_OF_CHANGE.test(name))
      ? listForm(marker, 'subheading', subheadings)
      : undefined;
  if (
    YES_OR_NO.test(textOf(text, body)) ||
    isOneOfFields(template, section.start) ||
    /\[[ xX]?\]|\([ xX]\)|^\|/m.test(textOf(prose, body)) ||
    [...noteBlocks, ...codeBlocks].some(({ start }) => covers(body, start)) ||
    /^\s*#{2,} /m.test(textOf(text, body))
  )
    return undefined;
  // The leave to skip the section may be given well above it.
  const paragraphs = text.slice(0, section.start).split('\n\n');
  const above = paragraphs.filter((it) => ABOUT_NOTES.test(it));
  const required = !above.some((it) => [NOT_REQUIRED, MAY_BE_LEFT_OUT, ONLY_SOMETIMES].some((cue) => cue.test(it)));
  return withRemarks({ syntax: 'section', marker, required, ...LEARNT }, marker + textOf(text, body));
}

export function learnForm(text: string): NoteForm | undefined {
  const template = parseTemplate(text);
  return fenceForm(template, true) ?? lineForm(template, false) ?? sectionForm(template) ?? lineForm(template, true);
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
