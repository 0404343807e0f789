/** One HTTP request and whatever came back. Octokit's errors hold the request's headers, so none leaves this file. */
import { request } from '@octokit/request';
import * as z from 'zod/mini';

export const API_VERSION = '2022-11-28';

export interface Outgoing {
  method: 'GET' | 'PATCH';
  url: string;
  etag?: string;
  body?: object;
}

/** `data` is parsed JSON; otherwise whatever text arrived. */
export type Incoming = z.infer<typeof incoming>;

interface NoReply {
  kind: 'offline' | 'bad-reply';
  message: string;
}

/** The part of `fetch` that Octokit calls. It must not follow redirects. */
export type Fetch = (
  url: string,
  options: { method: string; headers: Record<string, string>; body?: string; signal: AbortSignal },
) => Promise<Response>;

/** What a `Fetch` throws when it has a sentence for the user. */
export class NoReplyError extends Error {}

export const directFetch: Fetch = (url, options) => fetch(url, { ...options, redirect: 'manual' });

/** Counted after decompression. A page of 100 issues whose descriptions all have GitHub's greatest length is 7 MB. */
const LARGEST_REPLY_MIB = 16;
const TOO_LARGE: NoReply = {
  kind: 'bad-reply',
  message: `The reply is larger than ${LARGEST_REPLY_MIB} MiB, so it was not read.`,
};

/** Plain words for Node's error codes. The first pattern that matches counts. */
const CAUSES: [RegExp, string][] = [
  [/ENOTFOUND|EAI_/, 'the host name was not found'],
  [/UNREACH|ENETDOWN/, 'there is no network connection'],
  [/ECONNREFUSED/, 'the connection was refused'],
  [/ECONNRESET|EPIPE|SOCKET/, 'the connection was cut'],
  [/TIMEDOUT|TIMEOUT/, 'the connection timed out'],
  [/ALTNAME/, 'the certificate is for another host'],
  [/CERT_HAS_EXPIRED/, 'the certificate has expired'],
  [/CERT|SIGNATURE/, 'the certificate is not trusted'],
  [/SSL|TLS|EPROTO/, 'a secure connection could not be made'],
];

const incoming = z.object({
  status: z.number(),
  headers: z.record(z.string(), z.string()),
  data: z.unknown(),
});
const errorWithReply = z.object({ response: incoming });
const errorWithCode = z.object({
  cause: z.object({ cause: z.object({ code: z.string() }) }),
});

/** Cuts off a body that is too large. That is told by a callback, since Octokit hides an error in reading a body. */
function withSizeLimit(response: Response, onExcess: () => void): Response {
  let room = LARGEST_REPLY_MIB * 2 ** 20;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      room -= chunk.length;
      if (room >= 0) {
        stream.enqueue(chunk);
      } else {
        onExcess();
        stream.terminate();
      }
    },
  });
  return new Response(response.body?.pipeThrough(counter), response);
}

function noReply(error: unknown): NoReply {
  const cause = error instanceof Error ? error.cause : undefined;
  const message = cause instanceof NoReplyError ? cause.message : 'GitHub could not be reached.';
  const code = errorWithCode.safeParse(error).data?.cause.cause.code ?? '';
  const words = CAUSES.find(([codes]) => codes.test(code))?.[1];
  if (words === undefined) {
    return { kind: 'offline', message };
  }
  return { kind: 'offline', message: message.replace(/\.$/, `: ${words}.`) };
}

function headersOf(
  outgoing: Outgoing,
  token: string | undefined,
): Record<string, string | undefined> {
  return {
    accept: 'application/vnd.github+json',
    authorization: token === undefined ? undefined : `Bearer ${token}`,
    'if-none-match': outgoing.etag,
    'user-agent': 'relnote',
    'x-github-api-version': API_VERSION,
  };
}

/** Sends one request, and never throws. A reply with any status counts as a reply. */
export async function exchange(
  outgoing: Outgoing,
  token: string | undefined,
  signal: AbortSignal,
  send: Fetch,
): Promise<Incoming | NoReply> {
  let tooLarge: NoReply | undefined;
  const fetch: Fetch = async (url, options) =>
    withSizeLimit(await send(url, options), () => {
      tooLarge = TOO_LARGE;
    });

  let reply: Incoming | NoReply;
  try {
    // Octokit reads a route as a template, in which a `:word` from a redirect would vanish.
    const response = await request(`${outgoing.method} {+target}`, {
      target: outgoing.url,
      data: outgoing.body,
      headers: headersOf(outgoing, token),
      // Octokit would print a deprecation header as it came, and the server's text is not to reach a terminal.
      request: { fetch, signal, log: { warn: () => undefined } },
    });
    reply = incoming.parse(response);
  } catch (error) {
    reply = errorWithReply.safeParse(error).data?.response ?? noReply(error);
  }
  return tooLarge ?? reply;
}
