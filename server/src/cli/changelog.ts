import { today } from '../../../common/today';
import { describeLook, makeChangelog, type ChangelogQuery } from '../service';
import { FAILING } from './check';
import { readInput, STANDARD_INPUT } from './inputs';
import { Run, type RunOptions } from './run';
import { complain, print } from './terminal';

interface ChangelogOptions extends RunOptions, Pick<ChangelogQuery, 'format' | 'write' | 'release' | 'date' | 'why'> {
  maps?: string[];
  failOn: keyof typeof FAILING;
  showLook?: boolean;
}

const CLEAR_LINE = '\r\x1b[K';

function showProgress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE + text);
}

export async function changelogCommand(source: string | undefined, options: ChangelogOptions): Promise<void> {
  const run = new Run(options);
  const { maps = [], failOn, showLook } = options;
  if (showLook) {
    print(await describeLook(run.service, { folder: process.cwd(), trusted: true }));
    return;
  }
  const isText = source !== undefined && (source === STANDARD_INPUT || run.service.system.files.info(source));
  const input = isText ? await readInput(source, true) : undefined;
  if (input?.notice !== undefined) throw new Error(`cannot read ${source ?? ''}: ${input.notice}. Save it as UTF-8`);
  const query = {
    ...options,
    source,
    text: input?.text,
    maps,
    today: today(),
    onProgress: showProgress,
    onStart: complain,
  };
  const { text, notices, severities } = await makeChangelog(run.service, query).finally(() => showProgress(''));
  print(text);
  run.tell(notices);
  run.failIf(FAILING[failOn].some((severity) => severities.includes(severity)));
}
