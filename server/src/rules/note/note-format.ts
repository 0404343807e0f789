import type { Description } from '../../analysis/analysis';
import type { ProgramResult } from '../../outcome/outcome';
import { findOverlapping } from '../../text/span';
import { quote } from '../../text/words';
import { openingLine } from '../placement';
import { noteRule, SOURCES, type Problem } from '../rule';
import { severityOfAbsence } from './consequences';
import { joinFix, wrappedNote } from './wrapped-lines';

/** A program that reads one line passes a wrapped note, and publishes only its start. */
function* cutShort({ draft, profile, programResults }: Description): Generator<Problem> {
  const form = profile.note;
  if (form?.syntax !== 'line' || profile.checkers.length === 0) {
    return;
  }

  for (const note of draft.notes) {
    const span = wrappedNote(draft, form, note);
    if (!span) {
      continue;
    }

    for (const { reader, found } of programResults) {
      const read = findOverlapping(found, note.content);
      if (!read || read.end >= span.end) {
        continue;
      }
      const message = `${reader.consequences.takes(quote(read.text))} because it reads only one line. Join the lines.`;
      yield { span, severity: 'warning', message, fixes: [joinFix(draft, span)] };
    }
  }
}

/** What a program may mind, although its model cannot tell for sure. */
function* doubtsOf({ draft }: Description, result: ProgramResult): Generator<Problem> {
  for (const { span, cause, advice } of result.doubts ?? []) {
    yield { span: span ?? openingLine(draft), severity: 'warning', message: `${cause} ${advice}` };
  }
}

/** What a program will surely fail on. */
function* refusalsOf(description: Description, result: ProgramResult): Generator<Problem> {
  const { draft } = description;
  for (const { span, cause, advice, fix, unless } of result.refusals) {
    if (unless !== undefined) {
      continue;
    }
    // Where the absence of a note is only a warning, `note-missing` or `note-empty` reports it.
    if (!span && severityOfAbsence(description) !== 'error') {
      continue;
    }

    yield {
      span: span ?? draft.notes[0]?.holder.opening ?? openingLine(draft),
      message: `${result.reader.consequences.refused} because ${cause}. ${advice}`,
      fixes: fix && [fix],
    };
  }
}

export const noteFormat = noteRule({
  id: 'note-format',
  severity: 'error',
  summary: "The note breaks a rule of the project's own check.",
  why: 'Some checks want a note of one line, a certain first word or no links, and some take a code sample for a note. The message gives the reason for which the check will fail. A wrapped note that passes, but loses its later lines, is a warning.',
  source: SOURCES.conventions,
  fix: 'Automatic for a blank line around a note. Otherwise offered, where the mend is evident.',
  explains: 'note',
  examples: [
    {
      wrong: '```release-note:bug\nCompute: fixed a leak\n```',
      right: '```release-note:bug\ncompute: fixed a leak\n```',
      given: {
        text: "go-changelog's conventions",
        repository: 'GoogleCloudPlatform/magic-modules',
      },
    },
  ],
  *check(description) {
    yield* cutShort(description);
    for (const result of description.programResults) {
      yield* doubtsOf(description, result);
      yield* refusalsOf(description, result);
    }
  },
});
