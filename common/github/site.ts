/** Which GitHub installation to talk to, and which of the environment's tokens and proxies belong to it. */
import type { IssueAddress, Site } from './types';

const GITHUB_COM: Site = { apiUrl: 'https://api.github.com', host: 'github.com' };
const ENTERPRISE_SERVER_PATH = '/api/v3';
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;
/** Matches `github.com` and `TENANT.ghe.com`, also after `api.` or `www.`. */
const CLOUD_HOST = /^(?:api\.|www\.)?(?<host>github\.com|[^.]+\.ghe\.com)$/;

/** The site that the setting names, or else the environment. Throws if its URL is malformed, or would send a token unencrypted. */
export function resolveSite(settingUrl: string | undefined, env: NodeJS.ProcessEnv): Site {
  const setting = nonBlank(settingUrl);
  if (setting === undefined) {
    return environmentSite(env) ?? GITHUB_COM;
  }

  const source = 'The GitHub Enterprise URL setting';
  const url = parseUrl(setting, source);
  if (!['', ENTERPRISE_SERVER_PATH].includes(pathOf(url))) {
    throw new Error(
      `${source} must name only a host, such as https://ghe.example.com, without a path.`,
    );
  }

  const host = cloudHost(url);
  if (host !== undefined) {
    return { apiUrl: `https://api.${host}`, host };
  }
  return { apiUrl: url.origin + ENTERPRISE_SERVER_PATH, host: url.host };
}

/** A token in the environment was meant for one site, so a setting that names another must not receive it. */
export function environmentToken(site: Site, env: NodeJS.ProcessEnv): string | undefined {
  const isCloud = cloudHost(new URL(site.apiUrl)) !== undefined;
  const isEnterpriseServer = !isCloud && site.apiUrl.endsWith(ENTERPRISE_SERVER_PATH);

  const candidates: (string | undefined)[] = [];
  if (isEnterpriseServer) {
    candidates.push(env.GH_ENTERPRISE_TOKEN, env.GITHUB_ENTERPRISE_TOKEN);
  }
  if (isEnvironmentsSite(site, env)) {
    candidates.push(env.GH_TOKEN, env.GITHUB_TOKEN);
  }
  return candidates.map(nonBlank).find((token) => token !== undefined);
}

/** Whether `GH_TOKEN` is meant for the site: the one in `GITHUB_API_URL`, or else one of GitHub's own. */
function isEnvironmentsSite(site: Site, env: NodeJS.ProcessEnv): boolean {
  const namedApi = nonBlank(env.GITHUB_API_URL);
  if (namedApi === undefined) {
    return cloudHost(new URL(site.apiUrl)) !== undefined;
  }
  return URL.canParse(namedApi) && baseOf(new URL(namedApi)) === site.apiUrl;
}

/** The proxy that the environment names for a site, read as gh and curl read it. */
export function proxyFor(apiUrl: string, env: NodeJS.ProcessEnv): string | undefined {
  const url = new URL(apiUrl);
  const proxy = nonBlank(env.HTTPS_PROXY) ?? nonBlank(env.https_proxy);
  // Plain http is allowed only to this machine, and a proxy would see its token.
  if (proxy === undefined || url.protocol !== 'https:') {
    return undefined;
  }

  const noProxy = [env.NO_PROXY, env.no_proxy].find(Boolean) ?? '';
  const exemptions = noProxy.toLowerCase().split(/[\s,]+/);
  if (exemptions.some((exemption) => exempts(exemption, url))) {
    return undefined;
  }
  return proxy.includes('://') ? proxy : `http://${proxy}`;
}

/** The web page of an issue. It serves for a pull request too, since GitHub redirects to it. */
export function issueUrl(host: string, address: IssueAddress): string {
  const repository = address.repository.split('/').map(encodeURIComponent).join('/');
  return `https://${host}/${repository}/issues/${address.number}`;
}

function environmentSite(env: NodeJS.ProcessEnv): Site | undefined {
  const api = nonBlank(env.GITHUB_API_URL);
  if (api === undefined) {
    return undefined;
  }
  const url = parseUrl(api, 'GITHUB_API_URL');
  return { apiUrl: baseOf(url), host: webHostOf(url, env) };
}

/** The host of the web pages that go with an API. */
function webHostOf(api: URL, env: NodeJS.ProcessEnv): string {
  const server = nonBlank(env.GITHUB_SERVER_URL);
  if (server !== undefined) {
    return parseUrl(server, 'GITHUB_SERVER_URL').host;
  }
  const isEnterpriseServer = pathOf(api) === ENTERPRISE_SERVER_PATH;
  return cloudHost(api) ?? (isEnterpriseServer ? api.host : GITHUB_COM.host);
}

/** `github.com` or `TENANT.ghe.com`, from either its web or its API address. */
function cloudHost(url: URL): string | undefined {
  return CLOUD_HOST.exec(url.host)?.groups?.host;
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

/** Whether an entry of `NO_PROXY` covers a URL. A name stands for its subdomains too, and may have a port. */
function exempts(entry: string, url: URL): boolean {
  if (entry === '*') {
    return true;
  }
  const domain = `.${entry.replace(/^\*?\./, '')}`;
  const host = `.${url.hostname}`;
  const hostWithPort = `${host}:${url.port || 443}`;
  return host.endsWith(domain) || hostWithPort.endsWith(domain);
}
