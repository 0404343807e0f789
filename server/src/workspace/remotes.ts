/** Which repositories on GitHub a checkout's remotes are, and which of them pull requests go to. */
import gitUrlParse from 'git-url-parse';
import { isRepository } from '../../../common/github/addresses';
import { valueOf, valuesOf, type GitSettings } from './git-settings';

/** Each repository is `owner/name`, and absent if the address is not on the GitHub host in use. */
export interface Remote {
  name: string;
  repository?: string;
  pushRepository?: string;
}

export interface BaseRepository {
  repository: string;
  /** Follows "because". */
  reason: string;
}

/** The real hosts behind the names in the user's SSH configuration. */
export type SshHosts = ReadonlyMap<string, string | undefined>;

export const isSameRepository = (a: string | undefined, b: string | undefined): boolean =>
  a !== undefined && a.toLowerCase() === b?.toLowerCase();

/** `user@host:path`, in which the user and a slash before the path are optional. */
const SCP_FORM = /^(?:[^@/:]+@)?([^@/:]{2,}):(?!\/\/)\/?/;

function addressOf(url: string): { host: string; path: string; isSsh: boolean } | undefined {
  try {
    const parsed = gitUrlParse(url.replace(SCP_FORM, 'ssh://git@$1/').replace(/\/$/, ''));
    return { host: parsed.resource.toLowerCase(), path: parsed.full_name, isSsh: parsed.protocols.includes('ssh') };
  } catch {
    return undefined;
  }
}

export function repositoryAt(url: string, host: string, sshHosts?: SshHosts): string | undefined {
  const address = addressOf(url);
  if (!address || !isRepository(address.path)) return undefined;
  const [hostname = ''] = host.split(':');
  const remoteHost = (address.isSsh ? sshHosts?.get(address.host) : undefined) ?? address.host;
  // People with two accounts name an SSH host such as `github.com-work` or `github-work`.
  const alias = /^(?:github|(.+))[-_][^.]+$/.exec(address.isSsh ? address.host : '');
  const isAlias = alias !== null && (alias[1] ?? 'github.com') === hostname;
  return isAlias || [hostname, `ssh.${hostname}`, `www.${hostname}`].includes(remoteHost) ? address.path : undefined;
}

/** The address after the longest `insteadOf` or `pushInsteadOf` that matches it. */
function rewritten(url: string, settings: GitSettings, key: 'insteadof' | 'pushinsteadof'): string[] {
  return settings
    .filter(([name, prefix]) => name.startsWith('url.') && name.endsWith(`.${key}`) && url.startsWith(prefix))
    .sort((a, b) => b[1].length - a[1].length)
    .slice(0, 1)
    .map(([name, prefix]) => name.slice('url.'.length, -key.length - 1) + url.slice(prefix.length));
}

/** Each remote's addresses, in the order in which they count. One that is rewritten to a mirror still names its source. */
function addressesOf(settings: GitSettings): { name: string; fetch: string[]; push: string[] }[] {
  const names = new Set(settings.flatMap(([key]) => /^remote\.(.+)\.url$/.exec(key)?.[1] ?? []));
  const forms = (url: string): string[] => [...rewritten(url, settings, 'insteadof'), url];
  return [...names].map((name) => {
    const [urls, pushUrls] = [valuesOf(settings, `remote.${name}.url`), valuesOf(settings, `remote.${name}.pushurl`)];
    const push =
      pushUrls.length > 0
        ? pushUrls.flatMap(forms)
        : urls.flatMap((url) => [...rewritten(url, settings, 'pushinsteadof'), ...forms(url)]);
    return { name, fetch: urls.flatMap(forms), push };
  });
}

export function listRemotes(settings: GitSettings, host: string, sshHosts?: SshHosts): Remote[] {
  const firstOnHost = (urls: string[]): string | undefined =>
    urls.flatMap((url) => repositoryAt(url, host, sshHosts) ?? [])[0];
  return addressesOf(settings).map(({ name, fetch, push }) => {
    const pushRepository = firstOnHost(push);
    return { name, repository: firstOnHost(fetch) ?? pushRepository, pushRepository };
  });
}

/** The SSH hosts that are not GitHub by their names, but may be aliases of it. */
export function unknownSshHosts(settings: GitSettings, host: string): string[] {
  const urls = new Set(addressesOf(settings).flatMap(({ fetch, push }) => [...fetch, ...push]));
  const addresses = [...urls].filter((url) => repositoryAt(url, host) === undefined).map(addressOf);
  return [...new Set(addresses.flatMap((it) => (it?.isSsh && /^\w[\w.-]*$/.test(it.host) ? [it.host] : [])))];
}

/** The repository that pull requests go to, chosen as gh does. */
export function chooseBase(settings: GitSettings, remotes: readonly Remote[]): BaseRepository | undefined {
  for (const { name, repository } of remotes) {
    const resolved = valueOf(settings, `remote.${name}.gh-resolved`);
    const chosen = resolved === 'base' ? repository : resolved;
    if (chosen && isRepository(chosen)) return { repository: chosen, reason: "it is gh's default" };
  }
  const onHost = remotes.filter(({ repository }) => repository !== undefined);
  const named = ['upstream', 'github', 'origin'].flatMap((name) => onHost.filter((remote) => remote.name === name));
  const { name = '', repository } = named[0] ?? onHost[0] ?? {};
  return repository === undefined ? undefined : { repository, reason: `it is the remote "${name}"` };
}

/** Reads `OWNER/NAME`, `HOST/OWNER/NAME` or a URL, as gh does. Nothing if it is malformed or on another host. */
export function parseRepository(text: string, host: string): string | undefined {
  if (isRepository(text)) return text;
  return repositoryAt(/^[\w+]+:\/\/|^[\w.-]+@/.test(text) ? text : `https://${text}`, host);
}
