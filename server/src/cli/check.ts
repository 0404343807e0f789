import { FORMATS, type Totals } from './check-formats';
import type { CheckFlags } from './check-files';
import { STANDARD_INPUT } from './inputs';
import { wantsColor } from './terminal';
import { checkOnAllCores } from './threads';

export async function checkCommand(files: string[], options: Omit<CheckFlags, 'hasColor'>): Promise<number> {
  const results = await checkOnAllCores(files, { ...options, hasColor: wantsColor() });
  const sum = (key: keyof Totals): number => results.reduce((total, { totals }) => total + totals[key], 0);
  const totals = { error: sum('error'), warning: sum('warning'), info: sum('info'), fixable: sum('fixable') };
  // A fixed text has standard output to itself.
  const isPiping = options.fix && (files.length === 0 || files.includes(STANDARD_INPUT));
  const parts = results.flatMap((result) => result.parts);
  (isPiping ? process.stderr : process.stdout).write(FORMATS[options.format].whole(parts, totals));
  return results.some(({ hasFailed }) => hasFailed) ? 2 : Number(totals.error > 0);
}
