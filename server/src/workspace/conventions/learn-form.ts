/** Learns from an unknown project's template what its note looks like. Whatever the template shows is taken to be right. */
import { NOTE_BLOCK, type NoteForm } from '../../dialects/dialect';
import { sectionOf, type Draft } from '../../draft/draft';
import type { CodeBlock } from '../../draft/outline';
import { findCategory } from '../../profile/note-form';
import { lineAt } from '../../text/lines';
import { covers, indexBefore, matchesOf, spanAt, textOf, type Span } from '../../text/span';
import { parseTemplate } from '../../template/template';
import { anyOf, sequenceOf } from '../../text/patterns';
import { asksYesOrNo, bracketedNamesIn, excusesNote, remarksOn, withRemarks } from './remarks';

/** A template shows a prefix or a heading, but not how exactly it must be kept, or how often. */
const LENIENT = { loose: true, several: true };
const ABOUT_NOTES = /\bchange[ -]?log|\brelease[ -]?notes?\b/i;

/** The line that opens a code block, with a tag of one or two words such as `release-note`. */
const TAGGED_FENCE = /^`{3,}(?<tag> ?[\w-]+(?: [\w-]+)?)[ \t]*$/;
const ONE_WORD = /^[\w-]+$/;
/** The tags of code blocks that name a language, and so do not mark a note. */
const LANGUAGES = new Set(
  'text txt plain plaintext md markdown rst sh bash shell console diff yml yaml json'.split(' '),
);

/** A line's prefix such as `Changelog:` or `**Release note:**`. */
const NOTE_PREFIX = sequenceOf(
  [
    /^(?:\*\*)?/,
    /(?<name>release[ -]notes?|change[ -]?log(?: entry)?|relnotes?|notes)/,
    /:(?:\*\*)?(?= |$)/,
  ],
  'gim',
);
/** A line such as `Docs changes:`, with nothing after its colon. */
const EMPTY_FIELD = /^\w[\w ]*:[ \t]*$/;

/** A box with room for a note after its label, such as `- [ ] Bug fix:`. */
const LABELLED_BOX = /^[ \t]*[-*+] \[ \] (?<name>[^:[\]\n]{1,60}):[ \t]*$/gm;
const SUBHEADING = /^#{2,6} +(?<name>\S.{0,60})$/gm;
/** The stem of a word in a heading such as "Added" or "Bug fixes". */
const KIND_OF_CHANGE = anyOf(
  [
    /\b(?:add|break|bug|chang|deprecat|enhance|feature|fix)/,
    /\b(?:improve|internal|new|other|perform|remov|secur)/,
  ],
  'i',
);
/** A check box, a radio button such as `(x)`, or a table's row. */
const BOX_OR_TABLE = /\[[ xX]?\]|\([ xX]\)|^\|/m;
const HEADING_LINE = /^\s*#{2,} /m;
/** A category such as "Not for changelog", which says that there is no note. */
const NO_NOTE_CATEGORY = /\bnot (?:required|for)\b/i;

/** Whether a code block has a tag that names the changelog, or a tag that is no language under a heading that does. */
function hasOwnTag(template: Draft, block: CodeBlock): boolean {
  const tag = block.info;
  if (ABOUT_NOTES.test(tag)) {
    return true;
  }

  const section = sectionOf(template, 'release-note');
  const isInNoteSection = section !== undefined && covers(section, block.start);
  const headingAbove = template.headings.findLast((heading) => heading.start < block.start);
  const isUnderNoteHeading = isInNoteSection || ABOUT_NOTES.test(headingAbove?.title ?? '');
  return isUnderNoteHeading && ONE_WORD.test(tag) && !LANGUAGES.has(tag.toLowerCase());
}

/** The form whose marker is the tag of one of the template's code blocks. */
function formOfBlock(template: Draft, block: Span): NoteForm | undefined {
  const openingLine = textOf(template.text, lineAt(template.lines, block.start));
  const marker = TAGGED_FENCE.exec(openingLine)?.groups?.tag;
  if (marker === undefined) {
    return undefined;
  }
  const otherMarkers = marker.startsWith(' ') ? [marker.trim()] : undefined;
  return { ...NOTE_BLOCK, marker, otherMarkers };
}

/** Learns from a code block with Kubernetes' tag, `release-note`. */
function releaseNoteBlockForm(template: Draft): NoteForm | undefined {
  const blocks = releaseNoteBlocks(template);
  const [first] = blocks;
  const form = first && formOfBlock(template, first);
  if (!first || !form) {
    return undefined;
  }
  return withRemarks(
    { ...form, several: blocks.length > 1 },
    remarksOn(template, first),
    first.text,
  );
}

function releaseNoteBlocks(template: Draft): Draft['noteBlocks'] {
  return template.noteBlocks.filter(({ opening }) => opening.place === 'body' && opening.isTagged);
}

/** Learns from a code block with Kubernetes' tag, or else with one of the project's own, such as `changelog`. */
function fenceForm(template: Draft): NoteForm | undefined {
  if (releaseNoteBlocks(template).length > 0) {
    return releaseNoteBlockForm(template);
  }

  const block = template.codeBlocks.find((candidate) => hasOwnTag(template, candidate));
  const form = block && formOfBlock(template, block);
  if (!block || !form) {
    return undefined;
  }
  // `NONE` goes with Kubernetes' tag. What a tag of the project's own takes is not known.
  return withRemarks({ ...form, none: [], several: false }, remarksOn(template, block));
}

/**
 * Whether a line is one of a run of fields, such as "Testing:", "Docs:" and "Release notes:". Such a field may as well
 * be answered with "yes", or with the name of a file.
 */
function isAmongFields(template: Draft, offset: number): boolean {
  const isField = (index: number): boolean =>
    EMPTY_FIELD.test(textOf(template.prose, template.lines[index] ?? spanAt(0)));
  const index = indexBefore(template.lines, offset);
  return isField(index) && (isField(index - 1) || isField(index + 1));
}

/** A bare prefix has no hint after it, and no heading about notes above it. */
type BarePrefixes = 'without-bare' | 'with-bare';

function isPlaceForNote(template: Draft, prefix: RegExpExecArray, bare: BarePrefixes): boolean {
  const section = sectionOf(template, 'release-note');
  if (section && covers(section.body, prefix.index)) {
    return true;
  }
  // Anywhere else, "Notes:" is for remarks to the reviewers.
  if (prefix.groups?.name?.toLowerCase() === 'notes') {
    return false;
  }

  const lineEnd = lineAt(template.lines, prefix.index).end;
  const hint = template.text.slice(prefix.index + prefix[0].length, lineEnd);
  if (hint.trim() !== '') {
    return true;
  }

  const isSectionHeading = section?.start === prefix.index;
  return bare === 'with-bare' && !isSectionHeading && !isAmongFields(template, prefix.index);
}

/** Learns from a line such as `Changelog: <what changed>`. */
function lineForm(template: Draft, bare: BarePrefixes): NoteForm | undefined {
  const prefixes = matchesOf(NOTE_PREFIX, template.prose);
  const prefix = prefixes.find((candidate) => isPlaceForNote(template, candidate, bare));
  if (!prefix) {
    return undefined;
  }
  const remarks = remarksOn(template, lineAt(template.lines, prefix.index));
  if (asksYesOrNo(remarks)) {
    return undefined;
  }

  // Where the prefix has variants, as in `NOTES[NEW]:`, a description without the plain one may be right.
  const variant = new RegExp(String.raw`${prefix.groups?.name ?? ''} ?[[(]\w+[\])]:`);
  const required = !variant.test(remarks);
  const form = withRemarks({ syntax: 'line', marker: prefix[0], required, ...LENIENT }, remarks);

  // A bare prefix only offers a place, unless the template says what to write when there is no note.
  if (bare === 'with-bare' && form.none?.length === 0) {
    return { ...form, required: false };
  }
  return form;
}

function namesMatching(pattern: RegExp, text: string): string[] {
  return matchesOf(pattern, text).map((match) => match.groups?.name ?? '');
}

/** A section with boxes to tick, or subheadings to write under. Any of them may stay unused, so no note is required. */
function formWithCategories(
  marker: string,
  categoriesIn: 'boxes' | 'subheading',
  names: readonly string[],
): NoteForm {
  const categories = names.map((name) => ({ name: name.trim() }));
  return {
    syntax: 'section',
    marker,
    categoriesIn,
    categories,
    anyCategory: true,
    required: false,
    ...LENIENT,
  };
}

/** Whether a section's body asks for something else than a note's words, such as a tick or a copy of some sample code. */
function asksForSomethingElse(template: Draft, body: Span): boolean {
  const text = textOf(template.text, body);
  const blocks = [...template.noteBlocks, ...template.codeBlocks];
  return (
    asksYesOrNo(text) ||
    BOX_OR_TABLE.test(textOf(template.prose, body)) ||
    blocks.some((block) => covers(body, block.start)) ||
    HEADING_LINE.test(text)
  );
}

/** The leave to skip the note may be given well above its section. */
function isExcusedAbove(template: Draft, offset: number): boolean {
  const paragraphs = template.text.slice(0, offset).split('\n\n');
  return paragraphs.some((paragraph) => ABOUT_NOTES.test(paragraph) && excusesNote(paragraph));
}

/** Learns from a heading such as `## Release notes`, with room for the note under it. */
function sectionForm(template: Draft): NoteForm | undefined {
  const { text, prose } = template;
  const section = sectionOf(template, 'release-note');
  if (!section || section.heading.title.endsWith('?')) {
    return undefined;
  }

  const { heading } = section;
  const written = textOf(text, heading);
  const isUnderlined = written.includes('\n');
  const marker = isUnderlined ? `${'#'.repeat(heading.level)} ${heading.title}` : written;

  const laterHeadings = template.headings.filter(({ start }) => start > section.start);
  const body = { start: heading.end, end: laterHeadings[0]?.start ?? text.length };
  const boxes = namesMatching(LABELLED_BOX, textOf(prose, body));
  if (boxes.length > 1) {
    return formWithCategories(marker, 'boxes', boxes);
  }

  const nextSection = laterHeadings.find(({ level }) => level <= heading.level);
  const subheadings = namesMatching(SUBHEADING, prose.slice(heading.end, nextSection?.start));
  if (subheadings.some((name) => !KIND_OF_CHANGE.test(name))) {
    return undefined;
  }
  if (subheadings.length > 0) {
    return formWithCategories(marker, 'subheading', subheadings);
  }

  if (isAmongFields(template, section.start) || asksForSomethingElse(template, body)) {
    return undefined;
  }
  const required = !isExcusedAbove(template, section.start);
  return withRemarks(
    { syntax: 'section', marker, required, ...LENIENT },
    marker + textOf(text, body),
  );
}

