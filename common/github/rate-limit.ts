/** Keeps what GitHub has said about one rate limit of one caller. */
import type { Incoming } from './exchange';
import { errorMessageOf } from './refusals';

const SIGNED_OUT_LIMIT = 60;
const DEFAULT_WAIT = 60_000;
/** GitHub's windows last an hour, so a far longer wait is a garbled header. */
const LONGEST_WAIT = 24 * 3_600_000;

export class RateLimit {
  /** Nothing may be sent before this time. */
  retryAt = 0;
  private window = { limit: 0, remaining: 0, endsAt: 0 };
  private unanswered = 0;

  /** Whether half of the hour's requests are used. Those on their way count too, or a draft with many references would spend everything in one burst. */
  isHalfSpent(): boolean {
    const isKnown = Date.now() < this.window.endsAt;
    const { limit, remaining } = isKnown
      ? this.window
      : { limit: SIGNED_OUT_LIMIT, remaining: SIGNED_OUT_LIMIT };
    return remaining - this.unanswered <= limit / 2;
  }

  sent(): void {
    this.unanswered += 1;
  }

  /** Must be called once for each call of `sent`, with the reply if one came. */
  settled(reply: Incoming | undefined): void {
    this.unanswered -= 1;
    if (!reply) {
      return;
    }

    const limit = numberIn(reply, 'x-ratelimit-limit') ?? SIGNED_OUT_LIMIT;
    const remaining = numberIn(reply, 'x-ratelimit-remaining');
    const endsAt = (numberIn(reply, 'x-ratelimit-reset') ?? 0) * 1000;
    // Replies can overtake each other, and within a window the lowest count is the latest.
    const isNewWindow = endsAt !== this.window.endsAt;
    if (remaining !== undefined && (isNewWindow || remaining < this.window.remaining)) {
      this.window = { limit, remaining, endsAt };
    }

    const now = Date.now();
    const isSpent = remaining === 0 && endsAt > now;
    let wait = isSpent ? endsAt - now : undefined;
    if (isRateLimited(reply)) {
      wait = retryAfter(reply, now) ?? wait ?? DEFAULT_WAIT;
    }
    if (wait !== undefined) {
      this.retryAt = Math.max(this.retryAt, now + Math.min(wait, LONGEST_WAIT));
    }
  }
}

/** A 403 may also be a plain lack of permission, which no wait would cure. */
export function isRateLimited(reply: Incoming): boolean {
  if (reply.status !== 403) {
    return reply.status === 429;
  }
  return (
    'retry-after' in reply.headers ||
    numberIn(reply, 'x-ratelimit-remaining') === 0 ||
    /rate limit|abuse detection/i.test(errorMessageOf(reply) ?? '')
  );
}

/** The wait that `Retry-After` asks for, in milliseconds. GitHub gives seconds; a proxy may give a date. */
function retryAfter(reply: Incoming, now: number): number | undefined {
  const seconds = numberIn(reply, 'retry-after');
  if (seconds !== undefined) {
    return seconds * 1000;
  }
  const date = Date.parse(reply.headers['retry-after'] ?? '');
  return date > now ? date - now : undefined;
}

function numberIn({ headers }: Incoming, name: string): number | undefined {
  const value = headers[name] ?? '';
  return /^\d+$/.test(value) ? Number(value) : undefined;
}
