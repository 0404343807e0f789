/** What can be done to a document in an editor: quick fixes, Fix All, Polish, and taking over a parent's note. */
import { dirname, join } from 'node:path';
import { CodeActionKind, type TextEdit } from 'vscode-languageserver-types';
import type { Issue } from '../../../common/github/types';
import { descriptionAt } from '../analysis/analysis';
import { inheritFromParents, parentsWithoutNote } from '../assist/inherit-notes';
import { silencingFixes, silencingInRelease } from '../assist/suppress';
import { kindMissing } from '../rules/command/kind-missing';
import { fixInFile } from '../rules/descriptions';
import { bySeverity, isPolishable, type Finding } from '../rules/finding';
import type { FixScope } from '../rules/fix-all';
import { noteFileFails } from '../rules/note-files/note-file-fails';
import { noteEmpty } from '../rules/note/note-empty';
import { noteMissing } from '../rules/note/note-missing';
import type { Fix } from '../rules/rule';
import { applyEdits, difference } from '../text/edits';
import { editInDocument, offsetInExcerpt } from '../text/excerpt';
import { offsetOf, splitLines, type Position, type Range } from '../text/lines';
import { overlaps, touches } from '../text/span';
import { listOf } from '../text/words';
import { asTextEdits, diagnosticOf, type Diagnostic } from './diagnostics';
import { cursorAt, nearestCursor, type Checked, type CheckedDraft } from './documents';

export const ACTION_KINDS = {
  quickFix: CodeActionKind.QuickFix,
  fixAll: `${CodeActionKind.SourceFixAll}.relnote`,
  polish: `${CodeActionKind.RefactorRewrite}.polish`,
};
export const POLISH_TITLE = 'Polish release note';

/** Edits of the document itself, unless there is a path. */
export interface FileChange {
  path?: string;
  isNew?: boolean;
  /** Where the document goes, in full. A fix that renames it does nothing else. */
  renameTo?: string;
  edits: TextEdit[];
}

export interface Action {
  title: string;
  kind: string;
  diagnostic?: Diagnostic;
  isPreferred?: boolean;
  /** `inherit` stands for `inheritNotes`, which must ask GitHub first, and `open-note` for "Add Release Note". */
  changes: FileChange[] | 'inherit' | 'open-note';
}

/** Each comment is tried out before it is offered, which is too slow for a whole selection of findings. */
const MOST_SILENCED = 3;
const INHERITABLE = [noteMissing, noteEmpty, kindMissing].map(({ id }) => id);

/** The one edit that gives a new text, or none if nothing changes. */
const editsToReach = ({ text, lines }: Checked, after: string): TextEdit[] =>
  after === text ? [] : asTextEdits(lines, [difference(text, after)]);

/** In a log, a position limits them to its message. */
export const fixAllEdits = (checked: Checked, scope: FixScope, position?: Position): TextEdit[] =>
  editsToReach(
    checked,
    checked.fixedText(scope, position && nearestCursor(checked, position)?.description),
  );

function quickFix(checked: Checked, finding: Finding, fix: Fix, isPreferred = false): Action {
  const folder = checked.kind === 'release' ? checked.inRelease.folder : '';
  const others = (fix.elsewhere ?? []).map(({ name, before, edits }) => ({
    path: join(folder, name),
    isNew: before === undefined,
    edits: asTextEdits(splitLines(before ?? ''), edits),
  }));
  const own = fix.edits.length > 0 ? [{ edits: asTextEdits(checked.lines, fix.edits) }] : [];
  const renaming =
    checked.kind === 'note' && fix.renameTo !== undefined
      ? [{ renameTo: join(dirname(checked.path), fix.renameTo), edits: [] }]
      : [];
  const diagnostic = diagnosticOf(checked, finding);
  return {
    title: fix.title,
    kind: ACTION_KINDS.quickFix,
    diagnostic,
    isPreferred,
    changes: [...own, ...others, ...renaming],
  };
}

function silencing(checked: Checked, { rule, span }: Finding): Fix[] {
  if (checked.kind === 'release') {
    return silencingInRelease(checked.inRelease, rule);
  }
  if (checked.kind !== 'draft') {
    return [];
  }
  const { analysis } = checked;
  const description = descriptionAt(analysis, span.start) ?? analysis.descriptions[0];
  if (!description) {
    return [];
  }
  const fixes = silencingFixes(description, rule, offsetInExcerpt(description.excerpt, span.start));
  return fixes.map((fix) => fixInFile(fix, description));
}

