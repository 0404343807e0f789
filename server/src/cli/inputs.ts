/** Gathers the drafts that a command was given. */
import { tmpdir } from 'node:os';
import { dirname, resolve } from 'node:path';
import { isGhTempPath, isTemplatePath, LARGEST_DRAFT, TOO_LARGE } from '../../../common/draft-files';
import type { Context } from '../analysis/context';
import { causeOf, decode, readText, type DecodedText } from '../workspace/read-text';

export const STANDARD_INPUT = '-';

const TEMP_FOLDER = tmpdir();

export interface Input extends DecodedText {
  name: string;
  /** `template` is the repository's own, which is not judged. */
  kind: 'file' | 'template' | 'standard-input' | 'pull';
  /** The folder whose repository it belongs to. */
  folder: string;
  known?: Pick<Context, 'pull' | 'justOpened'>;
}

async function readStandardInput(): Promise<DecodedText> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > LARGEST_DRAFT) throw new Error(TOO_LARGE);
  }
  return decode(Buffer.concat(chunks));
}

export async function readInput(name: string): Promise<Input> {
  try {
    if (name === STANDARD_INPUT)
      return { ...(await readStandardInput()), name, kind: 'standard-input', folder: process.cwd() };
    const path = resolve(name);
    // gh starts the editor in the repository's folder, on a file that lies elsewhere.
    const folder = isGhTempPath(path, TEMP_FOLDER) ? process.cwd() : dirname(path);
    return {
      name,
      kind: isTemplatePath(path) ? 'template' : 'file',
      folder,
      ...readText(path, LARGEST_DRAFT, TOO_LARGE),
    };
  } catch (error) {
    throw new Error(`cannot read ${name === STANDARD_INPUT ? 'standard input' : name}: ${causeOf(error)}`, {
      cause: error,
    });
  }
}
