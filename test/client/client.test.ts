import MarkdownIt from 'markdown-it';
import { describe, expect, it } from 'vitest';
import { COMMAND_NAMES } from '../../client/commands/names';
import { isMergeLog } from '../../client/drafts/recognise';
import { authProviderFor } from '../../client/github/auth-provider';
import { compareUrl } from '../../client/github/compare-url';
import { renderMarkdown } from '../../client/preview/markdown';
import { isGhTempPath, isTemplatePath } from '../../common/draft-files';
import { resolveSite } from '../../common/github/site';
import { messageAsMarkdown, messageAsPlainText } from '../../common/markdown-text';
import manifest from '../../package.json';

it('registers exactly the commands that the manifest contributes', () => {
  expect(manifest.contributes.commands.map(({ command }) => command)).toEqual(
    COMMAND_NAMES.map((name) => `relnote.${name}`),
  );
});

it.each([
  ['/tmp/123.md', true],
  ['C:\\Users\\A B\\AppData\\Local\\Temp\\123.md', true],
  ['/var/folders/x/T/9.md', true],
  ['/scratch/123.md', true],
  ['/project/docs/123.md', false],
  ['/tmp/notes.md', false],
])("%s is named like gh's buffer: %s", (path, expected) => expect(isGhTempPath(path, '/scratch')).toBe(expected));

it.each([
  ['§ (batch tested with PRs 1, 2).\nA title', true],
  ['\r\n\r\n§\r\nA title', true],
  ['Merge pull request #1 from a/b\n\n§', true],
  ['commit ab12ab12\nMerge: a b\nAuthor: A\nDate:   Today\n\n    Merge pull request #1 from a/b\n    \n    §', true],
  ['commit ab12ab12\nAuthor: A\nDate:   Today\n\n    Free gadgets', false],
  ['The queue writes:\n§', false],
  ['', false],
])('%j starts a log of merge messages: %s', (head, expected) =>
  expect(isMergeLog(head.replace('§', 'Automatic merge from submit-queue'))).toBe(expected),
);

it("shows a message's code as code, and the rest as the text that it is", () => {
  const message = 'Add `/kind *`, not [this](https://example.com) or <b>\n# `.';
  expect(new MarkdownIt({ html: true, linkify: true }).renderInline(messageAsMarkdown(message))).toBe(
    'Add <code>/kind *</code>, not [this](https://example.com) or &lt;b&gt; # `.',
  );
  expect(messageAsPlainText('Add `/kind`.')).toBe('Add “/kind”.');
});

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
  expect(compareUrl(pull, false).url).toBe(
    'https://github.com/a/b/compare/release-1.30...me:x/%231?quick_pull=1&title=%EF%BF%BD&body=',
  );
});

it('keeps an address within what Windows opens, by leaving out the description and then the title', () => {
  const pull = { host: 'github.com', repository: 'a/b', head: 'me:x', title: 'Title', body: '' };
  const room = 2081 - compareUrl(pull, true).url.length;
  const fits = (length: number, isOnWindows: boolean) =>
    compareUrl({ ...pull, body: 'a'.repeat(length) }, isOnWindows).hasBody;
  expect([fits(room, true), fits(room + 1, true), fits(room + 1, false)]).toEqual([true, false, true]);
  expect(compareUrl({ ...pull, title: '語'.repeat(256) }, true)).toEqual({
    url: 'https://github.com/a/b/compare/me:x?quick_pull=1',
    hasTitle: false,
    hasBody: false,
  });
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