function inheriting(checked: Checked, findings: readonly Finding[]): Action[] {
  if (checked.kind !== 'draft') {
    return [];
  }
  const { analysis, project } = checked;
  const orphan = findings.find(({ rule }) => INHERITABLE.includes(rule));
  if (
    !orphan ||
    !analysis.descriptions[0]?.draft.cherryPick ||
    !project.query.isOnline ||
    !project.base
  ) {
    return [];
  }
  const fix = { title: "Bring in the parents' notes and kinds", edits: [] };
  return [{ ...quickFix(checked, orphan, fix, true), changes: 'inherit' }];
}

/** A note that is kept in a file is written and mended there. */
function leadingToNote(checked: Checked, findings: readonly Finding[]): Action[] {
  const kept = checked.kind === 'draft' ? checked.analysis.context.keptNotes : undefined;
  const finding = findings.find(
    ({ rule }) => rule === noteFileFails.id || (rule === noteMissing.id && kept?.isMissing),
  );
  if (!kept || !finding) {
    return [];
  }
  const fix = { title: kept.isMissing ? 'Add Release Note' : "Open the branch's note", edits: [] };
  return [{ ...quickFix(checked, finding, fix, true), changes: 'open-note' }];
}

const quickFixes = (checked: Checked, findings: readonly Finding[]): Action[] => [
  ...inheriting(checked, findings),
  ...leadingToNote(checked, findings),
  ...findings.flatMap((finding) => {
    const fixes = finding.fixes();
    return [
      ...fixes.map((fix) =>
        quickFix(checked, finding, fix, fix.auto === true || fixes.length === 1),
      ),
      ...(finding.choices?.() ?? []).map((fix) => quickFix(checked, finding, fix)),
    ];
  }),
  ...findings
    .slice(0, MOST_SILENCED)
    .flatMap((it) => silencing(checked, it).map((fix) => quickFix(checked, it, fix))),
];

/** `only` holds the kinds that the editor asks for, as in the protocol. */
export function actionsAt(checked: Checked, range: Range, only?: readonly string[]): Action[] {
  const { lines, findings } = checked;
  const selection = { start: offsetOf(lines, range.start), end: offsetOf(lines, range.end) };
  const here = findings.filter(({ span }) => overlaps(span, selection)).sort(bySeverity);
  const isWanted = (kind: string, byDefault: boolean): boolean =>
    only?.some((asked) => `${kind}.`.startsWith(`${asked}.`)) ?? byDefault;
  function whole(title: string, kind: string, scope: FixScope, position?: Position): Action[] {
    const edits = fixAllEdits(checked, scope, position);
    return edits.length > 0 ? [{ title, kind, changes: [{ edits }] }] : [];
  }
  const cursor = cursorAt(checked, range.start);
  const isInNote =
    cursor?.description.draft.notes.some(({ holder }) => touches(holder, cursor.offset)) ??
    here.some(isPolishable);
  const { quickFix: quick, polish, fixAll } = ACTION_KINDS;
  const wantsPolish = isWanted(polish, isInNote) && findings.some(isPolishable);
  return [
    ...(isWanted(quick, true) ? quickFixes(checked, here) : []),
    ...(wantsPolish ? whole(POLISH_TITLE, polish, 'style', cursor && range.start) : []),
    ...(isWanted(fixAll, false) ? whole('Fix all that is safe to fix', fixAll, 'conventions') : []),
  ];
}

/** All of a cherry-pick's parents, or why not: a note merged from some of them would look whole. */
export async function fetchParents({ analysis, project }: CheckedDraft): Promise<Issue[] | string> {
  const { repository = '' } = analysis.context;
  const parents: Issue[] = [];
  for (const number of analysis.descriptions[0]?.draft.cherryPick?.parents ?? []) {
    const reply = await project.query.github.issue({ repository, number }, 'user');
    if (!reply.ok) {
      return `#${number} could not be fetched. ${reply.failure.message}`;
    }
    parents.push(reply.value);
  }
  return parents;
}

/** The edits that bring the parents' notes and kinds in, and what the author should know about them. */
export function inheritNotes(
  checked: CheckedDraft,
  parents: readonly Issue[],
): { edits: TextEdit[]; message?: string } {
  const [description] = checked.analysis.descriptions;
  if (!description) {
    return { edits: [] };
  }
  const edit = difference(description.draft.text, inheritFromParents(description, parents));
  const edits = editsToReach(
    checked,
    applyEdits(checked.text, [editInDocument(description.excerpt, edit)]),
  );
  const silent = parentsWithoutNote(description, parents).map(({ number }) => `#${number}`);
  if (silent.length === 0) {
    return {
      edits,
      message:
        edits.length > 0 ? undefined : 'The parents have no note or kind that this draft lacks.',
    };
  }
  const subject = `${listOf(silent)} ${silent.length > 1 ? 'have' : 'has'}`;
  return {
    edits,
    message: `${subject} no release note to bring in. Write one if users can notice the change.`,
  };
}
