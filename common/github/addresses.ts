/** Names come from drafts, remotes and replies, so each is checked before it becomes part of a URL. */
import type { IssueAddress } from './types';

const REPOSITORY = /^\w[\w-]{0,99}\/(?!\.\.?$)[\w.-]{1,100}$/;
const LARGEST_NUMBER = 2 ** 31 - 1;

export function isRepository(name: string): boolean {
  return REPOSITORY.test(name);
}

export function isAddress({ repository, number }: IssueAddress): boolean {
  return isRepository(repository) && Number.isInteger(number) && number >= 1 && number <= LARGEST_NUMBER;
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
