/** From the first key to the pull request, by someone who does not wait for the editor. All in one window. */
import { execFileSync } from 'node:child_process';
import { beforeAll, describe, expect, it } from 'vitest';
import { ROOT } from '../../../scripts/editor/paths';
import { KUBERNETES } from '../../../server/src/profile/built-in';
import { answersIn, FORMS, misplacedIn, ROWS, typeAtRandom } from '../../support/form-keys';
import { forked, run } from '../../support/forks';
import { cleanEnvironment, write } from '../../support/repositories';
import { kubernetesTemplate } from '../../support/templates';
import { CHORDS, seeded } from '../../support/typist';
import { contentOf, useWindow } from './window';

const REPOSITORY = 'kubernetes/kubernetes';
const TEMPLATE_PATH = '.github/PULL_REQUEST_TEMPLATE.md';
const TOKEN = 'token-of-the-author';

// Signed out, so many drafts would use up GitHub's limit.
const window = useWindow(() => ({
  env: { GH_TOKEN: TOKEN },
  settings: { 'workbench.trustedDomains.promptInTrustedWorkspace': false },
}));
let folder = '';

const rows = () => window.page.locator('.suggest-widget.visible .monaco-list-row');
const shown = (text: string | RegExp) => window.editor.editor.locator('.view-lines').getByText(text).first();

async function type(keys: string, delay = 0) {
  for (const key of keys) {
    const chord = CHORDS[key];
    await (chord ? window.page.keyboard.press(chord) : window.page.keyboard.type(key, { delay }));
  }
}

/** The title and the description that "Create Pull Request" hands to the browser, whatever is wrong with them. */
function created(isClear = false) {
  return window.openedBy(async () => {
    await window.page.keyboard.press('ControlOrMeta+Enter');
    if (!isClear) await window.editor.pick('Create the pull request anyway');
    await window.editor.pick('Go on without pushing');
  });
}

/** The description as it is once the form has caught up. */
async function copied() {
  await window.page.evaluate('navigator.clipboard.writeText("")');
  await window.page.getByRole('button', { name: 'Copy for GitHub' }).click();
  const read = () => window.page.evaluate<string>('navigator.clipboard.readText()');
  await expect.poll(read).not.toBe('');
  return read();
}

let count = 0;

/** Starts the draft of a new branch, whose name gives the title. */
async function start(template = kubernetesTemplate(), ...commands: string[]) {
  const name = `free-gadgets${'-'.repeat(++count)}`;
  // Every open draft is judged again when a branch is made.
  if (count > 1) await window.editor.runCommand('View: Revert and Close Editor');
  write(folder, { [TEMPLATE_PATH]: template });
  run(folder, `switch -c ${name} origin/main`, ...commands);
  await window.editor.runCommand('Relnote: New PR Description');
  await window.tab(`${name}.pr.md`).waitFor();
  await window.statusBar(/Ln 1, .*selected/).waitFor();
}

beforeAll(async () => {
  const { github, page } = window;
  const files = { [TEMPLATE_PATH]: kubernetesTemplate(), 'a.txt': '' };
  folder = forked({ repository: REPOSITORY, files, branches: ['release-1.36', '38-x-y'], isNarrow: true }).clone;
  github.addUser('ann', TOKEN);
  github.addLabels(REPOSITORY, [...KUBERNETES.labels.known.keys()]);
  github.addIssue(REPOSITORY, { number: 90, title: 'Eviction ignores priority', state: 'closed' });
  github.addIssue(REPOSITORY, { number: 310, title: 'Kubelet leaks gadgets' });
  github.addIssue(REPOSITORY, { number: 311, title: 'Apiserver panics with windows nodes' });
  await page.setViewportSize({ width: 1366, height: 768 });
  await window.open(folder, 'a.txt');
});

