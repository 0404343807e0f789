import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { block, crlf, draft } from '../../test/support/drafts';

const GENERATED = 1430;
const PARAGRAPH =
  'The controller kept a `gadget` alive after its owner had gone, as #4210 shows.\n\n<!-- Say what changes, and why it is needed. -->\n\n- See [the log](https://example.com/log).\n\n```\nerror: no such gadget\n```\n\n';
const NOTES = [
  'NONE',
  'add the --pool-size flag to kubelet',
  'Fixed a leak in the gadget cache.',
  '',
  'N/A',
];

/** A typical draft, padded with prose, comments and code to exactly this many characters. */
export function draftOfSize(
  size: number,
  note = 'Fix a leak in the gadget cache of kubelet',
): string {
  const room = size - draft({ description: '', note: block(note) }).length;
  const description = PARAGRAPH.repeat(Math.floor(room / PARAGRAPH.length)).padEnd(room, 'x');
  return draft({ description, note: block(note) });
}

/** The drafts in a folder, or in the `body` fields of a JSON Lines file, or else generated ones. */
export function loadDrafts(source: string | undefined): string[] {
  if (source === undefined) {
    return Array.from({ length: GENERATED }, (_, index) =>
      crlf(draftOfSize(800 + (index % 30) * 100, NOTES[index % NOTES.length])),
    );
  }
  if (statSync(source).isDirectory()) {
    const files = readdirSync(source, { withFileTypes: true }).filter((entry) => entry.isFile());
    return files.map(({ name }) => readFileSync(join(source, name), 'utf8'));
  }
  const lines = readFileSync(source, 'utf8').trimEnd().split('\n');
  return lines.map((line, index) => {
    const { body } = JSON.parse(line) as { body?: unknown };
    if (typeof body !== 'string') {
      throw new Error(`${source}:${index + 1} has no "body"`);
    }
    return body;
  });
}
