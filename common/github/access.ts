/** Turns the settings into a gateway. The gateway's code is loaded by the first request, so never while offline. */
import type { Settings } from '../settings';
import { resolveSite } from './site';
import { READS, type GatewayOptions, type GitHub, type Reply, type Site } from './types';

export interface Access {
  site: Site;
  github: GitHub;
  /** Why nothing is sent, if that is so. */
  refusal?: string;
}

const METHODS = [...READS, 'user', 'canEdit', 'updatePull'] as const;

/** Makes a stand-in for some of a gateway's methods. Each calls `send` with its own name and arguments. */
export function forwarding<Method extends keyof GitHub>(
  methods: readonly Method[],
  send: (method: Method, args: unknown[]) => Promise<Reply<unknown>>,
): Pick<GitHub, Method> {
  const entries = methods.map((method) => [method, (...args: unknown[]) => send(method, args)]);
  return Object.fromEntries(entries) as Pick<GitHub, Method>;
}

/** An access that sends nothing, and answers every request with the refusal. */
function refusingAccess(site: Site, refusal: string): Access {
  const reply: Reply<never> = {
    ok: false,
    failure: { kind: 'not-sent', message: refusal, signedIn: false },
  };
  const github = forwarding(METHODS, () => Promise.resolve(reply));
  return { site, refusal, github };
}

/** What the program that hosts the gateway tells it. */
type HostOptions = Pick<GatewayOptions, 'isHostProxied' | 'signal'>;
type AnyMethod = (...args: unknown[]) => Promise<Reply<unknown>>;

/** A gateway whose code is loaded when the first request is made. */
export function lazyGateway(
  site: Site,
  token: GatewayOptions['token'],
  host: HostOptions = {},
): GitHub {
  let loading: Promise<GitHub> | undefined;
  return forwarding(METHODS, async (method, args) => {
    loading ??= import('./gateway').then(({ createGateway }) =>
      createGateway({ site, token, ...host }),
    );
    const gateway = await loading;
    return (gateway[method] as AnyMethod)(...args);
  });
}

export function openAccess(
  settings: Settings['github'],
  tokenFor: (site: Site) => Promise<string | undefined>,
  host?: HostOptions,
): Access {
  let site: Site;
  try {
    site = resolveSite(settings.enterpriseUrl, process.env);
  } catch (error) {
    // Falling back to github.com would send it the names of private repositories.
    const message = error instanceof Error ? error.message : String(error);
    return refusingAccess(resolveSite(undefined, {}), message);
  }

  if (!settings.enabled) {
    return refusingAccess(site, 'Network use is off (the setting relnote.github.enabled).');
  }
  return { site, github: lazyGateway(site, () => tokenFor(site), host) };
}