/** The rows of the walkthrough's table: what to type, and what it gives. */
function walkthroughSteps() {
  const rows = contentOf(ROOT, 'media/walkthrough/draft.md').match(/^\|.*\|$/gm) ?? [];
  const inCode = (cell = '') => /`(.*)`/.exec(cell)?.[1] ?? '';
  return rows.slice(2).map((row) => ({ typed: inCode(row.split('|')[2]), given: inCode(row.split('|')[3]) }));
}

it('follows the walkthrough word for word, from a fork with commits to the right address', async () => {
  const { editor, statusBar, page } = window;
  run(folder, 'switch -c fix-leak_v2 origin/release-1.36', 'commit Free gadgets', 'commit Test it');
  await editor.runCommand('Relnote: New PR Description');
  await statusBar(/\(11 selected\)/).waitFor();
  await shown('How to write the note').waitFor({ state: 'detached' });
  await statusBar('4 questions left').waitFor();
  await page.locator('[id="status.problems"] [aria-label^="No Problems"]').waitFor();
  await editor.screenshot('form-first-screen');
  await type('Fix a leak, fixes #310');
  await statusBar('Blocked by 1 problem, and 4 questions left').waitFor();
  await type('↶↶↶↶↶');
  await statusBar(/\(11 selected\)/).waitFor();

  const steps = walkthroughSteps();
  for (const { typed } of steps) await type(`${typed}⇥`);
  await statusBar("Waits for a maintainer's cherry-pick-approved label").waitFor();
  await statusBar('Create Pull Request').waitFor();
  await editor.screenshot('form-finished');
  const url = await created(true);
  expect(url.pathname).toBe(`/${REPOSITORY}/compare/release-1.36...ann:fix-leak_v2`);
  const { title = '', body = '' } = Object.fromEntries(url.searchParams);
  expect([body.startsWith('<!--'), body.includes('#900')]).toEqual([true, false]);
  expect(Object.values({ ...answersIn(body), title })).toEqual(steps.map(({ given }) => given));
});

it('shows the title and the way on in the preview, and clears Problems when the draft is closed', async () => {
  const { editor, page } = window;
  await type('⇤⇤⇤⇤⇤zzz');
  await editor.waitForSquiggle('warning');
  await editor.runCommand('Relnote: Show Outcome Preview');
  await editor.webview().getByText('Fix a leak').waitFor();
  await editor.screenshot('form-preview');
  const url = await window.openedBy(async () => {
    await editor.webview().getByRole('button', { name: 'Create Pull Request' }).click();
    await editor.pick('Go on without pushing');
  });
  expect(url.searchParams.get('title')).toBe('Fix a leak');
  await editor.runCommand('File: Save All');
  await editor.runCommand('View: Close All Editors');
  await page.locator('[id="status.problems"] [aria-label^="No Problems"]').waitFor();
});

it("corrects the title and the commits when one of the fork's branches is chosen as the base", async () => {
  const { editor } = window;
  const aimedAtMain = `config branch.free-gadgets-${'-'.repeat(count)}.gh-merge-base main`;
  await start(kubernetesTemplate(), 'reset --hard origin/38-x-y', 'commit Mend the pool', aimedAtMain);
  await shown('#900').waitFor();
  await type('⇥fe⇥');
  await editor.runCommand('Relnote: Change Base Branch…');
  await editor.pick('38-x-y');
  await shown('#900').waitFor({ state: 'detached' });
  await rows().getByText('api-machinery').waitFor();
  await type('no⇥⇥n⇥⇥no⇥');
  const url = await created(true);
  expect([url.pathname.replace(/\.\.\..*/, ''), url.searchParams.get('title')]).toEqual([
    `/${REPOSITORY}/compare/38-x-y`,
    'Mend the pool',
  ]);
  expect(answersIn(url.searchParams.get('body') ?? '')).toMatchObject({
    kind: '/kind feature',
    description: 'Mend the pool',
    issue: 'N/A',
  });
});

