/** The git history and the GitHub repository that a changelog's changes come from. */
import { shallowCommits } from '../../workspace/checkout';
import { History } from '../../workspace/history';
import type { Project } from '../../workspace/project';
import type { PullSource, Watcher } from '../../workspace/pulls';
import { resolveRange, type Range, type ResolvedRange } from '../../workspace/range';
import type { OwnChangelog } from '../own-changelog';
import type { Service } from '../service';

export function historyOf({ system }: Service, { project: { checkout, query } }: OwnChangelog): History {
  if (checkout) return new History(system, checkout.root);
  throw new Error(`a range needs a git repository, and ${query.home.folder ?? 'this folder'} is in none`);
}

export function commitsOf(service: Service, own: OwnChangelog, range: Range): Promise<ResolvedRange> {
  return resolveRange(historyOf(service, own), range, shallowCommits(service.system.files, own.project.checkout));
}

export function remoteOf({ system }: Service, { query, base }: Project, watcher: Watcher): PullSource | undefined {
  return base && { ...watcher, github: query.github, repository: base.repository, system };
}
