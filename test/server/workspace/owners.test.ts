import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { CompletionRequest, Range, type CompletionList } from 'vscode-languageserver-protocol';
import { ReportRequest } from '../../../common/protocol';
import { ownersOf } from '../../../server/src/workspace/owners';
import { checked, explained, relnote } from '../../support/cli';
import { block, crlf, draft } from '../../support/drafts';
import { forked, run } from '../../support/forks';
import { startGitHub } from '../../support/github/server';
import { TestEditor } from '../../support/lsp';
import { commit } from '../../support/repositories';
import { OWNERS_FILES } from '../../support/owners';

const SOON = { timeout: 20_000 };

const read = (changed: string[], files: Record<string, string> = OWNERS_FILES) =>
  ownersOf(changed, new Map(Object.entries(files)), () => performance.now());
const labelsOf = (...args: Parameters<typeof read>) => read(...args).owners.labels.map(({ label }) => label);

describe('OWNERS', () => {
  it.each([
    ['README.md', []],
    ['go.mod', ['area/dependency']],
    ['pkg/gadget/cache/lru.go', ['area/kubelet', 'sig/node']],
    ['pkg/gadget/go.mod', ['area/kubelet', 'sig/node', 'area/dependency']],
    ['staging/src/k8s.io/api/core/types.go', ['kind/api-change']],
    ['staging/src/k8s.io/api/README.md', []],
    ['staging/src/k8s.io/api/go.mod', ['area/dependency']],
    ['staging/src/k8s.io/api/testdata/go.mod', ['area/test']],
    ['staging/src/k8s.io/api/core/testdata/a.txt', []],
  ])('give %s the labels %j', (path, labels) => expect(labelsOf([path])).toEqual(labels));

  it.each([
    ['vendor/example.com', ['area/a']],
    ['vendor/example.com/gizmo', []],
    ['build_output/deep', []],
  ])('are read in %s only as Prow reads them', (folder, labels) => {
    expect(labelsOf([`${folder}/a.go`], { [`${folder}/OWNERS`]: 'labels: [area/a]' })).toEqual(labels);
  });

  it('give people nearest first, with aliases expanded, and none from above no_parent_owners', () => {
    expect(read(['README.md', 'pkg/gadget/cache/lru.go']).owners).toMatchObject({
      approvers: ['root-approver', 'cache-approver', 'gadget-one', 'gadget-two'],
      reviewers: ['007', 'no'],
    });
    expect(read(['pkg/gadget/cache/lru.go']).owners.approvers).toEqual([
      'cache-approver',
      'gadget-one',
      'gadget-two',
      'root-approver',
    ]);
    expect(read(['staging/src/k8s.io/api/core/types.go']).owners.approvers).toEqual(['api-approver']);
  });

  it('may end their lines with CR alone, which YAML allows', () =>
    expect(labelsOf(['a.go'], { OWNERS: '# Ours\rlabels:\r- sig/a\r' })).toEqual(['sig/a']));

  it('have their filters ignored beside a plain list, as by Prow', () =>
    expect(labelsOf(['a.go'], { OWNERS: 'labels: [sig/a]\nfilters:\n  ".*": {labels: [sig/b]}\n' })).toEqual([
      'sig/a',
    ]));

  it("are matched in Go's syntax", () =>
    expect(labelsOf(['A.GO'], { OWNERS: 'filters:\n  (?i)^[[:alpha:]]\\.go\\z: {labels: [sig/a]}\n' })).toEqual([
      'sig/a',
    ]));

  it.each([
    ['labels: [sig/b\n', /cannot be read as YAML/],
    ['filters:\n  (.?){1000}: {labels: [sig/b]}\n', /too large/],
    ['filters:\n  "(?=a)": {labels: [sig/b]}\n', /"\(\?=a\)" is ignored because it is not a valid Go pattern/],
  ])('that are faulty, as %j, are named and cost only themselves', (text, cause) => {
    const { owners, problems } = read(['pkg/a.go'], { OWNERS: 'labels: [sig/a]', 'pkg/OWNERS': text });
    expect([owners.labels, [...problems]]).toEqual([
      [{ label: 'sig/a', file: 'OWNERS' }],
      [['pkg/OWNERS', expect.stringMatching(cause)]],
    ]);
  });

  it('cannot hang on a pattern that backtracks', () =>
    expect(
      labelsOf([`${'a'.repeat(200)}!`], {
        OWNERS: 'filters:\n  ^(a+)+$: {labels: [sig/a]}\n  ^(a+)+!$: {labels: [sig/b]}\n',
      }),
    ).toEqual(['sig/b']));

  it('give up, and say so, on more patterns and paths than can be matched in time', () => {
    const filters = Array.from({ length: 3000 }, (_, index) => `  a[ab]{9}[c${index}]$: {labels: [sig/a]}\n`);
    const paths = Array.from({ length: 3000 }, (_, index) =>
      index.toString(2).replaceAll('0', 'a').replaceAll('1', 'b').repeat(20),
    );
    expect([...read(paths, { OWNERS: `filters:\n${filters.join('')}` }).problems.values()]).toEqual([
      expect.stringContaining('too long'),
    ]);
  });
});

