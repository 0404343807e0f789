/** The readers of note files on hostile and on random texts. */
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { explainInNoteFile, issueInNoteFile } from '../../server/src/assist/note-files/hover';
import { checkFile, contextOf, checkNoteFile, noteProjectOf } from '../../server/src/service';
import { FUZZ, FUZZ_TIME_LIMIT_MS } from '../support/fuzz';
import { growth } from '../support/growth';
import * as samples from '../support/note-files';
import { branchOf, changeset, serviceAt } from '../support/note-files';
import { repositoryWith } from '../support/repositories';

const STYLE = { '.relnote.yaml': 'style: { tense: past, capital: true, period: true }\n' };

/** For each reader: a repository, a path, and the starts of texts that lead into each of its parts. */
const READERS: [string, samples.Files, string, string[]][] = [
  ['changesets', samples.CHANGESETS, '.changeset/a.md', ['', '---\n', changeset('"@example/pool": patch', '')]],
  ['towncrier', samples.TOWNCRIER, 'news/1.bugfix.rst', ['']],
  ['changie', samples.CHANGIE, '.changes/unreleased/a.yaml', ['', 'kind: Fixed\nbody: ']],
  ['reno', samples.RENO, 'releasenotes/notes/a-0123456789abcdef.yaml', ['fixes:\n', 'fixes:\n- |\n ']],
  ['chloggen', samples.CHLOGGEN, '.chloggen/a.yaml', ['issues: ']],
  ['go-changelog', samples.GO_CHANGELOG, '.changelog/1.txt', ['', '```release-note:bug\n']],
  ['Unreleased', samples.UNRELEASED, 'CHANGELOG.md', ['## Unreleased\n', samples.UNRELEASED['CHANGELOG.md'] ?? '']],
];

const RUNS_OF = [
  ' ',
  '\n',
  '-',
  '---\n',
  '- a\n',
  'a: b\n',
  '[',
  '"',
  '`',
  ':a:`',
  '#1 ',
  '*a ',
  '::',
  '```release-note:a\n```\n',
];
const PIECES = [
  ...RUNS_OF,
  ': ',
  '  ',
  "'",
  '|',
  '>',
  '&a ',
  '\r\n',
  '\t',
  'add the ',
  '--max-idle ',
  'kind: Fixed\n',
  'body: ',
  'fixes:\n  - ',
  '"@example/pool": patch\n',
  '😀',
];

async function checkerOf(files: samples.Files, path: string) {
  const root = branchOf({ ...files, ...STYLE });
  const service = serviceAt(root);
  const project = await noteProjectOf(service, join(root, path));
  if (!project) throw new Error(`${path} is no note file`);
  return (text: string) => checkNoteFile(service, join(root, path), text, project, contextOf(project));
}

describe.each(READERS)('%s', (_, files, path, starts) => {
  it('takes linear time on long runs', async () => {
    const check = await checkerOf(files, path);
    const work = (text: string) => {
      const { file } = check(text);
      file.store.complete?.(text, text.length, []);
      explainInNoteFile(file, text.length - 1);
      issueInNoteFile(file, text.length - 1, 'github.com');
    };
    const inputs = starts.flatMap((start) => RUNS_OF.map((run) => ({ start, run })));
    const isSlow = ({ start, run }: (typeof inputs)[number]) =>
      growth(work, (size) => `${start}${run.repeat(size / run.length)}x\n---\n`) !== 'linear';
    expect(inputs.filter(isSlow)).toEqual([]);
  }, 120_000);

  it(
    'never fails, and its fixes settle and keep every note',
    async () => {
      const check = await checkerOf(files, path);
      const texts = fc.tuple(fc.constantFrom(...starts), fc.array(fc.constantFrom(...PIECES), { maxLength: 12 }));
      const holds = ([start, pieces]: [string, string[]]) => {
        const text = start + pieces.join('');
        const before = check(text);
        for (const { span, fixes, choices } of before.findings) {
          const spans = [span, ...[...fixes(), ...(choices?.() ?? [])].flatMap(({ edits }) => edits)];
          expect(spans.filter((it) => it.start < 0 || it.start > it.end || it.end > text.length)).toEqual([]);
        }
        const after = check(before.fixedText('all'));
        expect(after.fixedText('all')).toBe(after.text);
        expect(after.file.notes.length).toBeGreaterThanOrEqual(before.file.notes.length);
      };
      fc.assert(fc.property(texts, holds), FUZZ);
    },
    FUZZ_TIME_LIMIT_MS,
  );
});

it.each([
  ['a glob that backtracks', { '.changeset/config.json': `{"ignore":["${'*a'.repeat(30)}b"]}` }, '.changeset/a.md'],
  ['a glob with a repeated group', { '.changeset/config.json': '{"ignore":["+(a|aa)b"]}' }, '.changeset/a.md'],
  ['nested JSON', { '.changeset/config.json': '['.repeat(100_000) }, '.changeset/a.md'],
  ['nested TOML', { 'towncrier.toml': `directory = "news"\na = ${'['.repeat(100_000)}` }, 'news/1.doc'],
  ['nested YAML', { '.changie.yaml': `changesDir: changes\na: ${'['.repeat(20_000)}` }, 'changes/a.yaml'],
])('refuses a config with %s by name', async (_, files, path) => {
  const root = repositoryWith(files);
  await expect(checkFile(serviceAt(root), join(root, path), '')).rejects.toThrow(`${Object.keys(files)[0] ?? ''}:`);
});

it('runs a pattern for issues in linear time', async () => {
  const root = repositoryWith({ 'towncrier.toml': '[tool.towncrier]\ndirectory = "news"\nissue_pattern = "(a+)+b"' });
  const { found } = await samples.checkNote(root, `news/${'a'.repeat(200)}.doc`, samples.NOTE);
  expect(found).toEqual(['error note-file-name']);
});
