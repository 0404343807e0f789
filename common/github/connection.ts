/** Sends requests to one site and nowhere else, within its rate limits and within a time limit. */
import { LRUCache } from 'lru-cache';
import type * as z from 'zod/mini';
import { failed, within, type Caller, type Failed } from './caller';
import { exchange, type Fetch, type Incoming, type Outgoing } from './exchange';
import { isRateLimited, RateLimit } from './rate-limit';
import { refusal, unreadable } from './refusals';
import type { Reply } from './types';

/** For a request with all its redirects and its whole body. */
const REQUEST_TIMEOUT = 8000;
const MOST_REDIRECTS = 3;
const REDIRECTS = [301, 302, 303, 307, 308];
/** Only these redirects keep the method, so only they are a reason to repeat a write. */
const WRITE_REDIRECTS = [307, 308];
/** Printable ASCII without blanks. */
const HEADER_SAFE = /^[!-~]+$/;

export function timedOut(caller: Caller): Failed {
  return failed(caller, 'offline', 'GitHub did not answer in time.');
}

/** The reply's data if it has the shape, and otherwise a failure that says what came. */
export function decode<T>(caller: Caller, reply: Incoming, shape: z.ZodMiniType<T>): Reply<T> {
  const parsed = shape.safeParse(reply.data);
  if (!parsed.success) {
    return unreadable(caller, reply);
  }
  return { ok: true, value: parsed.data };
}

export class Connection {
  private readonly limits = new LRUCache<string, RateLimit>({
    max: 32,
    memoMethod: () => new RateLimit(),
  });

  constructor(
    readonly apiUrl: string,
    private readonly transport: Fetch,
    private readonly closing?: AbortSignal,
  ) {}

  /** A URL that a reply to `base` names, unless following it would take the token to another origin. */
  follow(reference: string | undefined, base: string): string | undefined {
    if (reference === undefined || !URL.canParse(reference, base)) {
      return undefined;
    }
    const { href } = new URL(reference, base);
    const { origin } = new URL(this.apiUrl);
    return href.startsWith(`${origin}/`) ? href : undefined;
  }

  /** Why a request may not go out now, if there is a reason. */
  obstacle(caller: Caller, url: string, priority = caller.priority): Failed | undefined {
    if (this.closing?.aborted || performance.now() >= caller.deadline) {
      return timedOut(caller);
    }
    if (caller.token !== undefined && !HEADER_SAFE.test(caller.token)) {
      return failed(
        caller,
        'unauthorized',
        'The token was not sent: it has characters that no GitHub token has.',
      );
    }

    const limit = this.limitFor(caller, url);
    if (Date.now() < limit.retryAt) {
      return rateLimited(caller, limit);
    }
    const yieldsToHovers = priority === 'background' && !caller.isSignedIn;
    if (yieldsToHovers && this.limitFor(caller, this.apiUrl).isHalfSpent()) {
      return failed(
        caller,
        'not-sent',
        "Not asked: without a token, the rest of this hour's requests are for hovers.",
      );
    }
    return undefined;
  }

  /** Succeeds with a 2xx reply, or with 304 if the request had an ETag. */
  async send(caller: Caller, outgoing: Outgoing): Promise<Reply<Incoming>> {
    const abort = new AbortController();
    const patience = Math.min(REQUEST_TIMEOUT, caller.hangUpAt - performance.now());
    const signal = this.closing ? AbortSignal.any([abort.signal, this.closing]) : abort.signal;
    const reply = await within(patience, this.attempt(caller, outgoing, signal), () =>
      timedOut(caller),
    );
    abort.abort();
    return reply;
  }

  /** Sends a request, and follows its redirects. `hops` counts the redirects that led to it. */
  private async attempt(
    caller: Caller,
    outgoing: Outgoing,
    signal: AbortSignal,
    hops = 0,
  ): Promise<Reply<Incoming>> {
    // A background request may be refused, to save the rate limit for what the user asks. Its
    // redirect never is, because by then a user's request may be waiting for the same reply.
    const priority = hops === 0 ? caller.priority : 'user';
    const obstacle = this.obstacle(caller, outgoing.url, priority);
    if (obstacle) {
      return obstacle;
    }

    const limit = this.limitFor(caller, outgoing.url);
    limit.sent();
    const reply = await exchange(outgoing, caller.token, signal, this.transport);
    if (!('status' in reply)) {
      limit.settled(undefined);
      return signal.aborted ? timedOut(caller) : failed(caller, reply.kind, reply.message);
    }
    limit.settled(reply);

    const isUnchanged = reply.status === 304 && outgoing.etag !== undefined;
    if (reply.status < 300 || isUnchanged) {
      return { ok: true, value: reply };
    }
    if (isRateLimited(reply)) {
      return rateLimited(caller, limit);
    }
    if (!REDIRECTS.includes(reply.status)) {
      return refusal(caller, reply);
    }

    const url = this.redirectTarget(caller, outgoing, reply);
    if (!url.ok) {
      return url;
    }
    if (hops === MOST_REDIRECTS) {
      return failed(caller, 'moved', 'The request was redirected too many times.');
    }
    return this.attempt(caller, { ...outgoing, url: url.value }, signal, hops + 1);
  }

  /** The URL that a redirect leads to, or why it is not safe to follow. */
  private redirectTarget(caller: Caller, outgoing: Outgoing, redirect: Incoming): Reply<string> {
    const url = this.follow(redirect.headers.location, outgoing.url);
    if (url === undefined) {
      return failed(caller, 'moved', 'A redirect that leads outside the API was not followed.');
    }
    if (outgoing.method !== 'GET' && !WRITE_REDIRECTS.includes(redirect.status)) {
      return failed(caller, 'moved', 'The update was redirected, and was not sent again.');
    }
    return { ok: true, value: url };
  }

  /** GitHub counts searches apart from all other requests. */
  private limitFor(caller: Caller, url: string): RateLimit {
    const resource = url.startsWith(`${this.apiUrl}/search/`) ? 'search' : 'core';
    return this.limits.memo(`${caller.id} ${resource}`);
  }
}

function rateLimited(caller: Caller, { retryAt }: RateLimit): Failed {
  const minutes = Math.ceil((retryAt - Date.now()) / 60_000);
  const wait = minutes > 1 ? `${minutes} minutes` : 'a minute';
  return failed(caller, 'rate-limited', `GitHub's rate limit is reached. Try again in ${wait}.`, {
    retryAt,
  });
}
