/** Reports a note that the project's program misses because its marker or bullet is miswritten. */
import type { Description } from '../../analysis/analysis';
import type { MarkedForm } from '../../dialects/dialect';
import { sectionOf, type Draft } from '../../draft/draft';
import { meaningOfText } from '../../draft/meaning';
import type { DraftNote, Holder } from '../../draft/note';
import { findCategory } from '../../profile/note-form';
import { replace, type Edit } from '../../text/edits';
import { lineAt, linesOf } from '../../text/lines';
import { spanAt, textOf, type Span } from '../../text/span';
import { plainWords, quote } from '../../text/words';
import { noteRule, offer, SOURCES, type Problem } from '../rule';
import { consequenceFor } from './consequences';
import { editsToForm, emphasisEdits } from './marker-edits';
import { holdersOf } from './meaning';
import { noteLineEndings } from './note-line-endings';
import { wrappedNote } from './wrapped-lines';

/** `- [ ] Bug fix: Fixed a leak.` */
const UNTICKED_BOX = /^(?<lead> *[-*+] \[) \] (?<label>[^:]+): (?<words>.*)/;

/** A note that is written beside one of the template's boxes, which is not ticked. */
function* untickedNotes({ draft, profile }: Description, form: MarkedForm): Generator<Problem> {
  const section = sectionOf(draft, 'release-note');
  if (!section || form.categoriesIn !== 'boxes') {
    return;
  }

  for (const line of linesOf(draft.lines, section.body)) {
    const {
      lead = '',
      label = '',
      words = '',
    } = UNTICKED_BOX.exec(textOf(draft.prose, line))?.groups ?? {};
    if (meaningOfText(words.trim()) !== 'note' || !findCategory(form.categories, label)) {
      continue;
    }
    if (profile.template.includes(textOf(draft.text, line).trim())) {
      continue;
    }

    yield {
      span: line,
      severity: 'warning',
      message:
        'This will not be read as a note, because its box is not ticked. Tick it, or remove the text.',
      fixes: [offer('Tick the box', replace(spanAt(line.start + lead.length, 1), 'x'))],
    };
  }
}

/** A quote mark, a bullet, or a dash in place of the colon. */
const OTHER_SHAPE = />|^\s*[-*+] |[-–—]$/;

/** Whether a marker has the form's own words, in a shape that cannot be about something else. */
function isSurelyMeant(written: string, form: MarkedForm): boolean {
  const isHeadingForPrefix = form.syntax === 'line' && written.trimStart().startsWith('#');
  if (isHeadingForPrefix || OTHER_SHAPE.test(written)) {
    return false;
  }
  return plainWords(written) === plainWords(form.marker);
}

/** An edit that replaces a comment, or the number of a list's item, is only offered. */
function losesText(draft: Draft, edit: Edit): boolean {
  return /<!--|\d/.test(textOf(draft.text, edit));
}

/** The start of a line that is not what the form asks for. */
interface WrongStart {
  span: Span;
  /** How the message names the line. */
  subject: string;
  /** What it must start with. */
  wanted: string;
}

/**
 * Tells from the edits that mend a note which start is wrong: the marker, as in `**Notes:**` for
 * `Notes: `, or a bullet below a right marker, as in `- Fixed` for `* Fixed`.
 */
function wrongStartOf(
  draft: Draft,
  form: MarkedForm,
  note: DraftNote,
  firstEdit: Edit,
  edits: readonly Edit[],
): WrongStart {
  const { start } = firstEdit;
  const end = Math.max(note.start, edits.at(-1)?.end ?? 0);

  const markerLine = lineAt(draft.lines, note.holder.opening.start);
  const mendsBullet = start > markerLine.end && !firstEdit.text.startsWith(form.marker);
  if (mendsBullet) {
    const span = { start, end: Math.max(end, note.end) };
    return { span, subject: 'the note', wanted: `${form.bullet ?? ''} ` };
  }

  const wanted = form.syntax === 'line' ? `${form.marker} ` : form.marker;
  return { span: { start, end }, subject: 'its line', wanted };
}

/**
 * Reports notes that the project's program will miss because their marker or bullet is miswritten.
 * It gives nothing if no edit can mend them. `consequence` starts the message, and says what will
 * happen to the notes.
 */
function miswrittenMarker(
  draft: Draft,
  form: MarkedForm,
  notes: readonly DraftNote[],
  consequence: string,
): Problem | undefined {
  const [note, ...laterNotes] = notes;
  if (!note) {
    return undefined;
  }
  const edits = editsToForm(draft, form, note, laterNotes);
  const [firstEdit] = edits;
  if (!firstEdit) {
    return undefined;
  }

  // Rewriting the marker of `**Notes: Fixed a leak.**` would leave the closing `**` unmatched.
  const writtenMarker = note.holder.opening;
  const rewritesMarker = firstEdit.start === writtenMarker.start;
  if (rewritesMarker) {
    edits.push(...emphasisEdits(draft.text, note));
  }
  const isSafe =
    isSurelyMeant(textOf(draft.text, writtenMarker), form) &&
    !edits.some((edit) => losesText(draft, edit));

  const { span, subject, wanted } = wrongStartOf(draft, form, note, firstEdit, edits);
  const quoted = quote(wanted);
  const hasNoBreakSpace = draft.text.slice(writtenMarker.start, note.start).includes('\u00a0');
  const advice = hasNoBreakSpace ? 'Replace its non-breaking spaces.' : 'Write it so.';
  return {
    span,
    message: `${consequence} because ${subject} does not start with exactly ${quoted}. ${advice}`,
    fixes: [{ title: `Start it with ${quoted.replaceAll('`', '"')}`, edits, auto: isSafe }],
  };
}

function holderProblem(
  description: Description,
  form: MarkedForm,
  holder: Holder,
): Problem | undefined {
  const { draft } = description;
  const notes = draft.notes.filter((note) => note.holder === holder && note.end > note.start);
  const [first] = notes;
  // Categories without words are lost whatever stands before them.
  if (!first || (first.text === '' && !first.saysNone)) {
    return undefined;
  }

  const consequence = consequenceFor(description, first);
  if (consequence === undefined) {
    return undefined;
  }

  // A note that is misread only because it is wrapped is reported by `note-format`.
  if (holder.isInForm && wrappedNote(draft, form, first)) {
    return undefined;
  }
  return miswrittenMarker(draft, form, notes, consequence);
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
    if (!form || form.syntax === 'fence') {
      return;
    }

    yield* untickedNotes(description, form);
    for (const holder of holdersOf(draft)) {
      const problem = holderProblem(description, form, holder);
      if (problem) {
        yield problem;
      }
    }
  },
});
