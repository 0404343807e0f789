export interface NewPull {
  host: string;
  repository: string;
  /** `owner:branch`. */
  head: string;
  /** The default branch if absent. */
  baseBranch?: string;
  title: string;
  body: string;
}

/** GitHub refuses addresses of about 8,200 characters, and its sign-in page must carry ours once more. */
const LONGEST_URL = 6000;
/** Electron's limit for `shell.openExternal`. VS Code passes an address on unchecked, and reports success anyway. */
const LONGEST_URL_ON_WINDOWS = 2081;

/** Half a surrogate pair, which encoding would throw on, becomes U+FFFD on the way through UTF-8. */
const encode = (text: string): string => encodeURIComponent(Buffer.from(text).toString());

/** The address of GitHub's page for a new pull request, with the description if it fits. */
export function compareUrl(
  { host, repository, head, baseBranch, title, body }: NewPull,
  isOnWindows: boolean,
): { url: string; hasTitle: boolean; hasBody: boolean } {
  const range = baseBranch === undefined ? head : `${baseBranch}...${head}`;
  const path = encode(range).replace(/%2F|%3A/g, decodeURIComponent);
  const page = `https://${host}/${repository}/compare/${path}?quick_pull=1`;
  const titled = `${page}&title=${encode(title)}`;
  const whole = `${titled}&body=${encode(body)}`;
  const url = [whole, titled].find(({ length }) => length <= (isOnWindows ? LONGEST_URL_ON_WINDOWS : LONGEST_URL));
  return { url: url ?? page, hasTitle: url !== undefined, hasBody: url === whole };
}
