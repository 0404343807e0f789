import type { Description } from '../../analysis/analysis';
import type { NoteForm } from '../../dialects/dialect';
import { sectionOf, type Draft } from '../../draft/draft';
import type { DraftNote } from '../../draft/note';
import type { NoteBlock } from '../../draft/note-blocks';
import { FENCE, tagsOf, writeCategories } from '../../profile/note-form';
import { insert, remove, replace, type Edit } from '../../text/edits';
import { lineAt, linesOf } from '../../text/lines';
import { covers, extentOf, spanAt, textOf, trimmed, type Span } from '../../text/span';
import { quote } from '../../text/words';
import { inBlock, noteRule, SOURCES, type Problem } from '../rule';
import { consequenceFor } from './consequences';
import { fencedNotes, isWhole, meaningOf } from './meaning';
import { noteMarker } from './note-marker';

/** One thing that is wrong with a block's fences. */
interface Defect {
  span: Span;
  /** Follows "because". */
  cause: string;
  remedy: string;
  edits: Edit[];
  /** The author's words that the edits delete. */
  drops?: string;
}

const NOT_BACKTICKS = { cause: 'the fences are not three backticks', remedy: 'Use three backticks.' };
const MARGIN = /^[\s>]*(?:[-*+]\s+)?$/;

function tagDefect({ opening }: NoteBlock, closing: Span, form: NoteForm): Defect | undefined {
  // Where the categories are the whole header, what stands in their place is theirs to mend.
  const tag = form.marker === '' || tagsOf(form).includes(opening.tag) ? opening.tag : form.marker;
  const isBackticks = opening.fence.startsWith(FENCE);
  if (isBackticks && opening.tag === tag) return undefined;
  const written = spanAt(opening.start + opening.fence.length, opening.tag.length);
  const edits = [
    ...(isBackticks ? [] : [replace(spanAt(opening.start, opening.fence.length), FENCE)]),
    ...(opening.tag === tag ? [] : [replace(written, tag)]),
  ];
  // A tag such as `release-note-action-required` says something that the plain one would lose.
  const drops = opening.tag === tag ? undefined : /(?<=notes?)-.+/i.exec(opening.tag)?.[0];
  if (!isBackticks) return { span: { start: opening.start, end: closing.end }, ...NOT_BACKTICKS, edits, drops };
  const typed = opening.tag.trim();
  const fault = typed === tag ? 'stands apart from the fence' : `is ${quote(typed)}`;
  const cause = typed === '' ? 'the block has no tag' : `the tag ${fault}`;
  return { span: opening, cause, remedy: `Write \`${tag}\` straight after the backticks.`, edits, drops };
}

/** Categories that are not parted from the tag, or from each other, as the form has it. */
function headerDefect({ text }: Draft, { opening }: NoteBlock, form: NoteForm): Defect | undefined {
  const { marks, fence, start } = opening;
  if (marks.list.length === 0) return undefined;
  const isTyped = form.categoriesIn === 'tag';
  const span = isTyped ? { start: marks.start, end: opening.end } : { start: start + fence.length, end: marks.end };
  const names = marks.list.map(({ name }) => name);
  const right = writeCategories(form, names);
  if (textOf(text, span).replace(/\s/g, '') === right.replace(/\s/g, '') && (!isTyped || text[span.start] === ':'))
    return undefined;
  const cause = `its header is ${quote(textOf(text, { start: start + fence.length, end: span.end }).trim())}`;
  return { span, cause, remedy: `Write ${quote(form.marker + right)}.`, edits: [replace(span, right)] };
}

/** Indentation, a quote mark or text before the opening fence. */
function leadDefect({ text, lines }: Draft, note: NoteBlock, closing: Span): Defect | undefined {
  const lead = { start: lineAt(lines, note.start).start, end: note.start };
  const margin = textOf(text, lead);
  if (margin === '') return undefined;
  if (!MARGIN.test(margin)) {
    const edits = [replace({ start: trimmed(text, lead).end, end: note.start }, '\n')];
    return { span: note.opening, cause: 'the fence does not start its line', remedy: 'Move it to a new line.', edits };
  }
  const inner = linesOf(lines, note).filter((line) => line.start > note.start && line.next <= closing.start);
  const marginOf = (line: Span): Span =>
    spanAt(line.start, /^[\s>]*/.exec(textOf(text, line).slice(0, margin.length))?.[0].length);
  return {
    span: { start: lead.start, end: closing.end },
    cause: `the block is ${margin.includes('>') ? 'quoted' : 'indented'}`,
    remedy: 'Start its lines at the margin.',
    edits: [lead, ...inner.map(marginOf)].map(remove),
  };
}

/** Anything after the tag on its line. */
function tagLineDefect({ text, lines }: Draft, note: NoteBlock, closing: Span): Defect | undefined {
  const rest = { start: note.opening.end, end: Math.min(lineAt(lines, note.opening.end).end, closing.start) };
  if (rest.start === rest.end) return undefined;
  const words = trimmed(text, rest);
  if (words.start === words.end)
    return { span: rest, cause: 'a space follows the tag', remedy: 'Remove the space.', edits: [remove(rest)] };
  const stray = note.strayHeader;
  const from = stray?.end ?? rest.start;
  const gap = { start: rest.start, end: from + (/^[\s:]*/.exec(text.slice(from, rest.end))?.[0].length ?? 0) };
  const hasWords = gap.end < rest.end;
  const drops = stray && textOf(text, stray).trim();
  return {
    span: rest,
    cause: 'text follows the tag on its line',
    remedy: drops ? `Remove ${quote(drops)}.` : hasWords ? 'Move it to the next line.' : 'Remove it.',
    edits: [replace(gap, hasWords ? '\n' : '')],
    drops,
  };
}

