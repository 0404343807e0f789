import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';

/** Changes to the inherited environment; `undefined` removes a variable. */
export type Environment = Readonly<Record<string, string | undefined>>;

export function withoutVariables(names: RegExp): Environment {
  const inherited = Object.keys(process.env).filter((name) => names.test(name));
  return Object.fromEntries(inherited.map((name) => [name, undefined]));
}

async function closedPort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Keeps the developer's tokens and repository out of a test, and the test away from the real GitHub. */
export async function isolatedEnvironment(): Promise<Environment> {
  return {
    ...withoutVariables(/^(GH|GITHUB|GIT)_/),
    GITHUB_API_URL: `http://127.0.0.1:${await closedPort()}`,
    // Loopback needs no certificates, and reading them delays each start of Node.
    NODE_EXTRA_CA_CERTS: undefined,
  };
}
