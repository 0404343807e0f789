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
    const reply = await this.cache.read(this.caller, { url: this.connection.apiUrl + path, shape, freshFor });
    return reply.ok ? { ok: true, value: reply.value.content } : reply;
  }

  /** Always asks GitHub. With a `patch`, it writes. */
  async fetch<T>(path: string, shape: z.ZodMiniType<T>, patch?: object): Promise<Reply<T>> {
    const url = this.connection.apiUrl + path;
    const reply = await this.connection.send(this.caller, { method: patch ? 'PATCH' : 'GET', url, body: patch });
    return reply.ok ? decode(this.caller, reply.value, shape) : reply;
  }
}
