/** The git history and the GitHub repository that a changelog's changes come from. */
import { shallowCommits } from '../../workspace/git/checkout';
import { History } from '../../workspace/git/history';
import type { Project } from '../../workspace/project';
import type { PullSource, Watcher } from '../../workspace/release/pulls';
import { resolveRange, type CommitRange, type ResolvedRange } from '../../workspace/git/range';
import type { OwnChangelog } from '../own-changelog';
import type { Service } from '../service';

/** Throws if the changelog is not in a git repository. */
export function historyOf(service: Service, own: OwnChangelog): History {
  const { checkout, query } = own.project;
  if (!checkout) {
    const folder = query.home.folder ?? 'this folder';
    throw new Error(`a range needs a git repository, and ${folder} is in none`);
  }
  return new History(service.system, checkout.root);
}

export function commitsOf(
  service: Service,
  own: OwnChangelog,
  range: CommitRange,
): Promise<ResolvedRange> {
  const history = historyOf(service, own);
  const shallow = shallowCommits(service.system.files, own.project.checkout);
  return resolveRange(history, range, shallow);
}

/** Says where pull requests are fetched from. Gives nothing if the repository is not known. */
export function remoteOf(
  service: Service,
  project: Project,
  watcher: Watcher,
): PullSource | undefined {
  if (!project.base) {
    return undefined;
  }
  return {
    ...watcher,
    github: project.query.github,
    repository: project.base.repository,
    system: service.system,
  };
}
