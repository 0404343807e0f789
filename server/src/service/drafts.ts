/** What will happen to a draft, what is left to write in it, and the draft as it would go to GitHub. */
import type { NotePlace, Snippet, Submission } from '../../../common/protocol';
import type { Report } from '../../../common/report';
import type { Description } from '../analysis/analysis';
import { placeForNote } from '../assist/note-place';
import { reportOn } from '../assist/report';
import { withFirstStopOnly } from '../assist/snippet-syntax';
import { placeSnippet, snippetsFor } from '../assist/snippets';
import { NOTE_BLOCK } from '../dialects/dialect';
import type { Outcome } from '../outcome/outcome';
import { notesKeptIn, type ScopedNote } from '../profile/kept-notes';
import { writeNote } from '../profile/note-form';
import { runs } from '../profile/profile';
import { addedCommands } from '../rules/command/added-commands';
import { indexBefore, textOf } from '../text/span';
import { checkDraft, type Checked, type CheckedDraft, type Cursor } from './documents';
import type { Service } from './service';

/** The fields of `relnote explain --format json`. */
export interface Explanation extends Outcome, Pick<Report, 'line' | 'closes' | 'unchecked'> {
  notes: ScopedNote[];
  dialect: string;
  repository: string | null;
  base: string | null;
  head: string | null;
  blockers: { message: string; line: number }[];
  awaitedLabel: string | null;
}

function notesOf({ outcome, context, draft }: Description): ScopedNote[] {
  const written = outcome.notes.map((note) => ({ ...note, scopes: [] }));
  return draft.isMergeMessage ? written : [...written, ...notesKeptIn(context.keptNotes)];
}

/** One for each description of a draft, and none for any other document. */
export function explain(checked: Checked): { report: Report; explanation: Explanation }[] {
  if (checked.kind !== 'draft') return [];
  const { analysis, findings, project } = checked;
  const { pull, base, branch } = project;
  return analysis.descriptions.map((description) => {
    const report = reportOn(analysis, description, findings);
    const explanation = {
      line: report.line,
      dialect: description.profile.dialect.id,
      repository: base?.repository ?? null,
      base: pull?.baseBranch ?? branch?.base?.name ?? null,
      head: (pull ? pull.head : branch?.head?.name) ?? null,
      ...description.outcome,
      notes: notesOf(description),
      closes: report.closes,
      blockers: report.blockers.map(({ message, line }) => ({ message, line })),
      unchecked: report.unchecked,
      awaitedLabel: report.awaitedLabel ?? null,
    };
    return { report, explanation };
  });
}

export const snippetsAt = ({ description, offset, range }: Cursor): Snippet[] =>
  snippetsFor(description).map((snippet) => {
    const edit = placeSnippet(description, snippet, offset);
    return {
      name: snippet.name,
      description: snippet.description,
      body: withFirstStopOnly(edit.text),
      range: range(edit),
    };
  });

export function notePlaceAt({ description, range }: Cursor): NotePlace {
  const { span, snippet } = placeForNote(description);
  return { range: range(span), snippet: snippet && withFirstStopOnly(snippet) };
}

/**
 * Checks the editor's own text, which is what would be sent, with the pull request as it is now. A draft that gives no
 * title is sent with `defaultTitle` or the pull request's, so that is the one to check.
 */
export function submissionOf(
  service: Service,
  { analysis: { context }, project }: CheckedDraft,
  text: string,
  defaultTitle?: string,
  pull = context.pull,
): Submission | null {
  const asWritten = checkDraft(service, text, project, { ...context, title: undefined, pull });
  const title = defaultTitle ?? pull?.title;
  const hasTitle = Boolean(asWritten.analysis.descriptions[0]?.title?.text);
  const { analysis, findings } = hasTitle ? asWritten : checkDraft(service, text, project, { ...context, title, pull });
  const [description, another] = analysis.descriptions;
  if (!description || another) return null;
  const { draft, profile } = description;
  const errors = findings.filter(({ severity }) => severity === 'error');
  const note = runs(profile, 'prow-release-note') ? draft.notes[0]?.holder.block?.text.replaceAll('\r', '') : undefined;
  return {
    body: draft.text,
    title: description.title?.text === '' ? undefined : description.title?.text,
    errors: errors.map(({ message, span }) => ({ message, line: indexBefore(analysis.lines, span.start) })),
    baseBranch: draft.cherryPick?.branch,
    addedCommands: addedCommands(description).map((command) => textOf(draft.text, command)),
    noteEditComment: note ? `/release-note-edit\n${writeNote(NOTE_BLOCK, { text: note })}` : undefined,
  };
}
