import { resolveSite } from '../common/github/site';
import type { Site } from '../common/github/types';

/**
 * The VS Code sign-in whose token belongs to a site, if any does. `enterpriseUri` is VS Code's own setting, which a
 * workspace can change, so it only ever confirms the site and never chooses it.
 */
export function authProviderFor(site: Site, enterpriseUri: string): 'github' | 'github-enterprise' | undefined {
  const isAt = (url: string): boolean => {
    try {
      return resolveSite(url, {}).apiUrl === site.apiUrl;
    } catch {
      return false;
    }
  };
  if (isAt('https://github.com')) return 'github';
  return enterpriseUri.trim() !== '' && isAt(enterpriseUri) ? 'github-enterprise' : undefined;
}
