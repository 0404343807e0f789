/** A new description, from the first key to the verdict. Nothing here uses the mouse. */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { block, draft } from '../../support/drafts';
import { commit, git, KUBERNETES_REMOTES, repositoryWith, write } from '../../support/repositories';
import { SHAPES } from '../../support/templates';
import { contentOf, useWindow } from './window';

const window = useWindow();

const TEMPLATE = `<!-- Costs $5, see \${docs} and C:\\notes. -->

**How to categorize this PR?**
/kind TODO

**What this PR does / why we need it**:

**Which issue(s) this PR fixes**:
Fixes #

**Release note**:
\`\`\`other operator

\`\`\`
`;

const press = (key: string) => window.page.keyboard.press(key);
async function type(keys: string) {
  for (const key of keys) await (key === '\t' ? press('Tab') : window.page.keyboard.type(key));
}

const rows = () => window.page.locator('.suggest-widget.visible .monaco-list-row');

/** The list must have opened by itself. */
const offers = (label: string | RegExp) => rows().filter({ hasText: label }).first().waitFor();

/** Goes down the list to a row, and takes it. */
async function take(label: string | RegExp) {
  await offers(label);
  await window.editor.focusCompletion(label);
  await press('Tab');
}

/** The text on screen. The editor keeps its lines in no order, and draws blanks as non-breaking spaces. */
async function shown() {
  const text = await window.page.evaluate<string>(`
    [...document.querySelectorAll('.editor-group-container.active .view-lines > .view-line')]
      .sort((a, b) => a.offsetTop - b.offsetTop)
      .map((line) => line.textContent)
      .join('\\n')`);
  return text.replaceAll('\u00a0', ' ');
}

const isClear = () => window.statusBar(/Nothing here blocks/).waitFor();

describe('the form', () => {
  it('leads by Tab from an empty window to a clear verdict', async () => {
    const { editor } = window;
    await window.open(undefined);
    await editor.runCommand('Relnote: New PR Description');
    await window.statusBar('6 questions left').waitFor();
    await window.statusBar('Ln 1, Col 11').waitFor();
    await editor.editor.and(window.page.locator('.focused')).waitFor();
    await type('Pool gadgets');
    await press('Tab');
    await offers('bug');
    await type('fea');
    await take('feature');
    await offers('api-machinery');
    await type('node');
    await press('Tab');
    await type('Keeps gadgets in a pool.');
    await press('Tab');
    await take('N/A');
    await press('Tab');
    await offers('NONE');
    expect((await rows().allInnerTexts()).join()).toMatch(/NONE[^]*Added[^]*Fixed[^]*ACTION REQUIRED/);
    await editor.screenshot('form-note');
    await type('Ad');
    await take('Added');
    await type('a pool of gadgets.');
    await press('Tab');
    await press('Shift+Tab');
    await type(' It is on by default.');
    await isClear();
    await expect
      .poll(shown)
      .toMatch(
        /\/kind feature\n\/sig node\n\n#.*\n\nKeeps gadgets in a pool\.\n\n#.*\n\nN\/A\n[^]*```release-note\nAdded a pool of gadgets\. It is on by default\.\n```/,
      );
    await window.page.locator('.codelens-decoration').getByText('changelog: Feature').waitFor();
    await editor.screenshot('form-clear');
    await editor.runCommand('View: Revert and Close Editor');
  });

  it("follows a repository's template, stops at what the commits say, and leaves a reopened draft alone", async () => {
    const { editor } = window;
    const folder = repositoryWith(
      { '.github/pull_request_template.md': TEMPLATE },
      { origin: 'https://github.com/gardener/gardener.git' },
    );
    git(commit(folder, 'Start'), 'switch', '--quiet', '--create', 'pools');
    commit(folder, 'Keep gadgets in a pool');
    await window.open(folder);
    await editor.runCommand('Relnote: New PR Description');
    await window.statusBar(/\(22 selected\)/).waitFor();
    await press('Tab');
    await take('bug');
    await window.statusBar(/Ln 10, .*22 selected/).waitFor();
    await press('Tab');
    await window.statusBar('Ln 13, Col 8').waitFor();
    await type('77');
    await press('Tab');
    await offers('other');
    await type('bug');
    await take('bugfix');
    await take('operator');
    await offers('NONE');
    await editor.save();
    const unfinished = await shown();
    await editor.runCommand('View: Close Editor');
    await window.tab('pools.pr.md').waitFor({ state: 'detached' });

    await editor.runCommand('Relnote: New PR Description');
    await window.tab('pools.pr.md').waitFor();
    await expect.poll(shown).toBe(unfinished);
    await offers('NONE');
    await press('ControlOrMeta+Home');
    await window.statusBar('Ln 1, Col 1').waitFor();
    await press('ControlOrMeta+K');
    await press('Tab');
    await offers('NONE');
    expect(await shown()).toBe(unfinished);
    await type('Idle gadgets no longer leak.');
    await isClear();
    await expect
      .poll(shown)
      .toBe(
        `PR title: Keep gadgets in a pool\n\n${TEMPLATE}`
          .replace('TODO', 'bug')
          .replace('need it**:\n', 'need it**:\n\nKeep gadgets in a pool\n')
          .replace('Fixes #', 'Fixes #77')
          .replace('other operator\n', 'bugfix operator\nIdle gadgets no longer leak.'),
      );
    await editor.runCommand('Relnote: Go to Next Unanswered');
    await window.statusBar('Nothing is left to answer.').waitFor();
    await window.page.locator('.codelens-decoration').getByText('changelog: Bug Fixes').waitFor();
    await editor.screenshot('form-template');
    await editor.runCommand('View: Revert and Close Editor');
  });

  it('can say "no note" where that takes the place of the marker', async () => {
    const folder = repositoryWith({}, { origin: 'https://github.com/prestodb/presto.git' });
    await window.open(commit(folder, 'Start'));
    await window.editor.runCommand('Relnote: New PR Description');
    await window.statusBar(/Ln 1, .*selected/).waitFor();
    await type('Rename a test');
    await press('Tab');
    await type('Renames a test.');
    await press('Tab');
    await take('NO RELEASE NOTE');
    await isClear();
    await expect.poll(shown).toBe('PR title: Rename a test\n\nRenames a test.\n\n```\n== NO RELEASE NOTE ==\n```\n');
    await window.editor.runCommand('View: Revert and Close Editor');
  });
});

