/** From the first key to the pull request, by someone who does not wait for the editor. All in one window. */
import { beforeAll, describe, expect, it } from 'vitest';
import { KUBERNETES } from '../../../server/src/profile/built-in';
import { answersIn, OWN_ANSWERS, randomKeys, ROWS } from '../../support/form-keys';
import { forked, run } from '../../support/forks';
import { contextWith } from '../../support/profiles';
import { write } from '../../support/repositories';
import { kubernetesTemplate } from '../../support/templates';
import { KEYS, Typist } from '../../support/typist';
import { useWindow } from './window';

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
    const chord = key === '↓' ? 'ArrowDown' : KEYS[key]?.chord;
    await (chord ? window.page.keyboard.press(chord) : window.page.keyboard.type(key, { delay }));
  }
}

/** The title and the description that "Create Pull Request" hands to the browser, whatever is wrong with them. */
function created(isClear = false) {
  return window.openedBy(async () => {
    await window.page.keyboard.press('ControlOrMeta+Enter');
    if (!isClear) await window.editor.pick('Create the pull request anyway');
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
async function start(slot = '', ...commands: string[]) {
  const name = `free-gadgets${'-'.repeat(++count)}`;
  // Every open draft is judged again when a branch is made.
  if (count > 1) await window.editor.runCommand('View: Revert and Close Editor');
  write(folder, { [TEMPLATE_PATH]: kubernetesTemplate(slot) });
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

it('goes from a fork to the right address, title and text by keyboard', async () => {
  const { editor, statusBar } = window;
  run(folder, 'switch -c fix-leak_v2 origin/release-1.36', 'commit Free gadgets', 'commit Test it');
  await editor.runCommand('Relnote: New PR Description');
  await statusBar(/\(11 selected\)/).waitFor();
  await shown('How to write the note').waitFor({ state: 'detached' });
  await shown('```release-note').waitFor();
  await statusBar('Blocked by 2 problems').waitFor();
  await editor.screenshot('form-first-screen');
  await type('Fix a leak, fixes #310');
  await statusBar('Blocked by 3 problems').waitFor();
  await type('↶↶ of gadgets⇥');
  await shown('Pick a kind').waitFor();
  await rows().getByText('cleanup').waitFor();
  await editor.screenshot('form-kind');
  await type('bug⇥no⇥310⇥Fixed a leak of gadgets.⇥');
  await statusBar("Waits for a maintainer's cherry-pick-approved label").waitFor();
  await shown('How to write the note').waitFor();
  await statusBar('Create Pull Request').waitFor();
  await editor.screenshot('form-finished');
  const url = await created(true);
  expect(url.pathname).toBe(`/${REPOSITORY}/compare/release-1.36...ann:fix-leak_v2`);
  const { title, body = '' } = Object.fromEntries(url.searchParams);
  expect([title, body.startsWith('<!--'), body.includes('#900')]).toEqual(['Fix a leak, of gadgets', true, false]);
  expect(answersIn(body)).toEqual({
    title: '',
    kind: '/kind bug',
    sig: '/sig node',
    description: '- Free gadgets\n- Test it',
    issue: 'Fixes #310',
    note: 'Fixed a leak of gadgets.',
  });
});

it('shows the title and the way on in the preview, and clears Problems when the draft is closed', async () => {
  const { editor, page } = window;
  await type('⇤⇤zzz');
  await editor.waitForSquiggle('warning');
  await editor.runCommand('Relnote: Show Outcome Preview');
  await editor.webview().getByText('Fix a leak, of gadgets').waitFor();
  await editor.screenshot('form-preview');
  const url = await window.openedBy(() =>
    editor.webview().getByRole('button', { name: 'Create Pull Request' }).click(),
  );
  expect(url.searchParams.get('title')).toBe('Fix a leak, of gadgets');
  await editor.runCommand('File: Save All');
  await editor.runCommand('View: Close All Editors');
  await page.locator('[id="status.problems"] [aria-label^="No Problems"]').waitFor();
});

it("corrects the title and the commits when one of the fork's branches is chosen as the base", async () => {
  const { editor } = window;
  await start('', 'reset --hard origin/38-x-y', 'commit Mend the pool', 'reflog expire --expire=all --all');
  await shown('#900').waitFor();
  await type('⇥fe⇥');
  await editor.runCommand('Relnote: Change Base Branch…');
  await editor.pick('38-x-y');
  await shown('#900').waitFor({ state: 'detached' });
  await rows().getByText('api-machinery').waitFor();
  await type('no⇥⇥⇥');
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
    await start(slot);
    await type(keys);
    expect(answersIn(await copied())).toMatchObject(expected);
  });
});

it.each([1, 2, 3, 4])("puts no answer in another's place, with the keys of seed %d", async (seed) => {
  const [slot, keys] = [seed % 2 ? '' : 'Fixes #', randomKeys(seed, 30)];
  const context = await contextWith({ repository: REPOSITORY, template: kubernetesTemplate(slot) });
  await start(slot);
  await type(keys, seed > 2 ? 50 : 0);
  const answers = answersIn(await copied());
  for (const [stop, answer] of Object.entries(answers))
    expect(answer, keys).toMatch(OWN_ANSWERS[stop as keyof typeof OWN_ANSWERS]);
  expect(answers, keys).toEqual({ ...answersIn((await new Typist(context).type(keys)).text), title: '' });
});

it('does the same while its lists are open, and takes a row that the arrows pick', async () => {
  const focused = (label: string | RegExp) =>
    rows().and(window.page.locator('.focused')).filter({ hasText: label }).waitFor();
  await start('Fixes #');
  await type('⇥');
  await focused('bug');
  await type('↓');
  await focused('dependency');
  await type('⇥');
  await focused('api-machinery');
  await type('no⇥');
  await window.statusBar(/\(22 selected\)/).waitFor();
  await type('Ask in #kubelet');
  await rows().getByText('leaks gadgets').waitFor();
  await focused('as typed');
  await type('⇥');
  await focused('N/A');
  await type('eviction ignores prio');
  await focused('#90');
  await window.editor.screenshot('form-issue');
  await type('⇥');
  await focused('NONE');
  await type('⇤');
  expect(answersIn(await copied())).toMatchObject({
    kind: '/kind dependency',
    sig: '/sig node',
    description: 'Ask in #kubelet',
    issue: 'Fixes #90',
    note: '',
  });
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
  // Git notes a branch's age in whole seconds.
  await page.waitForTimeout(1000);
  run(folder, `branch -D ${name}`, `switch -c ${name}`);
  await editor.runCommand('Relnote: Create Pull Request');
  await question('older than this branch').waitFor();
  await page.keyboard.press('Escape');
});
