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
/** After the others HTTP lets a client change the method, so they are no reason to repeat a write. */
const WRITE_REDIRECTS = [307, 308];
const HEADER_SAFE = /^[!-~]+$/;

export function timedOut(caller: Caller): Failed {
  return failed(caller, 'offline', 'GitHub did not answer in time.');
}

export function decode<T>(caller: Caller, reply: Incoming, shape: z.ZodMiniType<T>): Reply<T> {
  const parsed = shape.safeParse(reply.data);
  return parsed.success ? { ok: true, value: parsed.data } : unreadable(caller, reply);
}

export class Connection {
  private readonly limits = new LRUCache<string, RateLimit>({ max: 32, memoMethod: () => new RateLimit() });

  constructor(
    readonly apiUrl: string,
    private readonly transport: Fetch,
    private readonly closing?: AbortSignal,
  ) {}

  /** A URL that a reply to `base` names, unless following it would take the token to another origin. */
  follow(reference: string | undefined, base: string): string | undefined {
    if (reference === undefined || !URL.canParse(reference, base)) return undefined;
    const { href } = new URL(reference, base);
    return href.startsWith(`${new URL(this.apiUrl).origin}/`) ? href : undefined;
  }

  /** Why a request may not go out now, if there is a reason. */
  obstacle(caller: Caller, url: string, priority = caller.priority): Failed | undefined {
    if (this.closing?.aborted || performance.now() >= caller.deadline) return timedOut(caller);
    if (caller.token !== undefined && !HEADER_SAFE.test(caller.token)) {
      return failed(caller, 'unauthorized', 'The token was not sent: it has characters that no GitHub token has.');
    }
    const limit = this.limitFor(caller, url);
    if (Date.now() < limit.retryAt) return rateLimited(caller, limit);
    if (priority === 'background' && !caller.isSignedIn && this.limitFor(caller, this.apiUrl).isHalfSpent()) {
      return failed(caller, 'not-sent', "Not asked: without a token, the rest of this hour's requests are for hovers.");
    }
    return undefined;
  }

  /** Succeeds with a 2xx reply, or with 304 if the request had an ETag. */
  async send(caller: Caller, outgoing: Outgoing): Promise<Reply<Incoming>> {
    const abort = new AbortController();
    const patience = Math.min(REQUEST_TIMEOUT, caller.hangUpAt - performance.now());
    const signal = this.closing ? AbortSignal.any([abort.signal, this.closing]) : abort.signal;
    const reply = await within(patience, this.attempt(caller, outgoing, signal), () => timedOut(caller));
    abort.abort();
    return reply;
  }

  private async attempt(caller: Caller, outgoing: Outgoing, signal: AbortSignal, hops = 0): Promise<Reply<Incoming>> {
    // A redirect does not give way to hovers, since one may be waiting for the same reply.
    const obstacle = this.obstacle(caller, outgoing.url, hops === 0 ? caller.priority : 'user');
    if (obstacle) return obstacle;
    const limit = this.limitFor(caller, outgoing.url);
    limit.sent();
    const reply = await exchange(outgoing, caller.token, signal, this.transport);
    limit.settled('status' in reply ? reply : undefined);
    if (!('status' in reply)) return signal.aborted ? timedOut(caller) : failed(caller, reply.kind, reply.message);
    const { status, headers } = reply;
    if (status < 300 || (status === 304 && outgoing.etag !== undefined)) return { ok: true, value: reply };
    if (isRateLimited(reply)) return rateLimited(caller, limit);
    if (!REDIRECTS.includes(status)) return refusal(caller, reply);

    const url = this.follow(headers.location, outgoing.url);
    if (url === undefined) return failed(caller, 'moved', 'A redirect that leads outside the API was not followed.');
    if (outgoing.method !== 'GET' && !WRITE_REDIRECTS.includes(status)) {
      return failed(caller, 'moved', 'The update was redirected, and was not sent again.');
    }
    if (hops === MOST_REDIRECTS) return failed(caller, 'moved', 'The request was redirected too many times.');
    return this.attempt(caller, { ...outgoing, url }, signal, hops + 1);
  }

  private limitFor(caller: Caller, url: string): RateLimit {
    return this.limits.memo(`${caller.id} ${url.startsWith(`${this.apiUrl}/search/`) ? 'search' : 'core'}`);
  }
}

function rateLimited(caller: Caller, { retryAt }: RateLimit): Failed {
  const minutes = Math.ceil((retryAt - Date.now()) / 60_000);
  const wait = minutes > 1 ? `${minutes} minutes` : 'a minute';
  return failed(caller, 'rate-limited', `GitHub's rate limit is reached. Try again in ${wait}.`, { retryAt });
}
