import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { checked, explained, PROGRAM, relnote } from '../../support/cli';
import { block, crlf, draft } from '../../support/drafts';
import { cleanEnvironment, folderWith, repositoryWith } from '../../support/repositories';

const SLOPPY = draft({ commands: ' /kind bug\n/sig node', description: 'Frees “naïve” gadgets.' });
const MENDED = SLOPPY.replace(' /kind', '/kind');
const utf16 = (text: string) => Buffer.from(text, 'utf16le');
const windows1252 = (text: string) => Buffer.from(text.replace('“', '\x93').replace('”', '\x94'), 'latin1');
const inShell = (script: string, cwd: string) =>
  spawnSync('sh', ['-c', script], {
    cwd,
    encoding: 'utf8',
    env: cleanEnvironment({ NODE: process.execPath, PROGRAM }),
  });

describe('relnote check', () => {
  it('shows the source with a caret, and exits 0 without an error', async () => {
    const cwd = folderWith({ 'a.pr.md': draft({ issues: '池 fixes #77, #78' }) });
    expect(await relnote(['check', 'a.pr.md'], { cwd })).toEqual({
      code: 0,
      stderr: '',
      stdout: [
        'a.pr.md:12:14: warning: `#78` will stay open because a keyword closes only one issue. Repeat `fixes` before each. [issue-list]',
        '  12 | 池 fixes #77, #78',
        '     |               ^^^',
        '',
        '1 warning.\n',
      ].join('\n'),
    });
  });

  it('gives JSON for standard input, and exits 1 for an error', async () => {
    const { code, files } = await checked(['-'], { input: SLOPPY });
    const range = { start: { line: 2, character: 0 }, end: { line: 2, character: 10 } };
    expect(code).toBe(1);
    expect(files).toMatchObject([
      {
        file: '-',
        diagnostics: [
          { severity: 'error', fixable: false },
          { rule: 'command-ignored', range, fixable: true },
        ],
      },
    ]);
  });

  it('gives one line for each file that it cannot read, checks the rest, and exits 2', async () => {
    const cwd = folderWith({
      'a.png': Buffer.from([0x89, 0x50, 0, 0, 1]),
      'big.md': 'a'.repeat(2 ** 20 + 1),
      'folder/a': '',
      'a.pr.md': SLOPPY,
    });
    const { code, stderr, files } = await checked(['gone.md', 'a.png', 'big.md', 'folder', 'a.pr.md'], { cwd });
    expect([code, files.map(({ file }) => file)]).toEqual([2, ['a.pr.md']]);
    expect(stderr.trimEnd().split('\n')).toEqual(
      [
        /folder holds no description/,
        /gone.md: there is no such file/,
        /a.png: it is binary/,
        /big.md: it is larger than 1 MiB/,
      ].map((cause): unknown => expect.stringMatching(cause)),
    );
  });

  it.each([
    ['check', '--format', 'xml'],
    ['check', '--repo', 'nonsense'],
    ['check', '--pr', '1', 'a.md'],
    ['new', '--template', 'gone'],
    ['unknown'],
  ])('exits 2 for %s %s', async (...args) => {
    expect(await relnote(args)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringMatching(/\w/) as unknown });
  });

  it("uses colour only when wanted, and never lets a draft's own escapes or CI commands through", async () => {
    const input = `/kind \x1b[2J ##[error]x\n${block('a\n::error::\x1b]0;x')}`;
    for (const command of ['check', 'explain']) {
      expect((await relnote([command], { input, env: { CI: 'true' } })).stdout).not.toMatch(
        /[^\n -~\u00a0-\uffff]|##\[|^\s*::/m,
      );
      expect((await relnote([command], { input: SLOPPY, env: { FORCE_COLOR: '1' } })).stdout).toContain('\x1b[31m');
    }
    expect((await relnote(['check'], { input, env: { FORCE_COLOR: '1', NO_COLOR: '1' } })).stdout).not.toContain(
      '\x1b',
    );
  });

  it('ends quietly when its reader has gone', () => {
    const cwd = folderWith({ 'a.md': '/sig nope nope nope\n'.repeat(3000) });
    expect(inShell('"$NODE" "$PROGRAM" check a.md | head -c 1', cwd)).toMatchObject({ stdout: 'a', stderr: '' });
  });
});

