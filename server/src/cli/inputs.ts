/**
 * Gathers the documents that a command was given: files, standard input, pull requests or an
 * Actions event.
 */
import { resolve } from 'node:path';
import { LARGEST_DRAFT, TOO_LARGE } from '../../../common/draft-files';
import { parsePullName } from '../../../common/github/addresses';
import type { Pull } from '../../../common/github/types';
import { LARGEST_RELEASE_FILE, isReleaseFile } from '../../../common/release-files';
import { causeOf, decode, readText } from '../node/read-text';
import type { TextToCheck } from '../service';
import type { FileText } from '../workspace/system';
import type { Run } from './run';
import { complain } from './terminal';

export const STANDARD_INPUT = '-';

export interface CommandInput extends FileText, TextToCheck {
  /** What the output calls the input: its path as given, `-`, or `owner/name#12`. */
  name: string;
  /** Standard input as it came, which `--fix` passes on if it could not be decoded. */
  bytes?: Buffer;
}

interface SizeLimit {
  bytes: number;
  /** The cause to give for an input that is larger. */
  tooLarge: string;
}

const DESCRIPTION_LIMIT: SizeLimit = { bytes: LARGEST_DRAFT, tooLarge: TOO_LARGE };
/** A draft JSON, or a log for a changelog, holds hundreds of descriptions. */
export const RELEASE_LIMIT: SizeLimit = {
  bytes: LARGEST_RELEASE_FILE,
  tooLarge: 'it is larger than 64 MiB',
};

async function readStandardInput(limit: SizeLimit): Promise<CommandInput> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > limit.bytes) {
      throw new Error(limit.tooLarge);
    }
  }
  const bytes = Buffer.concat(chunks);
  return { ...decode(bytes), bytes, name: STANDARD_INPUT };
}

/** Reads a file, or standard input if the name is `-`. */
export async function readInput(name: string, limit: SizeLimit): Promise<CommandInput> {
  try {
    if (name === STANDARD_INPUT) {
      return await readStandardInput(limit);
    }
    const path = resolve(name);
    return { name, path, ...readText(path, limit.bytes, limit.tooLarge) };
  } catch (error) {
    const source = name === STANDARD_INPUT ? 'standard input' : name;
    throw new Error(`cannot read ${source}: ${causeOf(error)}`, { cause: error });
  }
}

/** Warns of an encoding or line ends that GitHub or the bots would misread. */
function warnOfFileFormat({ name, text, notice, encoding }: CommandInput): void {
  if (notice !== undefined) {
    complain(`${name} may be misread because ${notice}. Save it as UTF-8.`);
  } else if (encoding !== 'UTF-8') {
    complain(`${name} is read as ${encoding}. GitHub needs UTF-8, so save it as that.`);
  }

  const breaksLinesWithCr = !text.includes('\n') && text.slice(0, -1).includes('\r');
  if (breaksLinesWithCr) {
    complain(
      `${name} ends its lines with CR alone, so the bots see one long line. ` +
        'Save it with LF or CRLF.',
    );
  }
}

/** A file that cannot be read is reported, and the others still come. */
async function* readInputs(run: Run, names: readonly string[]): AsyncGenerator<CommandInput> {
  for (const name of new Set(names)) {
    try {
      const limit = isReleaseFile(name, '') ? RELEASE_LIMIT : DESCRIPTION_LIMIT;
      const input = await readInput(name, limit);
      warnOfFileFormat(input);
      yield input;
    } catch (error) {
      run.fail(error);
    }
  }
}

function pullAsInput(pull: Pull, justOpened = false): CommandInput {
  return {
    name: `${pull.repository}#${pull.number}`,
    text: pull.body,
    encoding: 'UTF-8',
    hasBom: false,
    pull,
    justOpened,
  };
}

/** A pull request that cannot be fetched is reported, and the others still come. */
async function fetchPulls(run: Run, names: readonly string[]): Promise<CommandInput[]> {
  const repository = (await run.repository()) ?? process.env.GITHUB_REPOSITORY;

  // A number and a URL may name the same pull request, which is then checked once.
  const inputsByName = new Map<string, CommandInput>();
  for (const name of new Set(names)) {
    try {
      const address = parsePullName(name, run.site.host, repository);
      const reply = await run.github.pull(address);
      if (!reply.ok) {
        throw new Error(
          `cannot fetch ${address.repository}#${address.number}: ${reply.failure.message}`,
        );
      }
      const input = pullAsInput(reply.value);
      inputsByName.set(input.name, input);
    } catch (error) {
      run.fail(error);
    }
  }
  return [...inputsByName.values()];
}

/**
 * An event without a pull request is no failure, because the workflow of a required check also
 * runs for events such as `merge_group`, and must pass then.
 */
async function eventInputs(run: Run, path: string): Promise<CommandInput[]> {
  const { readEventFile } = await import('./event-file');
  const event = readEventFile(path);
  if (event) {
    return [pullAsInput(event.pull, event.justOpened)];
  }

  // A step of such a workflow may still pipe a description in.
  if (run.options.event === undefined && !process.stdin.isTTY) {
    for await (const input of readInputs(run, [STANDARD_INPUT])) {
      if (input.text !== '') {
        return [input];
      }
    }
  }
  if (!run.hasFailed) {
    complain('the event has no pull request, so there is nothing to check');
  }
  return [];
}

/** Takes the first source that is given: files, `--pr`, an Actions event, or standard input. */
export async function* inputsOf(run: Run, files: readonly string[]): AsyncGenerator<CommandInput> {
  const { pr, event } = run.options;
  if (files.length > 0 && (pr !== undefined || event !== undefined)) {
    throw new Error('give files, --pr or --event, but only one of them');
  }

  const eventPath = event ?? process.env.GITHUB_EVENT_PATH ?? '';
  if (files.length > 0) {
    yield* readInputs(run, files);
  } else if (pr) {
    yield* await fetchPulls(run, pr);
  } else if (eventPath !== '') {
    yield* await eventInputs(run, eventPath);
  } else if (process.stdin.isTTY) {
    throw new Error('name a file, or "-" for standard input. See relnote --help.');
  } else {
    yield* readInputs(run, [STANDARD_INPUT]);
  }
}
