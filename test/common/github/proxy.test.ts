import { describe, expect, vi } from 'vitest';
import { createGateway } from '../../../common/github/gateway';
import { proxyFor } from '../../../common/github/site';
import { relnote } from '../../support/cli';
import { startProxiedSite } from '../../support/github/proxy';
import { failureOf, PULL, REPOSITORY, test, TOKEN } from './fixture';

describe('the choice of a proxy', () => {
  const PROXY = 'http://proxy.example:3128';

  test.for<[NodeJS.ProcessEnv, string | undefined]>([
    [{}, undefined],
    [{ HTTP_PROXY: PROXY }, undefined],
    [{ HTTPS_PROXY: '', https_proxy: PROXY }, PROXY],
    [{ HTTPS_PROXY: 'proxy.example:3128' }, PROXY],
    [{ HTTPS_PROXY: PROXY, no_proxy: '*' }, undefined],
  ])('for %j is %s', ([env, proxy]) => {
    expect(proxyFor('https://api.github.com', env)).toBe(proxy);
  });

  test.for(['api.github.com', 'GitHub.com', '.github.com', '*.github.com', 'a.example, github.com:443'])(
    'is none with NO_PROXY=%s',
    (NO_PROXY) => expect(proxyFor('https://api.github.com', { HTTPS_PROXY: PROXY, NO_PROXY })).toBeUndefined(),
  );

  test.for(['', ',', 'hub.com', 'github.com:8443', 'www.github.com'])('stays with NO_PROXY=%s', (NO_PROXY) =>
    expect(proxyFor('https://api.github.com', { HTTPS_PROXY: PROXY, NO_PROXY })).toBe(PROXY),
  );

  test('is none for plain http, whose token a proxy could read', () => {
    expect(proxyFor('http://127.0.0.1:8080', { HTTPS_PROXY: PROXY })).toBeUndefined();
  });
});

describe('the command line behind a proxy', () => {
  const explain = (env: NodeJS.ProcessEnv) =>
    relnote(['explain', '--pr', '2', '--repo', REPOSITORY], {
      env: { GH_TOKEN: TOKEN, NO_PROXY: '', no_proxy: '', ...env },
    });

  test('tunnels, giving the proxy its password and GitHub its token', async ({ github }) => {
    const { proxy, proxyPort, sitePort, env } = await startProxiedSite(github);
    const result = await explain({ ...env, HTTPS_PROXY: `http://me:p%40ss@127.0.0.1:${proxyPort}` });
    expect(result).toMatchObject({ code: 0, stderr: '' });
    expect(proxy.tunnels).toMatchObject([
      { target: `127.0.0.1:${sitePort}`, headers: { 'proxy-authorization': `Basic ${btoa('me:p@ss')}` } },
    ]);
    expect(JSON.stringify(proxy.tunnels)).not.toContain(TOKEN);
    expect(github.requests.map(({ headers }) => [headers.authorization, headers['proxy-authorization']])).toEqual([
      [`Bearer ${TOKEN}`, undefined],
    ]);
  });

  test('goes straight to a host in NO_PROXY', async ({ github }) => {
    const { proxy, proxyPort, env } = await startProxiedSite(github);
    const { code } = await explain({ ...env, HTTPS_PROXY: `127.0.0.1:${proxyPort}`, NO_PROXY: '127.0.0.1' });
    expect([code, proxy.tunnels, github.requests.length]).toEqual([0, [], 1]);
  });

  test('names a refusal, without the password', async ({ github }) => {
    const { proxy, proxyPort, env } = await startProxiedSite(github);
    proxy.status = 407;
    const { code, stderr } = await explain({ ...env, HTTPS_PROXY: `http://me:secret@127.0.0.1:${proxyPort}` });
    expect([code, github.requests]).toEqual([2, []]);
    expect(stderr).toMatch(/: The proxy in HTTPS_PROXY refused to connect to GitHub \(HTTP 407\)\.\n$/);
  });

  test('sends nothing past a proxy that it cannot use', async ({ github }) => {
    const { proxyPort, env } = await startProxiedSite(github);
    const { stderr } = await explain({ ...env, HTTPS_PROXY: `socks5://127.0.0.1:${proxyPort}` });
    expect([stderr, github.requests]).toEqual([expect.stringContaining('HTTPS_PROXY is not a URL that'), []]);
  });

  test("refuses a certificate that is for the proxy's name, not the site's", async ({ github }) => {
    const { proxyPort, env } = await startProxiedSite(github, 'DNS:localhost');
    const { stderr } = await explain({ ...env, HTTPS_PROXY: `http://localhost:${proxyPort}` });
    expect(stderr).toContain('through the proxy in HTTPS_PROXY: the certificate is for another host.');
    expect(github.requests).toEqual([]);
  });
});

test.for([
  [false, 1],
  [true, 0],
] as const)(
  'with isHostProxied %s, the gateway opens %i tunnels',
  async ([isHostProxied, count], { github, onTestFinished }) => {
    const { proxy, proxyPort, env } = await startProxiedSite(github);
    onTestFinished(() => void vi.unstubAllEnvs());
    vi.stubEnv('HTTPS_PROXY', `127.0.0.1:${proxyPort}`).stubEnv('NO_PROXY', '').stubEnv('no_proxy', '');
    const site = { apiUrl: env.GITHUB_API_URL, host: 'github.com' };
    const failure = await failureOf(
      createGateway({ site, token: () => Promise.resolve(TOKEN), isHostProxied }).pull(PULL),
    );
    // This process does not trust the certificate, so the message shows that the site was reached.
    expect([failure.message, proxy.tunnels.length]).toEqual([
      expect.stringContaining('the certificate is not trusted'),
      count,
    ]);
  },
);
