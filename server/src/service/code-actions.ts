/** The code actions that an editor offers: quick fixes, Fix All and Polish. */
import { dirname, join } from 'node:path';
import { CodeActionKind, type TextEdit } from 'vscode-languageserver-types';
import { descriptionAt } from '../analysis/analysis';
import { silencingFixes, silencingInRelease } from '../assist/fixes/silence';
import { kindMissing } from '../rules/command/kind-missing';
import { fixInFile } from '../rules/descriptions';
import { bySeverity, isPolishable, type Finding } from '../rules/finding';
import { noteFileFails } from '../rules/note-files/note-file-fails';
import { noteEmpty } from '../rules/note/note-empty';
import { noteMissing } from '../rules/note/note-missing';
import type { Fix } from '../rules/rule';
import { offsetInExcerpt } from '../text/excerpt';
import { offsetOf, splitLines, type Position, type TextRange } from '../text/lines';
import { overlaps, touches } from '../text/span';
import type { Checked } from './checked';
import { cursorAt } from './cursor';
import { asTextEdits, diagnosticOf, type Diagnostic } from './diagnostics';
import { fixAllEdits, POLISH_TITLE } from './fix-all';

export const ACTION_KINDS = {
  quickFix: CodeActionKind.QuickFix,
  fixAll: `${CodeActionKind.SourceFixAll}.relnote`,
  polish: `${CodeActionKind.RefactorRewrite}.polish`,
};

/** What an action does to one file. */
export interface FileChange {
  /** Absent for the document that the action is offered in. */
  path?: string;
  isNew?: boolean;
  /** The document's new absolute path. A fix that renames it does nothing else. */
  renameTo?: string;
  edits: TextEdit[];
}

export interface OfferedAction {
  title: string;
  kind: string;
  diagnostic?: Diagnostic;
  isPreferred?: boolean;
  /**
   * Two actions run a command in place of changes. `inherit` stands for `inheritNotes`, which
   * must ask GitHub first, and `open-note` for "Add Release Note".
   */
  changes: FileChange[] | 'inherit' | 'open-note';
}

/**
 * A silencing comment is tried out before it is offered, which is too slow for more findings than
 * this.
 */
const MOST_SILENCED = 3;
/** The rules whose findings a cherry-pick can mend with what its parents have. */
const INHERITABLE_RULES = [noteMissing.id, noteEmpty.id, kindMissing.id];

function changesOf(checked: Checked, fix: Fix): FileChange[] {
  const changes: FileChange[] = [];
  if (fix.edits.length > 0) {
    changes.push({ edits: asTextEdits(checked.lines, fix.edits) });
  }

  // A fix in a release may also change or create its other files.
  const folder = checked.kind === 'release' ? checked.inRelease.folder : '';
  for (const { name, before, edits } of fix.elsewhere ?? []) {
    changes.push({
      path: join(folder, name),
      isNew: before === undefined,
      edits: asTextEdits(splitLines(before ?? ''), edits),
    });
  }

  if (checked.kind === 'note' && fix.renameTo !== undefined) {
    changes.push({ renameTo: join(dirname(checked.path), fix.renameTo), edits: [] });
  }
  return changes;
}

function quickFix(
  checked: Checked,
  finding: Finding,
  fix: Fix,
  isPreferred = false,
): OfferedAction {
  return {
    title: fix.title,
    kind: ACTION_KINDS.quickFix,
    diagnostic: diagnosticOf(checked, finding),
    isPreferred,
    changes: changesOf(checked, fix),
  };
}

/** Offers a cherry-pick that lacks a note or a kind those of its parents. */
function inheritAction(checked: Checked, findings: readonly Finding[]): OfferedAction | undefined {
  if (checked.kind !== 'draft') {
    return undefined;
  }
  const { analysis, project } = checked;
  const isCherryPick = Boolean(analysis.descriptions[0]?.draft.cherryPick);
  const canAskGitHub = project.query.isOnline && project.base !== undefined;
  const finding = findings.find(({ rule }) => INHERITABLE_RULES.includes(rule));
  if (!isCherryPick || !canAskGitHub || !finding) {
    return undefined;
  }

  const fix = { title: "Bring in the parents' notes and kinds", edits: [] };
  return { ...quickFix(checked, finding, fix, true), changes: 'inherit' };
}

/**
 * Offers to go to the branch's note file, since a note that is kept there cannot be mended in the
 * description.
 */
