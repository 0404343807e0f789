/** Turns a reply that is not a success into a failure that the user can read. */
import * as z from 'zod/mini';
import { singleLine } from '../markdown-text';
import { failed, type Caller, type Failed } from './caller';
import { API_VERSION, type Incoming } from './exchange';

const LONGEST_QUOTE = 200;
/** A run of this many characters from the token counts as an echo of it. */
const ECHO_LENGTH = 8;
const TOKEN_REFUSED = 'GitHub refused the token; it may have expired.';
const NOT_FOUND = 'Not found: it does not exist, or it is private';

const apiError = z.object({ message: z.string() });
const validationError = z.object({ errors: z.array(z.union([z.string(), apiError])) });

export function errorMessageOf(reply: Incoming): string | undefined {
  return apiError.safeParse(reply.data).data?.message;
}

export function refusal(caller: Caller, reply: Incoming): Failed {
  const { status } = reply;
  if (status >= 500) {
    return failed(caller, 'bad-reply', `GitHub or a proxy had a server error (HTTP ${status}).`);
  }

  const said = errorMessageOf(reply);
  // A proxy's 404 page says nothing about the issue, nor its 401 about the token.
  if (said === undefined) {
    return unreadable(caller, reply);
  }
  if ((status === 400 || status === 410) && /version/i.test(said)) {
    return failed(
      caller,
      'bad-reply',
      `This GitHub does not serve API version ${API_VERSION}. Update Relnote.`,
    );
  }
  return refusalByStatus(caller, reply, said);
}

/** `said` is the message in GitHub's reply. */
function refusalByStatus(caller: Caller, reply: Incoming, said: string): Failed {
  switch (reply.status) {
    case 401:
      return failed(
        caller,
        'unauthorized',
        caller.isSignedIn ? TOKEN_REFUSED : 'GitHub needs a token for this.',
      );
    case 403:
      return failed(caller, 'forbidden', withQuote(caller, 'GitHub denied access', said));
    case 404:
      if (caller.isSignedIn) {
        return failed(caller, 'not-found', `${NOT_FOUND} and this token cannot see it.`);
      }
      return failed(caller, 'not-found', `${NOT_FOUND}.`);
    case 410:
      if (/disabled/i.test(said)) {
        return failed(caller, 'forbidden', 'Issues are turned off in this repository.');
      }
      return failed(caller, 'deleted', 'It was deleted.');
    case 422:
      return failed(
        caller,
        'rejected',
        withQuote(caller, 'GitHub rejected the request', firstComplaint(reply) ?? said),
      );
    default:
      return failed(
        caller,
        'bad-reply',
        withQuote(caller, `GitHub answered with HTTP ${reply.status}`, said),
      );
  }
}

/** The failure for a reply that is not the data that was asked for. */
export function unreadable(caller: Caller, { status, headers, data }: Incoming): Failed {
  if (headers['content-type']?.includes('html')) {
    return failed(
      caller,
      'bad-reply',
      `A web page (HTTP ${status}) came instead of data, perhaps from a proxy.`,
    );
  }
  const flaw =
    typeof data === 'string' ? 'was cut off or is not JSON' : "is not what GitHub's API describes";
  return failed(caller, 'bad-reply', `The reply (HTTP ${status}) ${flaw}.`);
}

function firstComplaint(reply: Incoming): string | undefined {
  const first = validationError.safeParse(reply.data).data?.errors[0];
  return typeof first === 'object' ? first.message : first;
}

/** A sentence with GitHub's own words after the summary, unless they would show the token. */
function withQuote(caller: Caller, summary: string, said: string): string {
  const whole = singleLine(said);
  const quote = whole.length > LONGEST_QUOTE ? `${whole.slice(0, LONGEST_QUOTE)}…` : whole;
  const showsToken = caller.token !== undefined && echoes(quote, caller.token);
  if (quote === '' || showsToken) {
    return `${summary}.`;
  }

  const period = /[.!?…]$/.test(quote) ? '' : '.';
  return `${summary}: ${quote}${period}`;
}

function echoes(text: string, token: string): boolean {
  const length = Math.min(ECHO_LENGTH, token.length);
  for (let start = 0; start + length <= text.length; start += 1) {
    if (token.includes(text.slice(start, start + length))) {
      return true;
    }
  }
  return false;
}
