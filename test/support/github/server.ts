/** A real HTTP server on loopback that stands in for GitHub's REST API, at its root and under `/api/v3`. */
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { Quota, type Resource } from './quota';
import { problem, route, type Answer } from './routes';
import { Store } from './store';

export interface LoggedRequest {
  method: string;
  /** Without `/api/v3` and the query. */
  path: string;
  query: Record<string, string>;
  headers: IncomingHttpHeaders;
  /** Parsed JSON, or undefined if there was no body. */
  body: unknown;
  /** Undefined until one is chosen. */
  answer?: Answer;
  /** Whether a fault supplied the answer, which then need not be one that GitHub would give. */
  scripted?: true;
}

/**
 * An answer to give in place of the real one, or a mishap on the way back, after the request took effect:
 * no reply, half a body and then silence, half a body and then a closed connection, a closed connection, a wait.
 */
export type Fault = Answer | 'hang' | 'stall' | 'cut-off' | 'reset' | { until: Promise<unknown> };

export interface FaultScope {
  /** Any method by default. */
  method?: string;
  /** Every matching request by default. */
  times?: number;
}

const ENTERPRISE_PREFIX = '/api/v3';

export class FakeGitHub extends Store {
  /** Oldest first. */
  readonly requests: LoggedRequest[] = [];
  private faults: ({ path: string; fault: Fault; times: number } & FaultScope)[] = [];
  private readonly quotas = new Map<string, Quota>();
  private readonly server = createServer((request, response) => {
    this.serve(request, response).catch((error: unknown) => response.writeHead(500).end(String(error)));
  });
  private port = 0;

  /** Serves as `GITHUB_API_URL`, and as the Enterprise setting. */
  get url(): string {
    return `http://127.0.0.1:${this.port}`;
  }

  async listen(): Promise<void> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.port = (this.server.address() as AddressInfo).port;
  }

  /** May be called twice, so that a test can go offline before its clean-up. */
  async close(): Promise<void> {
    if (!this.server.listening) return;
    const closed = once(this.server.close(), 'close');
    this.server.closeAllConnections();
    await closed;
  }

  /** Forgets everything but its address. */
  reset(): void {
    this.server.closeAllConnections();
    this.clearFaults();
    for (const list of [this.requests, this.repositories]) list.length = 0;
    for (const map of [this.quotas, this.loginsByToken]) map.clear();
  }

  /** `path` has no query; `*` matches every path. The earliest fault that matches applies. */
  fault(path: string, fault: Fault, scope: FaultScope = {}): void {
    this.faults.push({ path, fault, times: Infinity, ...scope });
  }

  clearFaults(): void {
    this.faults = [];
  }

  /** Of a login, or of signed-out callers. Set `remaining` to use requests up. */
  quota(resource: Resource = 'core', login?: string): Quota {
    const key = `${resource} ${login ?? ''}`;
    const quota = this.quotas.get(key) ?? new Quota(resource, login !== undefined);
    this.quotas.set(key, quota);
    return quota;
  }

  private async serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = new URL(incoming.url ?? '/', this.url);
    const prefix = url.pathname.startsWith(ENTERPRISE_PREFIX) ? ENTERPRISE_PREFIX : '';
    const body = await text(incoming);
    const request: LoggedRequest = {
      method: incoming.method ?? 'GET',
      path: url.pathname.slice(prefix.length),
      query: Object.fromEntries(url.searchParams),
      headers: incoming.headers,
      body: body === '' ? undefined : JSON.parse(body),
    };
    this.requests.push(request);
    const fault = this.takeFault(request);
    if (typeof fault === 'object' && 'status' in fault) {
      request.scripted = true;
      request.answer = fault;
    } else {
      request.answer = this.answer(request, this.url + prefix);
    }
    if (typeof fault === 'object' && 'until' in fault) await fault.until;
    deliver(response, request.answer, fault);
  }

  private takeFault({ method, path }: LoggedRequest): Fault | undefined {
    const scripted = this.faults.find(
      (entry) => entry.times > 0 && [path, '*'].includes(entry.path) && (entry.method ?? method) === method,
    );
    if (scripted) scripted.times -= 1;
    return scripted?.fault;
  }

  private answer(request: LoggedRequest, api: string): Answer {
    const token = request.headers.authorization?.replace(/^(bearer|token) /i, '');
    const viewer = token === undefined ? undefined : this.loginsByToken.get(token);
    if (token !== undefined && viewer === undefined) return problem(401, 'Bad credentials');
    const quota = this.quota(request.path.startsWith('/search/') ? 'search' : 'core', viewer);
    if (quota.remaining === 0) return { ...problem(403, 'API rate limit exceeded'), headers: quota.headers() };
    const answer = conditional(request, route(this, { ...request, api, viewer }));
    const isFree = answer.status === 304 && viewer !== undefined;
    if (!isFree) quota.remaining -= 1;
    return { ...answer, headers: { ...answer.headers, ...quota.headers() } };
  }
}

export async function startGitHub(): Promise<FakeGitHub> {
  const github = new FakeGitHub();
  await github.listen();
  return github;
}

function conditional(request: LoggedRequest, answer: Answer): Answer {
  if (request.method !== 'GET' || answer.status !== 200) return answer;
  const etag = `W/"${createHash('sha256').update(JSON.stringify(answer.body)).digest('hex')}"`;
  const headers = { ...answer.headers, etag };
  return request.headers['if-none-match'] === etag ? { status: 304, headers } : { ...answer, headers };
}

function deliver(response: ServerResponse, { status, headers, body = '' }: Answer, fault: Fault | undefined): void {
  if (fault === 'hang') return;
  if (fault === 'reset') {
    response.destroy();
    return;
  }
  const bytes = Buffer.from(typeof body === 'string' ? body : JSON.stringify(body));
  const type = typeof body === 'string' ? 'text/html' : 'application/json';
  response.writeHead(status, { 'content-type': `${type}; charset=utf-8`, 'content-length': bytes.length, ...headers });
  const half = bytes.subarray(0, bytes.length >> 1);
  if (fault === 'stall') response.write(half);
  else if (fault === 'cut-off') response.write(half, () => response.destroy());
  else response.end(bytes);
}
