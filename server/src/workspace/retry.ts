/** Asks GitHub again where waiting may help. Only for gathering, where one failure would waste many answers. */
import type { Failure, Reply } from '../../../common/github/types';
import type { System } from './system';

/** Milliseconds before each further try. */
const PAUSES = [500, 2000];
/** A secondary rate limit lasts a minute. */
const LONGEST_WAIT = 65_000;

export type OnProgress = (message: string) => void;

export interface Waiting {
  system: Pick<System, 'timeUntil' | 'pause'>;
  onProgress?: OnProgress;
}

function pauseAfter({ kind, retryAt = Infinity }: Failure, usual: number, { system }: Waiting): number | undefined {
  if (kind === 'offline' || kind === 'bad-reply') return usual;
  const wait = system.timeUntil(retryAt);
  return kind === 'rate-limited' && wait <= LONGEST_WAIT ? Math.max(wait, 0) + usual : undefined;
}

export async function retrying<T>(waiting: Waiting, ask: () => Promise<Reply<T>>): Promise<Reply<T>> {
  let reply = await ask();
  for (const usual of PAUSES) {
    if (reply.ok) break;
    const pause = pauseAfter(reply.failure, usual, waiting);
    if (pause === undefined) break;
    const cause = reply.failure.kind === 'rate-limited' ? "GitHub's rate limit is reached" : 'GitHub failed to answer';
    waiting.onProgress?.(`${cause}. Trying again in ${Math.ceil(pause / 1000)} s`);
    await waiting.system.pause(pause);
    reply = await ask();
  }
  return reply;
}
