import type { Project } from './project';
import { repositoryAt } from './remotes';

export interface Head {
  /** `owner:branch`. */
  name: string;
  pullNumber?: number;
}

const TRUNK = /^(?:main|master|release-.*)$/;

/** Where a local branch is on GitHub: at its push remote, else where it tracks, else in the fork, else in the base. */
export function headOf({ gitSettings, remotes, base }: Project, branch: string, host: string): Head | undefined {
  if (!base) return undefined;
  // `gh pr checkout` writes a fork's URL in place of a remote's name.
  const repositoryOf = (remote = ''): string | undefined =>
    remotes.find(({ name }) => name === remote)?.repository ?? repositoryAt(remote, host);
  const setting = (key: string): string | undefined => gitSettings.get(`branch.${branch}.${key}`);
  const [, trackedName, pull] = /^refs\/(?:heads\/(.+)|pull\/(\d+)\/head)$/.exec(setting('merge') ?? '') ?? [];
  // A branch that tracks a trunk under another name was only started from there.
  const isPublished = trackedName !== undefined && (trackedName === branch || !TRUNK.test(trackedName));
  const tracked = isPublished ? repositoryOf(setting('remote')) : undefined;
  const repository =
    repositoryOf(setting('pushremote') ?? gitSettings.get('remote.pushdefault')) ??
    tracked ??
    repositoryOf('origin') ??
    base.repository;
  const name = repository === tracked ? trackedName : undefined;
  return {
    name: `${repository.slice(0, repository.indexOf('/'))}:${name ?? branch}`,
    pullNumber: pull === undefined ? undefined : Number(pull),
  };
}
