import type * as z from 'zod/mini';
import type { Cache } from './cache';
import type { Caller } from './caller';
import { decode, type Connection } from './connection';
import type { Reply } from './types';

/** What every operation works with, for the length of one call. A path starts at the API's root. */
export class Call {
  constructor(
    readonly caller: Caller,
    readonly connection: Connection,
    readonly cache: Cache,
  ) {}

  /** Reads through the cache. */
  async read<T>(path: string, shape: z.ZodMiniType<T>, freshFor?: number): Promise<Reply<T>> {
    const url = this.connection.apiUrl + path;
    const reply = await this.cache.read(this.caller, { url, shape, freshFor });
    if (!reply.ok) {
      return reply;
    }
    return { ok: true, value: reply.value.content };
  }

  /** Always asks GitHub. With a `patch`, it writes. */
  async fetch<T>(path: string, shape: z.ZodMiniType<T>, patch?: object): Promise<Reply<T>> {
    const url = this.connection.apiUrl + path;
    const method = patch ? 'PATCH' : 'GET';
    const reply = await this.connection.send(this.caller, { method, url, body: patch });
    if (!reply.ok) {
      return reply;
    }
    return decode(this.caller, reply.value, shape);
  }
}