describe('a file as people save it', () => {
  it.each([
    ['a BOM', `\ufeff${SLOPPY}`, ''],
    ['CRLF', crlf(SLOPPY), ''],
    ['no final newline', SLOPPY.trimEnd(), ''],
    ['UTF-16 from PowerShell', utf16(`\ufeff${crlf(SLOPPY)}`), 'UTF-16'],
    ['big-endian UTF-16', utf16(`\ufeff${SLOPPY}`).swap16(), 'UTF-16'],
    ['Windows-1252', windows1252(SLOPPY), 'Windows-1252'],
  ])('with %s has the same findings', async (_form, content, named) => {
    const cwd = folderWith({ 'clean.md': SLOPPY, 'my dráft.md': content });
    const { files, stderr } = await checked(['clean.md', 'my dráft.md'], { cwd });
    expect(files[1]?.diagnostics).toEqual(files[0]?.diagnostics);
    expect(stderr).toEqual(named === '' ? '' : expect.stringContaining(named));
  });

  it('is told apart, by its cause, if its lines end with CR alone', async () => {
    expect((await checked([], { input: MENDED.replaceAll('\n', '\r') })).stderr).toContain(
      'ends its lines with CR alone',
    );
  });

  it('keeps its accents in spite of one bad byte, whose line is named', async () => {
    const input = Buffer.concat([Buffer.from(`${block('Résumé')}\n`), Buffer.from([0xff])]);
    expect((await explained([], { input }))[0]?.note).toBe('Résumé');
    expect((await checked([], { input })).stderr).toContain('line 4 has bytes that are not UTF-8');
  });

  it('gets no notice for a replacement character that it really has', async () => {
    expect((await checked([], { input: `${MENDED}\ufffd` })).stderr).toBe('');
  });

  it('names the line of UTF-16 that is cut off', async () => {
    const input = utf16('\ufeffa\nb😀').subarray(0, -2);
    expect((await checked([], { input })).stderr).toContain('line 2 has half of a UTF-16 character');
  });

  it('is refused, with the cause, as UTF-16 without a mark', async () => {
    const { code, stderr } = await checked([], { input: utf16(SLOPPY) });
    expect([code, stderr]).toEqual([2, expect.stringContaining('UTF-16 without a byte-order mark')]);
  });

  it('is printed by relnote new with its accents and a notice, as a template with one bad byte', async () => {
    const template = Buffer.concat([Buffer.from('## Résumé\n\n'), Buffer.from([0xa0])]);
    const { stdout, stderr } = await relnote(['new'], {
      cwd: repositoryWith({ '.github/pull_request_template.md': template }),
    });
    expect([stdout, stderr]).toEqual([
      expect.stringContaining('## Résumé'),
      expect.stringContaining('line 3 has bytes that are not UTF-8'),
    ]);
  });
});

