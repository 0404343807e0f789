/** Opens a project's own changelog, and learns its look. */
import { dirname } from 'node:path';
import type { Context } from '../analysis/context';
import { draftSection, hasEntries, readChangelog } from '../formats/changelog/document';
import { learnLook, teachingSections, type Teachers } from '../formats/changelog/learn';
import type { Look } from '../formats/changelog/look';
import type { DraftedChangelog } from '../rules/changelogs';
import { changelogPath, packageAt, readChangelogText, readReleaseConfig } from '../workspace/changelog-files';
import type { History } from '../workspace/history';
import type { Project } from '../workspace/project';
import { mergesIn, touching } from '../workspace/range';
import type { ReleaseTags } from '../workspace/release-tags';
import { projectOnDisk } from './projects';
import type { Service } from './service';

export interface OwnChangelog extends Teachers {
  project: Project;
  context: Context;
  /** Of the checkout, or else the folder that was named. */
  root: string;
  path: string;
  exists: boolean;
}

/** How far back the commits are compared with their sections. */
const RELEASES_TO_LEARN_FROM = 5;
const MOST_COMMITS_TO_LEARN_FROM = 600;

/** `text` stands in for the file's. */
export async function openChangelog(service: Service, folder: string, text?: string): Promise<OwnChangelog> {
  const { files } = service.system;
  const { project, context } = await projectOnDisk(service, { folder });
  const root = project.checkout?.root ?? folder;
  const { file: name, ...configured } = project.config.changelog ?? {};
  const path = changelogPath(files, root, folder, name);
  const inPackage = packageAt(files, root, dirname(path));
  const content = text ?? service.openText?.(path) ?? readChangelogText(files, path);
  return {
    project,
    context,
    profile: context.profile,
    root,
    path,
    exists: content !== undefined,
    file: readChangelog(content ?? ''),
    site: context.repository && `https://${context.host}/${context.repository}`,
    releaseConfig: await readReleaseConfig(files, root, project.problems),
    configured: inPackage === undefined ? configured : { paths: [inPackage], ...configured },
  };
}

export async function lookFromHistory(
  own: OwnChangelog,
  history: History,
  { tags }: ReleaseTags,
  version?: string,
): Promise<Look> {
  // A section such as "Released as 2.0.0" does not show what the project leaves out.
  const sections = teachingSections(own.file, version);
  const versions = sections.slice(Math.max(sections.findIndex(hasEntries), 0)).map((section) => section.version);
  const listed = tags.filter((tag) => versions.includes(tag.version));
  const [newest, oldest] = [listed[0], listed.slice(0, RELEASES_TO_LEARN_FROM + 1).at(-1)];
  if (!newest || !oldest) return learnLook(own, version);
  // With few releases the oldest counts too, from the tag before it or from the start.
  const before = listed.length > RELEASES_TO_LEARN_FROM ? oldest : tags[tags.indexOf(oldest) + 1];
  const isFirst = versions.at(-1) === oldest.version;
  const from = before ?? (isFirst ? undefined : oldest);
  const range = { from: from && `refs/tags/${from.tag}`, to: `refs/tags/${newest.tag}` };
  const walk = { repository: own.context.repository, opensBranches: true, most: MOST_COMMITS_TO_LEARN_FROM };
  return learnLook(own, version, await touching(history, await mergesIn(history, range, walk), own.configured?.paths));
}

/** For the rules and the review, which do not wait for git. */
export const draftedIn = (own: OwnChangelog): DraftedChangelog => ({
  file: own.file,
  profile: own.profile,
  look: learnLook(own, draftSection(own.file)?.version),
});
