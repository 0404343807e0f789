import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { authProviderFor } from '../../client/auth-provider';
import { COMMAND_NAMES } from '../../client/commands/names';
import { compareUrl } from '../../client/compare-url';
import { DraftStore } from '../../client/draft-store';
import { renderMarkdown } from '../../client/preview/markdown';
import { isGhDraft } from '../../client/recognise';
import { isTemplatePath } from '../../common/draft-files';
import { resolveSite } from '../../common/github/site';
import manifest from '../../package.json';
import { block } from '../support/drafts';
import { folderWith, write } from '../support/repositories';

it('registers exactly the commands that the manifest contributes', () => {
  expect(manifest.contributes.commands.map(({ command }) => command)).toEqual(
    COMMAND_NAMES.map((name) => `relnote.${name}`),
  );
});

it.each([
  ['/tmp/123.md', block(), true],
  ['C:\\Users\\A B\\AppData\\Local\\Temp\\123.md', '## What this PR does', true],
  ['/var/folders/x/T/9.md', '### Pull Request Motivation', true],
  ['/scratch/123.md', block(), true],
  ['/tmp/123.md', '### What happened?\nThis PR broke it.', false],
  ['/project/docs/123.md', block(), false],
  ['/tmp/notes.md', block(), false],
])("%s holding %j is gh's draft: %s", (path, text, expected) =>
  expect(isGhDraft(path, '/scratch', () => text)).toBe(expected),
);

it('knows a template by either kind of path', () => {
  const paths = ['a\\.github\\PULL_REQUEST_TEMPLATE\\bug.pr.md', 'docs/pull_request_template.txt', 'a.pr.md'];
  expect(paths.map(isTemplatePath)).toEqual([true, true, false]);
});

it.each([
  ['', {}, '', 'github'],
  ['', { GITHUB_API_URL: 'https://proxy.example.com' }, '', undefined],
  ['https://ghe.example.com', {}, 'https://ghe.example.com/', 'github-enterprise'],
  ['https://ghe.example.com', {}, 'https://other.example.com', undefined],
  ['https://ghe.example.com', {}, '', undefined],
])("takes VS Code's token for the site %j %j, with its own setting %j, from %s", (setting, env, own, provider) => {
  expect(authProviderFor(resolveSite(setting, env), own)).toBe(provider);
});

it("names a cherry-pick's base branch in the address", () => {
  const pull = {
    host: 'github.com',
    repository: 'a/b',
    head: 'me:x/#1',
    baseBranch: 'release-1.30',
    title: '\ud83d',
    body: '',
  };
  expect(compareUrl(pull).url).toBe(
    'https://github.com/a/b/compare/release-1.30...me:x/%231?quick_pull=1&title=%EF%BF%BD&body=',
  );
});

describe("the preview's Markdown", () => {
  const render = (text: string) => renderMarkdown(text, { host: 'github.com', repository: 'a/b' }, true);

  it.each([
    '<script>alert(1)</script>',
    '<img src=x onerror=alert(1)>',
    '![a](https://example.com/a.png)',
    '[a](command:workbench.action.quit) [b](javascript:alert(1)) <vscode://x>',
    '<a href="command:x">a</a> <button data-line="1">b</button>',
    '<details ontoggle="alert(1)" style="position:fixed">',
    '<div>\n&lt;img src=x&gt; <b <img src=x>',
  ])('lets nothing in %j run, load or link', (text) => {
    expect(
      render(text)
        .match(/<[^>]*>/g)
        ?.filter((tag) => !/^<\/?(p|details|b|span|span class="image")>$/.test(tag)) ?? [],
    ).toEqual([]);
  });

  it('hides comments, and shows references, boxes and line ends as GitHub does', () => {
    expect(render('<!-- hint -->\n- [x] See #5, `#6`\n  and c/d#7')).toBe(
      '\n<ul>\n<li>☑ See <a href="https://github.com/a/b/issues/5">#5</a>, <code>#6</code><br>\nand <a href="https://github.com/c/d/issues/7">c/d#7</a></li>\n</ul>\n',
    );
  });
});

describe('kept drafts', () => {
  it('survive a restart, and are never overwritten', async () => {
    const folder = folderWith();
    const path = new DraftStore(folder).pathFor('key', '../con');
    await new DraftStore(folder).create(path, 'Mine', { folder: '/project' });
    const restarted = new DraftStore(folder);
    await restarted.create(restarted.pathFor('key', '../con'), 'The template', { folder: '/project' });
    expect([restarted.holds(path), await restarted.read(path), (await restarted.home(path)).folder]).toEqual([
      true,
      'Mine',
      '/project',
    ]);
  });

  it('keep the place and the format of version 1', async () => {
    const home = { folder: '/project', template: 'docs/a.md' };
    const folder = folderWith({
      '2c70e12b7a0646f9/fix-leak.pr.md': 'Mine',
      '2c70e12b7a0646f9/home.json': JSON.stringify({ version: 1, ...home }),
    });
    const store = new DraftStore(folder);
    const path = store.pathFor('key', 'fix/leak');
    expect([await store.read(path), await store.home(path)]).toEqual(['Mine', home]);
    await store.setHome(path, home);
    expect(JSON.parse(readFileSync(join(dirname(path), 'home.json'), 'utf8'))).toEqual({ version: 1, ...home });
    write(dirname(path), { 'home.json': '{' });
    expect([await store.read(path), await store.home(path)]).toEqual(['Mine', {}]);
  });
});
