import { isGhTempPath } from '../common/draft-files';

export const LANGUAGE = 'pr-description';

/** Not the read-only sides of comparisons, whose findings could not be fixed. */
export const DRAFT_SCHEMES = ['file', 'untitled', 'vscode-vfs'];

const NOTE_FENCE = /^[ \t]{0,3}```release-notes?\s*$/im;
const PULL_REQUEST_HEADING = /^(?:#{1,6} |\*\*).{0,80}\b(?:(?:this|the|of) (?:PR|pull request)|pull request \w+)\b/im;

/** gh gives its buffers for comments and issues the same names, so the content must tell. */
export const isGhDraft = (path: string, tempFolder: string, text: () => string): boolean =>
  isGhTempPath(path, tempFolder) && [NOTE_FENCE, PULL_REQUEST_HEADING].some((pattern) => pattern.test(text()));
