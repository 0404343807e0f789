import type { Home } from '../../../common/protocol';
import type { Context } from '../analysis/context';
import type { Newer } from '../formats/krel/differences';
import type { Release } from '../formats/krel/release';
import type { Severities } from '../profile/profile';
import type { CheckOptions } from '../rules/runner';
import type { Project, ProjectQuery } from '../workspace/project';
import { ReleaseFileCache } from '../workspace/releases';
import type { System } from '../workspace/system';

/** What only the command line or the language server knows. */
export interface Host extends CheckOptions {
  system: System;
  /** What to ask about a home, and the severities that the user has set there. */
  queryFor(home: Home): Promise<{ query: ProjectQuery; severities?: Severities }>;
  /** An editor's buffer, which is newer than the disk. Without an editor, a folder is read only once. */
  openText?: (path: string) => string | undefined;
  openPaths?: () => Iterable<string>;
}

export interface OpenRelease {
  folder: string;
  release: Release;
  project: Project;
  context: Context;
}

/** What the features share: the host, and what has been read. */
export interface Service extends Host {
  releaseFiles: ReleaseFileCache;
  /** By folder, where there is no editor. */
  projects: Map<string, Promise<Project>>;
  /** The same for folders of note files, which mostly need no git. */
  noteProjects: Map<string, Promise<Project>>;
  releases: Map<string, OpenRelease>;
  /** What git has said of differences between maps and drafts, since asking can take seconds. */
  newerSides: Map<string, Newer>;
}

export const createService = (host: Host): Service => ({
  ...host,
  releaseFiles: new ReleaseFileCache(host.system.files),
  projects: new Map(),
  noteProjects: new Map(),
  releases: new Map(),
  newerSides: new Map(),
});
