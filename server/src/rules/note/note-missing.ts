import type { Description } from '../../analysis/analysis';
import type { NoteForm } from '../../dialects/dialect';
import type { Draft } from '../../draft/draft';
import { missingNote } from '../../profile/kept-notes';
import { holderName, noneOf, placeholderCategories, writeNote } from '../../profile/note-form';
import { replace } from '../../text/edits';
import { lineAt } from '../../text/lines';
import { quote } from '../../text/words';
import { anchorFor, putNote } from '../placement';
import { inBlock, noteRule, offer, type Fix } from '../rule';
import { answerAsNote, findAnswer, isPassedOver, isWrittenNote, type Answer } from './answer';
import { needsNote, severityOfAbsence, withoutNote } from './consequences';
import { noneTitle, orNone } from './meaning';
import { noteEmpty } from './note-empty';
import { untaggedNotes } from './typed-blocks';

const HEADING = '#### Does this PR introduce a user-facing change?';

function wrapping({ text, lines }: Draft, form: NoteForm, answer: Answer): Fix[] {
  const lead = answer.start > lineAt(lines, answer.start).start ? '\n' : '';
  const tail = text.slice(answer.end, lineAt(lines, answer.end).end).trim() === '' ? '' : '\n';
  const note = answerAsNote(form, answer);
  if (!note) return [];
  const title = `Put this answer in a ${holderName(form)} for the note${answer.drops ? `, without "${answer.drops}"` : ''}`;
  return [offer(title, replace(answer, lead + writeNote(form, note) + tail))];
}

/** A mere suggestion gives way to a note in the description, and is not made to a bot. */
function missingOnBranch({ context, draft, title, profile, isAutomated }: Description): ReturnType<typeof missingNote> {
  if (!context.keptNotes || draft.isMergeMessage) return undefined;
  const missing = missingNote(context.keptNotes, { title: title?.text, labels: context.pull?.labels ?? [] });
  const givesWay = missing?.severity === 'info' && (profile.note !== undefined || isAutomated);
  return givesWay ? undefined : missing;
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
    const { draft, profile } = description;
    const form = profile.note;
    const ofBranch = missingOnBranch(description);
    if (ofBranch) {
      yield { span: anchorFor(draft, 'release-note'), ...ofBranch };
      return;
    }
    if (!form || draft.notes.length > 0) return;
    const [answer, none, name] = [findAnswer(draft), noneOf(form), holderName(form)];
    const isNeeded = needsNote(description);
    if (!isNeeded && !isPassedOver(description, answer)) return;
    const [untagged] = isNeeded ? untaggedNotes(draft, form) : [];
    if (untagged) {
      yield {
        span: untagged.span,
        severity: severityOfAbsence(description),
        message: `${withoutNote(description)} because this fence does not say ${quote(untagged.header)}. Write that there.`,
        fixes: [untagged.fix],
      };
      return;
    }
    const categories = placeholderCategories(form);
    const isWritten = isWrittenNote(answer) || description.outcome.notes.length > 0;
    const fixes = [
      ...(answer ? wrapping(draft, form, answer) : []),
      ...(none && !isWritten ? [offer(`Insert a ${name} with ${noneTitle(form)}`, putNote(draft, form, none))] : []),
      offer(`Insert a ${name} for a note`, putNote(draft, form, { text: '', categories })),
    ];
    const cause = answer ? 'this answer is not in a' : 'there is no';
    const advice = answer ? 'Put it in one.' : `Add one${orNone(form)}`;
    yield {
      span: answer ?? draft.cherryPick ?? anchorFor(draft, 'release-note'),
      severity: isNeeded ? severityOfAbsence(description) : 'warning',
      message: `${withoutNote(description)} because ${cause} ${form.marker && `${quote(form.marker)} `}${name}. ${advice}`,
      fixes,
    };
  },
});
