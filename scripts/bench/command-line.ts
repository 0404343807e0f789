import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { PROGRAM } from '../../test/support/cli';
import { folderWith } from '../../test/support/repositories';
import { provideCondaPackage } from '../editor/conda';
import { ROOT } from '../editor/paths';
import { UnavailableError } from '../editor/programs';
import { draftOfSize } from './drafts';
import { medians, ms, type Figure } from './figures';

const MARKDOWNLINT = join(ROOT, 'node_modules', 'markdownlint-cli2', 'markdownlint-cli2-bin.mjs');

/** Exit code 1 means findings. Anything higher is a failure, whose time would mean nothing. */
const running = (cwd: string, program: string, args: string[]) => (): void => {
  const { status, stderr } = spawnSync(program, args, { cwd, maxBuffer: 2 ** 30, encoding: 'utf8' });
  if (status === null || status > 1) throw new Error(`${program} failed: ${stderr.slice(0, 500)}`);
};

function findVale(): string | undefined {
  try {
    return join(provideCondaPackage('vale'), 'bin', 'vale');
  } catch (error) {
    if (error instanceof UnavailableError) return undefined;
    throw error;
  }
}

export function commandLineFigures(drafts: readonly string[]): Figure[] {
  const files = Object.fromEntries(drafts.map((text, index) => [`${index}.pr.md`, text]));
  const names = Object.keys(files);
  const cwd = folderWith({ ...files, 'one.md': draftOfSize(3000), '.vale.ini': '[*.md]\nBasedOnStyles = Vale\n' });
  const node = (...args: string[]): (() => void) => running(cwd, process.execPath, args);
  const vale = findVale();
  const peers = [
    node(MARKDOWNLINT, '*.pr.md'),
    ...(vale === undefined ? [] : [running(cwd, vale, ['--output=line', ...names])]),
  ];
  const [ours = NaN, markdownlint = NaN, valeTime] = medians(7, [node(PROGRAM, 'check', ...names), ...peers]);
  const [one = NaN, bare = NaN] = medians(41, [node(PROGRAM, 'check', 'one.md'), node('-e', '0')]);
  const work = `check ${drafts.length} drafts`;
  return [
    {
      work,
      measured: `${ms(ours)}; markdownlint-cli2 ${ms(markdownlint)}, ${(markdownlint / ours).toFixed(1)} times as long`,
      goal: 'at least 5 times',
      holds: markdownlint / ours >= 5,
    },
    {
      work,
      measured: valeTime === undefined ? 'Vale could not be installed' : `${ms(ours)}; Vale ${ms(valeTime)}`,
      goal: 'faster',
      holds: valeTime === undefined ? undefined : ours < valeTime,
    },
    {
      work: 'check one 3 KB draft',
      measured: `${ms(one)}, ${(one / bare).toFixed(2)} times node -e 0`,
      goal: 'at most 1.8 times',
      holds: one / bare <= 1.8,
    },
  ];
}
