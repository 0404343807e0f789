/** On whose behalf one call is made. The token is read once, so all of a call's requests agree on it. */
import { createHash } from 'node:crypto';
import type { Failure, FailureKind, GatewayOptions, Priority } from './types';

export interface Caller {
  token?: string;
  isSignedIn: boolean;
  /** Keeps one token's cache entries and rate limits apart from another's, without holding the token. */
  id: string;
  priority: Priority;
  /** When the call is given up, after which nothing is sent for it. On the clock of `performance.now()`. */
  deadline: number;
  /** When a request that is still under way is ended too. */
  hangUpAt: number;
}

export interface Failed {
  ok: false;
  failure: Failure;
}

/** A token source that fails or does not answer counts as signed out, since public repositories need no token. */
export async function identifyCaller(
  source: GatewayOptions['token'],
  patience: number,
  terms: Pick<Caller, 'priority' | 'deadline' | 'hangUpAt'>,
): Promise<Caller> {
  const asked = Promise.resolve()
    .then(source)
    .catch(() => undefined);
  const answer = await within(patience, asked, () => undefined);
  const token = answer?.trim();
  if (!token) {
    return { isSignedIn: false, id: 'signed-out', ...terms };
  }

  const id = createHash('sha256').update(token).digest('hex');
  return { token, isSignedIn: true, id, ...terms };
}

export function failed(
  caller: Caller,
  kind: FailureKind,
  message: string,
  details: Partial<Failure> = {},
): Failed {
  return { ok: false, failure: { kind, message, signedIn: caller.isSignedIn, ...details } };
}

/** The result of `work`, or of `late` once the time is up. The work itself is not stopped. */
export function within<T>(milliseconds: number, work: Promise<T>, late: () => T): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const deadline = new Promise<T>((resolve) => {
    timer = setTimeout(() => resolve(late()), Math.max(milliseconds, 0));
  });
  return Promise.race([work, deadline]).finally(() => clearTimeout(timer));
}