function closingDefect({ text, lines }: Draft, note: NoteBlock, closing: Span): Defect | undefined {
  const line = lineAt(lines, closing.start);
  const fence = note.opening.fence.startsWith(FENCE) ? note.opening.fence : FENCE;
  const before = { start: Math.max(line.start, note.content.end), end: closing.start };
  const followsText = note.content.end > line.start;
  const after = trimmed(text, { start: closing.end, end: line.end });
  const hasTail = after.end > after.start;
  const isLongEnough = text.startsWith(fence, closing.start);
  if (!followsText && before.start === before.end && isLongEnough && !hasTail) return undefined;
  const span = { start: before.start, end: closing.end };
  const edits = [replace(span, (followsText ? '\n' : '') + fence), ...(hasTail ? [insert(closing.end, '\n')] : [])];
  if (followsText || hasTail)
    return { span, cause: 'the closing fence shares its line with text', remedy: 'Give it a line of its own.', edits };
  return isLongEnough
    ? { span, cause: 'the closing fence is indented', remedy: 'Start it at the margin.', edits }
    : { span, cause: 'the closing fence does not match the opening one', remedy: 'Make them the same.', edits };
}

/** The defects of a closed block, the most telling first. Their edits can be applied together. */
const fenceDefects = (draft: Draft, note: NoteBlock, closing: Span, form: NoteForm): Defect[] =>
  [
    tagDefect(note, closing, form),
    headerDefect(draft, note, form),
    tagLineDefect(draft, note, closing),
    leadDefect(draft, note, closing),
    closingDefect(draft, note, closing),
  ].filter((defect) => defect !== undefined);

/** Words in a row, in any script, and no prompt or bracket before them. */
const SENTENCE = /^(?![$>%{=]).*(?:[a-z`,] [a-z`]|[^ -~\s])/;

/** Whether the block may be output, or a quotation, that only looks like the note. */
function mayBeSample(draft: Draft, note: DraftNote, block: NoteBlock): boolean {
  const { start } = lineAt(draft.lines, block.start);
  const section = sectionOf(draft, 'release-note');
  const isIntroduced = draft.authored.slice(0, start).trimEnd().endsWith(':');
  if (block.opening.isTagged) return isIntroduced && start < block.start && !(section && covers(section, start));
  if (meaningOf(note) === 'none') return false;
  const blocks = draft.codeBlocks.filter((it) => section && covers(section, it.start) && !it.info.startsWith('docs'));
  return blocks.length > 1 || !SENTENCE.test(block.text);
}

function problemOf(description: Description, note: DraftNote, block: NoteBlock): Problem | undefined {
  const { draft, profile } = description;
  const { opening, closing } = block;
  if (!closing || !profile.note || (block.text === '' && !note.saysNone) || !isWhole(note)) return undefined;
  const defects = fenceDefects(draft, block, closing, profile.note);
  // Most programs find their three backticks among more, but not all.
  const isOverlong = opening.fence.length > 3 && !block.text.includes(FENCE);
  if (defects.length === 0 && isOverlong && consequenceFor(description, note)) {
    const edits = [spanAt(opening.start, opening.fence.length), closing].map((it) => replace(it, FENCE));
    defects.push({ span: opening, ...NOT_BACKTICKS, edits });
  }
  const [first] = defects;
  if (!first && opening.place === 'body') return undefined;
  const harm = consequenceFor(description, note);
  const severity = harm === undefined ? 'warning' : 'error';
  if (!first || opening.place !== 'body') {
    const where = opening.place === 'comment' ? 'a comment' : 'another code block';
    const effect = harm ?? 'Reviewers will not see this as the note, though the bots read it,';
    return { span: opening, severity, message: `${effect} because it is inside ${where}. Move it out.` };
  }
  const dropped = defects.flatMap(({ drops }) => drops ?? []);
  const title = dropped.length > 0 ? `Remove "${dropped.join(' ')}" from the fence` : 'Correct the fences';
  const isSafe = dropped.length === 0 && !mayBeSample(draft, note, block);
  return {
    span: extentOf(defects.map(({ span }) => span)),
    severity,
    message:
      harm === undefined
        ? `This note is read for now, but ${first.cause}, so a small edit can lose it. ${first.remedy}`
        : `${harm} because ${first.cause}. ${first.remedy}`,
    fixes: [{ title, edits: defects.flatMap(({ edits }) => edits), auto: isSafe }],
  };
}

export const noteFence = noteRule({
  id: 'note-fence',
  severity: 'error',
  scope: 'fence',
  summary:
    'The block is not fenced exactly: its tag is misspelt, missing or spaced, it uses tildes, it is indented, or text shares a fence line.',
  why: 'The bots search for exact characters and do not parse Markdown, so a block that looks right can be missed by one or both. If both happen to cope, this is a warning.',
  source: SOURCES.generator,
  fix: 'Automatic: rewrite the fences. Offered if that would drop a word from the fence, or make a possible sample the note.',
  supersedes: [noteMarker],
  explains: 'note',
  examples: [
    { wrong: '```Release Notes\nNONE\n```', right: inBlock('NONE') },
    { wrong: '```release-note Added a `--dry-run` flag.```', right: inBlock('Added a `--dry-run` flag.') },
  ],
  check: (description) =>
    fencedNotes(description).flatMap(({ note, block }) => problemOf(description, note, block) ?? []),
});
