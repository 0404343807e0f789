import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, it } from 'vitest';
import { namesOfBranch } from '../../../server/src/workspace/git/branch-names';
import { commit, git, removeFolders, repositoryWith } from '../../support/repositories';

afterEach(removeFolders);

const reflogOf = (root: string, branch: string) => readFileSync(join(root, '.git/logs/refs/heads', branch), 'utf8');
const namesIn = (root: string, branch: string) => namesOfBranch(branch, reflogOf(root, branch)).map((it) => it.branch);

it("reads a branch's renames from git's own log, and gives a copy and a successor none", () => {
  const root = commit(repositoryWith(), 'Start');
  git(root, 'switch', '--quiet', '--create', 'first');
  commit(root, 'Branch: renamed refs/heads/not-this to refs/heads/first');
  git(root, 'branch', '--move', 'zweite/größe');
  git(root, 'branch', '--move', 'third');
  git(root, 'branch', '--copy', 'copy');
  git(root, 'branch', 'first');
  expect(['third', 'copy', 'first'].map((branch) => namesIn(root, branch))).toEqual([
    ['third', 'zweite/größe', 'first'],
    ['copy'],
    ['first'],
  ]);
  expect(namesOfBranch('first', reflogOf(root, 'first'))[0].since).toBeGreaterThan(0);
});

it('gives the times of each name, as far as the log goes back', () => {
  const entry = (old: string, seconds: number, message: string) => `${old} ab A <a@b> ${seconds} +0100\t${message}\r\n`;
  const later = entry('ab', 2, 'commit: Work') + entry('ab', 3, 'Branch: renamed refs/heads/a to refs/heads/b');
  expect(namesOfBranch('b', entry('00', 1, 'branch: Created from HEAD') + later)).toEqual([
    { branch: 'b', since: 3000 },
    { branch: 'a', since: 1000, until: 3000 },
  ]);
  expect(namesOfBranch('b', later)[1]).toEqual({ branch: 'a', until: 3000 });
  expect(namesOfBranch('b', '')).toEqual([{ branch: 'b' }]);
});