describe('the form, under an ordinary template', () => {
  /** The words and the colour of each hint. */
  const hints = () =>
    window.page.evaluate<{ content: string; color: string }[]>(`
      [...document.querySelectorAll('.view-lines [class*="TextEditorDecorationType"]')]
        .map((it) => getComputedStyle(it, '::after'))
        .filter(({ content }) => /[a-z]{2} /.test(content))
        .map(({ content, color }) => ({ content, color }))`);
  const hintColours = async () => (await hints()).map(({ color }) => color);
  const hintTexts = async () => (await hints()).map(({ content }) => content).join();

  async function startIn(files: Record<string, string>, changed: Record<string, string> = {}) {
    const folder = repositoryWith(files, { origin: 'https://github.com/example/gadgets.git' });
    git(commit(folder, 'Start'), 'update-ref', 'refs/remotes/origin/main', 'HEAD');
    git(folder, 'switch', '--quiet', '--create', 'pools');
    write(folder, changed);
    git(folder, 'add', '--all');
    await window.open(commit(folder, 'fix: keep gadgets in a pool'));
    await window.editor.runCommand('Relnote: New PR Description');
    await window.statusBar(/Ln 1, .*selected/).waitFor();
    return folder;
  }

  it('replaces instructions, ticks boxes, indents lists, and shows its hints in every theme', async () => {
    const { editor } = window;
    const guidance = '<!--\nSay where you tried it.\nName the versions too.\n-->';
    await startIn({ '.github/pull_request_template.md': SHAPES.boldLabels.replace('**Tried on**', `$&\n${guidance}`) });
    await window.statusBar('4 questions left').waitFor();
    for (const theme of ['Dark High Contrast', 'Light High Contrast', 'Dark Modern', 'Light Modern'] as const) {
      await editor.switchTheme(theme);
      await expect.poll(async () => (await hintColours()).length).toBe(2);
      expect(await hintColours()).not.toContain('rgba(0, 0, 0, 0)');
      await editor.screenshot(`form-${theme.toLowerCase().replaceAll(' ', '-')}`);
    }
    expect(await editor.hover('<!--', 'versions')).toContain('Name the versions too.');
    await window.page.mouse.move(0, 0);
    await editor.editor.and(window.page.locator('.focused')).waitFor();
    for (const answer of ['', '77', 'Pools gadgets.']) await type(`${answer}\t`);
    await window.statusBar('Ln 14, Col 1').waitFor();
    await press('ControlOrMeta+K');
    await press('ControlOrMeta+I');
    await editor.editor.locator('.monaco-hover:visible').getByText('Name the versions too.').waitFor();
    await editor.screenshot('form-guidance');
    await type('- Linux\n\t- Debian\t');
    await type('\tx');
    await isClear();
    // Nothing has unfolded on the way.
    await expect
      .poll(shown)
      .toContain(
        '**Links**\nFixes #77\n\n**Summary:** Pools gadgets.\n\n**Tried on**\n<!--\n\n- Linux\n    - Debian\n\n**Checklist**\n\n- [ ] Ran the formatter.\n- [x] Ran the tests.',
      );
    await editor.runCommand('View: Revert and Close Editor');
  });

  it("leads to the branch's changeset and back", async () => {
    const manifest = JSON.stringify({ name: 'gadgets', version: '1.0.0' });
    const files = { '.changeset/config.json': '{ "baseBranch": "main" }', 'package.json': manifest };
    const folder = await startIn(files, { 'pool.js': '' });
    await window.statusBar(/questions? left/).waitFor();
    await type('\tPools gadgets.');
    await expect.poll(() => hintTexts()).toContain('no changeset');
    await press('Tab');
    await expect.poll(() => hintTexts()).toContain('Enter adds one');
    await window.editor.screenshot('form-note-file');
    await press('Enter');
    await expect.poll(() => hintTexts()).toContain('goes back to the description');
    await type('Gadgets are now kept in a pool.');
    await press('ControlOrMeta+Enter');
    await window.tab('pools.pr.md').waitFor();
    await expect.poll(() => hintTexts()).toContain('The release note is in .changeset/');
    const [name = ''] = readdirSync(join(folder, '.changeset')).filter((file) => file.endsWith('.md'));
    expect(contentOf(folder, '.changeset', name)).toMatch(/gadgets.: patch\n---\n\nGadgets are now kept in a pool\.\n/);
    await window.editor.runCommand('View: Revert and Close Editor');
  });
});

