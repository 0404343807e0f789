export interface NewPull {
  host: string;
  repository: string;
  /** The branch with the changes, as `owner:branch`. */
  head: string;
  /** Without a base branch, GitHub takes the repository's default. */
  baseBranch?: string;
  title: string;
  body: string;
}

/**
 * GitHub refuses addresses of about 8,200 characters, and its sign-in page must carry ours once
 * more.
 */
const LONGEST_URL = 6000;
/**
 * Electron's limit for `shell.openExternal`. VS Code passes an address on unchecked, and reports
 * success anyway.
 */
const LONGEST_URL_ON_WINDOWS = 2081;

/**
 * Half a surrogate pair, which encoding would throw on, becomes U+FFFD on the way through UTF-8.
 */
const encode = (text: string): string => encodeURIComponent(Buffer.from(text).toString());

/** GitHub's page for a new pull request, and which of its fields the address fills in. */
export interface CompareLink {
  url: string;
  hasTitle: boolean;
  hasBody: boolean;
}

function emptyPageUrl({ host, repository, head, baseBranch }: NewPull): string {
  const range = baseBranch === undefined ? head : `${baseBranch}...${head}`;
  const path = encode(range).replaceAll('%2F', '/').replaceAll('%3A', ':');
  return `https://${host}/${repository}/compare/${path}?quick_pull=1`;
}

/**
 * Links to GitHub's page for a new pull request, with the title and the description if they fit.
 */
export function compareUrl(pull: NewPull, isOnWindows: boolean): CompareLink {
  const longest = isOnWindows ? LONGEST_URL_ON_WINDOWS : LONGEST_URL;
  const emptyPage = emptyPageUrl(pull);
  const withTitle = `${emptyPage}&title=${encode(pull.title)}`;
  const withBody = `${withTitle}&body=${encode(pull.body)}`;

  if (withBody.length <= longest) {
    return { url: withBody, hasTitle: true, hasBody: true };
  }
  if (withTitle.length <= longest) {
    return { url: withTitle, hasTitle: true, hasBody: false };
  }
  return { url: emptyPage, hasTitle: false, hasBody: false };
}
