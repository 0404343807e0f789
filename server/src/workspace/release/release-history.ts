/** Asks git whether a note was changed last in its map or in the drafts. It compares wordings, not lines or dates. */
import {
  DRAFT_JSON,
  DRAFT_MARKDOWN,
  isYamlPath,
  MAPS_FOLDER,
} from '../../../../common/release-files';
import {
  valueInDrafts,
  valueInMaps,
  type Copy,
  type Difference,
  type NewerSide,
} from '../../formats/krel/differences';
import { evenLines } from '../../formats/krel/entry-line';
import {
  readReleaseFile,
  releaseOf,
  type KrelRelease,
  type ReleaseFile,
} from '../../formats/krel/release';
import { fixedMap } from '../../rules/releases';
import type { History } from '../git/history';
import { GitError } from '../system';

const PATHS = [DRAFT_JSON, DRAFT_MARKDOWN, MAPS_FOLDER];
/** Stands for the files as they are now, which come after every commit. */
const UNCOMMITTED = 'uncommitted';

/** Gives one field of one note, as a version of the release has it. */
type FieldReader = (release: KrelRelease) => string | undefined;

/** A release's files as each commit had them. Of the draft JSON, only the notes of `pulls` are kept. */
class ReleaseVersions {
  private readonly releases = new Map<string, KrelRelease>();
  /** The parsed files, by their content's id and their path. */
  private readonly files = new Map<string, ReleaseFile>();

  constructor(
    private readonly history: History,
    private readonly parents: ReadonlyMap<string, string[]>,
    private readonly current: KrelRelease,
    private readonly pulls: ReadonlySet<number>,
    /** The commits whose parents a shallow clone lacks. */
    readonly cutOff: ReadonlySet<string>,
  ) {
    this.releases.set(UNCOMMITTED, current);
  }

  async at(commit: string): Promise<KrelRelease> {
    const known = this.releases.get(commit);
    if (known) {
      return known;
    }

    const all = await this.history.filesIn(commit, PATHS);
    const listed = all.filter(({ path }) => isYamlPath(path) || PATHS.includes(path));
    const unread = listed.filter(({ path, id }) => !this.files.has(id + path));
    const texts = await this.history.texts(unread.map(({ id }) => id));
    for (const { path, id } of unread) {
      const text = texts.get(id);
      // Taken for empty, a missing file would make the next version look like a change.
      if (text === undefined) {
        throw new GitError(`git lacks ${path} as it was in ${commit}. Is this a partial clone?`);
      }
      this.files.set(id + path, this.withoutOtherNotes(readReleaseFile(path, text)));
    }

    const files = listed
      .map(({ path, id }) => this.files.get(id + path))
      .filter((file) => file !== undefined);
    const release = releaseOf(files, this.current.profile);
    this.releases.set(commit, release);
    return release;
  }

  /** The commit that gave a field the value that it has now, and whether it had another before. */
  async lastChangeOf(
    readField: FieldReader,
    commit = UNCOMMITTED,
  ): Promise<{ commit: string; hadAnother: boolean }> {
    let hadAnother = false;
    for (const parent of this.parents.get(commit) ?? []) {
      const before = readField(await this.at(parent));
      if (before === readField(this.current)) {
        return this.lastChangeOf(readField, parent);
      }
      if (before !== undefined) {
        hadAnother = true;
      }
    }
    return { commit, hadAnother };
  }

  /** Whether `other` is among the ancestors of `commit`. */
  isAfter(commit: string, other: string): boolean {
    // The set grows while it is walked.
    const ancestors = new Set(this.parents.get(commit));
    for (const ancestor of ancestors) {
      for (const parent of this.parents.get(ancestor) ?? []) {
        ancestors.add(parent);
      }
    }
    return ancestors.has(other);
  }

