/** As much of `fetch` as the gateway uses, through a proxy's tunnel. Node 20's own knows no proxies. */
import { once } from 'node:events';
import type { ClientRequest, IncomingMessage } from 'node:http';
import { request } from 'node:https';
import { Readable } from 'node:stream';
import { checkServerIdentity } from 'node:tls';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { NoReplyError, type Fetch } from './exchange';

const WITHOUT_BODY = [204, 205, 304];

/** The brackets that a URL has around an IPv6 address. */
const ADDRESS_BRACKETS = /^\[|]$/g;

/** Waits for the reply to a request, and throws if the proxy opened no tunnel for it. */
async function replyThroughTunnel(sent: ClientRequest): Promise<IncomingMessage> {
  let tunnelStatus: number | undefined;
  sent.on('proxyConnect', (connected: { statusCode: number }) => {
    tunnelStatus = connected.statusCode;
  });

  let reply: IncomingMessage;
  try {
    [reply] = (await once(sent, 'response')) as [IncomingMessage];
  } catch (cause) {
    throw new NoReplyError('GitHub could not be reached through the proxy in HTTPS_PROXY.', {
      cause,
    });
  }
  if (tunnelStatus !== 200) {
    throw new NoReplyError(
      `The proxy in HTTPS_PROXY refused to connect to GitHub (HTTP ${tunnelStatus ?? '?'}).`,
    );
  }
  return reply;
}

function asResponse(reply: IncomingMessage): Response {
  const status = reply.statusCode ?? 0;
  const body = WITHOUT_BODY.includes(status) ? null : Readable.toWeb(reply);
  return new Response(body, {
    status,
    headers: Object.entries(reply.headers).map(([name, value]) => [name, String(value)]),
  });
}

/** No error message has the proxy's address, since it may hold a password. */
export function fetchThrough(proxy: string): Fetch {
  return async (target, { method, headers, body, signal }) => {
    if (!/^https?:/i.test(proxy) || !URL.canParse(proxy)) {
      throw new NoReplyError('HTTPS_PROXY is not a URL that starts with http:// or https://.');
    }

    const url = new URL(target);
    const hostname = url.hostname.replace(ADDRESS_BRACKETS, '');
    const sent = request(url, {
      method,
      headers,
      signal,
      agent: new HttpsProxyAgent(proxy, { signal }),
      // For a site that is named by its IP address, the agent would check the certificate against the proxy's name.
      checkServerIdentity: (_name, certificate) => checkServerIdentity(hostname, certificate),
    });
    // An error that comes after the reply has begun shows in its body.
    sent.on('error', () => undefined);
    sent.end(body);
    return asResponse(await replyThroughTunnel(sent));
  };
}