describe('the form, in a file', () => {
  let folder = '';

  beforeAll(() => {
    const files = {
      'empty-block.pr.md': draft({ note: block('') }),
      'fenced.pr.md': draft({ note: '~~~Release Notes\nTBD\n~~~' }),
      'issues.pr.md': '',
    };
    folder = repositoryWith(files, KUBERNETES_REMOTES);
    window.github.addIssue('kubernetes/kubernetes', { number: 3, title: 'Pools are slow', state: 'closed' });
    window.github.addIssue('kubernetes/kubernetes', { number: 31, title: 'Pools have no size limit' });
    window.github.addLabels('kubernetes/kubernetes', ['kind/bug', 'sig/node']);
    window.github.addIssue('example/gadgets', { number: 8, title: 'Gadgets leak' });
  });

  /** By its shortcut, since an accepted suggestion can take the focus back from the palette. */
  async function saved(name: string) {
    await window.page.locator('.tab.active.dirty').waitFor();
    await press('ControlOrMeta+S');
    await window.page.locator('.tab.active:not(.dirty)').waitFor();
    return contentOf(folder, name);
  }

  it('takes `no` for NONE, and puts a snippet where it works', async () => {
    const { editor } = window;
    await window.show(folder, 'empty-block.pr.md');
    await window.statusBar('Blocked by 1 problem').waitFor();
    await editor.runCommand('Relnote: Insert Release Note');
    await offers('NONE');
    await type('no');
    await press('Tab');
    await isClear();
    await editor.goTo(8, 6);
    await editor.runCommand('Relnote: Insert Snippet…');
    await window.question('Close an issue on merge').waitFor();
    await type('fixes');
    await press('Enter');
    await window.statusBar('Ln 10, Col 8').waitFor();
    await type('5');
    const description = 'Frees gadgets when their owner goes away.\n\nFixes #5';
    expect(await saved('empty-block.pr.md')).toBe(draft({ description, note: block('NONE') }));
  });

  it('mends a wrongly fenced note, and selects it', async () => {
    await window.show(folder, 'fenced.pr.md');
    await window.statusBar('Blocked by 1 problem').waitFor();
    await window.editor.runCommand('Relnote: Insert Release Note');
    await window.statusBar(/\(3 selected\)/).waitFor();
    await type('Fixed a leak in the gadget cache.');
    expect(await saved('fenced.pr.md')).toBe(draft());
  });

  it('keeps the number that was typed, and finds issues by several words and in other repositories', async () => {
    await window.show(folder, 'issues.pr.md');
    await window.statusBar('Blocked by 2 problems').waitFor();
    await type('Fixes #');
    await rows().getByText('#31').waitFor();
    await type('3');
    await take(/#3\s*as typed/);
    // Enter at once, while the list on screen is still that for the bare `#`.
    await type('\nFixes #');
    await rows().getByText('#31').waitFor();
    await type('3');
    await press('Enter');
    await type('See #pools no lim');
    await offers('as typed');
    await take('#31');
    await type('\nSee example/gadgets#');
    await rows().getByText('Gadgets leak').waitFor();
    await take('Gadgets leak');
    const lines = (await saved('issues.pr.md')).split('\n').map((line) => line.trim());
    expect(lines).toEqual(['Fixes #3', 'Fixes #3', 'See #31', 'See example/gadgets#8']);
  });
});
