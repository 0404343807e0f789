/** Opens a project's own changelog. Neither git nor the network is asked. */
import { dirname } from 'node:path';
import type { Context } from '../analysis/context';
import { nextSection, readChangelog, type ChangelogFile } from '../formats/changelog/document';
import { learnLook, type LookSources } from '../formats/changelog/learn';
import { releaseTagsAmong, tagOf } from '../formats/changelog/tags';
import { nextSectionEntries, type ChangelogSubject } from '../rules/changelogs';
import {
  findChangelog,
  packageAt,
  packageNamesAt,
  readChangelogText,
  readReleaseConfig,
  type ChangelogPlace,
} from '../workspace/release/changelog-files';
import { tagNames } from '../workspace/git/checkout';
import type { Project } from '../workspace/project';
import type { Files } from '../workspace/system';
import { projectOnDisk } from './projects';
import type { Service } from './service';

/** Who writes a changelog's entries. */
export type EntriesBy = 'relnote' | 'contributors' | 'tool';

/**
 * The changelog that a project keeps in one Markdown file, with all that its files tell about it.
 */
export interface OwnChangelog extends LookSources, ChangelogPlace {
  project: Project;
  context: Context;
  /** The root of the checkout, or else the folder that was named. */
  root: string;
  exists: boolean;
  /** Empty unless the changelog is that of one package among several. */
  packageNames: string[];
  /** Who writes the entries, if the config says so. Otherwise the files show it. */
  entriesBy?: EntriesBy;
  /** The section that Relnote last wrote names a release which has been tagged since. */
  isNextSectionReleased: boolean;
}

function isNextSectionTagged(
  files: Files,
  { checkout }: Project,
  file: ChangelogFile,
  packageNames: string[],
): boolean {
  const section = nextSection(file);
  if (!checkout || !section || section.isUnreleased) {
    return false;
  }

  const names = tagNames(files, checkout);
  // If the tags cannot be read, the section may be published, and must then not be changed.
  if (!names) {
    return true;
  }
  const tags = names.map((tag) => ({ tag, date: '', commit: tag }));
  const releaseTags = releaseTagsAmong(tags, { file, packageNames });
  return tagOf(releaseTags, section.version) !== undefined;
}

/** Opens the changelog that belongs to a folder. A `text` is read in place of the file's own. */
export async function openChangelog(
  service: Service,
  folder: string,
  text?: string,
): Promise<OwnChangelog> {
  const { files } = service.system;
  const { project, context } = await projectOnDisk(service, { folder });
  const root = project.checkout?.root ?? folder;
  const { file: configuredName, entriesBy, ...configuredLook } = project.config.changelog ?? {};

  const place = findChangelog(files, root, folder, configuredName);
  const content = text ?? service.openText?.(place.path) ?? readChangelogText(files, place.path);
  const file = readChangelog(content ?? '');

  // A package's changelog lists only the changes in the package's folder, unless the config names
  // other paths.
  const packagePath = packageAt(files, root, dirname(place.path));
  const packageNames = packagePath === undefined ? [] : packageNamesAt(files, root, packagePath);
  const configured =
    packagePath === undefined ? configuredLook : { paths: [packagePath], ...configuredLook };

  return {
    ...place,
    project,
    context,
    profile: context.profile,
    root,
    exists: content !== undefined,
    file,
    packageNames,
    entriesBy,
    isNextSectionReleased: isNextSectionTagged(files, project, file, packageNames),
    site: context.repository && `https://${context.host}/${context.repository}`,
    releaseConfig: await readReleaseConfig(files, root, project.problems),
    configured,
  };
}

/**
 * Gives the changelog as the rules check it. Its look is learnt without git, which they do not wait
 * for.
 */
export function changelogSubject(own: OwnChangelog): ChangelogSubject {
  return {
    file: own.file,
    profile: own.profile,
    look: learnLook(own, nextSection(own.file)?.version),
    entriesOf: own.isNextSectionReleased ? () => [] : nextSectionEntries,
  };
}
