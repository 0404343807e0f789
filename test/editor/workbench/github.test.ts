import { beforeAll, expect, it } from 'vitest';
import { block, draft } from '../../support/drafts';
import { openApiViolations } from '../../support/github/openapi';
import { commit, git, KUBERNETES_REMOTES, repositoryWith } from '../../support/repositories';
import { useWindow } from './window';

const REPOSITORY = 'kubernetes/kubernetes';
const TOKEN = 'token-of-the-author';
const AWKWARD = draft({ description: 'Keeps a+b & 100% of #5 "as is", in 日本語 too.', issues: 'N/A' });

const window = useWindow(() => ({
  env: { GH_TOKEN: TOKEN },
  settings: {
    'workbench.trustedDomains.promptInTrustedWorkspace': false,
    'diffEditor.useInlineViewWhenSpaceIsLimited': false,
  },
}));
let folder = '';

const clipboard = () => window.page.evaluate<string>('navigator.clipboard.readText()');
const { notice, openedBy } = window;
const writes = () => window.github.requests.filter(({ method }) => method !== 'GET');

async function openPull(name: string, tab: string) {
  await window.editor.runCommand('Relnote: Open Pull Request Description…');
  await window.page.getByPlaceholder('123, owner/name#123 or a URL').fill(name);
  await window.page.keyboard.press('Enter');
  await window.page.locator('.tab.active', { hasText: tab }).waitFor();
  await window.page.getByText('release-note · changelog').first().waitFor();
}

async function typeLine(line: number, text: string) {
  await window.editor.goTo(line);
  await window.page.keyboard.insertText(text);
}

async function confirm(choice: string) {
  await window.question(choice).waitFor();
  await window.editor.pick(choice);
}

beforeAll(() => {
  const { github } = window;
  folder = commit(repositoryWith({}, KUBERNETES_REMOTES), 'Start');
  git(folder, 'switch', '--quiet', '--create', 'free/gadgets');
  commit(folder, 'Free idle gadgets', {
    'awkward.pr.md': AWKWARD,
    'long.pr.md': draft({ commands: '', description: 'A line of the log.\n'.repeat(400) }),
    'pick.pr.md': 'Cherry pick of #11 #13 on release-1.36.\n\n```release-note\n\n```\n',
  });
  git(folder, 'update-ref', 'refs/remotes/origin/free/gadgets', 'HEAD');
  github.addUser('example-author', TOKEN);
  github.addLabels(REPOSITORY, ['kind/bug', 'kind/regression', 'sig/node', 'sig/apps']);
  const pull = { body: draft({ issues: 'N/A' }), labels: ['kind/bug', 'sig/node'] };
  github.addPull(REPOSITORY, { ...pull, number: 11, head: 'example-author:free/gadgets' });
  for (const number of [12, 14, 15, 17, 18]) github.addPull(REPOSITORY, { ...pull, number });
  github.addPull(REPOSITORY, { ...pull, number: 16, title: 'Free gadgets', body: pull.body.replace('\n', '\r\n') });
  github.addPull(REPOSITORY, { ...pull, number: 19, state: 'merged' });
  github.addPull('example/gadgets', { ...pull, number: 14 });
  github.addPull(REPOSITORY, {
    number: 13,
    author: 'example-other',
    labels: ['kind/regression'],
    body: block('Fixed the order of gadgets.'),
  });
});

it("opens GitHub's page for the branch with the title and the description unharmed", async () => {
  await window.show(folder, 'awkward.pr.md');
  const url = await openedBy(() => window.editor.runCommand('Relnote: Create Pull Request'));
  expect(url.origin + url.pathname).toBe(
    'https://github.com/kubernetes/kubernetes/compare/example-author:free/gadgets',
  );
  expect(Object.fromEntries(url.searchParams)).toEqual({ quick_pull: '1', title: 'Free idle gadgets', body: AWKWARD });
  await window.editor.runCommand('Relnote: Copy for GitHub');
  await expect.poll(clipboard).toBe(AWKWARD);
});

