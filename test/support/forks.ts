/** A project, a fork of it and a clone of that, as three real repositories that fetch from and push to each other. */
import { join } from 'node:path';
import { commit, folderWith, git, repositoryWith } from './repositories';

export const urlOf = (repository: string) => `https://github.com/${repository}.git`;

interface Seed {
  repository?: string;
  files?: Record<string, string>;
  /** Each is cut from `main` and gets a commit that closes an issue, and then `main` moves on. */
  branches?: string[];
  /** Whether only `main` is fetched from `upstream`. */
  isNarrow?: boolean;
}

/** The clone has the remotes `origin` (the fork of "ann") and `upstream`, by their GitHub addresses. */
export function forked({ repository = 'acme/p', files = {}, branches = [], isNarrow = false }: Seed = {}) {
  const upstream = commit(repositoryWith(files), 'Start');
  for (const branch of branches) {
    git(upstream, 'switch', '--quiet', '--create', branch, 'main');
    commit(upstream, `Other work on ${branch}\n\nFixes #900`);
  }
  git(upstream, 'switch', '--quiet', 'main');
  commit(upstream, 'Other work on main\n\nFixes #901');
  const [fork, clone] = [join(folderWith(), 'fork.git'), join(folderWith(), 'clone')];
  git(upstream, 'clone', '--quiet', '--bare', '.', fork);
  git(upstream, 'clone', '--quiet', fork, clone);
  const addresses = { [fork]: urlOf(repository.replace(/.*\//, 'ann/')), [upstream]: urlOf(repository) };
  for (const [folder, url] of Object.entries(addresses)) git(clone, 'config', `url.${folder}.insteadOf`, url);
  git(clone, 'config', 'protocol.https.allow', 'never');
  git(clone, 'remote', 'set-url', 'origin', addresses[fork] ?? '');
  git(clone, 'remote', 'add', 'upstream', urlOf(repository));
  git(clone, 'fetch', '--quiet', 'upstream', ...(isNarrow ? ['main'] : []));
  return { upstream, fork, clone };
}

/** Runs git commands whose arguments have no blanks. `commit MESSAGE` makes an empty commit. */
export function run(root: string, ...commands: string[]) {
  for (const command of commands) {
    if (command.startsWith('commit ')) commit(root, command.slice('commit '.length));
    else git(root, ...command.split(' '));
  }
  return root;
}
