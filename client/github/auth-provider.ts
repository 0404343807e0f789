import { resolveSite } from '../../common/github/site';
import type { Site } from '../../common/github/types';

export type AuthProvider = 'github' | 'github-enterprise';

function isSiteAt(site: Site, url: string): boolean {
  try {
    return resolveSite(url, {}).apiUrl === site.apiUrl;
  } catch {
    return false;
  }
}

/**
 * The VS Code sign-in whose token belongs to a site, if any does. `enterpriseUri` is VS Code's own
 * setting, which a workspace can change, so it only ever confirms the site and never chooses it.
 */
export function authProviderFor(site: Site, enterpriseUri: string): AuthProvider | undefined {
  if (isSiteAt(site, 'https://github.com')) {
    return 'github';
  }
  if (enterpriseUri.trim() !== '' && isSiteAt(site, enterpriseUri)) {
    return 'github-enterprise';
  }
  return undefined;
}
