/** The releases that a command or an editor has asked about, each with the conventions of its notes' repository. */
import { dirname, join } from 'node:path';
import { DRAFT_JSON, releaseFolderOf } from '../../../../common/release-files';
import type { Home } from '../../../../common/protocol';
import type { Context } from '../../analysis/context';
import { checkFile, fixFile } from '../../release/check';
import type { Finding } from '../../rules/finding';
import { originOf } from '../../release/note';
import { releaseOf, type Release, type ReleaseFile } from '../../release/release';
import type { FixScope } from '../../rules/fix-all';
import type { Files } from '../system';
import { FileCache, mapsIn, pathsIn } from './folder';

/** What the command line and the language server each know. */
export interface ReleaseHost {
  /** From the repository's files alone, so that neither git nor GitHub is waited for. */
  contextAt(home: Home): Promise<Context>;
  /** An editor's buffer, which is newer than the disk. Without an editor, a folder is read only once. */
  openText?: (path: string) => string | undefined;
}

export interface OpenRelease {
  folder: string;
  release: Release;
  context: Context;
}

export interface OpenFile extends OpenRelease {
  file: ReleaseFile;
}

/** Kubernetes keeps the files in another repository than the pull requests. */
const NOTES_COME_FROM: Readonly<Record<string, string>> = { 'kubernetes/sig-release': 'kubernetes/kubernetes' };

export class Releases {
  private readonly caches = new Map<string, FileCache>();
  private readonly latest = new Map<string, OpenRelease>();

  constructor(
    readonly files: Files,
    private readonly host: ReleaseHost,
  ) {}

  /** Throws if the folder has no draft JSON. */
  async open(folder: string): Promise<OpenRelease> {
    if (!this.files.info(join(folder, DRAFT_JSON))) throw new Error(`${folder} has no ${DRAFT_JSON}`);
    return this.assemble(folder, this.read(folder, pathsIn(this.files, folder)));
  }

  /** A draft JSON of any name, if there is one, with the maps of other folders. */
  gathering(
    folder: string,
    mapFolders: readonly string[],
    json?: { path: string; text: string },
  ): Promise<OpenRelease> {
    const maps = this.read(
      folder,
      mapFolders.flatMap((it) => mapsIn(this.files, it)),
    );
    return this.assemble(folder, json ? [...this.read(folder, [json.path], json), ...maps] : maps);
  }

  /** One document, with the rest of its release. */
  async around(document: { path: string; text: string }): Promise<OpenFile> {
    const { path, text } = document;
    const home = releaseFolderOf(path);
    const folder = home ?? dirname(path);
    const file = this.cacheOf(folder).read(path, text);
    const last = home === undefined || this.host.openText ? undefined : this.latest.get(folder);
    if (last) {
      const { files, profile } = last.release;
      if (!files.includes(file))
        last.release = releaseOf(
          files.map((it) => (it.name === file.name ? file : it)),
          profile,
        );
      return { ...last, file };
    }
    const paths = home === undefined ? [] : pathsIn(this.files, folder);
    const open = await this.assemble(
      folder,
      this.read(folder, paths.includes(path) ? paths : [...paths, path], document),
    );
    if (home !== undefined) this.latest.set(folder, open);
    return { ...open, file };
  }

  async check(document: { path: string; text: string }): Promise<Finding[]> {
    const { file, release } = await this.around(document);
    return checkFile(file, release);
  }

  async fix(document: { path: string; text: string }, scope: FixScope): Promise<string> {
    const { file, release } = await this.around(document);
    return fixFile(file, release, scope);
  }

  private cacheOf(folder: string): FileCache {
    const cache = this.caches.get(folder) ?? new FileCache(this.files, folder);
    this.caches.set(folder, cache);
    return cache;
  }

  private read(folder: string, paths: readonly string[], document?: { path: string; text: string }): ReleaseFile[] {
    const cache = this.cacheOf(folder);
    return paths.map((path) => cache.read(path, path === document?.path ? document.text : this.host.openText?.(path)));
  }

  private async assemble(folder: string, files: ReleaseFile[]): Promise<OpenRelease> {
    const linked = files.find((file) => file.kind === 'json')?.entries.find(({ note }) => originOf(note));
    const repository = linked && originOf(linked.note)?.repository;
    let context = await this.host.contextAt({ folder, repository });
    const source = repository === undefined ? NOTES_COME_FROM[context.repository?.toLowerCase() ?? ''] : undefined;
    if (source !== undefined) context = await this.host.contextAt({ folder, repository: source });
    return { folder, context, release: releaseOf(files, context.profile) };
  }
}
