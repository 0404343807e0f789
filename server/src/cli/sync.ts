/** `relnote sync`. */
import { join, relative } from 'node:path';
import { DRAFT_MARKDOWN } from '../../../common/release-files';
import type { SyncResult } from '../../../common/review-protocol';
import { noticesOf, openRelease, syncRelease } from '../service';
import { Run } from './run';
import { complain, print, printable } from './terminal';

interface SyncCommandOptions {
  check?: boolean;
  overwrite?: boolean;
}

/** Each line after the first starts with a bar, so that it cannot be taken for a CI command. */
function indented(wording: string): string {
  const lines = wording.trim().split('\n');
  return lines.map(printable).join('\n        | ');
}

/** Tells the user of each note that the sync left as the draft JSON or Markdown has it. */
function reportKeptNotes(folder: string, { kept, editedByHand }: SyncResult): void {
  const shownFolder = relative('.', folder);

  for (const { file, line, pull, field, reason, inDrafts, inMap } of kept) {
    const place = `${join(shownFolder, file)}:${line + 1}`;
    complain(`${place}: the ${field} of #${pull} is kept, because ${reason}.`);
    process.stderr.write(`  drafts: ${indented(inDrafts)}\n  map:    ${indented(inMap)}\n`);
  }
  if (kept.length > 0) {
    complain("--overwrite takes the maps' side. To keep a wording for good, put it in its map.");
  }

  for (const { pull, line } of editedByHand) {
    const place = `${join(shownFolder, DRAFT_MARKDOWN)}:${line + 1}`;
    complain(`${place}: #${pull} was edited by hand and is kept. Put its wording in a map.`);
  }
}

export async function syncCommand(folder: string, options: SyncCommandOptions): Promise<void> {
  const run = new Run({});
  const release = await openRelease(run.service, folder);
  run.tell(noticesOf(release.project));

  const result = await syncRelease(run.service, release, { ...options, trusted: true });
  reportKeptNotes(release.folder, result);
  print(`${result.summary}\n`);
  run.failIf(options.check === true && result.changed.length > 0);
}
