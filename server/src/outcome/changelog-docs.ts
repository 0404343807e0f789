import { matchSpan, textOf, type Span } from '../text/span';
import { SPACE, trim } from './go-text';

export interface DocLink {
  description: string;
  url: string;
  type: 'KEP' | 'official' | 'external';
}

/** The generator takes the longest match, so this runs on to the last fence in the description. */
export function findDocsSource(body: string): Span | undefined {
  const opening = /```docs\r?\n/.exec(body);
  if (!opening) return undefined;
  const span = { start: matchSpan(opening).end, end: body.lastIndexOf('\n```') };
  return span.end > span.start ? span : undefined;
}

const BAD_ESCAPE = /%(?![\da-f]{2})/i;
const HOST = /^(?:\[[^\]]*\]|(?:[\w.~!$&'()*+,;=:<>"[\]\u0080-\uffff-]|%[89a-f][\da-f]|%25)*)$/i;

/** The host and path, or nothing if Go's URL parser refuses the text. It is laxer than the web's. */
function parseLikeGo(url: string): { host: string; path: string } | undefined {
  const [located = '', ...fragments] = url.split('#');
  const [address = ''] = located.split('?');
  // eslint-disable-next-line no-control-regex -- control characters are what the parser refuses
  if (/[\u0000-\u001f\u007f]/.test(located) || BAD_ESCAPE.test(fragments.join('#'))) return undefined;
  const scheme = /^[a-z][a-z\d+.-]*:/i.exec(address)?.[0] ?? '';
  const rest = address.slice(scheme.length);
  if (scheme !== '' && !rest.startsWith('/')) return { host: '', path: '' };
  if (BAD_ESCAPE.test(rest) || (scheme === '' && /^[^/]*:/.test(rest))) return undefined;
  const [, authority = '', path = rest] = /^\/\/([^/]*)(.*)$/s.exec(rest) ?? [];
  const host = authority.slice(authority.lastIndexOf('@') + 1);
  const user = authority.slice(0, -host.length || undefined);
  const afterAddress = host.slice(host.lastIndexOf(']') + 1);
  const port = afterAddress.includes(':') ? afterAddress.slice(afterAddress.lastIndexOf(':') + 1) : '';
  return HOST.test(host) && /^\d*$/.test(port) && !/[^\w.~!$&'()*+,;=:%@-]/.test(user) ? { host, path } : undefined;
}

function withoutTrailing(text: string, characters: string): string {
  let end = text.length;
  while (end > 0 && characters.includes(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

const BULLETS = [`\\*${SPACE}`, `-${SPACE}`].map((pattern) => new RegExp(pattern, 'g'));

/** The links that the generator reads from some lines of a `docs` block. */
export function readDocLinks(body: string, source: Span): DocLink[] {
  const text = BULLETS.reduce((rest, bullet) => rest.replace(bullet, ''), textOf(body, source));
  return text.split('\n').flatMap((line): DocLink[] => {
    const at = line.indexOf('http');
    if (at < 0) return [];
    const url = `http${trim(line.slice(at + 4))}`;
    const parsed = parseLikeGo(url);
    if (!parsed) return [];
    const isAt = (host: string, path: string): boolean => parsed.host.includes(host) && parsed.path.includes(path);
    const isOfficial = isAt('kubernetes.io', '/docs/');
    const type = isAt('github.com', '/kubernetes/enhancements/') ? 'KEP' : isOfficial ? 'official' : 'external';
    return [{ description: withoutTrailing(trim(line.slice(0, at)), ' :-'), url, type }];
  });
}
