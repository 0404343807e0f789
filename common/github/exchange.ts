/** One HTTP request and whatever came back. Octokit's errors hold the request's headers, so none leaves this file. */
import { request } from '@octokit/request';
import * as z from 'zod/mini';

export const API_VERSION = '2022-11-28';

export interface Outgoing {
  method: 'GET' | 'PATCH';
  url: string;
  etag?: string | undefined;
  body?: object;
}

export interface Incoming {
  status: number;
  headers: Partial<Record<string, string>>;
  /** Parsed JSON; otherwise whatever text arrived. */
  data: unknown;
}

export interface NoReply {
  /** Node's name for the cause, such as `ENOTFOUND`. */
  errorCode: string | undefined;
}

const incoming = z.object({ status: z.number(), headers: z.record(z.string(), z.string()), data: z.unknown() });
const errorWithReply = z.object({ response: incoming });
const errorWithCode = z.object({
  cause: z.object({ cause: z.object({ code: z.string().check(z.regex(/^[A-Z_]{3,40}$/)) }) }),
});

export async function exchange(
  { method, url, etag, body }: Outgoing,
  token: string | undefined,
  signal: AbortSignal,
): Promise<Incoming | NoReply> {
  try {
    // Octokit reads a route as a template, in which a `:word` from a redirect would vanish.
    const response = await request(`${method} {+target}`, {
      target: url,
      data: body,
      headers: {
        accept: 'application/vnd.github+json',
        authorization: token === undefined ? undefined : `Bearer ${token}`,
        'if-none-match': etag,
        'user-agent': 'relnote',
        'x-github-api-version': API_VERSION,
      },
      // Octokit would print a deprecation header as it came, and the server's text is not to reach a terminal.
      request: { fetch: globalThis.fetch, redirect: 'manual', signal, log: { warn: () => undefined } },
    });
    return incoming.parse(response);
  } catch (error) {
    return (
      errorWithReply.safeParse(error).data?.response ?? {
        errorCode: errorWithCode.safeParse(error).data?.cause.cause.code,
      }
    );
  }
}
