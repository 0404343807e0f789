import { makeChangelog, type ChangelogQuery } from '../service';
import { readInput, STANDARD_INPUT } from './inputs';
import { Run, type RunOptions } from './run';
import { print } from './terminal';

type ChangelogOptions = RunOptions & Pick<ChangelogQuery, 'format'> & { maps?: string[] };

const CLEAR_LINE = '\r\x1b[K';

function showProgress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE + text);
}

export async function changelogCommand(source: string, options: ChangelogOptions): Promise<number> {
  const run = new Run(options);
  const { maps = [], format } = options;
  const isText = source === STANDARD_INPUT || run.service.system.files.info(source) !== undefined;
  const input = isText ? await readInput(source, true) : undefined;
  if (input?.notice !== undefined) throw new Error(`cannot read ${source}: ${input.notice}. Save it as UTF-8`);
  const { text, notices, hasErrors } = await makeChangelog(run.service, {
    source,
    text: input?.text,
    maps,
    format,
    onProgress: (found, wanted) => showProgress(`Fetching pull requests: ${found} of ${wanted}`),
  }).finally(() => showProgress(''));
  print(text);
  run.tell(notices);
  return run.exitCode(hasErrors);
}
