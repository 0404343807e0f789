/** Opens a project's own changelog. Neither git nor the network is asked. */
import { dirname } from 'node:path';
import type { Context } from '../analysis/context';
import { draftSection, readChangelog, type ChangelogFile } from '../formats/changelog/document';
import { learnLook, type LookSources } from '../formats/changelog/learn';
import { releaseTagsAmong, tagOf } from '../formats/changelog/tags';
import { draftedEntries, type DraftedChangelog } from '../rules/changelogs';
import {
  findChangelog,
  packageAt,
  packageNamesAt,
  readChangelogText,
  readReleaseConfig,
  type ChangelogPlace,
} from '../workspace/changelog-files';
import { tagNames } from '../workspace/checkout';
import type { Project } from '../workspace/project';
import type { Files } from '../workspace/system';
import { projectOnDisk } from './projects';
import type { Service } from './service';

/** Who writes a changelog's entries. */
export type EntriesBy = 'relnote' | 'contributors' | 'tool';

export interface OwnChangelog extends LookSources, ChangelogPlace {
  project: Project;
  context: Context;
  /** Of the checkout, or else the folder that was named. */
  root: string;
  exists: boolean;
  /** Empty unless the changelog is that of one package among several. */
  packageNames: string[];
  /** As the config says. Otherwise the files show it. */
  entriesBy?: EntriesBy;
  /** The drafted section names a release that has been tagged since. */
  isDraftReleased: boolean;
}

/** Where the tags cannot be read, it is taken to be, since a published section must not be changed. */
function isTagged(files: Files, { checkout }: Project, file: ChangelogFile, packageNames: string[]): boolean {
  const draft = draftSection(file);
  if (!checkout || !draft || draft.isUnreleased) return false;
  const tags = tagNames(files, checkout)?.map((tag) => ({ tag, date: '', commit: tag }));
  return !tags || tagOf(releaseTagsAmong(tags, { file, packageNames }), draft.version) !== undefined;
}

/** `text` stands in for the file's. */
export async function openChangelog(service: Service, folder: string, text?: string): Promise<OwnChangelog> {
  const { files } = service.system;
  const { project, context } = await projectOnDisk(service, { folder });
  const root = project.checkout?.root ?? folder;
  const { file: name, entriesBy, ...configured } = project.config.changelog ?? {};
  const place = findChangelog(files, root, folder, name);
  const content = text ?? service.openText?.(place.path) ?? readChangelogText(files, place.path);
  const file = readChangelog(content ?? '');
  const packagePath = packageAt(files, root, dirname(place.path));
  const packageNames = packagePath === undefined ? [] : packageNamesAt(files, root, packagePath);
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
    isDraftReleased: isTagged(files, project, file, packageNames),
    site: context.repository && `https://${context.host}/${context.repository}`,
    releaseConfig: await readReleaseConfig(files, root, project.problems),
    configured: packagePath === undefined ? configured : { paths: [packagePath], ...configured },
  };
}

/** For the rules, which do not wait for git. */
export const draftedIn = (own: OwnChangelog): DraftedChangelog => ({
  file: own.file,
  profile: own.profile,
  look: learnLook(own, draftSection(own.file)?.version),
  entriesOf: own.isDraftReleased ? () => [] : draftedEntries,
});
