import type { Description } from '../../analysis/analysis';
import type { MarkedForm } from '../../dialects/dialect';
import { sectionOf, type Draft } from '../../draft/draft';
import { meaningOfText } from '../../draft/meaning';
import type { DraftNote } from '../../draft/note';
import { findCategory } from '../../profile/note-form';
import { insert, remove, replace, type Edit } from '../../text/edits';
import { lineAt, linesOf } from '../../text/lines';
import { spanAt, textOf, type Span } from '../../text/span';
import { plainWords, quote } from '../../text/words';
import { noteRule, offer, SOURCES, type Problem } from '../rule';
import { consequenceFor } from './consequences';
import { holdersOf } from './meaning';
import { noteLineEndings } from './note-line-endings';
import { wrappedNote } from './wrapped-lines';

/** Emphasis that opens before the marker and closes after it must go whole, or else move to the note. */
function emphasisEdits(text: string, opening: Span, first: DraftNote): Edit[] {
  const [, mark] = /(\*\*?|__?)\w[^*_]*$/.exec(textOf(text, opening)) ?? [];
  if (mark === undefined || !first.text.includes(mark)) return [];
  const { start, end } = first.content;
  return first.text.indexOf(mark) === first.text.length - mark.length
    ? [remove({ start: end - mark.length, end })]
    : [insert(start, mark)];
}

/** What stands before each note as the form has it. The notes, and any heading or comment above them, stay. */
function editsToForm({ text, lines }: Draft, form: MarkedForm, first: DraftNote, others: readonly DraftNote[]): Edit[] {
  const { opening } = first.holder;
  // From the line's start or the opening's end, but not over a comment there.
  const lead = ({ start }: DraftNote, written: string): Edit => {
    const from = Math.max(lineAt(lines, start).start, opening.end);
    return replace({ start: text.slice(from, start).includes('-->') ? start : from, end: start }, written);
  };
  const isOnItsLine = first.start <= lineAt(lines, opening.start).end;
  const bullet = form.bullet === undefined ? '' : `${form.bullet} `;
  if (form.syntax === 'line') {
    const isList = others.length > 0 && !form.several;
    const prefix = isList ? `${form.marker}\n${bullet}` : `${form.marker} `;
    const written = textOf(text, opening);
    const isTitle = !written.includes(':') && plainWords(written) !== plainWords(form.marker);
    const isHeading = !isOnItsLine && (/^\s*#/.test(written) || isTitle);
    const between = text.slice(opening.end, lead(first, '').start).trim();
    const start = isHeading
      ? lead(first, prefix)
      : replace({ start: opening.start, end: first.start }, between === '' ? prefix : `${between}\n${prefix}`);
    return [start, ...others.map((note) => lead(note, isList ? bullet : prefix))];
  }
  const hasRemark = textOf(text, opening).toLowerCase().startsWith(form.marker.toLowerCase());
  return [
    ...(hasRemark ? [] : [replace(opening, form.marker)]),
    ...(isOnItsLine ? [lead(first, `\n\n${bullet}`)] : []),
    ...(bullet === '' ? [] : isOnItsLine ? others : [first, ...others]).map((note) => lead(note, bullet)),
  ];
}

/** Words beside a box of the template's that is not ticked. */
function* untickedNotes({ draft, profile }: Description, form: MarkedForm): Generator<Problem> {
  const section = form.categoriesIn === 'boxes' ? sectionOf(draft, 'release-note') : undefined;
  for (const line of section ? linesOf(draft.lines, section.body) : []) {
    const [, lead = '', name = '', words = ''] = /^( *[-*+] \[) \] ([^:]+): (.*)/.exec(textOf(draft.prose, line)) ?? [];
    const isNote =
      meaningOfText(words.trim()) === 'note' && !profile.template.includes(textOf(draft.text, line).trim());
    if (!isNote || !findCategory(form.categories, name)) continue;
    yield {
      span: line,
      severity: 'warning',
      message: 'This will not be read as a note, because its box is not ticked. Tick it, or remove the text.',
      fixes: [offer('Tick the box', replace(spanAt(line.start + lead.length, 1), 'x'))],
    };
  }
}

export const noteMarker = noteRule({
  id: 'note-marker',
  severity: 'error',
  scope: 'marked',
  summary: "The note's prefix, heading or bullets are nearly right, so the note is not found.",
  why: 'Programs search for exact characters at the start of a line. Bold type, indentation, another bullet or a missing space hides the note from them. A note beside a box that is not ticked is a warning.',
  source: SOURCES.conventions,
  fix: 'Automatic where the words are right. Offered where they only resemble the right ones.',
  supersedes: [noteLineEndings],
  explains: 'note',
  examples: [
    {
      wrong: '**Notes:** Fixed a leak in idle windows.',
      right: 'Notes: Fixed a leak in idle windows.',
      given: { text: "Electron's conventions", repository: 'electron/electron' },
    },
  ],
  *check(description) {
    const { draft, profile } = description;
    const form = profile.note;
    if (!form || form.syntax === 'fence') return;
    yield* untickedNotes(description, form);
    for (const holder of holdersOf(draft)) {
      const [first, ...others] = draft.notes.filter((note) => note.holder === holder && note.end > note.start);
      // Categories without words are lost whatever stands before them.
      const harm = first && (first.text !== '' || first.saysNone) ? consequenceFor(description, first) : undefined;
      if (!first || harm === undefined || (holder.isInForm && wrappedNote(draft, form, first))) continue;
      const edits = editsToForm(draft, form, first, others).filter(
        (edit) => edit.text !== textOf(draft.text, edit).replaceAll('\r', ''),
      );
      const [edit] = edits;
      if (!edit) continue;
      const opening = textOf(draft.text, holder.opening);
      if (edit.start === holder.opening.start) edits.push(...emphasisEdits(draft.text, holder.opening, first));
      // A quote, an item of a list, a dash for the colon, or a heading where a prefix is wanted, may be about something else.
      const isOtherShape = />|^\s*[-*+] |[-–—]$/.test(opening) || (form.syntax === 'line' && /^\s*#/.test(opening));
      const isPlain = plainWords(opening) === plainWords(form.marker) && !isOtherShape;
      const isSafe = isPlain && !edits.some((it) => /<!--|\d/.test(textOf(draft.text, it)));
      const isAboutBullets =
        edit.start > lineAt(draft.lines, holder.opening.start).end && !edit.text.startsWith(form.marker);
      const marker = form.syntax === 'line' ? `${form.marker} ` : form.marker;
      const wanted = quote(isAboutBullets ? `${form.bullet ?? ''} ` : marker);
      const hasNoBreak = draft.text.slice(holder.opening.start, first.start).includes('\u00a0');
      const advice = hasNoBreak ? 'Replace its non-breaking spaces.' : 'Write it so.';
      yield {
        span: { start: edit.start, end: Math.max(first.start, edits.at(-1)?.end ?? 0, isAboutBullets ? first.end : 0) },
        message: `${harm} because ${isAboutBullets ? 'the note' : 'its line'} does not start with exactly ${wanted}. ${advice}`,
        fixes: [{ title: `Start it with ${wanted.replaceAll('`', '"')}`, edits, auto: isSafe }],
      };
    }
  },
});