/** The form of note that a template shows, if it shows one. The surest sign is tried first. */
export function learnForm(text: string): NoteForm | undefined {
  const template = parseTemplate(text);
  return (
    fenceForm(template) ??
    lineForm(template, 'without-bare') ??
    sectionForm(template) ??
    lineForm(template, 'with-bare')
  );
}

/**
 * Learns from a description where the template is not at hand. The author's own headings and lines say nothing of the
 * project, but a `release-note` block came from its template.
 */
export function learnFromSample(description: string): NoteForm | undefined {
  return releaseNoteBlockForm(parseTemplate(description));
}

/** Gives a form that was borrowed from a dialect the categories that the project's own template names. */
export function withOwnCategories(form: NoteForm, template: string): NoteForm {
  const { categories = [], categoriesIn, subcategories } = form;
  if (categoriesIn === 'list') {
    const listed = parseTemplate(template, form).notes[0]?.marks.list ?? [];
    if (listed.length <= 1) {
      return { ...form, anyCategory: true };
    }
    const own = listed.map(({ name }) => ({ name, none: NO_NOTE_CATEGORY.test(name) }));
    return { ...form, categories: own };
  }

  if (categoriesIn !== 'brackets' || subcategories) {
    return form;
  }
  const newNames = bracketedNamesIn(template).filter((name) => !findCategory(categories, name));
  return { ...form, categories: [...categories, ...newNames.map((name) => ({ name }))] };
}
