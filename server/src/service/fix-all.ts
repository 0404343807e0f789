/** Fix All and Polish, which make all the automatic fixes of one scope at once. */
import type { TextEdit } from 'vscode-languageserver-types';
import type { FixScope } from '../rules/fix-all';
import { difference } from '../text/edits';
import type { Position } from '../text/lines';
import type { Checked } from './checked';
import { nearestCursor } from './cursor';
import { asTextEdits } from './diagnostics';

export const POLISH_TITLE = 'Polish release note';

/** Gives the one edit that turns a document into a new text, or none if they are the same. */
export function editsToReach(checked: Checked, newText: string): TextEdit[] {
  if (newText === checked.text) {
    return [];
  }
  return asTextEdits(checked.lines, [difference(checked.text, newText)]);
}

/** In a log, a `position` limits the fixes to the description that is there. */
export function fixAllEdits(checked: Checked, scope: FixScope, position?: Position): TextEdit[] {
  const cursor = position && nearestCursor(checked, position);
  return editsToReach(checked, checked.fixedText(scope, cursor?.description));
}
