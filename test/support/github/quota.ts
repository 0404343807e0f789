/** GitHub's primary rate limits: one count for each caller, and a separate one for search. */

export type Resource = 'core' | 'search';

interface Window {
  used: number;
  endsAt: number;
}

const LIMITS = {
  core: { signedOut: 60, signedIn: 5000, milliseconds: 3_600_000 },
  search: { signedOut: 10, signedIn: 30, milliseconds: 60_000 },
};

export class Quota {
  private readonly limit: number;
  private window: Window = { used: 0, endsAt: 0 };

  constructor(
    private readonly resource: Resource,
    signedIn: boolean,
  ) {
    this.limit = LIMITS[resource][signedIn ? 'signedIn' : 'signedOut'];
  }

  get remaining(): number {
    return this.limit - this.current().used;
  }

  set remaining(count: number) {
    this.current().used = this.limit - count;
  }

  headers(): Record<string, string> {
    return {
      'x-ratelimit-limit': String(this.limit),
      'x-ratelimit-remaining': String(this.remaining),
      'x-ratelimit-reset': String(Math.ceil(this.current().endsAt / 1000)),
      'x-ratelimit-resource': this.resource,
    };
  }

  private current(): Window {
    const now = Date.now();
    if (now >= this.window.endsAt) this.window = { used: 0, endsAt: now + LIMITS[this.resource].milliseconds };
    return this.window;
  }
}
