import { join, relative } from 'node:path';
import { DRAFT_MARKDOWN } from '../../../common/release-files';
import { noticesOf, openRelease, syncRelease } from '../service';
import { Run } from './run';
import { complain, print, printable } from './terminal';

/** The bar keeps a later line from starting like a CI command. */
const indented = (wording: string): string => wording.trim().split('\n').map(printable).join('\n        | ');

export async function syncCommand(named: string, options: { check?: boolean; overwrite?: boolean }): Promise<void> {
  const run = new Run({});
  const open = await openRelease(run.service, named);
  run.tell(noticesOf(open.project));
  const { summary, changed, kept, editedByHand } = await syncRelease(run.service, open, { ...options, trusted: true });
  const place = (file: string, line: number): string => `${join(relative('.', open.folder), file)}:${line + 1}`;
  for (const { file, line, pull, field, reason, inDrafts, inMap } of kept) {
    complain(`${place(file, line)}: the ${field} of #${pull} is kept, because ${reason}.`);
    process.stderr.write(`  drafts: ${indented(inDrafts)}\n  map:    ${indented(inMap)}\n`);
  }
  if (kept.length > 0) complain("--overwrite takes the maps' side. To keep a wording for good, put it in its map.");
  for (const { pull, line } of editedByHand)
    complain(`${place(DRAFT_MARKDOWN, line)}: #${pull} was edited by hand and is kept. Put its wording in a map.`);
  print(`${summary}\n`);
  run.failIf(options.check === true && changed.length > 0);
}
