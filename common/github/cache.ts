/** Reads that are remembered for each caller, revalidated by ETag, and merged while they are on their way. */
import { LRUCache } from 'lru-cache';
import type * as z from 'zod/mini';
import type { Caller, Failed } from './caller';
import { decode, type Connection } from './connection';
import type { FailureKind, Reply } from './types';

interface Resource<T> {
  /** One URL is always read with one shape. */
  url: string;
  shape: z.ZodMiniType<T>;
  /** In milliseconds. A minute by default. */
  freshFor?: number;
}

interface Page<T> {
  content: T;
  /** The next page's URL as the reply gave it, so not yet to be trusted. */
  next: string | undefined;
}

interface GoodPage<T> {
  page: Page<T>;
  etag?: string;
}

interface CacheEntry<T> {
  reply: Reply<Page<T>>;
  freshUntil: number;
  /** The last page that was read. It outlives an outage, so that the next request can still be conditional. */
  lastGood?: GoodPage<T>;
}

/** A request that is on its way, and whose reply all who ask meanwhile share. */
interface PendingRead {
  sender: Caller;
  reply: Promise<Reply<Page<unknown>>>;
}

const FRESH_FOR = 60_000;
/** Without a token even a 304 costs one of the 60 requests an hour. */
const FRESH_FOR_SIGNED_OUT = 300_000;
const FAILURE_FRESH_FOR = 10_000;
/** These are answers about the resource. Other failures say nothing about it and may pass at any moment. */
const SETTLED_FAILURES: FailureKind[] = ['not-found', 'deleted', 'forbidden', 'rejected'];
/** The part of a `Link` header that names the next page. */
const NEXT_PAGE = /<(?<url>[^<>]*)>; *rel="next"/;

export class Cache {
  private readonly entries = new LRUCache<string, CacheEntry<unknown>>({
    max: 500,
    maxSize: 8_000_000,
    sizeCalculation: (entry) => JSON.stringify(entry.lastGood ?? entry.reply).length,
  });
  private readonly pending = new Map<string, PendingRead>();

  constructor(private readonly connection: Connection) {}

  async read<T>(caller: Caller, resource: Resource<T>): Promise<Reply<Page<T>>> {
    const key = keyOf(caller, resource.url);
    const entry = this.entries.get(key) as CacheEntry<T> | undefined;
    if (entry && Date.now() < entry.freshUntil) {
      return entry.reply;
    }

    const pending = this.pending.get(key);
    if (pending) {
      // A redirect is followed for as long as anyone waits.
      pending.sender.deadline = Math.max(pending.sender.deadline, caller.deadline);
      return pending.reply as Promise<Reply<Page<T>>>;
    }

    // An obstacle is neither shared nor stored, since one that stops a background request need not stop a hover.
    const obstacle = this.connection.obstacle(caller, resource.url);
    // An older answer keeps a diagnostic from vanishing only because the budget ran out.
    if (obstacle?.failure.kind === 'not-sent' && entry?.lastGood) {
      return { ok: true, value: entry.lastGood.page };
    }
    if (obstacle) {
      return obstacle;
    }

    const sender = { ...caller };
    const refreshed = this.refresh(sender, resource, entry?.lastGood)
      .then((fresh) => {
        this.entries.set(key, fresh);
        return fresh.reply;
      })
      .finally(() => this.pending.delete(key));
    this.pending.set(key, { sender, reply: refreshed });
    return refreshed;
  }

  forget(caller: Caller, url: string): void {
    this.entries.delete(keyOf(caller, url));
  }

  private async refresh<T>(
    caller: Caller,
    resource: Resource<T>,
    lastGood: GoodPage<T> | undefined,
  ): Promise<CacheEntry<T>> {
    const sent = await this.connection.send(caller, {
      method: 'GET',
      url: resource.url,
      etag: lastGood?.etag,
    });
    if (!sent.ok) {
      return entryForFailure(sent, lastGood);
    }

    const { status, headers } = sent.value;
    const next = NEXT_PAGE.exec(headers.link ?? '')?.groups?.url;
    if (status === 304 && lastGood) {
      // An ETag covers the body alone: a full last page is unchanged when another is added after it.
      const page = { ...lastGood.page, next: next ?? lastGood.page.next };
      return entryForPage(caller, resource, { page, etag: lastGood.etag });
    }

    const content = decode(caller, sent.value, resource.shape);
    if (!content.ok) {
      return entryForFailure(content, lastGood);
    }
    const page = { content: content.value, next };
    return entryForPage(caller, resource, { page, etag: headers.etag });
  }
}

function entryForPage<T>(caller: Caller, resource: Resource<T>, good: GoodPage<T>): CacheEntry<T> {
  const shortest = caller.isSignedIn ? 0 : FRESH_FOR_SIGNED_OUT;
  const freshFor = Math.max(resource.freshFor ?? FRESH_FOR, shortest);
  return {
    reply: { ok: true, value: good.page },
    freshUntil: Date.now() + freshFor,
    lastGood: good,
  };
}

function entryForFailure<T>(reply: Failed, lastGood: GoodPage<T> | undefined): CacheEntry<T> {
  const { kind } = reply.failure;
  if (SETTLED_FAILURES.includes(kind)) {
    return { reply, freshUntil: Date.now() + FRESH_FOR };
  }
  // The connection keeps a rate limit's wait, and says anew each time how much of it is left.
  if (kind === 'rate-limited') {
    return { reply, freshUntil: 0, lastGood };
  }
  return { reply, freshUntil: Date.now() + FAILURE_FRESH_FOR, lastGood };
}

function keyOf(caller: Caller, url: string): string {
  return `${caller.id} ${url}`;
}
