/** Where "Add Release Note" puts the cursor in a note that the branch has, and that is still empty. */
import { expect, it } from 'vitest';
import { projectIn, startNote } from '../../../server/src/service';
import * as samples from '../../support/note-files';

it.each([
  [
    'a YAML block',
    samples.CHANGIE,
    '.changes/unreleased/a.yaml',
    'body: |-\n  ‸\nkind: Fixed\ntime: 2026-03-04T10:00:00Z\ncustom:\n  Issue: "1"\n',
  ],
  ['a fenced block', samples.GO_CHANGELOG, '.changelog/1.txt', '```release-note:bug\n‸\n```\n'],
  ['the last line', samples.CHANGESETS, '.changeset/a.md', '---\n"@example/pool": patch\n---\n\n‸\n'],
])('puts the cursor in %s', async (_, files, path, marked) => {
  const root = samples.branchOf(files, 'Change', { [path]: marked.replace('‸', '') });
  const service = samples.serviceAt(root);
  const params = { home: { folder: root }, trusted: true, answers: {} };

  const result = await startNote(service, await projectIn(service), params, samples.MOMENT);

  const cursor = marked.indexOf('‸');
  expect(result).toMatchObject({ kind: 'existing', selection: { start: cursor, end: cursor } });
});
