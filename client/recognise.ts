/** The quick tests that tell a draft from other files, without the server. */
import { CHANGELOG_NAMES } from '../common/changelog-files';
import { CONFIG_NAMES } from '../common/draft-files';
import { RELEASE_PATTERNS } from '../common/release-files';

export const LANGUAGE = 'pr-description';

/** Not the read-only sides of comparisons, whose findings could not be fixed. */
export const DRAFT_SCHEMES = ['file', 'untitled', 'vscode-vfs'];

export const DRAFT_DOCUMENTS = DRAFT_SCHEMES.map((scheme) => ({ language: LANGUAGE, scheme }));

export const RELEASE_DOCUMENTS = [...RELEASE_PATTERNS, `**/{${CHANGELOG_NAMES.join()}}`].map((pattern) => ({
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

const PREAMBLE = /^(?: {4})?Automatic merge from submit-queue/;
const GIT_HEADER = /^(?:commit [\da-f]{7}|Merge: |Author: |Date: |(?: {4})?Merge pull request #\d|\s*$)/;

/** Only git's own lines may come before the first message: a text that quotes one is not a log. */
export const isMergeLog = (head: string): boolean =>
  PREAMBLE.test(head.split('\n').find((line) => !GIT_HEADER.test(line)) ?? '');
