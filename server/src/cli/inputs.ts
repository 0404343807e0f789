/** Gathers the documents that a command was given: files, standard input, pull requests or an Actions event. */
import { resolve } from 'node:path';
import { LARGEST_DRAFT, TOO_LARGE } from '../../../common/draft-files';
import { parsePullName } from '../../../common/github/addresses';
import type { Pull } from '../../../common/github/types';
import { LARGEST_RELEASE_FILE, isReleaseFile } from '../../../common/release-files';
import { causeOf, decode, readText } from '../node/read-text';
import type { Input as ServiceInput } from '../service';
import type { FileText } from '../workspace/system';
import type { Run } from './run';
import { complain } from './terminal';

export const STANDARD_INPUT = '-';

export interface Input extends FileText, ServiceInput {
  name: string;
  /** Of standard input, which `--fix` passes on as it came if it could not be read whole. */
  bytes?: Buffer;
}

async function readStandardInput(limit: number, tooLarge: string): Promise<FileText & { bytes: Buffer }> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > limit) throw new Error(tooLarge);
  }
  const bytes = Buffer.concat(chunks);
  return { ...decode(bytes), bytes };
}

/** A release's draft, or a log for its changelog, holds hundreds of descriptions. */
export async function readInput(name: string, isOfRelease = isReleaseFile(name, '')): Promise<Input> {
  const [limit, tooLarge] = isOfRelease
    ? [LARGEST_RELEASE_FILE, 'it is larger than 64 MiB']
    : [LARGEST_DRAFT, TOO_LARGE];
  try {
    if (name === STANDARD_INPUT) return { ...(await readStandardInput(limit, tooLarge)), name };
    const path = resolve(name);
    return { name, path, ...readText(path, limit, tooLarge) };
  } catch (error) {
    const source = name === STANDARD_INPUT ? 'standard input' : name;
    throw new Error(`cannot read ${source}: ${causeOf(error)}`, { cause: error });
  }
}

/** A file that cannot be read is reported, and the others still come. */
async function* readInputs(run: Run, names: readonly string[]): AsyncGenerator<Input> {
  for (const name of new Set(names)) {
    try {
      const input = await readInput(name);
      if (input.notice !== undefined) complain(`${name} may be misread because ${input.notice}. Save it as UTF-8.`);
      else if (input.encoding !== 'UTF-8')
        complain(`${name} is read as ${input.encoding}. GitHub needs UTF-8, so save it as that.`);
      if (!input.text.includes('\n') && /\r[^\n]/.test(input.text))
        complain(`${name} ends its lines with CR alone, so the bots see one long line. Save it with LF or CRLF.`);
      yield input;
    } catch (error) {
      run.fail(error);
    }
  }
}

const pullInput = (pull: Pull, justOpened = false): Input => ({
  name: `${pull.repository}#${pull.number}`,
  text: pull.body,
  encoding: 'UTF-8',
  hasBom: false,
  pull,
  justOpened,
});

/** One that cannot be had is reported, and the others still come. */
async function fetchPulls(run: Run, names: readonly string[]): Promise<Input[]> {
  const repository = (await run.repository()) ?? process.env.GITHUB_REPOSITORY;
  const inputs = new Map<string, Input>();
  for (const name of new Set(names)) {
    try {
      const address = parsePullName(name, run.site.host, repository);
      const reply = await run.github.pull(address);
      if (!reply.ok) throw new Error(`cannot fetch ${address.repository}#${address.number}: ${reply.failure.message}`);
      const input = pullInput(reply.value);
      inputs.set(input.name, input);
    } catch (error) {
      run.fail(error);
    }
  }
  return [...inputs.values()];
}

/** A workflow that a required check belongs to also runs for events such as `merge_group`, and must pass then. */
async function eventInputs(run: Run, path: string): Promise<Input[]> {
  const event = (await import('./event-file')).readEventFile(path);
  if (event) return [pullInput(event.pull, event.justOpened)];
  // A step of such a workflow may still pipe a draft in.
  const piped = run.options.event === undefined && !process.stdin.isTTY ? [STANDARD_INPUT] : [];
  for await (const input of readInputs(run, piped)) if (input.text !== '') return [input];
  if (!run.hasFailed) complain('the event has no pull request, so there is nothing to check');
  return [];
}

export async function* inputsOf(run: Run, files: readonly string[]): AsyncGenerator<Input> {
  const { pr, event } = run.options;
  if (files.length > 0 && (pr ?? event) !== undefined)
    throw new Error('give files, --pr or --event, but only one of them');
  const eventPath = event ?? process.env.GITHUB_EVENT_PATH ?? '';
  if (files.length > 0) yield* readInputs(run, files);
  else if (pr) yield* await fetchPulls(run, pr);
  else if (eventPath !== '') yield* await eventInputs(run, eventPath);
  else if (process.stdin.isTTY) throw new Error('name a file, or "-" for standard input. See relnote --help.');
  else yield* readInputs(run, [STANDARD_INPUT]);
}