  /** This saves memory: a release has a hundred versions of a JSON of a megabyte. */
  private withoutOtherNotes(file: ReleaseFile): ReleaseFile {
    if (file.kind !== 'json') {
      return file;
    }
    const entries = file.entries.filter((entry) => this.pulls.has(entry.pull));
    return { ...file, text: '', entries };
  }
}

/** What the maps say of a note once `--fix` has run on them. */
function fixedText({ mapFiles, profile }: KrelRelease, pull: number): string | undefined {
  const files = mapFiles.filter(({ maps, faults }) =>
    [...maps, ...faults].some((item) => item.pull === pull),
  );
  const fixed = files.map((file) => fixedMap(file, profile));
  return valueInMaps(releaseOf(fixed, profile), pull, 'text');
}

/** Which was changed last: a note's map, or its copy in the draft JSON or Markdown. `mapCommit` last changed the map. */
async function newerOfMapAndCopy(
  versions: ReleaseVersions,
  difference: Difference,
  copy: Copy,
  mapCommit: string,
): Promise<NewerSide> {
  const { pull, field } = difference;
  const copyChange = await versions.lastChangeOf((release) =>
    valueInDrafts(release, pull, copy, evenLines),
  );
  // A copy that never had another wording was only gathered, and holds no correction.
  const wasEdited = copyChange.hadAnother;

  if (!versions.isAfter(mapCommit, copyChange.commit)) {
    if (wasEdited && versions.isAfter(copyChange.commit, mapCommit)) {
      return 'drafts';
    }
    // Both changed in one commit or on separate branches, or a shallow clone hides what came before.
    if (wasEdited || versions.cutOff.has(copyChange.commit)) {
      return 'either';
    }
    return undefined;
  }

  const atCopyChange = await versions.at(copyChange.commit);
  const agreedThen =
    valueInMaps(atCopyChange, pull, field) === valueInDrafts(atCopyChange, pull, copy);
  if (field !== 'text' || agreedThen) {
    return 'map';
  }

  // Polishing a map that the drafts had left behind does not make its wording the newer one.
  const now = await versions.at(UNCOMMITTED);
  const wasOnlyPolished = fixedText(atCopyChange, pull) === fixedText(now, pull);
  if (!wasOnlyPolished) {
    return 'map';
  }
  return wasEdited ? 'drafts' : undefined;
}

/** The map is the newer side only if it is newer than every copy. */
async function newerSide(versions: ReleaseVersions, difference: Difference): Promise<NewerSide> {
  const { pull, field, copies } = difference;
  const mapChange = await versions.lastChangeOf((release) => valueInMaps(release, pull, field));
  const sides: NewerSide[] = [];
  for (const copy of copies) {
    sides.push(await newerOfMapAndCopy(versions, difference, copy, mapChange.commit));
  }

  if (sides.includes('drafts')) {
    return 'drafts';
  }
  if (sides.includes('either')) {
    return 'either';
  }
  return sides.every((side) => side === 'map') ? 'map' : undefined;
}

/** For each difference, the side that was changed last. `history` is that of the release's folder, and has a commit. A difference is left out where git cannot tell. */
export async function newerSides(
  history: History,
  release: KrelRelease,
  differences: readonly Difference[],
  cutOff: ReadonlySet<string>,
): Promise<Map<Difference, NewerSide>> {
  const sides = new Map<Difference, NewerSide>();
  if (differences.length === 0) {
    return sides;
  }
  const [changes, files] = await Promise.all([
    history.changesOf(PATHS),
    history.filesIn('HEAD', PATHS),
  ]);
  // The history of a link is not that of its target.
  if (files.some(({ isLink }) => isLink)) {
    return sides;
  }

  const parents = new Map(changes);
  const newestCommit = [...changes.keys()].slice(0, 1);
  parents.set(UNCOMMITTED, newestCommit);
  const pulls = new Set(differences.map(({ pull }) => pull));
  const versions = new ReleaseVersions(history, parents, release, pulls, cutOff);
  for (const difference of differences) {
    sides.set(difference, await newerSide(versions, difference));
  }
  return sides;
}