it('shows errors first, and copies a description that is too long for a link', async () => {
  await window.show(folder, 'long.pr.md');
  const url = await openedBy(async () => {
    await window.editor.runCommand('Relnote: Create Pull Request');
    await window.page.locator('.quick-input-widget').getByText('no kind will be set').waitFor();
    await window.editor.screenshot('create-errors');
    await window.editor.pick('Create the pull request anyway');
  });
  await notice('too long for a link').waitFor();
  expect(url.searchParams.has('body')).toBe(false);
  expect(await clipboard()).toContain('A line of the log.\n'.repeat(400));
});

it("brings a cherry-pick's parents' notes and kinds into it", async () => {
  await window.show(folder, 'pick.pr.md');
  await window.editor.waitForSquiggle('error');
  await window.editor.applyQuickFix("Bring in the parents' notes");
  await window.editor.waitForSquiggle('error', 'detached');
  await window.editor.save();
  await window.editor.runCommand('Relnote: Copy for GitHub');
  const notes = block('Fixed a leak in the gadget cache.\nFixed the order of gadgets.');
  await expect
    .poll(clipboard)
    .toBe(`Cherry pick of #11 #13 on release-1.36.\n\n/kind bug\n/kind regression\n\n${notes}\n`);
});

it("updates the branch's pull request after showing the difference, and offers new commands as a comment", async () => {
  const { editor, github, page } = window;
  await openPull('', 'kubernetes-11.pr.md');
  await typeLine(7, '/sig apps\n');
  await editor.waitForSquiggle('warning');
  await editor.save();
  expect(writes()).toEqual([]);

  await editor.runCommand('Relnote: Update Pull Request');
  await page.locator('.monaco-diff-editor').waitFor();
  await page.getByText('These will not run from the description: /sig apps').waitFor();
  await editor.screenshot('update-confirm');
  await confirm('Update the description');
  await notice('Updated #11').getByRole('button', { name: 'Copy as Comment' }).click();
  await expect.poll(clipboard).toBe('/sig apps');
  const body = draft({ commands: '/kind bug\n/sig node\n/sig apps', issues: 'N/A' });
  expect(writes()).toMatchObject([{ method: 'PATCH', path: `/repos/${REPOSITORY}/pulls/11`, body: { body } }]);
  expect(github.get({ repository: REPOSITORY, number: 11 }).body).toBe(body);
});

