/** Opens a project's own changelog, and learns its look. */
import { dirname } from 'node:path';
import type { Context } from '../analysis/context';
import {
  draftSection,
  entriesIn,
  readChangelog,
  type ChangelogFile,
  type Section,
} from '../formats/changelog/document';
import { learnLook } from '../formats/changelog/learn';
import type { Look } from '../formats/changelog/look';
import type { ReleaseConfig } from '../formats/changelog/release-config';
import { compareVersions } from '../formats/changelog/versions';
import type { Merge } from '../notes/merges';
import type { DraftedChangelog } from '../rules/changelogs';
import { changelogPath, packageAt, readChangelogText, readReleaseConfig } from '../workspace/changelog-files';
import { loadConfig } from '../workspace/config-file';
import type { History } from '../workspace/history';
import { projectFromFiles, type Project } from '../workspace/project';
import { mergesIn, touching } from '../workspace/range';
import type { ReleaseTags } from '../workspace/release-tags';
import { contextOf } from './projects';
import type { Service } from './service';

export interface OwnChangelog {
  project: Project;
  context: Context;
  /** Of the checkout, or else the folder that was named. */
  root: string;
  path: string;
  exists: boolean;
  file: ChangelogFile;
  /** The repository's address. */
  site?: string;
  releaseConfig?: ReleaseConfig;
  configured?: Partial<Look>;
}

/** How far back the commits are compared with their sections. */
const RELEASES_TO_LEARN_FROM = 5;
const MOST_COMMITS_TO_LEARN_FROM = 600;

/** From files alone. `text` stands in for the file's. */
export async function openChangelog(service: Service, folder: string, text?: string): Promise<OwnChangelog> {
  const { files } = service.system;
  const { query, severities } = await service.queryFor({ folder });
  const project = await projectFromFiles(files, query);
  const context = contextOf(project, { severities });
  const root = project.checkout?.root ?? folder;
  // The project has reported the file's mistakes already.
  const config = project.configFile === undefined ? {} : await loadConfig(files, root, project.configFile, []);
  const { file: name, ...configured } = config.changelog ?? {};
  const path = changelogPath(files, root, folder, name);
  const inPackage = packageAt(files, root, dirname(path));
  const content = text ?? service.openText?.(path) ?? readChangelogText(files, path);
  return {
    project,
    context,
    root,
    path,
    exists: content !== undefined,
    file: readChangelog(content ?? ''),
    site: context.repository && `https://${context.host}/${context.repository}`,
    releaseConfig: await readReleaseConfig(files, root, project.problems),
    configured: inPackage === undefined ? configured : { paths: [inPackage], ...configured },
  };
}

const hasEntries = (section: Section): boolean => entriesIn(section).length > 0;

/** The releases before `version`. Where they have no entry yet, what people have written above them serves. */
function teachingSections({ sections }: ChangelogFile, version?: string): Section[] {
  const earlier = sections.filter(
    (it) => it.version !== undefined && (version === undefined || compareVersions(it.version, version) < 0),
  );
  return earlier.some(hasEntries) ? earlier : sections.filter((it) => earlier.includes(it) || !it.marker);
}

/** Without `merges` it has the forms and the groups, but not what is left out. */
export function lookOf(own: OwnChangelog, version?: string, merges?: readonly Merge[]): Look {
  const { file, context } = own;
  return learnLook({ ...own, earlier: teachingSections(file, version), merges, version, profile: context.profile });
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
  if (!newest || !oldest) return lookOf(own, version);
  // With few releases the oldest counts too, from the tag before it or from the start.
  const before = listed.length > RELEASES_TO_LEARN_FROM ? oldest : tags[tags.indexOf(oldest) + 1];
  const isFirst = versions.at(-1) === oldest.version;
  const from = before ?? (isFirst ? undefined : oldest);
  const range = { from: from && `refs/tags/${from.tag}`, to: `refs/tags/${newest.tag}` };
  const walk = { owner: own.context.repository?.split('/')[0], opensBranches: true, most: MOST_COMMITS_TO_LEARN_FROM };
  return lookOf(own, version, await touching(history, await mergesIn(history, range, walk), own.configured?.paths));
}

/** For the rules and the review, which do not wait for git. */
export const draftedIn = (own: OwnChangelog): DraftedChangelog => ({
  file: own.file,
  profile: own.context.profile,
  look: lookOf(own, draftSection(own.file)?.version),
});