function openNoteAction(checked: Checked, findings: readonly Finding[]): OfferedAction | undefined {
  if (checked.kind !== 'draft') {
    return undefined;
  }
  const { keptNotes } = checked.analysis.context;
  if (!keptNotes) {
    return undefined;
  }
  const finding = findings.find(
    ({ rule }) => rule === noteFileFails.id || (rule === noteMissing.id && keptNotes.isMissing),
  );
  if (!finding) {
    return undefined;
  }

  const title = keptNotes.isMissing ? 'Add Release Note' : "Open the branch's note";
  return { ...quickFix(checked, finding, { title, edits: [] }, true), changes: 'open-note' };
}

/** Offers a finding's own fixes, and then its choices, of which none is preferred. */
function mendingActions(checked: Checked, finding: Finding): OfferedAction[] {
  const fixes = finding.fixes();
  const actions = fixes.map((fix) => {
    const isPreferred = fix.auto === true || fixes.length === 1;
    return quickFix(checked, finding, fix, isPreferred);
  });
  for (const choice of finding.choices?.() ?? []) {
    actions.push(quickFix(checked, finding, choice));
  }
  return actions;
}

/** Gives the fixes that add a comment which silences a finding's rule. */
function silencingFixesFor(checked: Checked, { rule, span }: Finding): Fix[] {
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
  const offset = offsetInExcerpt(description.excerpt, span.start);
  return silencingFixes(description, rule, offset).map((fix) => fixInFile(fix, description));
}

function quickFixes(checked: Checked, findings: readonly Finding[]): OfferedAction[] {
  const commands = [inheritAction(checked, findings), openNoteAction(checked, findings)];
  const actions = commands.filter((action) => action !== undefined);
  for (const finding of findings) {
    actions.push(...mendingActions(checked, finding));
  }
  for (const finding of findings.slice(0, MOST_SILENCED)) {
    for (const fix of silencingFixesFor(checked, finding)) {
      actions.push(quickFix(checked, finding, fix));
    }
  }
  return actions;
}

/**
 * In a description the position must be in a note. In other documents, a finding there must be one
 * to polish.
 */
function isPlaceToPolish(
  checked: Checked,
  position: Position,
  findingsThere: readonly Finding[],
): boolean {
  const cursor = cursorAt(checked, position);
  if (!cursor) {
    return findingsThere.some(isPolishable);
  }
  return cursor.description.draft.notes.some(({ holder }) => touches(holder, cursor.offset));
}

function polishActions(checked: Checked, position: Position): OfferedAction[] {
  if (!checked.findings.some(isPolishable)) {
    return [];
  }
  // Outside any description, the whole document is polished.
  const isInDescription = cursorAt(checked, position) !== undefined;
  const edits = fixAllEdits(checked, 'style', isInDescription ? position : undefined);
  if (edits.length === 0) {
    return [];
  }
  return [{ title: POLISH_TITLE, kind: ACTION_KINDS.polish, changes: [{ edits }] }];
}

function fixAllActions(checked: Checked): OfferedAction[] {
  const edits = fixAllEdits(checked, 'conventions');
  if (edits.length === 0) {
    return [];
  }
  return [
    { title: 'Fix all that is safe to fix', kind: ACTION_KINDS.fixAll, changes: [{ edits }] },
  ];
}

/**
 * Kinds form a tree: an editor that asks for `source.fixAll` also wants `source.fixAll.relnote`.
 */
function isAmong(kind: string, askedKinds: readonly string[]): boolean {
  return askedKinds.some((asked) => kind === asked || kind.startsWith(`${asked}.`));
}

/**
 * Lists the actions for a range. `only` holds the kinds that the editor asks for. Without it,
 * the quick fixes are offered, and Polish where there is a note.
 */
export function actionsAt(
  checked: Checked,
  range: TextRange,
  only?: readonly string[],
): OfferedAction[] {
  const { lines } = checked;
  const selection = { start: offsetOf(lines, range.start), end: offsetOf(lines, range.end) };
  const findings = checked.findings
    .filter(({ span }) => overlaps(span, selection))
    .sort(bySeverity);

  const usualKinds: string[] = [ACTION_KINDS.quickFix];
  if (isPlaceToPolish(checked, range.start, findings)) {
    usualKinds.push(ACTION_KINDS.polish);
  }
  const kinds = only ?? usualKinds;

  const actions: OfferedAction[] = [];
  if (isAmong(ACTION_KINDS.quickFix, kinds)) {
    actions.push(...quickFixes(checked, findings));
  }
  if (isAmong(ACTION_KINDS.polish, kinds)) {
    actions.push(...polishActions(checked, range.start));
  }
  if (isAmong(ACTION_KINDS.fixAll, kinds)) {
    actions.push(...fixAllActions(checked));
  }
  return actions;
}
