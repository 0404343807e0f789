import gitUrlParse from 'git-url-parse';
import { parse } from 'ini';
import { join } from 'node:path';
import { isRepository } from '../../../common/github/addresses';
import { readSmallFile, type Checkout } from './checkout';

/** git's settings by full name, such as `remote.origin.url`. */
export type GitSettings = ReadonlyMap<string, string>;

export interface Remote {
  name: string;
  /** `owner/name`, if the remote is on the GitHub host in use. */
  repository?: string;
}

/** The repository's own config file. Unlike git, this follows no includes and knows no global aliases. */
export function readGitSettings({ commonFolder }: Checkout): GitSettings {
  // The parser takes a dot in a section's name for nesting.
  const text = (readSmallFile(join(commonFolder, 'config')) ?? '').replace(/^\s*\[.*\]/gm, (header) =>
    header.trim().replaceAll('.', '\\.'),
  );
  const settings = new Map<string, string>();
  for (const [header, values] of Object.entries<unknown>(parse(text))) {
    const [, section = '', name] = /^(\S+)(?:\s+"(.*)")?/.exec(header) ?? [];
    const prefix = section.toLowerCase() + (name === undefined ? '' : `.${name}`);
    for (const [key, value] of Object.entries(values ?? {}))
      settings.set(`${prefix}.${key.toLowerCase()}`, String(value));
  }
  return settings;
}

/** The output of `git config --list -z`. */
export const parseGitSettings = (listing: string): GitSettings =>
  new Map(
    listing.split('\0').map((entry) => [entry.slice(0, entry.indexOf('\n')), entry.slice(entry.indexOf('\n') + 1)]),
  );

export function repositoryAt(url: string, host: string): string | undefined {
  try {
    const { resource, full_name: name, protocol } = gitUrlParse(url.replace(/\/$/, ''));
    const [hostname = ''] = host.split(':');
    const remoteHost = resource.toLowerCase();
    // People with two accounts name an SSH host such as `github.com-work` or `github-work`.
    const alias = /^(?:github|(.+))[-_][^.]+$/.exec(protocol === 'ssh' ? remoteHost : '');
    const isAlias = alias !== null && (alias[1] ?? 'github.com') === hostname;
    const isOnHost = isAlias || [hostname, `ssh.${hostname}`, `www.${hostname}`].includes(remoteHost);
    return isOnHost && isRepository(name) ? name : undefined;
  } catch {
    return undefined;
  }
}

function expandAlias(url: string, settings: GitSettings): string {
  const aliases = [...settings].filter(([key, prefix]) => /^url\..+\.insteadof$/.test(key) && url.startsWith(prefix));
  const [key, prefix] = aliases.sort((a, b) => b[1].length - a[1].length)[0] ?? [];
  return key && prefix ? key.slice('url.'.length, -'.insteadof'.length) + url.slice(prefix.length) : url;
}

export function listRemotes(settings: GitSettings, host: string): Remote[] {
  return [...settings].flatMap(([key, url]) => {
    const name = /^remote\.(.+)\.url$/.exec(key)?.[1];
    if (name === undefined) return [];
    return [{ name, repository: repositoryAt(url, host) ?? repositoryAt(expandAlias(url, settings), host) }];
  });
}

export interface Base {
  repository: string;
  remote?: string;
  reason: string;
}

/** The repository that pull requests go to, chosen as gh does. */
export function chooseBase(settings: GitSettings, remotes: readonly Remote[]): Base | undefined {
  for (const { name, repository } of remotes) {
    const resolved = settings.get(`remote.${name}.gh-resolved`);
    const chosen = resolved === 'base' ? repository : resolved;
    if (chosen && isRepository(chosen)) return { repository: chosen, remote: name, reason: "it is gh's default" };
  }
  const onHost = remotes.filter(({ repository }) => repository !== undefined);
  const named = ['upstream', 'github', 'origin'].flatMap((name) => onHost.filter((remote) => remote.name === name));
  const { name, repository } = named[0] ?? onHost[0] ?? {};
  return repository === undefined
    ? undefined
    : { repository, remote: name, reason: `it is the remote "${name ?? ''}"` };
}

/** Reads `OWNER/NAME`, `HOST/OWNER/NAME` or a URL, as gh does. Nothing if it is malformed or on another host. */
export function parseRepository(text: string, host: string): string | undefined {
  if (isRepository(text)) return text;
  return repositoryAt(/^[\w+]+:\/\/|^[\w.-]+@/.test(text) ? text : `https://${text}`, host);
}
