/** The service in the test's own process, on the real disk and git. */
import { openAccess } from '../../common/github/access';
import type { Home } from '../../common/protocol';
import { nodeSystem } from '../../server/src/node/system';
import { createService, loadProject } from '../../server/src/service';

const { github } = openAccess({ enabled: false, enterpriseUrl: '' }, () => Promise.resolve(undefined));

/** Untrusted, so from the repository's files alone. */
export const queryAt = (folder: string, home: Home = {}) => ({
  home: { folder, ...home },
  trusted: false,
  host: 'github.com',
  github,
  isOnline: false,
  priority: 'user' as const,
});

export function projectAt(folder: string, home?: Home) {
  const query = queryAt(folder, home);
  return loadProject(createService({ system: nodeSystem(), queryFor: () => Promise.resolve({ query }) }), query);
}