describe('relnote check --fix', () => {
  it('keeps the BOM, the line ends, the mode and a link, and leaves nothing behind', async () => {
    const cwd = folderWith({ 'a.md': `\ufeff${crlf(SLOPPY)}` });
    chmodSync(join(cwd, 'a.md'), 0o640);
    symlinkSync('a.md', join(cwd, 'link.md'));
    expect(await relnote(['check', '--fix', 'link.md'], { cwd })).toMatchObject({ code: 0, stdout: 'No problems.\n' });
    expect(readFileSync(join(cwd, 'a.md'), 'utf8')).toBe(`\ufeff${crlf(MENDED)}`);
    expect([
      statSync(join(cwd, 'a.md')).mode & 0o777,
      lstatSync(join(cwd, 'link.md')).isSymbolicLink(),
      readdirSync(cwd),
    ]).toEqual([0o640, true, ['a.md', 'link.md']]);
  });

  it('does not touch a file that needs nothing', async () => {
    const cwd = folderWith({ 'a.md': MENDED });
    const before = statSync(join(cwd, 'a.md'));
    await relnote(['check', '--fix', 'a.md'], { cwd });
    expect(statSync(join(cwd, 'a.md'))).toMatchObject({ ino: before.ino, mtimeMs: before.mtimeMs });
  });

  it('prints the fixed text of standard input alone', async () => {
    expect(await relnote(['check', '--fix', '-'], { input: SLOPPY })).toEqual({
      code: 0,
      stdout: MENDED,
      stderr: 'No problems.\n',
    });
  });

  it('passes on standard input byte for byte if it could not read it whole', () => {
    const cwd = folderWith({ 'a.md': windows1252(SLOPPY) });
    const { status } = inShell('"$NODE" "$PROGRAM" check --fix - < a.md > b.md', cwd);
    expect([status, readFileSync(join(cwd, 'b.md'))]).toEqual([2, windows1252(SLOPPY)]);
  });

  it.each([
    ['Windows-1252', windows1252(SLOPPY), 'the characters that could not be read would be lost'],
    ['UTF-16', utf16(`\ufeff${SLOPPY}`), 'it is UTF-16'],
  ])('refuses to rewrite %s', async (_name, bytes, cause) => {
    const cwd = folderWith({ 'a.md': bytes });
    const { code, stderr } = await relnote(['check', '--fix', 'a.md'], { cwd });
    expect([code, stderr, readFileSync(join(cwd, 'a.md'))]).toEqual([
      2,
      expect.stringContaining(`unchanged: ${cause}`),
      bytes,
    ]);
  });

  it('respects a read-only file', async () => {
    const cwd = folderWith({ 'a.md': SLOPPY });
    chmodSync(join(cwd, 'a.md'), 0o444);
    const { code, stderr } = await relnote(['check', '--fix', 'a.md'], { cwd });
    expect([code, stderr, readFileSync(join(cwd, 'a.md'), 'utf8')]).toEqual([
      2,
      'relnote: a.md is unchanged: it is read-only\n',
      SLOPPY,
    ]);
  });

  it('loses nothing when the write runs out of room', () => {
    const long = SLOPPY + 'More text.\n'.repeat(2000);
    const cwd = folderWith({ 'a.md': long });
    const { status, stderr } = inShell('ulimit -f 8; "$NODE" "$PROGRAM" check --fix a.md', cwd);
    expect([status, stderr]).toEqual([2, expect.stringContaining('a.md is unchanged')]);
    expect([readdirSync(cwd), readFileSync(join(cwd, 'a.md'), 'utf8')]).toEqual([['a.md'], long]);
  });
});

describe('relnote explain', () => {
  it('says what will happen', async () => {
    const input = draft({ commands: '/kind bug\n/sig node nope\n/assign\n/hold' });
    expect((await relnote(['explain', '--repo', 'a/b'], { input })).stdout).toBe(
      [
        '- (a/b, Kubernetes conventions)',
        '  Merge      Blocked by 1 problem',
        '             ✗ line 6: It is on hold until someone comments `/unhold`.',
        '  Unchecked  .github/workflows: The repository is not on disk, so its workflows were not read.',
        '  Labels     kind/bug, sig/node, release-note, do-not-merge/hold',
        '  Rejected   sig/nope',
        '  Assignees  you',
        '  Closes     a/b#77',
        '  Changelog  Bug or Regression',
        '             │ - Fixed a leak in the gadget cache. (#NNN, @you) [SIG Node]\n',
      ].join('\n'),
    );
  });

  it('gives one entry for each message of a log', async () => {
    const input = ['NONE', 'Added a.']
      .map((note) => `Automatic merge from submit-queue\nTitle\n${block(note)}\n`)
      .join('');
    expect(await explained([], { input })).toMatchObject([
      { line: 0, noteLabel: 'release-note-none' },
      { line: 5, note: 'Added a.' },
    ]);
  });
});

it('runs as a program of its own', () => {
  expect(execFileSync(PROGRAM, ['--version'], { encoding: 'utf8' })).toMatch(/^\d+\.\d+\.\d+\n$/);
});
