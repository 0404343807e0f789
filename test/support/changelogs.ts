/** Projects with a history and a changelog, and `relnote changelog` for them in the test's own process. */
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { lazyGateway } from '../../common/github/access';
import { nodeSystem } from '../../server/src/node/system';
import { createService, makeChangelog, type ChangelogQuery } from '../../server/src/service';
import { cleanEnvironment, git, repositoryWith } from './repositories';
import { queryAt } from './service';

export const PROJECT = 'example/gadgets';
export const SITE = `https://github.com/${PROJECT}`;

/** A message, perhaps with `tag:NAME ` or `bot: ` before it. */
type Step = string;

/** Many commits on `main` by one call of git. */
export function addCommits(root: string, steps: readonly Step[], isFirst = false) {
  const stream = steps.map((step, index) => {
    const [, tag, bot, message = ''] = /^(?:tag:(\S+) )?(bot: )?(.*)$/s.exec(step) ?? [];
    const who = `${bot ? 'renovate[bot]' : 'Example'} <author@example.com> ${1_740_830_400 + index} +0000`;
    const parent = index === 0 && !isFirst ? 'from refs/heads/main^0\n' : '';
    const commit = `commit refs/heads/main\nmark :${index + 1}\nauthor ${who}\ncommitter ${who}\n`;
    const tagging = tag ? `reset refs/tags/${tag}\nfrom :${index + 1}\n\n` : '';
    return `${commit}data ${Buffer.byteLength(message)}\n${message}\n${parent}\n${tagging}`;
  });
  execFileSync('git', ['-C', root, 'fast-import', '--quiet'], { input: stream.join(''), env: cleanEnvironment() });
  return root;
}

export const projectWith = (steps: readonly Step[], files: Record<string, string> = {}, repository = PROJECT) =>
  addCommits(repositoryWith(files, { origin: `https://github.com/${repository}.git` }), steps, true);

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

export const shortHash = (root: string, name: string) => git(root, 'rev-parse', name).slice(0, 7);
