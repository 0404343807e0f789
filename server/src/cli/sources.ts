/** Decides where a command's drafts come from: files, standard input, GitHub or an Actions event. */
import { parsePullName } from '../../../common/github/pull-name';
import type { Pull } from '../../../common/github/types';
import { readInput, STANDARD_INPUT, type Input } from './inputs';
import type { Run } from './run';

const pullInput = (pull: Pull, justOpened = false): Input => ({
  name: `${pull.repository}#${pull.number}`,
  kind: 'pull',
  text: pull.body,
  encoding: 'UTF-8',
  hasBom: false,
  folder: process.cwd(),
  known: { pull, justOpened },
});

async function fetchPull(run: Run, name: string): Promise<Input> {
  const { project } = await run.project(process.cwd());
  const address = parsePullName(name, run.site.host, project.base?.repository ?? process.env.GITHUB_REPOSITORY);
  const reply = await run.github.pull(address);
  if (!reply.ok) throw new Error(`cannot fetch ${address.repository}#${address.number}: ${reply.failure.message}`);
  return pullInput(reply.value);
}

async function eventPull(run: Run): Promise<Input | undefined> {
  const path = run.options.event ?? process.env.GITHUB_EVENT_PATH ?? '';
  const event = path === '' ? undefined : (await import('./event-file')).readEventFile(path);
  if (!event && run.options.event !== undefined) throw new Error(`the event in ${path} is not about a pull request`);
  return event && pullInput(event.pull, event.justOpened);
}

/** A file that cannot be read is reported, and the others still come. */
export async function* inputsOf(run: Run, files: readonly string[]): AsyncGenerator<Input> {
  const { pr, event } = run.options;
  if (files.length > 0 && (pr ?? event) !== undefined)
    throw new Error('give files, --pr or --event, but only one of them');
  if (files.length === 0) {
    const pull = await (pr === undefined ? eventPull(run) : fetchPull(run, pr));
    if (pull) {
      yield pull;
      return;
    }
    if (process.stdin.isTTY) throw new Error('name a file, or "-" for standard input. See relnote --help.');
  }
  for (const name of new Set(files.length > 0 ? files : [STANDARD_INPUT])) {
    try {
      const input = await readInput(name);
      if (input.encoding !== 'UTF-8')
        run.warn(`${name} is read as ${input.encoding}. GitHub needs UTF-8, so save it as that.`);
      if (/\r[^\n]/.test(input.text) && !input.text.includes('\n'))
        run.warn(`${name} ends its lines with CR alone, so the bots see one long line. Save it with LF or CRLF.`);
      yield input;
    } catch (error) {
      run.fail(error);
    }
  }
}
