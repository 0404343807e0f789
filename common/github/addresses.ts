/** Names come from drafts, remotes and replies, so each is checked before it becomes part of a URL. */
import type { IssueAddress } from './types';

/** Matches `owner/name`, where the name is not `.` or `..`. */
const REPOSITORY = /^\w[\w-]{0,99}\/(?!\.\.?$)[\w.-]{1,100}$/;
const LARGEST_NUMBER = 2 ** 31 - 1;

export function isRepository(name: string): boolean {
  return REPOSITORY.test(name);
}

export function isAddress({ repository, number }: IssueAddress): boolean {
  return (
    isRepository(repository) && Number.isInteger(number) && number >= 1 && number <= LARGEST_NUMBER
  );
}

/** GitHub ignores case in names, so one spelling keeps one cache entry. */
export function repositoryPath(repository: string): string {
  return `/repos/${repository.toLowerCase()}`;
}

export function issuePath({ repository, number }: IssueAddress): string {
  return `${repositoryPath(repository)}/issues/${number}`;
}

export function pullPath({ repository, number }: IssueAddress): string {
  return `${repositoryPath(repository)}/pulls/${number}`;
}

/** The id of a commit or a file, without any character that could lead a URL elsewhere. */
export function objectIdInPath(id: string): string {
  return id.replace(/[^\da-f]/g, '');
}

export function withQuery(path: string, query: Record<string, string>): string {
  return `${path}?${new URLSearchParams(query).toString()}`;
}

/** Matches `123`, `#123` and `owner/name#123`. */
const PULL_REFERENCE = /^(?:(?<repository>[^/\s]+\/[^/\s#]+)?#)?(?<number>\d+)$/;

const URL_HOST = String.raw`https?://(?:www\.)?(?<host>[^/\s]+)`;
const URL_REPOSITORY = String.raw`(?<repository>[^/\s]+/[^/\s]+)`;
/** Matches `https://github.com/owner/name/pull/123`, also with a rest such as `/files`. */
const PULL_URL = new RegExp(
  String.raw`^${URL_HOST}/${URL_REPOSITORY}/pull/(?<number>\d+)(?:[/?#].*)?$`,
);

/** Reads `123`, `#123`, `owner/name#123` or a pull request's URL. Throws an error that says what is wrong. */
export function parsePullName(text: string, host: string, base: string | undefined): IssueAddress {
  const name = text.trim();
  const parts = (PULL_REFERENCE.exec(name) ?? PULL_URL.exec(name))?.groups;
  if (!parts) {
    throw new Error('Name a pull request by its number, as OWNER/NAME#NUMBER, or by its URL.');
  }
  if (parts.host !== undefined && parts.host.toLowerCase() !== host) {
    throw new Error(`That URL is not on ${host}, the GitHub host in use.`);
  }

  const repository = parts.repository ?? base;
  if (repository === undefined) {
    throw new Error('No repository is known here. Name it too, as OWNER/NAME#NUMBER.');
  }

  const address = { repository, number: Number(parts.number) };
  if (!isAddress(address)) {
    throw new Error('That is not a valid repository and pull request number.');
  }
  return address;
}
