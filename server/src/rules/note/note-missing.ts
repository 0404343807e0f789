import type { Description } from '../../analysis/analysis';
import type { NoteForm } from '../../dialects/dialect';
import type { Draft } from '../../draft/draft';
import { missingNote } from '../../profile/kept-notes';
import { holderName, noneOf, placeholderCategories, writeNote } from '../../profile/note-form';
import { replace } from '../../text/edits';
import { lineAt } from '../../text/lines';
import { quote } from '../../text/words';
import { anchorFor, putNote } from '../placement';
import { inBlock, noteRule, offer, type Fix, type Problem } from '../rule';
import { answerAsNote, findAnswer, isPassedOver, isWrittenNote, type StrayAnswer } from './answer';
import { needsNote, severityOfAbsence, withoutNote } from './consequences';
import { noneTitle, orNone } from './meaning';
import { noteEmpty } from './note-empty';
import { untaggedNotes } from './typed-blocks';

const HEADING = '#### Does this PR introduce a user-facing change?';

/** The fix that rewrites an answer, where it stands, as a note in the project's form. */
function wrapAnswer({ text, lines }: Draft, form: NoteForm, answer: StrayAnswer): Fix[] {
  const note = answerAsNote(form, answer);
  if (!note) {
    return [];
  }

  let written = writeNote(form, note);
  const hasTextBefore = answer.start > lineAt(lines, answer.start).start;
  const hasTextAfter = text.slice(answer.end, lineAt(lines, answer.end).end).trim() !== '';
  if (hasTextBefore) {
    written = `\n${written}`;
  }
  if (hasTextAfter) {
    written += '\n';
  }

  let title = `Put this answer in a ${holderName(form)} for the note`;
  if (answer.drops) {
    title += `, without "${answer.drops}"`;
  }
  return [offer(title, replace(answer, written))];
}

function missingNoteFixes(
  description: Description,
  form: NoteForm,
  answer: StrayAnswer | undefined,
): Fix[] {
  const { draft, outcome } = description;
  const holder = holderName(form);
  const fixes = answer ? wrapAnswer(draft, form, answer) : [];

  const none = noneOf(form);
  const hasWrittenNote = isWrittenNote(answer) || outcome.notes.length > 0;
  if (none && !hasWrittenNote) {
    fixes.push(offer(`Insert a ${holder} with ${noneTitle(form)}`, putNote(draft, form, none)));
  }

  const emptyNote = { text: '', categories: placeholderCategories(form) };
  fixes.push(offer(`Insert a ${holder} for a note`, putNote(draft, form, emptyNote)));
  return fixes;
}

/** The part of a message after "because": what is missing, and what to do. */
function causeAndAdvice(form: NoteForm, answer: StrayAnswer | undefined): string {
  const holder =
    form.marker === '' ? holderName(form) : `${quote(form.marker)} ${holderName(form)}`;
  if (answer) {
    return `this answer is not in a ${holder}. Put it in one.`;
  }
  return `there is no ${holder}. Add one${orNone(form)}`;
}

/** A note that is missing from the branch, in a project that keeps its notes in files. */
function missingOnBranch(description: Description): Problem | undefined {
  const { context, draft, title, profile, isAutomated } = description;
  if (!context.keptNotes || draft.isMergeMessage) {
    return undefined;
  }

  const missing = missingNote(context.keptNotes, {
    title: title?.text,
    labels: context.pull?.labels ?? [],
  });
  if (!missing) {
    return undefined;
  }

  // A mere suggestion is not made to a bot, or where the description is to hold the note.
  if (missing.severity === 'info' && (profile.note !== undefined || isAutomated)) {
    return undefined;
  }
  return { span: anchorFor(draft, 'release-note'), ...missing };
}

function missingInDescription(description: Description): Problem | undefined {
  const { draft, profile } = description;
  const form = profile.note;
  if (!form || draft.notes.length > 0) {
    return undefined;
  }

  const answer = findAnswer(draft);
  const isNeeded = needsNote(description);
  if (!isNeeded && !isPassedOver(description, answer)) {
    return undefined;
  }

  const effect = withoutNote(description);
  const severity = isNeeded ? severityOfAbsence(description) : 'warning';
  const [untagged] = untaggedNotes(draft, form);
  if (isNeeded && untagged) {
    const message = `${effect} because this fence does not say ${quote(untagged.header)}. Write that there.`;
    return { span: untagged.span, severity, message, fixes: [untagged.fix] };
  }

  return {
    span: answer ?? draft.cherryPick ?? anchorFor(draft, 'release-note'),
    severity,
    message: `${effect} because ${causeAndAdvice(form, answer)}`,
    fixes: missingNoteFixes(description, form, answer),
  };
}

export const noteMissing = noteRule({
  id: 'note-missing',
  severity: 'error',
  scope: 'all',
  summary:
    "The description, or the branch where notes are [kept in files](note-files.md), has no release note in the project's form.",
  why: 'Programs read only the block, line or section that the project has chosen. An answer in prose is invisible to them. Where a note is optional, only one that is written outside its block is reported, as a warning. It is a warning too where a template only has a heading or a prefix, and no word for "no note".',
  fix: 'Offered: wrap the answer under the heading, or insert a place for a note or the way to say that there is none.',
  supersedes: [noteEmpty],
  explains: 'note',
  examples: [{ wrong: `${HEADING}\n\nNo`, right: `${HEADING}\n\n${inBlock('NONE')}` }],
  *check(description) {
    const problem = missingOnBranch(description) ?? missingInDescription(description);
    if (problem) {
      yield problem;
    }
  },
});
