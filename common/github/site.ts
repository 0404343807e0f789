/** Which GitHub installation to talk to, and which of the environment's tokens and proxies belong to it. */
import type { IssueAddress, Site } from './types';

const GITHUB_COM: Site = { apiUrl: 'https://api.github.com', host: 'github.com' };
const ENTERPRISE_SERVER_PATH = '/api/v3';
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** Throws if the URL that decides is malformed, or would send a token unencrypted. */
export function resolveSite(settingUrl: string | undefined, env: NodeJS.ProcessEnv): Site {
  const setting = nonBlank(settingUrl);
  if (setting === undefined) return environmentSite(env) ?? GITHUB_COM;
  const source = 'The GitHub Enterprise URL setting';
  const url = parseUrl(setting, source);
  if (!['', ENTERPRISE_SERVER_PATH].includes(pathOf(url))) {
    throw new Error(`${source} must name only a host, such as https://ghe.example.com, without a path.`);
  }
  const host = cloudHost(url);
  if (host !== undefined) return { apiUrl: `https://api.${host}`, host };
  return { apiUrl: url.origin + ENTERPRISE_SERVER_PATH, host: url.host };
}

/** A token in the environment was meant for one site, so a setting that names another must not receive it. */
export function environmentToken(site: Site, env: NodeJS.ProcessEnv): string | undefined {
  const isCloud = cloudHost(new URL(site.apiUrl)) !== undefined;
  const isEnterpriseServer = !isCloud && site.apiUrl.endsWith(ENTERPRISE_SERVER_PATH);
  const namedApi = nonBlank(env.GITHUB_API_URL);
  const isNamed =
    namedApi === undefined ? isCloud : URL.canParse(namedApi) && baseOf(new URL(namedApi)) === site.apiUrl;
  const candidates = [
    ...(isEnterpriseServer ? [env.GH_ENTERPRISE_TOKEN, env.GITHUB_ENTERPRISE_TOKEN] : []),
    ...(isNamed ? [env.GH_TOKEN, env.GITHUB_TOKEN] : []),
  ];
  return candidates.map(nonBlank).find((token) => token !== undefined);
}

/** Read as gh and curl read it. Plain http is allowed only to this machine, and a proxy would see its token. */
export function proxyFor(apiUrl: string, env: NodeJS.ProcessEnv): string | undefined {
  const url = new URL(apiUrl);
  const [proxy] = [env.HTTPS_PROXY, env.https_proxy].filter((value) => value?.trim());
  const [exemptions = ''] = [env.NO_PROXY, env.no_proxy].filter(Boolean);
  if (proxy === undefined || url.protocol !== 'https:') return undefined;
  if (exemptions.split(/[\s,]+/).some((entry) => exempts(entry.toLowerCase(), url))) return undefined;
  return proxy.includes('://') ? proxy.trim() : `http://${proxy.trim()}`;
}

/** Serves for a pull request too, since GitHub redirects to it. */
export function issueUrl(host: string, address: IssueAddress): string {
  const repository = address.repository.split('/').map(encodeURIComponent).join('/');
  return `https://${host}/${repository}/issues/${address.number}`;
}

function environmentSite(env: NodeJS.ProcessEnv): Site | undefined {
  const api = nonBlank(env.GITHUB_API_URL);
  if (api === undefined) return undefined;
  const url = parseUrl(api, 'GITHUB_API_URL');
  const server = nonBlank(env.GITHUB_SERVER_URL);
  const webHost = cloudHost(url) ?? (pathOf(url) === ENTERPRISE_SERVER_PATH ? url.host : GITHUB_COM.host);
  return { apiUrl: baseOf(url), host: server === undefined ? webHost : parseUrl(server, 'GITHUB_SERVER_URL').host };
}

/** `github.com` or `TENANT.ghe.com`, from either its web or its API address. */
function cloudHost(url: URL): string | undefined {
  return /^(?:api\.|www\.)?(github\.com|[^.]+\.ghe\.com)$/.exec(url.host)?.[1];
}

/** The messages leave the value out, because it may hold a password or be a misplaced token. */
function parseUrl(value: string, source: string): URL {
  const url = URL.canParse(value) ? new URL(value) : undefined;
  if (url?.protocol !== 'https:' && url?.protocol !== 'http:') {
    throw new Error(`${source} is not a URL that starts with https://.`);
  }
  if (url.protocol === 'http:' && !LOOPBACK.test(url.hostname)) {
    throw new Error(`${source} uses plain http, which would expose the token. Use https.`);
  }
  if (url.username + url.password + url.search + url.hash !== '') {
    throw new Error(`${source} must not have a user name, password, query or fragment.`);
  }
  return url;
}

function baseOf(url: URL): string {
  return url.origin + pathOf(url);
}

function pathOf(url: URL): string {
  return url.pathname.replace(/\/$/, '');
}

function nonBlank(value: string | undefined): string | undefined {
  const trimmed = value?.trim();
  return trimmed === '' ? undefined : trimmed;
}

/** A name stands for its subdomains too, and may have a port. */
function exempts(entry: string, { hostname, port }: URL): boolean {
  const domain = `.${entry.replace(/^\*?\./, '')}`;
  return entry === '*' || [`.${hostname}`, `.${hostname}:${port || 443}`].some((host) => host.endsWith(domain));
}
