/** `relnote changelog`. */
import { today } from '../../../common/today';
import { describeLook, makeChangelog, type ChangelogQuery } from '../service';
import { readInput, RELEASE_LIMIT, STANDARD_INPUT } from './inputs';
import { FAILING_SEVERITIES, Run, type FailOn, type CommandOptions } from './run';
import { complain, print } from './terminal';

interface ChangelogOptions
  extends CommandOptions, Pick<ChangelogQuery, 'format' | 'write' | 'release' | 'date' | 'why'> {
  maps?: string[];
  failOn: FailOn;
  showLook?: boolean;
}

const CLEAR_LINE = '\r\x1b[K';

function showProgress(text: string): void {
  if (process.stderr.isTTY) {
    process.stderr.write(CLEAR_LINE + text);
  }
}

/** Reads the source if it is a file or standard input. Gives nothing for a range. */
async function readSource(run: Run, source: string | undefined): Promise<string | undefined> {
  if (source === undefined) {
    return undefined;
  }
  const isFile = source === STANDARD_INPUT || run.service.system.files.info(source);
  if (!isFile) {
    return undefined;
  }

  const { text, notice } = await readInput(source, RELEASE_LIMIT);
  if (notice !== undefined) {
    throw new Error(`cannot read ${source}: ${notice}. Save it as UTF-8`);
  }
  return text;
}

export async function changelogCommand(
  source: string | undefined,
  options: ChangelogOptions,
): Promise<void> {
  const run = new Run(options);
  if (options.showLook) {
    print(await describeLook(run.service, { folder: process.cwd(), trusted: true }));
    return;
  }

  const query = {
    ...options,
    source,
    text: await readSource(run, source),
    maps: options.maps ?? [],
    today: today(),
    onProgress: showProgress,
    onStart: complain,
  };
  const changelog = await makeChangelog(run.service, query).finally(() => showProgress(''));

  print(changelog.text);
  run.tell(changelog.notices);
  const failing = FAILING_SEVERITIES[options.failOn];
  run.failIf(failing.some((severity) => changelog.severities.includes(severity)));
}
