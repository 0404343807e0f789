import { join } from 'node:path';
import { PROGRAM } from '../../test/support/cli';
import { folderWith } from '../../test/support/repositories';
import { ROOT } from '../editor/paths';
import { draftOfSize } from './drafts';
import { medians, ms, running, type Figure } from './figures';

const MARKDOWNLINT = join(ROOT, 'node_modules', 'markdownlint-cli2', 'markdownlint-cli2-bin.mjs');

function besideMarkdownlint(work: string, drafts: readonly string[], rounds: number): Figure {
  const files = Object.fromEntries(drafts.map((text, index) => [`${index}.pr.md`, text]));
  const cwd = folderWith(files);
  const [ours = NaN, theirs = NaN] = medians(rounds, [
    running(cwd, process.execPath, [PROGRAM, 'check', ...Object.keys(files)]),
    running(cwd, process.execPath, [MARKDOWNLINT, '*.pr.md']),
  ]);
  return {
    work,
    measured: `${ms(ours)}, ${(theirs / ours).toFixed(2)} times as fast as markdownlint-cli2`,
  };
}

export const commandLineFigures = (drafts: readonly string[]): Figure[] => [
  besideMarkdownlint('check one 3 KB draft', [draftOfSize(3000)], 21),
  besideMarkdownlint(`check ${drafts.length} drafts`, drafts, 7),
];
