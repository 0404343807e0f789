import { statSync } from 'node:fs';
import { FORMATS, type Totals } from './check-formats';
import { checkFiles, type CheckFlags } from './check-files';
import { STANDARD_INPUT } from './inputs';
import { Run } from './run';
import { complain, wantsColor } from './terminal';

/** The severities that fail, by the lowest that does. */
export const FAILING = {
  error: ['error'],
  warning: ['error', 'warning'],
  info: ['error', 'warning', 'info'],
  never: [],
} as const;

type CheckOptions = Omit<CheckFlags, 'hasColor'> & { failOn: keyof typeof FAILING };

/** A pattern reaches here when it is quoted, and from every shell on Windows. A file of that very name wins. */
function standsForOthers(name: string): boolean {
  const isPattern = /[*?[{]/.test(name);
  if (!isPattern && name.endsWith('.md')) return false;
  try {
    return statSync(name).isDirectory();
  } catch {
    return isPattern;
  }
}

export async function checkCommand(names: string[], options: CheckOptions): Promise<number> {
  const { files, failures } = names.some(standsForOthers)
    ? await (await import('./expand')).expandAll(names, standsForOthers)
    : { files: names, failures: [] };
  failures.forEach(complain);
  const isEmpty = files.length === 0 && names.length > 0;
  const results = isEmpty ? [] : [await checkFiles(new Run(options), files, { ...options, hasColor: wantsColor() })];
  const sum = (key: keyof Totals): number => results.reduce((total, { totals }) => total + totals[key], 0);
  const totals = { error: sum('error'), warning: sum('warning'), info: sum('info'), fixable: sum('fixable') };
  // A fixed text has standard output to itself.
  const isPiping = options.fix && (files.length === 0 || files.includes(STANDARD_INPUT));
  const parts = results.flatMap((result) => result.parts);
  (isPiping ? process.stderr : process.stdout).write(FORMATS[options.format].whole(parts, totals));
  const hasFailed = failures.length > 0 || results.some((result) => result.hasFailed);
  if (options.summary !== undefined) {
    const summaryParts = results.flatMap((result) => result.summaryParts);
    (await import('./summary')).appendSummary(options.summary, summaryParts, totals, hasFailed);
  }
  return hasFailed ? 2 : Number(FAILING[options.failOn].some((severity) => totals[severity] > 0));
}
