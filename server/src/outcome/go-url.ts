/** Reads a URL as Go's `url.Parse` does, which accepts more than a browser's parser. */

export interface GoUrl {
  host: string;
  path: string;
}

// eslint-disable-next-line no-control-regex -- control characters are what the parser refuses
const CONTROL_CHARACTER = /[\u0000-\u001f\u007f]/;
/** A `%` without two hexadecimal digits after it. */
const BAD_ESCAPE = /%(?![\da-f]{2})/i;
/** `https:`. */
const SCHEME = /^[a-z][a-z\d+.-]*:/i;
const COLON_IN_FIRST_SEGMENT = /^[^/]*:/;
/** `//user@host:80/path`. */
const AUTHORITY_AND_PATH = /^\/\/(?<authority>[^/]*)(?<path>.*)$/s;
const USER = /^[\w.~!$&'()*+,;=:%@-]*$/;

const IPV6_ADDRESS = String.raw`\[[^\]]*\]`;
const HOST_CHARACTER = String.raw`[\w.~!$&'()*+,;=:<>"[\]\u0080-\uffff-]`;
/** A host may escape only `%` itself and bytes outside ASCII. */
const HOST_ESCAPE = String.raw`%[89a-f][\da-f]|%25`;
const HOST = new RegExp(`^(?:${IPV6_ADDRESS}|(?:${HOST_CHARACTER}|${HOST_ESCAPE})*)$`, 'i');

function hasValidPort(host: string): boolean {
  // The colons in the brackets of an IPv6 address start no port.
  const colon = host.lastIndexOf(':');
  if (colon <= host.lastIndexOf(']')) {
    return true;
  }
  return /^\d*$/.test(host.slice(colon + 1));
}

/** The host, with its port, in an authority such as `user@example.com:80`, if that is valid. */
function hostIn(authority: string): string | undefined {
  const hostStart = authority.lastIndexOf('@') + 1;
  const user = authority.slice(0, hostStart);
  const host = authority.slice(hostStart);
  const isValid = USER.test(user) && HOST.test(host) && hasValidPort(host);
  return isValid ? host : undefined;
}

/** A URL's host and path. It is undefined if Go refuses the URL. */
export function parseGoUrl(url: string): GoUrl | undefined {
  const [beforeFragment = ''] = url.split('#');
  const fragment = url.slice(beforeFragment.length);
  if (CONTROL_CHARACTER.test(beforeFragment) || BAD_ESCAPE.test(fragment)) {
    return undefined;
  }

  const [beforeQuery = ''] = beforeFragment.split('?');
  const scheme = SCHEME.exec(beforeQuery)?.[0] ?? '';
  const rest = beforeQuery.slice(scheme.length);
  // Go does not look into a URL such as `mailto:someone`.
  if (scheme !== '' && !rest.startsWith('/')) {
    return { host: '', path: '' };
  }
  if (scheme === '' && COLON_IN_FIRST_SEGMENT.test(rest)) {
    return undefined;
  }
  if (BAD_ESCAPE.test(rest)) {
    return undefined;
  }

  const { authority = '', path = rest } = AUTHORITY_AND_PATH.exec(rest)?.groups ?? {};
  const host = hostIn(authority);
  return host === undefined ? undefined : { host, path };
}
