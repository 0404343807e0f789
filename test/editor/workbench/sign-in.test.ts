// VS Code's own sign-in, which runs against the loopback server because that is set as the Enterprise host.
import { beforeAll, expect, it } from 'vitest';
import { draft } from '../../support/drafts';
import { repositoryWith } from '../../support/repositories';
import { useWindow } from './window';

const REPOSITORY = 'example/gadgets';
const TOKEN = 'token-granted-in-the-browser';

const window = useWindow(({ url }) => ({
  settings: { 'relnote.github.enterpriseUrl': url, 'github-enterprise.uri': url },
}));
let folder = '';

const tokensSent = () =>
  window.github.requests.filter(({ path }) => path.startsWith('/repos/')).map(({ headers }) => headers.authorization);

const deviceCode = () => ({
  device_code: 'device',
  user_code: '1234-5678',
  verification_uri: window.github.url,
  interval: 1,
});

beforeAll(() => {
  const { github } = window;
  const files = {
    'private.pr.md': draft({ issues: 'Fixes #7\nFixes #8' }),
    // If a workspace could name the host, no request would arrive.
    '.vscode/settings.json': JSON.stringify({ 'relnote.github.enterpriseUrl': 'http://127.0.0.1:9' }),
  };
  folder = repositoryWith(files, { origin: `${github.url}/${REPOSITORY}.git` });
  github.addUser('example-author', TOKEN);
  github.addRepository(REPOSITORY, { private: true, readers: ['example-author'] });
  github.addIssue(REPOSITORY, { number: 7, title: 'Gadgets are never freed' });
  github.fault('/login/device/code', { status: 200, body: deviceCode() });
  github.fault('/login/oauth/access_token', { status: 200, body: { access_token: TOKEN } });
});

it('asks for nothing until told to sign in, and then reads a private repository without a reload', async () => {
  const { editor, page, github } = window;
  await window.open(folder, 'private.pr.md');
  await editor.hover('#7', 'Relnote: Sign In to GitHub');
  expect(new Set(tokensSent())).toEqual(new Set([undefined]));
  expect(github.requests.filter(({ path }) => path.startsWith('/login/'))).toEqual([]);

  await page.evaluate('window.open = () => undefined');
  await editor.runCommand('Relnote: Sign In to GitHub');
  await page.getByRole('button', { name: 'Allow' }).click();
  await page.getByRole('button', { name: 'Copy & Continue' }).click();
  await page.locator('.notification-toast').getByText('as example-author').waitFor();

  await editor.waitForSquiggle('warning');
  await editor.hover('#8', 'does not exist');
  await editor.hover('#7', 'Gadgets are never freed');
  await editor.screenshot('signed-in');
  expect(tokensSent().at(-1)).toBe(`Bearer ${TOKEN}`);
});

it('gets a new token once GitHub refuses the old one', async () => {
  const { editor, page, github } = window;
  const RENEWED = 'token-granted-later';
  github.loginsByToken.delete(TOKEN);
  github.addUser('example-author', RENEWED);
  github.clearFaults();
  github.fault('/login/device/code', { status: 200, body: deviceCode() });
  github.fault('/login/oauth/access_token', { status: 200, body: { access_token: RENEWED } });
  await editor.runCommand('Notifications: Clear All Notifications');
  await editor.runCommand('Relnote: Sign In to GitHub');
  await page.getByText('GitHub refused the token of your session').waitFor();
  await editor.screenshot('sign-in-again');
  await page.getByRole('button', { name: 'Allow' }).click();
  await page.getByRole('button', { name: 'Copy & Continue' }).click();
  await page.locator('.notification-toast').getByText('as example-author').waitFor();
  await expect.poll(() => tokensSent().at(-1)).toBe(`Bearer ${RENEWED}`);
});
