import type { Description } from '../../analysis/analysis';
import type { MarkedForm } from '../../dialects/dialect';
import { sectionOf, type Draft } from '../../draft/draft';
import { meaningOfText } from '../../draft/meaning';
import type { DraftNote, Holder } from '../../draft/note';
import { findCategory } from '../../profile/note-form';
import { replace, type Edit } from '../../text/edits';
import { lineAt, linesOf } from '../../text/lines';
import { spanAt, textOf } from '../../text/span';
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

/** The problem with the marker or the bullet of a note that is not found, if edits can mend it. */
function miswrittenMarker(
  draft: Draft,
  form: MarkedForm,
  notes: readonly DraftNote[],
  harm: string,
): Problem | undefined {
  const [first, ...others] = notes;
  if (!first) {
    return undefined;
  }
  const edits = editsToForm(draft, form, first, others);
  const [firstEdit] = edits;
  if (!firstEdit) {
    return undefined;
  }

  const { opening } = first.holder;
  if (firstEdit.start === opening.start) {
    edits.push(...emphasisEdits(draft.text, first));
  }
  const isSafe =
    isSurelyMeant(textOf(draft.text, opening), form) &&
    !edits.some((edit) => losesText(draft, edit));

  let subject = 'its line';
  let wanted = quote(form.syntax === 'line' ? `${form.marker} ` : form.marker);
  let end = Math.max(first.start, edits.at(-1)?.end ?? 0);
  const isBelowMarker = firstEdit.start > lineAt(draft.lines, opening.start).end;
  const isAboutBullets = isBelowMarker && !firstEdit.text.startsWith(form.marker);
  if (isAboutBullets) {
    subject = 'the note';
    wanted = quote(`${form.bullet ?? ''} `);
    end = Math.max(end, first.end);
  }

  const hasNoBreakSpace = draft.text.slice(opening.start, first.start).includes('\u00a0');
  const advice = hasNoBreakSpace ? 'Replace its non-breaking spaces.' : 'Write it so.';
  return {
    span: { start: firstEdit.start, end },
    message: `${harm} because ${subject} does not start with exactly ${wanted}. ${advice}`,
    fixes: [{ title: `Start it with ${wanted.replaceAll('`', '"')}`, edits, auto: isSafe }],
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

  const harm = consequenceFor(description, first);
  if (harm === undefined) {
    return undefined;
  }

  // A note that is misread only because it is wrapped is reported by `note-format`.
  if (holder.isInForm && wrappedNote(draft, form, first)) {
    return undefined;
  }
  return miswrittenMarker(draft, form, notes, harm);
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
