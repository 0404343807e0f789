/** `relnote changelog` in the test's own process. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { lazyGateway } from '../../common/github/access';
import { nodeSystem } from '../../server/src/node/system';
import { createService, makeChangelog, type ChangelogQuery } from '../../server/src/service';
import { git } from './repositories';
import { queryAt } from './service';

/** With `apiUrl`, it is online. */
export function serviceAt(root: string, apiUrl?: string) {
  const online = apiUrl && {
    isOnline: true,
    github: lazyGateway({ apiUrl, host: 'github.com' }, () => Promise.resolve(undefined)),
  };
  return createService({
    system: { ...nodeSystem(), workingFolder: root },
    queryFor: (home) => Promise.resolve({ query: { ...queryAt(root, home), ...online } }),
  });
}

export async function changelogOf(root: string, query: Partial<ChangelogQuery> = {}, apiUrl?: string) {
  const made = await makeChangelog(serviceAt(root, apiUrl), {
    maps: [],
    format: 'markdown',
    today: '2025-06-03',
    ...query,
  });
  return { ...made, said: made.notices.map(({ message }) => message).join('\n') };
}

export const changelogIn = (root: string) => readFileSync(join(root, 'CHANGELOG.md'), 'utf8');

/** The file after `--write`, without the comments, whose hashes differ from run to run. */
export async function written(root: string, release?: string, apiUrl?: string) {
  await changelogOf(root, { write: true, release }, apiUrl);
  return changelogIn(root).replace(/<!-- relnote: .* -->\r?\n/g, '');
}

/** The lines of `--why`, without their hashes. */
export async function ledgerOf(root: string, query: Partial<ChangelogQuery> = {}, apiUrl?: string) {
  const { text } = await changelogOf(root, { ...query, why: true }, apiUrl);
  return text
    .trimEnd()
    .split('\n')
    .map((line) => line.slice(9).replace(/ +/g, ' '));
}

export const shortHash = (root: string, name: string) => git(root, 'rev-parse', name).slice(0, 7);
