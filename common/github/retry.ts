/** Asks again where waiting may help. Only for gathering, where one failure would waste many answers. */
import { setTimeout as delay } from 'node:timers/promises';
import type { Failure, Reply } from './types';

/** Milliseconds before each further try. */
const PAUSES = [500, 2000];
/** A secondary rate limit lasts a minute. */
const LONGEST_WAIT = 65_000;

function pauseAfter({ kind, retryAt = Infinity }: Failure, usual: number): number | undefined {
  if (kind === 'offline' || kind === 'bad-reply') return usual;
  const wait = retryAt - Date.now();
  return kind === 'rate-limited' && wait <= LONGEST_WAIT ? Math.max(wait, 0) + usual : undefined;
}

export async function retrying<T>(ask: () => Promise<Reply<T>>, signal?: AbortSignal): Promise<Reply<T>> {
  let reply = await ask();
  for (const usual of PAUSES) {
    const pause = reply.ok || signal?.aborted ? undefined : pauseAfter(reply.failure, usual);
    if (pause === undefined) break;
    // A call that is cancelled meanwhile fails at once.
    await delay(pause, undefined, { signal }).catch(() => undefined);
    reply = await ask();
  }
  return reply;
}
