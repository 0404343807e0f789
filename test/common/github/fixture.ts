import { test as base, vi } from 'vitest';
import { createGateway } from '../../../common/github/gateway';
import type { Failure, GatewayOptions, GitHub, IssueAddress, Reply } from '../../../common/github/types';
import { startGitHub, type FakeGitHub } from '../../support/github/server';

export const REPOSITORY = 'example/project';
export const ISSUE: IssueAddress = { repository: REPOSITORY, number: 1 };
export const PULL: IssueAddress = { repository: REPOSITORY, number: 2 };
export const ISSUE_PATH = `/repos/${REPOSITORY}/issues/1`;
export const PULL_PATH = `/repos/${REPOSITORY}/pulls/2`;
export const AUTHOR = 'example-author';
export const TOKEN = 'token-Zq81xW7vK3mN5bR2';
export const MINUTE = 60_000;

interface Fixtures {
  /** Has `ISSUE`, and `PULL` with the body `Before`, both by the owner of `TOKEN`. */
  github: FakeGitHub;
  /** Another origin, to which nothing may go. */
  elsewhere: FakeGitHub;
  signedIn: GitHub;
  signedOut: GitHub;
  /** Moves the clock, which otherwise stands still. Timers stay real, since the sockets are. */
  advance: (milliseconds: number) => void;
}

export const test = base.extend<Fixtures>({
  github: async ({ onTestFinished }, use) => {
    const github = await startGitHub();
    onTestFinished(() => github.close());
    github.addUser(AUTHOR, TOKEN);
    github.addIssue(REPOSITORY, { number: ISSUE.number, title: 'Pods restart in a loop' });
    github.addPull(REPOSITORY, { number: PULL.number, title: 'Stop the restarts', body: 'Before' });
    await use(github);
  },
  elsewhere: async ({ onTestFinished }, use) => {
    const elsewhere = await startGitHub();
    onTestFinished(() => elsewhere.close());
    await use(elsewhere);
  },
  signedIn: ({ github }, use) => use(connect(github, () => Promise.resolve(TOKEN))),
  signedOut: ({ github }, use) => use(connect(github, () => Promise.resolve(undefined))),
  advance: ({ onTestFinished }, use) => {
    vi.setSystemTime('2025-01-01T00:00:00Z');
    onTestFinished(() => void vi.useRealTimers());
    return use((milliseconds) => void vi.setSystemTime(Date.now() + milliseconds));
  },
});

export function connect(github: FakeGitHub, token: GatewayOptions['token']): GitHub {
  return createGateway({ site: { apiUrl: github.url, host: 'github.com' }, token });
}

export async function valueOf<T>(pending: Promise<Reply<T>>): Promise<T> {
  const reply = await pending;
  if (!reply.ok) throw new Error(`Expected a value, but got ${reply.failure.kind}: ${reply.failure.message}`);
  return reply.value;
}

export async function failureOf(pending: Promise<Reply<unknown>>): Promise<Failure> {
  const reply = await pending;
  if (reply.ok) throw new Error(`Expected a failure, but got ${JSON.stringify(reply.value)}`);
  return reply.failure;
}

export function statuses(github: FakeGitHub): (number | undefined)[] {
  return github.requests.map(({ answer }) => answer?.status);
}

/** The two sides of an update that leaves the title alone. */
export const bodies = (before: string, after: string) =>
  [
    { title: '', body: before },
    { title: '', body: after },
  ] as const;
