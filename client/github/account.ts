import {
  authentication,
  Disposable,
  EventEmitter,
  workspace,
  type AuthenticationSession,
} from 'vscode';
import { openAccess, type Access } from '../../common/github/access';
import { environmentToken } from '../../common/github/site';
import type { Site } from '../../common/github/types';
import { readSettings } from '../../common/settings';
import { inform } from '../editor/ui';
import { authProviderFor, type AuthProvider } from './auth-provider';

/** VS Code hands back a session silently only for the very scopes that were granted. */
const SCOPES = ['repo'];

function providerFor(site: Site): AuthProvider | undefined {
  const enterpriseUri = workspace.getConfiguration('github-enterprise').get('uri', '');
  return authProviderFor(site, enterpriseUri);
}

/** The session that the user has already granted for a site. This never prompts. */
async function grantedSession(site: Site): Promise<AuthenticationSession | undefined> {
  const provider = providerFor(site);
  if (provider === undefined) {
    return undefined;
  }
  try {
    return await authentication.getSession(provider, SCOPES, { silent: true });
  } catch {
    // Some builds of VS Code have no GitHub sign-in, which is the same as being signed out.
    return undefined;
  }
}

async function tokenFor(site: Site): Promise<string | undefined> {
  const session = await grantedSession(site);
  return session?.accessToken ?? environmentToken(site, process.env);
}

function accessFromSettings(): Access {
  const settings = readSettings(workspace.getConfiguration().get('relnote'));
  return openAccess(settings.github, tokenFor, { isHostProxied: true });
}

/**
 * The one gateway to GitHub, and who is signed in to it. It never prompts unless asked to sign in.
 */
export class Account implements Disposable {
  access = accessFromSettings();
  private readonly changes = new EventEmitter<void>();
  readonly onDidChange = this.changes.event;
  private readonly subscriptions = Disposable.from(
    this.changes,
    authentication.onDidChangeSessions(({ provider }) => {
      if (provider.id === providerFor(this.access.site)) {
        this.changes.fire();
      }
    }),
    workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration('relnote.github')) {
        this.access = accessFromSettings();
      }
    }),
  );

  async signIn(): Promise<void> {
    const { site, refusal } = this.access;
    if (refusal !== undefined) {
      throw new Error(refusal);
    }
    const provider = providerFor(site);
    if (provider === undefined) {
      throw new Error(
        `VS Code has no sign-in for ${site.apiUrl}. Set "github-enterprise.uri" to that host, or put a token in the environment.`,
      );
    }

    let session = await authentication.getSession(provider, SCOPES, { createIfNone: true });
    // VS Code hands back a session that it has, without asking GitHub whether its token still
    // holds.
    if (await this.isTokenRefused()) {
      const detail = 'GitHub refused the token of your session. It may have expired.';
      session = await authentication.getSession(provider, SCOPES, { forceNewSession: { detail } });
      if (await this.isTokenRefused()) {
        throw new Error(`${site.host} refused the new token too, so you are not signed in.`);
      }
    }

    this.changes.fire();
    inform(`Signed in to ${site.host} as ${session.account.label}.`);
  }

  private async isTokenRefused(): Promise<boolean> {
    const reply = await this.access.github.user();
    return !reply.ok && reply.failure.kind === 'unauthorized' && reply.failure.signedIn;
  }

  /** Says in one line who is signed in, and by what means. */
  async describe(): Promise<string> {
    const { site, refusal } = this.access;
    if (refusal !== undefined) {
      return refusal;
    }
    const session = await grantedSession(site);
    if (session) {
      return `${session.account.label} on ${site.host}, through VS Code`;
    }
    if (environmentToken(site, process.env) !== undefined) {
      return `A token for ${site.host}, from the environment`;
    }
    return `Signed out of ${site.host}: public repositories only, 60 requests an hour`;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}
