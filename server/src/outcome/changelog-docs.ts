/** How Kubernetes' changelog generator reads the links in a description's `docs` block. */
import { matchSpan, textOf, type Span } from '../text/span';
import { SPACE, trim } from './go-text';
import { parseGoUrl, type GoUrl } from './go-url';

export interface DocsBlockLink {
  description: string;
  url: string;
  type: 'KEP' | 'official' | 'external';
}

/** The text that the generator reads. It runs from the `docs` fence to the very last fence. */
export function findDocsSource(body: string): Span | undefined {
  const opening = /```docs\r?\n/.exec(body);
  if (!opening) {
    return undefined;
  }
  const span = { start: matchSpan(opening).end, end: body.lastIndexOf('\n```') };
  return span.end > span.start ? span : undefined;
}

function withoutTrailing(text: string, characters: string): string {
  let end = text.length;
  while (end > 0 && characters.includes(text.charAt(end - 1))) {
    end--;
  }
  return text.slice(0, end);
}

const STAR_BULLET = new RegExp(`\\*${SPACE}`, 'g');
const DASH_BULLET = new RegExp(`-${SPACE}`, 'g');

function typeOfLink({ host, path }: GoUrl): DocsBlockLink['type'] {
  if (host.includes('github.com') && path.includes('/kubernetes/enhancements/')) {
    return 'KEP';
  }
  if (host.includes('kubernetes.io') && path.includes('/docs/')) {
    return 'official';
  }
  return 'external';
}

/** Reads a line such as `[Usage]: https://example.com`. All from `http` on is the URL. */
function readDocLink(line: string): DocsBlockLink | undefined {
  const urlStart = line.indexOf('http');
  if (urlStart < 0) {
    return undefined;
  }
  const url = `http${trim(line.slice(urlStart + 'http'.length))}`;
  const parsed = parseGoUrl(url);
  if (!parsed) {
    return undefined;
  }

  const description = withoutTrailing(trim(line.slice(0, urlStart)), ' :-');
  return { description, url, type: typeOfLink(parsed) };
}

/** The links that the generator reads from some lines of a `docs` block. */
export function readDocLinks(body: string, source: Span): DocsBlockLink[] {
  // The generator deletes whatever looks like a bullet, also in the middle of a line.
  const text = textOf(body, source).replace(STAR_BULLET, '').replace(DASH_BULLET, '');
  return text
    .split('\n')
    .map(readDocLink)
    .filter((link) => link !== undefined);
}
