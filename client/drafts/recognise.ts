/** The quick tests that tell a draft from other files, without the server. */
import { CHANGELOG_NAMES } from '../../common/changelog-files';
import { CONFIG_NAMES } from '../../common/draft-files';
import { RELEASE_PATTERNS } from '../../common/release-files';

export const LANGUAGE = 'pr-description';

/** The read-only sides of comparisons are left out, since their findings could not be fixed. */
export const DRAFT_SCHEMES = ['file', 'untitled', 'vscode-vfs'];

export const DRAFT_DOCUMENTS = DRAFT_SCHEMES.map((scheme) => ({ language: LANGUAGE, scheme }));

const CHANGELOG_PATTERN = `**/{${CHANGELOG_NAMES.join(',')}}`;

export const RELEASE_DOCUMENTS = [...RELEASE_PATTERNS, CHANGELOG_PATTERN].map((pattern) => ({
  pattern,
  scheme: 'file',
}));

/** What the server is given, besides the files of releases. Opening any of these starts it. */
export const SERVED_DOCUMENTS = [
  ...DRAFT_DOCUMENTS,
  ...CONFIG_NAMES.map((name) => ({ pattern: `**/${name}`, scheme: 'file' })),
];

/** A log's first message starts within this many lines. */
export const LOG_HEAD_LINES = 20;

/** Matches the first line of a merge message in Kubernetes' logs. `git log` indents it by four. */
const MERGE_PREAMBLE = /^(?: {4})?Automatic merge from submit-queue/;

/** The lines that git and GitHub put above a merge message. */
const GIT_HEADERS = [
  /^commit [\da-f]{7}/,
  /^(?:Merge|Author|Date): /,
  /^(?: {4})?Merge pull request #\d/,
  /^\s*$/,
];

const isGitHeader = (line: string): boolean => GIT_HEADERS.some((header) => header.test(line));

/**
 * Only git's own lines may come before a log's first message: a text that quotes one is not a log.
 */
export function isMergeLog(head: string): boolean {
  const firstMessageLine = head.split('\n').find((line) => !isGitHeader(line));
  return firstMessageLine !== undefined && MERGE_PREAMBLE.test(firstMessageLine);
}