it("overwrites nothing after someone else's edit, and keeps the draft when GitHub fails", async () => {
  const { editor, github, page } = window;
  const address = { repository: REPOSITORY, number: 12 };
  await openPull(`https://github.com/${REPOSITORY}/pull/12/files`, 'kubernetes-12.pr.md');
  await typeLine(10, 'Mine. ');
  const theirs = draft({ issues: 'Related to #5' });
  github.edit(address, { body: theirs });
  await editor.runCommand('Relnote: Update Pull Request');
  await page.getByText('Someone changed the description on GitHub').waitFor();
  await editor.screenshot('update-conflict');
  await editor.pick('My draft has their changes');
  expect(writes()).toHaveLength(1);

  github.fault(`/repos/${REPOSITORY}/pulls/12`, { status: 502, body: '<html>Bad gateway</html>' }, { method: 'PATCH' });
  await editor.runCommand('Relnote: Update Pull Request');
  await confirm('Update the description');
  await notice(/Could not update #12/).waitFor();
  await editor.runCommand('Relnote: Copy for GitHub');
  await expect.poll(clipboard).toContain('Mine. Frees gadgets');
});

it('shows progress at once, and knows its own update though the answer was lost', async () => {
  const { editor, github, page } = window;
  const address = { repository: REPOSITORY, number: 14 };
  const path = `/repos/${REPOSITORY}/pulls/14`;
  await openPull('14', 'kubernetes-14.pr.md');
  await typeLine(10, 'First. ');
  let answer: (() => void) | undefined;
  github.fault(path, { until: new Promise<void>((resolve) => (answer = resolve)) }, { method: 'GET', times: 1 });
  github.fault(path, 'hang', { method: 'PATCH', times: 1 });
  await editor.runCommand('Relnote: Update Pull Request');
  await window.statusBar('Fetching #14').waitFor();
  answer?.();
  await confirm('Update the description');
  await window.statusBar('Updating #14').waitFor();
  await notice('may or may not have been made').waitFor();

  await typeLine(10, 'Second. ');
  await editor.runCommand('Relnote: Update Pull Request');
  await page.getByText(`Update ${REPOSITORY}#14?`).waitFor();
  await confirm('Update the description');
  await notice('Updated the description of #14').waitFor();
  expect(github.get(address).body).toContain('Second. First. Frees');
});

it("updates a comparison's own pull request, though another group shows another", async () => {
  const { editor, github, page } = window;
  await openPull('14', 'kubernetes-14.pr.md');
  await editor.runCommand('View: New Editor Group to the Right');
  await openPull('15', 'kubernetes-15.pr.md');
  await typeLine(10, 'Mine. ');
  github.edit({ repository: REPOSITORY, number: 15 }, { body: draft({ issues: 'Related to #5' }) });
  await editor.runCommand('Relnote: Update Pull Request');
  await editor.pick('Let me merge their changes first');
  await page.locator('.monaco-diff-editor .editor.original .view-line', { hasText: 'Frees' }).click();
  await editor.runCommand('Relnote: Update Pull Request');
  await editor.pick('My draft has their changes');
  await editor.runCommand('Relnote: Update Pull Request');
  await page.getByText(`Update ${REPOSITORY}#15?`).waitFor();
  await editor.pick('Cancel');
  await editor.runCommand('View: Close All Editors');
});

it('offers the /release-note-edit comment to someone who may not edit', async () => {
  await openPull('13', 'kubernetes-13.pr.md');
  await typeLine(4, 'Fixed a leak. ');
  await window.editor.runCommand('Relnote: Update Pull Request');
  await window.editor.pick('Copy a /release-note-edit comment');
  await expect.poll(clipboard).toBe(`/release-note-edit\n${block('Fixed a leak. Fixed the order of gadgets.')}`);
});

it("discards the user's edits only when asked", async () => {
  await openPull('13', 'kubernetes-13.pr.md');
  await notice('so it is kept').getByRole('button', { name: 'Discard My Edits' }).click();
  await window.editor.editor.getByText('leak').waitFor({ state: 'detached' });
  await window.editor.runCommand('Relnote: Copy for GitHub');
  await expect.poll(clipboard).toBe(block('Fixed the order of gadgets.'));
});

it('sends nothing for mixed line ends, and only the title if only that is edited', async () => {
  const { editor, page } = window;
  const before = writes().length;
  await openPull('16', 'kubernetes-16.pr.md');
  await window.statusBar('Update Pull Request').click();
  await notice('#16 has this title and description already').waitFor();
  await editor.goTo(1);
  await page.keyboard.press('End');
  await page.keyboard.insertText(' sooner');
  await openPull('16', 'kubernetes-16.pr.md');
  await notice('not in #16, so it is kept').waitFor();
  await editor.runCommand('Relnote: Update Pull Request');
  await confirm('Update the title');
  await expect.poll(() => writes().slice(before)).toMatchObject([{ body: { title: 'Free gadgets sooner' } }]);
  expect(writes().at(-1)?.body).not.toHaveProperty('body');
});

it('discards edits in favour of what GitHub has by then, not what it had when asked', async () => {
  const { editor, page } = window;
  await typeLine(10, 'Unwanted. ');
  await editor.runCommand('Notifications: Show Notifications');
  const offer = page.locator('.notifications-center .monaco-list-row', { hasText: 'not in #16' });
  await offer.getByRole('button', { name: 'Discard My Edits' }).click();
  await editor.editor.getByText('Unwanted').waitFor({ state: 'detached' });
  await editor.editor.getByText('Free gadgets sooner').waitFor();
  await editor.runCommand('Notifications: Clear All Notifications');
});

async function appendToTitle(text: string) {
  await window.editor.goTo(1);
  await window.page.keyboard.press('End');
  await window.page.keyboard.insertText(text);
}

it("sends a new title beside someone else's new description, which the draft takes in", async () => {
  const address = { repository: REPOSITORY, number: 17 };
  await openPull('17', 'kubernetes-17.pr.md');
  await appendToTitle(' of mine');
  const theirs = draft({ description: 'Their words.', issues: 'N/A' });
  window.github.edit(address, { body: theirs });
  await window.editor.runCommand('Relnote: Update Pull Request');
  await confirm('Update the title');
  await notice('Updated the title of #17').waitFor();
  expect(window.github.get(address)).toMatchObject({ title: 'An example title of mine', body: theirs });
  await window.editor.editor.getByText('Their words.').waitFor();
});

it("sends a new description beside someone else's new title, and names the title if both changed it", async () => {
  const address = { repository: REPOSITORY, number: 18 };
  await openPull('18', 'kubernetes-18.pr.md');
  await typeLine(10, 'Mine. ');
  window.github.edit(address, { title: 'Their title' });
  await window.editor.runCommand('Relnote: Update Pull Request');
  await confirm('Update the description');
  await notice('Updated the description of #18').waitFor();
  expect(window.github.get(address).title).toBe('Their title');

  await appendToTitle(' and mine');
  window.github.edit(address, { title: 'Their second title' });
  await window.editor.runCommand('Relnote: Update Pull Request');
  await window.question('Someone changed the title on GitHub').waitFor();
  await window.editor.pick('Let me merge their changes first');
  await window.editor.runCommand('View: Close All Editors');
});

it('says that a pull request is merged', async () => {
  await openPull('19', 'kubernetes-19.pr.md');
  await window.statusBar(/^\s*Merged$/).waitFor();
  await typeLine(10, 'Mine. ');
  await window.editor.runCommand('Relnote: Update Pull Request');
  await window.question(`${REPOSITORY}#19 is merged`).waitFor();
  await window.editor.pick('Cancel');
  await window.editor.runCommand('Notifications: Clear All Notifications');
});

it("does not send one branch's draft for another, and can change its repository", async () => {
  await window.show(folder, 'awkward.pr.md');
  await window.editor.runCommand('Relnote: New PR Description');
  await window.page.locator('.tab.active', { hasText: 'free-gadgets.pr.md' }).waitFor();
  git(folder, 'branch', '--move', 'renamed');
  const url = await openedBy(async () => {
    await window.editor.runCommand('Relnote: Create Pull Request');
    await window.editor.pick('Create the pull request anyway');
    await window.editor.pick('Go on without pushing');
  });
  expect(url.pathname).toMatch(/example-author:renamed$/);
  git(folder, 'switch', '--quiet', '--create', 'other');
  await window.editor.runCommand('Relnote: Create Pull Request');
  await notice('the draft of the branch free/gadgets').waitFor();

  await window.editor.runCommand('Notifications: Clear All Notifications');
  await window.editor.runCommand('Relnote: Change Repository…');
  await window.editor.pick(REPOSITORY);
  await window.reload();
  await window.editor.runCommand('Relnote: Create Pull Request');
  await notice('the draft of the branch free/gadgets').waitFor();

  await window.editor.runCommand('Relnote: Change Repository…');
  await window.editor.pick('A repository by name…');
  await window.page.getByPlaceholder('owner/name').fill('example/gadgets');
  await window.page.keyboard.press('Enter');
  // That repository asks for no kind, SIG or note, so only the question on issues is open.
  await window.statusBar('1 question left').waitFor();
  await window.editor.runCommand('Relnote: Show Status');
  await window.page.locator('.quick-input-widget').getByText('example/gadgets').waitFor();
  await window.page.locator('.quick-input-widget').getByText(folder).waitFor();
  await window.page.keyboard.press('Escape');
  await window.editor.runCommand('Relnote: Open Pull Request Description…');
  await window.question('Which pull request of example/gadgets?').waitFor();
  await window.page.keyboard.type('14\n');
  await window.tab('gadgets-14.pr.md').waitFor();
});

it("sent only requests that GitHub's API describes", () => {
  expect(window.github.requests.length).toBeGreaterThan(10);
  expect(openApiViolations(window.github.requests)).toEqual([]);
});
