/** Checks, adds and describes notes through the service. */
import { join, relative } from 'node:path';
import type { Home } from '../../common/protocol';
import { nodeSystem } from '../../server/src/node/system';
import {
  addNote,
  checkFile,
  checkInput,
  createService,
  explain,
  projectIn,
  type NoteToAdd,
} from '../../server/src/service';
import { applyEdits } from '../../server/src/text/edits';
import { DESCRIPTION, textIn } from './note-repositories';
import { queryAt } from './service';

export * from './note-repositories';

/** A service like the command line's, in the test's own process. */
export function serviceAt(root: string) {
  const queryFor = (home: Home) => Promise.resolve({ query: { ...queryAt(root, home), trusted: true } });
  return createService({ system: { ...nodeSystem(), workingFolder: root }, queryFor });
}

/** What is wrong with a text at a path, as `severity rule`, and the text or the name after each finding's first fix. */
export async function checkNote(root: string, path: string, text: string) {
  const checked = await checkFile(serviceAt(root), join(root, path), text);
  const findings = checked.findings.filter(({ group }) => group !== 'style');
  const fixes = findings.flatMap((finding) => finding.fixes().slice(0, 1));
  return {
    checked,
    found: findings.map(({ severity, rule }) => `${severity} ${rule}`),
    messages: findings.map(({ message }) => message).join('\n'),
    mended: fixes.map(({ renameTo, edits }) => renameTo ?? applyEdits(text, edits)),
  };
}

export const MOMENT = { time: '2026-03-04T10:00:00Z', randomId: '0123456789abcdef' };

/** Runs `add`, and gives the path from the root with the file's text. */
export async function added(root: string, note: NoteToAdd = {}) {
  const service = serviceAt(root);
  const path = relative(root, (await addNote(service, await projectIn(service), note, MOMENT)).path);
  return { path, text: textIn(root, path) };
}

/** The findings and the outcome of a plain description on the checked-out branch. */
export async function described(root: string, title?: string) {
  const checked = await checkInput(serviceAt(root), { text: DESCRIPTION, title });
  const [result] = explain(checked);
  if (!result) throw new Error('it is no description');
  const findings = checked.findings.filter(({ rule }) => rule.startsWith('note-'));
  return {
    ...result,
    found: findings.map(({ severity, rule }) => `${severity} ${rule}`),
    messages: findings.map(({ message }) => message).join('\n'),
  };
}
