/**
 * What will happen to a draft, what is left to write in it, and the draft as it would go to GitHub.
 */
import type { NotePlace, Snippet, Submission } from '../../../common/protocol';
import type { Report } from '../../../common/report';
import type { Description } from '../analysis/analysis';
import { placeForNote } from '../assist/snippets/insert-note';
import { reportOn } from '../assist/report/report';
import { withFirstStopOnly } from '../assist/snippets/syntax';
import { placeSnippet, snippetsFor } from '../assist/snippets/snippets';
import { NOTE_BLOCK } from '../dialects/dialect';
import type { Outcome } from '../outcome/outcome';
import { notesKeptIn, type ScopedNote } from '../profile/kept-notes';
import { writeNote } from '../profile/note-form';
import { runs } from '../profile/profile';
import { addedCommands } from '../rules/command/added-commands';
import { indexBefore, textOf } from '../text/span';
import type { Project } from '../workspace/project';
import type { Checked, CheckedDraft } from './checked';
import type { DescriptionCursor } from './cursor';
import { checkDraft } from './documents';
import type { Service } from './service';

/** The fields of `relnote explain --format json`. */
export interface DescriptionExplanation
  extends Outcome, Pick<Report, 'line' | 'closes' | 'unchecked'> {
  notes: ScopedNote[];
  dialect: string;
  repository: string | null;
  base: string | null;
  head: string | null;
  blockers: { message: string; line: number }[];
  awaitedLabel: string | null;
}

/** Lists the notes in a description, and then those that its branch keeps in files. */
function notesOf({ outcome, context, draft }: Description): ScopedNote[] {
  const inDescription = outcome.notes.map((note) => ({ ...note, scopes: [] }));
  // A merge message in a log has nothing to do with the branch that is checked out.
  if (draft.isMergeMessage) {
    return inDescription;
  }
  return [...inDescription, ...notesKeptIn(context.keptNotes)];
}

function explanationOf(
  project: Project,
  description: Description,
  report: Report,
): DescriptionExplanation {
  const { pull, base, branch } = project;
  const head = pull ? pull.head : branch?.head?.name;
  return {
    line: report.line,
    dialect: description.profile.dialect.id,
    repository: base?.repository ?? null,
    base: pull?.baseBranch ?? branch?.base?.name ?? null,
    head: head ?? null,
    ...description.outcome,
    notes: notesOf(description),
    closes: report.closes,
    blockers: report.blockers.map(({ message, line }) => ({ message, line })),
    unchecked: report.unchecked,
    awaitedLabel: report.awaitedLabel ?? null,
  };
}

/**
 * Says what will happen to each description in a document. Other kinds of document give an empty
 * list.
 */
export function explain(
  checked: Checked,
): { report: Report; explanation: DescriptionExplanation }[] {
  if (checked.kind !== 'draft') {
    return [];
  }
  const { analysis, findings, project } = checked;
  return analysis.descriptions.map((description) => {
    const report = reportOn(analysis, description, findings);
    return { report, explanation: explanationOf(project, description, report) };
  });
}

/** Lists the snippets that fit a description, each with the range where it would go. */
export function snippetsAt(cursor: DescriptionCursor): Snippet[] {
  return snippetsFor(cursor.description).map((snippet) => {
    const edit = placeSnippet(cursor.description, snippet, cursor.offset);
    return {
      name: snippet.name,
      description: snippet.description,
      body: withFirstStopOnly(edit.text),
      range: cursor.range(edit),
    };
  });
}

/** Says where the description's note is, or where a snippet would make the place for one. */
export function notePlaceAt(cursor: DescriptionCursor): NotePlace {
  const { span, snippet } = placeForNote(cursor.description);
  return { range: cursor.range(span), snippet: snippet && withFirstStopOnly(snippet) };
}

/** Gives the comment that makes Prow put this description's note into a pull request. */
function noteEditComment({ draft, profile }: Description): string | undefined {
  if (!runs(profile, 'prow-release-note')) {
    return undefined;
  }
  const text = draft.notes[0]?.holder.block?.text.replaceAll('\r', '');
  if (!text) {
    return undefined;
  }
  return `/release-note-edit\n${writeNote(NOTE_BLOCK, { text })}`;
}

/** Gives null unless the text holds exactly one description. */
function asSubmission({ analysis, findings }: CheckedDraft): Submission | null {
  const [description, another] = analysis.descriptions;
  if (!description || another) {
    return null;
  }

  const { draft, title } = description;
  const errors = findings.filter(({ severity }) => severity === 'error');
  return {
    body: draft.text,
    title: title?.text === '' ? undefined : title?.text,
    errors: errors.map(({ message, span }) => ({
      message,
      line: indexBefore(analysis.lines, span.start),
    })),
    baseBranch: draft.cherryPick?.branch,
    addedCommands: addedCommands(description).map((command) => textOf(draft.text, command)),
    noteEditComment: noteEditComment(description),
  };
}

/**
 * Gives what would be sent to GitHub, and the errors in it. The editor's own `text` is checked
 * afresh, with the pull request as it is now.
 */
export function submissionOf(
  service: Service,
  checked: CheckedDraft,
  text: string,
  defaultTitle?: string,
  pull = checked.analysis.context.pull,
): Submission | null {
  const context = { ...checked.analysis.context, pull, title: undefined };
  const asWritten = checkDraft(service, text, checked.project, context);
  const hasOwnTitle = Boolean(asWritten.analysis.descriptions[0]?.title?.text);
  if (hasOwnTitle) {
    return asSubmission(asWritten);
  }

  // A text without a title is sent with another one, so that is the title to check.
  const title = defaultTitle ?? pull?.title;
  return asSubmission(checkDraft(service, text, checked.project, { ...context, title }));
}
