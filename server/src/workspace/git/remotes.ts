/** Which repositories on GitHub a checkout's remotes are, and which of them pull requests go to. */
import gitUrlParse from 'git-url-parse';
import { isRepository } from '../../../../common/github/addresses';
import { valueOf, valuesOf, type GitSettings } from './git-settings';
import { unique } from '../lists';

/** Each repository is `owner/name`, and absent if the address is not on the GitHub host in use. */
export interface Remote {
  name: string;
  repository?: string;
  pushRepository?: string;
}

export interface BaseRepository {
  repository: string;
  /** Why pull requests are taken to go there, as a clause such as "it is gh's default". */
  reason: string;
}

/** The real hosts behind the names in the user's SSH configuration. */
export type SshHosts = ReadonlyMap<string, string | undefined>;

interface RemoteAddress {
  host: string;
  path: string;
  isSsh: boolean;
}

/** A remote's URLs, in the order in which they count. */
interface RemoteUrls {
  name: string;
  fetch: string[];
  push: string[];
}

/** The start of `user@host:path`, in which the user and a slash before the path are optional. */
const SCP_FORM = /^(?:[^@/:]+@)?(?<host>[^@/:]{2,}):(?!\/\/)\/?/;
/** People with two accounts name an SSH host such as `github.com-work`, or `github-work` for short. */
const ACCOUNT_ALIAS = /^(?:github|(?<host>.+))[-_][^.]+$/;
/** A host's name that is safe to hand to ssh as an argument. */
const PLAIN_HOST = /^\w[\w.-]*$/;
/** The start of a URL such as `https://…` or `git@…`. */
const URL_START = /^[\w+]+:\/\/|^[\w.-]+@/;
const REMOTE_URL_SETTING = /^remote\.(?<name>.+)\.url$/;
/** The remotes that gh prefers as the base, in its order. */
const BASE_REMOTE_NAMES = ['upstream', 'github', 'origin'];

export function isSameRepository(a: string | undefined, b: string | undefined): boolean {
  return a !== undefined && a.toLowerCase() === b?.toLowerCase();
}

/** The `owner` of `owner/name`. */
export function ownerOf(repository: string): string {
  return repository.split('/')[0] ?? '';
}

function addressOf(url: string): RemoteAddress | undefined {
  const standardUrl = url.replace(SCP_FORM, 'ssh://git@$<host>/').replace(/\/$/, '');
  try {
    const parsed = gitUrlParse(standardUrl);
    return {
      host: parsed.resource.toLowerCase(),
      path: parsed.full_name,
      isSsh: parsed.protocols.includes('ssh'),
    };
  } catch {
    return undefined;
  }
}

function isOnHost(address: RemoteAddress, hostname: string, sshHosts?: SshHosts): boolean {
  const hostNames = [hostname, `ssh.${hostname}`, `www.${hostname}`];
  if (!address.isSsh) {
    return hostNames.includes(address.host);
  }

  const alias = ACCOUNT_ALIAS.exec(address.host);
  if (alias && (alias.groups?.host ?? 'github.com') === hostname) {
    return true;
  }
  return hostNames.includes(sshHosts?.get(address.host) ?? address.host);
}

/** The `owner/name` that a remote's URL leads to, if it is on the GitHub host in use. */
export function repositoryAt(url: string, host: string, sshHosts?: SshHosts): string | undefined {
  const address = addressOf(url);
  if (!address || !isRepository(address.path)) {
    return undefined;
  }
  const [hostname = ''] = host.split(':');
  return isOnHost(address, hostname, sshHosts) ? address.path : undefined;
}

/** The URL as git rewrites it by the longest `url.BASE.insteadOf` or `pushInsteadOf` that matches, if any does. */
function rewritten(
  url: string,
  settings: GitSettings,
  key: 'insteadof' | 'pushinsteadof',
): string | undefined {
  const rules = settings.filter(([name]) => name.startsWith('url.') && name.endsWith(`.${key}`));
  const matching = rules.filter(([, prefix]) => url.startsWith(prefix));
  const [longest] = matching.sort(([, a], [, b]) => b.length - a.length);
  if (!longest) {
    return undefined;
  }

  const [name, prefix] = longest;
  const base = name.slice('url.'.length, -`.${key}`.length);
  return base + url.slice(prefix.length);
}