describe('on a branch', () => {
  const branchIn = (files = OWNERS_FILES) =>
    run(forked({ repository: 'kubernetes/kubernetes', files }).clone, 'switch -c fix');
  const input = draft({ commands: '/kind bug' });
  const labelsIn = async (cwd: string) => (await explained([], { cwd, input }))[0]?.labels;

  it('an urgent note is warned that a label from OWNERS will bury it, as soon as the change is committed', async () => {
    const cwd = branchIn();
    const urgent = draft({
      note: block('ACTION REQUIRED: Removed the `size` field. Set `capacity` before upgrading.'),
    });
    const editor = await new TestEditor().start({}, { settings: { github: { enabled: false } } });
    const uri = await editor.open(join(cwd, 'a.pr.md'), urgent);
    expect([editor.rules(uri), (await checked([], { cwd, input: urgent })).rules]).toEqual([[], []]);
    commit(cwd, 'Rename size', { 'staging/src/k8s.io/api/core/types.go': '' });
    await expect.poll(() => editor.rules(uri), SOON).toEqual(['action-buried']);
    const report = await editor.connection.sendRequest(ReportRequest, editor.after(uri, '/kind'));
    await editor.stop();
    expect(report).toMatchObject({
      changelog: { section: 'API Change' },
      ownersLabels: [{ file: 'staging/src/k8s.io/api/OWNERS', labels: ['kind/api-change'] }],
    });
    expect((await relnote(['explain'], { cwd, input: urgent })).stdout).toContain(
      'OWNERS     kind/api-change (staging/src/k8s.io/api/OWNERS)',
    );
    expect((await checked([], { cwd, input: urgent })).rules).toEqual(['action-buried']);
  });

  it("they are the base branch's, for the files that are changed in the end", async () => {
    const cwd = commit(branchIn(), 'Try', { 'go.mod': '', 'pkg/gadget/dépôt ü.go': '' });
    run(cwd, 'rm --quiet go.mod');
    commit(cwd, 'Take over', { 'pkg/gadget/OWNERS': 'labels: [sig/apps]\n' });
    expect(await labelsIn(cwd)).toEqual(['area/kubelet', 'kind/bug', 'sig/node']);
  });

  it('a label that GitHub says the repository lacks is not set', async () => {
    const cwd = commit(branchIn(), 'Free', { 'pkg/gadget/a.go': '' });
    const github = await startGitHub();
    github.addLabels('kubernetes/kubernetes', ['kind/bug', 'sig/node']);
    const [entry] = await explained(['--online'], { cwd, input, env: { GITHUB_API_URL: github.url } });
    await github.close();
    expect(entry?.labels).toEqual(['kind/bug', 'sig/node']);
  });

  it('/assign and /cc complete with the owners of the changed files, nearest first', async () => {
    const cwd = commit(branchIn(), 'Free', { 'pkg/gadget/cache/lru.go': '' });
    const editor = await new TestEditor().start({}, { settings: { github: { enabled: false } } });
    const uri = await editor.open(join(cwd, 'a.pr.md'), '/assign \n/cc @007 Gadget-One @ga\n/unassign \n');
    const itemsAfter = async (text: string) =>
      ((await editor.connection.sendRequest(CompletionRequest.type, editor.after(uri, text))) as CompletionList | null)
        ?.items;
    const labelsAfter = async (text: string) => (await itemsAfter(text))?.map(({ label }) => label).join(' ');
    await expect
      .poll(() => labelsAfter('/assign '), SOON)
      .toBe('@cache-approver @gadget-one @gadget-two @root-approver @007 @no');
    expect([await labelsAfter('@ga'), await labelsAfter('/unassign ')]).toEqual([
      '@no @cache-approver @gadget-two @root-approver',
      undefined,
    ]);
    expect((await itemsAfter('@ga'))?.[0]).toMatchObject({
      detail: 'reviewer',
      textEdit: { range: Range.create(1, 20, 1, 23) },
    });
    await editor.stop();
  });

  it('they may have a byte order mark and CRLF', async () => {
    const files = Object.fromEntries(Object.entries(OWNERS_FILES).map(([path, text]) => [path, `\ufeff${crlf(text)}`]));
    const cwd = commit(branchIn(files), 'Free', { 'pkg/gadget/go.mod': '' });
    expect(await labelsIn(cwd)).toEqual(['area/dependency', 'area/kubelet', 'kind/bug', 'sig/node']);
  });

  it('a faulty one is reported by both programs', async () => {
    const cwd = commit(branchIn({ OWNERS: '', 'pkg/OWNERS': 'labels: [' }), 'Free', { 'pkg/a.go': '' });
    expect((await checked([], { cwd, input })).stderr).toMatch(/pkg.OWNERS:1: This file is ignored/);
    const editor = await new TestEditor().start({}, { settings: { github: { enabled: false } } });
    await editor.open(join(cwd, 'a.pr.md'), input);
    await expect.poll(() => editor.rules(pathToFileURL(join(cwd, 'pkg', 'OWNERS')).href), SOON).toHaveLength(1);
    await editor.stop();
  });
});
