/** Projects with a long history, made quickly. */
import { execFileSync } from 'node:child_process';
import { cleanEnvironment, repositoryWith } from './repositories';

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
