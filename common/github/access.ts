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

/** Some methods of a gateway, each of which hands its name and its arguments on. */
export function forwarding<Method extends keyof GitHub>(
  methods: readonly Method[],
  send: (method: Method, args: unknown[]) => Promise<Reply<unknown>>,
): Pick<GitHub, Method> {
  const entries = methods.map((method) => [method, (...args: unknown[]) => send(method, args)]);
  return Object.fromEntries(entries) as Pick<GitHub, Method>;
}

function refusing(site: Site, refusal: string): Access {
  const reply: Reply<never> = { ok: false, failure: { kind: 'not-sent', message: refusal, signedIn: false } };
  return { site, refusal, github: forwarding(METHODS, () => Promise.resolve(reply)) };
}

type Host = Pick<GatewayOptions, 'isHostProxied' | 'signal'>;

export function lazyGateway(site: Site, token: GatewayOptions['token'], host: Host = {}): GitHub {
  let gateway: Promise<GitHub> | undefined;
  return forwarding(METHODS, async (method, args) => {
    gateway ??= import('./gateway').then(({ createGateway }) => createGateway({ site, token, ...host }));
    return ((await gateway)[method] as (...args: unknown[]) => Promise<Reply<unknown>>)(...args);
  });
}

export function openAccess(
  settings: Settings['github'],
  tokenFor: (site: Site) => Promise<string | undefined>,
  host?: Host,
): Access {
  let site: Site;
  try {
    site = resolveSite(settings.enterpriseUrl, process.env);
  } catch (error) {
    // Falling back to github.com would send it the names of private repositories.
    return refusing(resolveSite(undefined, {}), error instanceof Error ? error.message : String(error));
  }
  if (!settings.enabled) return refusing(site, 'Network use is off (the setting relnote.github.enabled).');
  return { site, github: lazyGateway(site, () => tokenFor(site), host) };
}