describe.each(['', 'Fixes #'])('with %j under the question on issues', (slot) => {
  it.each(ROWS.filter(([, , { issue }]) => slot === '' || issue !== undefined))('%s', async (_name, keys, expected) => {
    await start(kubernetesTemplate(slot));
    await type(keys);
    expect(answersIn(await copied())).toMatchObject(expected);
  });
});

it.each([
  ['kubernetes', 1],
  ['kubernetesWithSlot', 2],
])("puts no answer in another's place under the template %s, with clicks, Undo and a reload", async (name, seed) => {
  const form = FORMS[name];
  if (!form) throw new Error(`There is no form ${name}`);
  await start(form.template, ...(seed % 2 ? ['commit Free gadgets'] : []));
  await window.statusBar(/questions left/).waitFor();
  const keyboard = {
    hurry: (keys: string) => type(keys),
    click: (words: string) => shown(words).click({ position: { x: 4, y: 4 } }),
    undo: async () => {
      await copied();
      await type('↶');
    },
    reload: () => Promise.resolve(),
  };
  await typeAtRandom(keyboard, form, seeded(seed), '✎✎✎✎⇥⇥⇥⇤☞↶');
  await copied();
  await window.editor.runCommand('File: Save');
  await window.reload();
  await window.statusBar(/Create Pull Request/).waitFor();
  await window.editor.goTo(40);
  await keyboard.click('Special notes');
  await type('⇥birch⇥cedar');
  const text = await copied();
  expect(misplacedIn(text, form), text).toEqual([]);
  expect([answersIn(text).remarks.slice(-5), answersIn(text).note.slice(-5)]).toEqual(['birch', 'cedar']);
});

it('chooses no row of a list by itself, and takes the one that the arrows pick', async () => {
  const focused = () => rows().and(window.page.locator('.focused'));
  const offers = (label: string) => rows().getByText(label).first().waitFor();
  await start(kubernetesTemplate('Fixes #'));
  await type('⇥');
  await offers('bug');
  expect(await focused().count()).toBe(0);
  await window.editor.screenshot('form-kind');
  await type('↓↓⏎⇥');
  await offers('api-machinery');
  await type('⇥Ask in #kubelet');
  await offers('leaks gadgets');
  await type('⇥');
  await offers('N/A');
  await type('Eviction ignores prio');
  await offers('#90');
  await window.editor.screenshot('form-issue');
  await type('⇥⇥');
  await offers('NONE');
  await type('↓↓⇥a pool.');
  const expected = { sig: '/sig', description: 'Ask in #kubelet', issue: 'Fixes #90', note: 'Added a pool.' };
  expect(answersIn(await copied())).toMatchObject({ kind: '/kind dependency', ...expected });
});

it('leaves Undo to the editor, also for what was typed outside the stops', async () => {
  await start();
  const untouched = await copied();
  await type('⇥fe⇥');
  await shown('reviewer').click();
  await type('mine');
  await shown('mine').waitFor();
  await type('↶'.repeat(6));
  expect(await copied()).toBe(untouched);
});

it('asks before it sends the draft of a deleted branch for a new one of that name', async () => {
  const { editor, question, page } = window;
  await start();
  const name = `free-gadgets${'-'.repeat(count)}`;
  run(folder, 'switch main');
  await editor.runCommand('Relnote: Show Status');
  await question('It is not checked out').waitFor();
  await question(name).waitFor();
  await page.keyboard.press('Escape');
  run(folder, `branch -D ${name}`);
  // Git notes a branch's age in whole seconds, so the new branch is dated clearly after the draft.
  const env = cleanEnvironment({ GIT_COMMITTER_DATE: new Date(Date.now() + 60_000).toISOString() });
  execFileSync('git', ['switch', '--quiet', '--create', name], { cwd: folder, env });
  await editor.runCommand('Relnote: Create Pull Request');
  await question('older than this branch').waitFor();
  await page.keyboard.press('Escape');
});
