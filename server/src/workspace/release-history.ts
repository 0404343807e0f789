/** Asks git whether a note was changed last in its map or in the drafts. It compares wordings, not lines or dates. */
import { DRAFT_JSON, DRAFT_MARKDOWN, isYamlPath, MAPS_FOLDER } from '../../../common/release-files';
import { valueInDrafts, valueInMaps, type Copy, type Difference, type Newer } from '../formats/krel/differences';
import { evenLines } from '../formats/krel/entry-line';
import { readReleaseFile, releaseOf, type Release, type ReleaseFile } from '../formats/krel/release';
import { fixedMap } from '../rules/releases';
import type { History } from './history';
import { GitError } from './system';

const PATHS = [DRAFT_JSON, DRAFT_MARKDOWN, MAPS_FOLDER];
/** Stands for the files as they are now, which come after every commit. */
const UNCOMMITTED = 'uncommitted';

type Value = (release: Release) => string | undefined;

/** The versions of a release, as far as some of its notes go. */
class Versions {
  private readonly releases = new Map<string, Release>();
  private readonly files = new Map<string, ReleaseFile>();

  constructor(
    private readonly history: History,
    private readonly parents: ReadonlyMap<string, string[]>,
    private readonly current: Release,
    private readonly pulls: ReadonlySet<number>,
    /** The commits whose parents a shallow clone lacks. */
    readonly cutOff: ReadonlySet<string>,
  ) {
    this.releases.set(UNCOMMITTED, current);
  }

  async at(commit: string): Promise<Release> {
    const known = this.releases.get(commit);
    if (known) return known;
    const all = await this.history.filesIn(commit, PATHS);
    const listed = all.filter(({ path }) => isYamlPath(path) || PATHS.includes(path));
    const unread = listed.filter(({ path, id }) => !this.files.has(id + path));
    const texts = await this.history.texts(unread.map(({ id }) => id));
    for (const { path, id } of unread) {
      const text = texts.get(id);
      // Taken for empty, it would make the next version look like a change.
      if (text === undefined) throw new GitError(`git lacks ${path} as it was in ${commit}. Is this a partial clone?`);
      const file = readReleaseFile(path, text);
      // A release has a hundred versions of a JSON of a megabyte.
      const entries = file.kind === 'json' ? file.entries.filter(({ pull }) => this.pulls.has(pull)) : [];
      this.files.set(id + path, file.kind === 'json' ? { ...file, text: '', entries } : file);
    }
    const files = listed.flatMap(({ path, id }) => this.files.get(id + path) ?? []);
    const release = releaseOf(files, this.current.profile);
    this.releases.set(commit, release);
    return release;
  }

  /** The commit that gave a value what it is now, and whether it had another before. */
  async lastChangeOf(value: Value, commit = UNCOMMITTED): Promise<{ commit: string; hadAnother: boolean }> {
    let hadAnother = false;
    for (const parent of this.parents.get(commit) ?? []) {
      const before = value(await this.at(parent));
      if (before === value(this.current)) return this.lastChangeOf(value, parent);
      hadAnother ||= before !== undefined;
    }
    return { commit, hadAnother };
  }

  isAfter(commit: string, other: string): boolean {
    const ancestors = new Set(this.parents.get(commit));
    for (const ancestor of ancestors) for (const parent of this.parents.get(ancestor) ?? []) ancestors.add(parent);
    return ancestors.has(other);
  }
}

/** What the maps say of a note once `--fix` has run on them. */
function fixedText({ mapFiles, profile }: Release, pull: number): string | undefined {
  const files = mapFiles.filter(({ maps, faults }) => [...maps, ...faults].some((it) => it.pull === pull));
  const fixed = files.map((file) => fixedMap(file, profile));
  return valueInMaps(releaseOf(fixed, profile), pull, 'text');
}

async function newerSide(versions: Versions, { pull, field, copies }: Difference): Promise<Newer> {
  const inMaps: Value = (release) => valueInMaps(release, pull, field);
  const map = await versions.lastChangeOf(inMaps);
  const now = await versions.at(UNCOMMITTED);

  async function sideFor(copy: Copy): Promise<Newer> {
    const { commit, hadAnother } = await versions.lastChangeOf((it) => valueInDrafts(it, pull, copy, evenLines));
    // A note that was only gathered after its map was written holds no correction.
    const asDrafts = hadAnother ? 'drafts' : undefined;
    if (!versions.isAfter(map.commit, commit)) {
      if (hadAnother && versions.isAfter(commit, map.commit)) return 'drafts';
      return hadAnother || versions.cutOff.has(commit) ? 'either' : undefined;
    }
    const then = await versions.at(commit);
    if (field !== 'text' || inMaps(then) === valueInDrafts(then, pull, copy)) return 'map';
    // Polishing a map that the drafts had left behind does not make its wording the newer one.
    return fixedText(then, pull) === fixedText(now, pull) ? asDrafts : 'map';
  }
  const sides: Newer[] = [];
  for (const copy of copies) sides.push(await sideFor(copy));
  if (sides.includes('drafts')) return 'drafts';
  if (sides.includes('either')) return 'either';
  return sides.every((side) => side === 'map') ? 'map' : undefined;
}

/** `history` is that of the release's folder, and has a commit. A difference is left out where git cannot tell. */
export async function newerSides(
  history: History,
  release: Release,
  differences: readonly Difference[],
  cutOff: ReadonlySet<string>,
): Promise<Map<Difference, Newer>> {
  const sides = new Map<Difference, Newer>();
  if (differences.length === 0) return sides;
  const [changes, files] = await Promise.all([history.changesOf(PATHS), history.filesIn('HEAD', PATHS)]);
  // The history of a link is not that of its target.
  if (files.some(({ isLink }) => isLink)) return sides;
  const parents = new Map([...changes, [UNCOMMITTED, [...changes.keys()].slice(0, 1)]]);
  const pulls = new Set(differences.map(({ pull }) => pull));
  const versions = new Versions(history, parents, release, pulls, cutOff);
  for (const difference of differences) sides.set(difference, await newerSide(versions, difference));
  return sides;
}