/** Each URL as it is rewritten and then as it is written, since one that leads to a mirror still names its source. */
function withRewrites(
  urls: readonly string[],
  settings: GitSettings,
  keys: readonly ('insteadof' | 'pushinsteadof')[],
): string[] {
  return urls.flatMap((url) => {
    const rewrites = keys.map((key) => rewritten(url, settings, key));
    return [...rewrites.filter((rewrite) => rewrite !== undefined), url];
  });
}

function urlsOfRemote(settings: GitSettings, name: string): RemoteUrls {
  const urls = valuesOf(settings, `remote.${name}.url`);
  const pushUrls = valuesOf(settings, `remote.${name}.pushurl`);
  const fetch = withRewrites(urls, settings, ['insteadof']);
  // Git applies `pushInsteadOf` only to a remote without a `pushurl`.
  if (pushUrls.length > 0) {
    return { name, fetch, push: withRewrites(pushUrls, settings, ['insteadof']) };
  }
  return { name, fetch, push: withRewrites(urls, settings, ['pushinsteadof', 'insteadof']) };
}

function urlsOfRemotes(settings: GitSettings): RemoteUrls[] {
  const names = new Set<string>();
  for (const [setting] of settings) {
    const name = REMOTE_URL_SETTING.exec(setting)?.groups?.name;
    if (name !== undefined) {
      names.add(name);
    }
  }
  return [...names].map((name) => urlsOfRemote(settings, name));
}

export function listRemotes(settings: GitSettings, host: string, sshHosts?: SshHosts): Remote[] {
  function firstRepository(urls: readonly string[]): string | undefined {
    const repositories = urls.map((url) => repositoryAt(url, host, sshHosts));
    return repositories.find((repository) => repository !== undefined);
  }

  return urlsOfRemotes(settings).map(({ name, fetch, push }) => {
    const pushRepository = firstRepository(push);
    return { name, repository: firstRepository(fetch) ?? pushRepository, pushRepository };
  });
}

/** The SSH hosts that are not GitHub by their names, but may be aliases of it. */
export function unknownSshHosts(settings: GitSettings, host: string): string[] {
  const urls = urlsOfRemotes(settings).flatMap(({ fetch, push }) => [...fetch, ...push]);
  const hosts = new Set<string>();
  for (const url of unique(urls)) {
    if (repositoryAt(url, host) !== undefined) {
      continue;
    }
    const address = addressOf(url);
    if (address?.isSsh && PLAIN_HOST.test(address.host)) {
      hosts.add(address.host);
    }
  }
  return [...hosts];
}

/** The repository that `gh repo set-default` has chosen. */
function defaultOfGh(settings: GitSettings, remotes: readonly Remote[]): string | undefined {
  for (const remote of remotes) {
    const resolved = valueOf(settings, `remote.${remote.name}.gh-resolved`);
    const repository = resolved === 'base' ? remote.repository : resolved;
    if (repository && isRepository(repository)) {
      return repository;
    }
  }
  return undefined;
}

/** The repository that pull requests go to, chosen as gh does. */
export function chooseBase(
  settings: GitSettings,
  remotes: readonly Remote[],
): BaseRepository | undefined {
  const chosen = defaultOfGh(settings, remotes);
  if (chosen !== undefined) {
    return { repository: chosen, reason: "it is gh's default" };
  }

  const preferred = BASE_REMOTE_NAMES.map((name) => remotes.find((remote) => remote.name === name));
  for (const remote of [...preferred, ...remotes]) {
    if (remote?.repository !== undefined) {
      return { repository: remote.repository, reason: `it is the remote "${remote.name}"` };
    }
  }
  return undefined;
}

/** Reads `OWNER/NAME`, `HOST/OWNER/NAME` or a URL, as gh does. Nothing if it is malformed or on another host. */
export function parseRepository(text: string, host: string): string | undefined {
  if (isRepository(text)) {
    return text;
  }
  const url = URL_START.test(text) ? text : `https://${text}`;
  return repositoryAt(url, host);
}
