/** One version of a document, and what is wrong with it. Every other feature reads this. */
import type { Analysis, Description } from '../analysis/analysis';
import type { Context } from '../analysis/context';
import type { FileInRelease } from '../formats/krel/release';
import { limitFindings, type Finding } from '../rules/finding';
import { fixAll, type FixScope } from '../rules/fix-all';
import type { NoteDocument } from '../rules/note-files/subject';
import type { SubjectKind } from '../rules/rule';
import { findingsIn } from '../rules/runner';
import { splitLines, type Line } from '../text/lines';
import type { Project } from '../workspace/project';
import type { OwnChangelog } from './own-changelog';
import type { LoadedRelease, Service } from './service';

interface CheckedText {
  text: string;
  lines: readonly Line[];
  findings: Finding[];
  /**
   * Gives the text after all automatic fixes in a scope. In a log, `only` picks one description.
   */
  fixedText(scope: FixScope, only?: Description): string;
}

export interface CheckedDraft extends CheckedText {
  kind: 'draft';
  project: Project;
  analysis: Analysis;
}

export interface CheckedNoteFile extends CheckedText {
  kind: 'note';
  project: Project;
  context: Context;
  /** The file's absolute path. */
  path: string;
  file: NoteDocument;
}

export interface CheckedReleaseFile extends CheckedText {
  kind: 'release';
  project: Project;
  inRelease: LoadedRelease & FileInRelease;
}

/** A changelog in which Relnote has written the next section. */
export interface CheckedChangelog extends CheckedText {
  kind: 'changelog';
  project: Project;
  changelog: OwnChangelog;
}

/** A config file, or a document with nothing to check. */
export interface CheckedPlainFile extends CheckedText {
  kind: 'plain';
  project?: undefined;
}

export type Checked =
  CheckedDraft | CheckedNoteFile | CheckedReleaseFile | CheckedChangelog | CheckedPlainFile;

/** Runs the rules for one kind of subject, such as a config file or a note file. */
export function checkSubject<Subject>(
  { onRuleError }: Service,
  kind: SubjectKind<Subject>,
  subject: Subject,
): CheckedText {
  const text = kind.textOf(subject);
  return {
    text,
    lines: splitLines(text),
    findings: limitFindings(findingsIn(kind, subject, { onRuleError })),
    fixedText: (scope) => fixAll(kind, subject, scope, { onRuleError }),
  };
}

export function withoutFindings(text: string): CheckedPlainFile {
  return { kind: 'plain', text, lines: splitLines(text), findings: [], fixedText: () => text };
}
