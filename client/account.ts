import { authentication, Disposable, EventEmitter, workspace, type AuthenticationSession } from 'vscode';
import { openAccess, type Access } from '../common/github/access';
import { environmentToken } from '../common/github/site';
import type { Site } from '../common/github/types';
import { readSettings } from '../common/settings';
import { authProviderFor } from './auth-provider';
import { inform } from './ui';

/** VS Code hands back a session silently only for the very scopes that were granted. */
const SCOPES = ['repo'];

const providerFor = (site: Site): string | undefined =>
  authProviderFor(site, workspace.getConfiguration('github-enterprise').get('uri', ''));

async function grantedSession(site: Site): Promise<AuthenticationSession | undefined> {
  const provider = providerFor(site);
  try {
    return provider === undefined ? undefined : await authentication.getSession(provider, SCOPES, { silent: true });
  } catch {
    // Some builds of VS Code have no GitHub sign-in, which is the same as being signed out.
    return undefined;
  }
}

const open = (): Access =>
  openAccess(
    readSettings(workspace.getConfiguration().get('relnote')).github,
    async (site) => (await grantedSession(site))?.accessToken ?? environmentToken(site, process.env),
    { isHostProxied: true },
  );

/** The one gateway to GitHub, and who is signed in to it. It never prompts unless asked to sign in. */
export class Account implements Disposable {
  access = open();
  private readonly changes = new EventEmitter<void>();
  readonly onDidChange = this.changes.event;
  private readonly subscriptions = Disposable.from(
    this.changes,
    authentication.onDidChangeSessions(({ provider }) => {
      if (provider.id === providerFor(this.access.site)) this.changes.fire();
    }),
    workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration('relnote.github')) this.access = open();
    }),
  );

  async signIn(): Promise<void> {
    const { site, refusal } = this.access;
    if (refusal !== undefined) throw new Error(refusal);
    const provider = providerFor(site);
    if (provider === undefined) {
      throw new Error(
        `VS Code has no sign-in for ${site.apiUrl}. Set "github-enterprise.uri" to that host, or put a token in the environment.`,
      );
    }
    let { account } = await authentication.getSession(provider, SCOPES, { createIfNone: true });
    // VS Code hands back a session that it has, without asking GitHub whether its token still holds.
    if (await this.isTokenRefused()) {
      const forceNewSession = { detail: 'GitHub refused the token of your session. It may have expired.' };
      ({ account } = await authentication.getSession(provider, SCOPES, { forceNewSession }));
      if (await this.isTokenRefused())
        throw new Error(`${site.host} refused the new token too, so you are not signed in.`);
    }
    this.changes.fire();
    inform(`Signed in to ${site.host} as ${account.label}.`);
  }

  private async isTokenRefused(): Promise<boolean> {
    const reply = await this.access.github.user();
    return !reply.ok && reply.failure.kind === 'unauthorized' && reply.failure.signedIn;
  }

  async describe(): Promise<string> {
    const { site, refusal } = this.access;
    if (refusal !== undefined) return refusal;
    const session = await grantedSession(site);
    if (session) return `${session.account.label} on ${site.host}, through VS Code`;
    return environmentToken(site, process.env) === undefined
      ? `Signed out of ${site.host}: public repositories only, 60 requests an hour`
      : `A token for ${site.host}, from the environment`;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}
