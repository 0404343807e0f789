import { isAddress } from './addresses';
import type { IssueAddress } from './types';

const PULL =
  /^(?:(?:([^/\s]+\/[^/\s#]+)?#)?(\d+)|https?:\/\/(?:www\.)?([^/\s]+)\/([^/\s]+\/[^/\s]+)\/pull\/(\d+)(?:[/?#].*)?)$/;

/** Reads `123`, `#123`, `owner/name#123` or a pull request's URL. Throws an error that says what is wrong. */
export function parsePullName(text: string, host: string, base: string | undefined): IssueAddress {
  const [match, named, short, urlHost, inUrl, long] = PULL.exec(text.trim()) ?? [];
  if (match === undefined) throw new Error('Name a pull request by its number, as OWNER/NAME#NUMBER, or by its URL.');
  if (urlHost !== undefined && urlHost.toLowerCase() !== host) {
    throw new Error(`That URL is not on ${host}, the GitHub host in use.`);
  }
  const repository = named ?? inUrl ?? base;
  if (repository === undefined) throw new Error('No repository is known here. Name it too, as OWNER/NAME#NUMBER.');
  const address = { repository, number: Number(short ?? long) };
  if (!isAddress(address)) throw new Error('That is not a valid repository and pull request number.');
  return address;
}
