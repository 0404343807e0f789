import type { Home } from '../../../common/protocol';
import type { Context } from '../analysis/context';
import type { NewerSide } from '../formats/krel/differences';
import type { KrelRelease } from '../formats/krel/release';
import type { Severities } from '../profile/profile';
import type { CheckOptions } from '../rules/runner';
import type { Project, ProjectQuery } from '../workspace/project';
import { ReleaseFileCache } from '../workspace/release/releases';
import type { System } from '../workspace/system';

/** What to ask about a home, and the severities that the user has set there. */
export interface HomeQuery {
  query: ProjectQuery;
  severities?: Severities;
}

/** What the command line or the language server gives the service to work with. */
export interface ServiceHost extends CheckOptions {
  system: System;
  queryFor(home: Home): Promise<HomeQuery>;
  /**
   * Gives a file's text in the editor, which is newer than the disk. Absent if there is no editor.
   */
  openText?: (path: string) => string | undefined;
  /** Lists the files that are open in the editor. */
  openPaths?: () => Iterable<string>;
}

/** A krel release that has been read, with the project that its notes come from. */
export interface LoadedRelease {
  folder: string;
  release: KrelRelease;
  project: Project;
  context: Context;
}

/** What the features share: the host, and what has been read. */
export interface Service extends ServiceHost {
  releaseFiles: ReleaseFileCache;
  /** The projects that a command has loaded, by folder. An editor loads its own afresh. */
  projects: Map<string, Promise<Project>>;
  /** The projects of note files, by folder. They are kept apart because most need no git. */
  noteProjects: Map<string, Promise<Project>>;
  /** The releases that a command has read, by folder. */
  releases: Map<string, LoadedRelease>;
  /**
   * Which side of a difference between a map and krel's drafts is newer. Asking git can take
   * seconds.
   */
  newerSides: Map<string, NewerSide>;
}

export function createService(host: ServiceHost): Service {
  return {
    ...host,
    releaseFiles: new ReleaseFileCache(host.system.files),
    projects: new Map(),
    noteProjects: new Map(),
    releases: new Map(),
    newerSides: new Map(),
  };
}
