/** Real folders and git repositories for tests. */
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

type Files = Record<string, string | Uint8Array>;

const made: string[] = [];

export function removeFolders() {
  for (const folder of made.splice(0)) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}

export function write(root: string, files: Files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
  return root;
}

export function folderWith(files: Files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'relnote-test-')));
  made.push(folder);
  return write(folder, files);
}

/** The environment without anything that would point the product or git at the developer's own things. */
export function cleanEnvironment(extra: NodeJS.ProcessEnv = {}): NodeJS.ProcessEnv {
  const kept = Object.entries(process.env).filter(([name]) => !/^(GH_|GITHUB_|GIT_|NO_COLOR|FORCE_COLOR)/.test(name));
  const isolated = { GIT_CONFIG_NOSYSTEM: '1', GIT_CONFIG_GLOBAL: join(tmpdir(), 'relnote-no-such-config') };
  const loopbackOnly = {
    // Nothing listens on the discard port, so a stray request fails without leaving the machine.
    GITHUB_API_URL: 'http://127.0.0.1:9',
    // Reading them takes longer than Node's own start.
    NODE_EXTRA_CA_CERTS: undefined,
  };
  return { ...Object.fromEntries(kept), ...isolated, ...loopbackOnly, ...extra };
}

export function git(root: string, ...args: string[]) {
  const identity = ['user.name=Example', 'user.email=author@example.com', 'protocol.file.allow=always'];
  const command = ['-C', root, ...identity.flatMap((setting) => ['-c', setting]), ...args];
  return execFileSync('git', command, { encoding: 'utf8', env: cleanEnvironment(), stdio: 'pipe' }).trim();
}

export function commit(root: string, message: string, files: Files = {}) {
  git(write(root, files), 'add', '--all');
  git(root, 'commit', '--quiet', '--allow-empty', '--cleanup=verbatim', '--message', message);
  return root;
}

/** A repository with no commits yet, on the branch `main`. */
export function repositoryWith(files: Files = {}, remotes: Record<string, string> = {}) {
  const root = folderWith(files);
  git(root, 'init', '--quiet', '--initial-branch=main');
  for (const [name, url] of Object.entries(remotes)) git(root, 'remote', 'add', name, url);
  return root;
}

export const KUBERNETES_REMOTES = {
  origin: 'git@github.com:example-author/kubernetes.git',
  upstream: 'https://github.com/kubernetes/kubernetes.git',
};

/** A folder for the front of PATH whose `git` notes each call in `calls`, and then runs a line of shell. */
export function standInGit(then: string) {
  const folder = folderWith();
  const calls = join(folder, 'calls');
  writeFileSync(calls, '');
  writeFileSync(join(folder, 'git'), `#!/bin/sh\necho "$@" >> '${calls}'\n${then}\n`, { mode: 0o755 });
  return { folder, calls };
}
