/** Tells what kind a document is, and checks it. */
import { dirname } from 'node:path';
import { isChangelogPath, MARKER_START } from '../../../common/changelog-files';
import { isTemplatePath } from '../../../common/draft-files';
import { isReleaseFile } from '../../../common/release-files';
import { analyse, type Description } from '../analysis/analysis';
import type { Context } from '../analysis/context';
import type { FileInRelease } from '../formats/krel/release';
import { CHANGELOGS } from '../rules/changelogs';
import { CONFIG_FILES } from '../rules/configs';
import { checkDescriptions, fixDescriptions } from '../rules/descriptions';
import { limitFindings } from '../rules/finding';
import type { FixScope } from '../rules/fix-all';
import { RELEASE_FILES } from '../rules/releases';
import { isConfigPath, readConfigFile } from '../workspace/config-file';
import { fetchFacts } from '../workspace/live-facts';
import type { Project } from '../workspace/project';
import { checkSubject, withoutFindings, type Checked, type CheckedDraft } from './checked';
import { checkNoteFile, noteProjectOf, roleIn } from './note-files';
import { changelogSubject, openChangelog } from './own-changelog';
import { contextOf } from './projects';
import { releaseAround } from './releases';
import type { Service } from './service';

/**
 * A document, with its project if that is known. Only a project can say that a file holds notes.
 */
interface DocumentToCheck {
  /** The file's absolute path. */
  path: string;
  text: string;
  project?: Project;
  context?: Context;
}

interface KindDefinition {
  /** What messages call the kind, with its article. */
  name: string;
  matches(document: DocumentToCheck): boolean;
  /** Absent where there is nothing to check, and for a description, which `checkDraft` checks. */
  check?(service: Service, document: DocumentToCheck): Promise<Checked> | Checked;
}

async function checkConfig(service: Service, { path, text }: DocumentToCheck): Promise<Checked> {
  const config = await readConfigFile(service.system.files, path, text);
  return { kind: 'plain', ...checkSubject(service, CONFIG_FILES, config) };
}

async function checkReleaseFile(
  service: Service,
  { path, text }: DocumentToCheck,
): Promise<Checked> {
  const inRelease = await releaseAround(service, path, text);
  const checked = checkSubject<FileInRelease>(service, RELEASE_FILES, inRelease);
  return { kind: 'release', ...checked, inRelease, project: inRelease.project };
}

function checkNotes(service: Service, { path, text, project, context }: DocumentToCheck): Checked {
  if (!project) {
    return withoutFindings(text);
  }
  return checkNoteFile(service, path, text, project, context ?? contextOf(project));
}

/** Checks the style of the next section, in a changelog where Relnote has written one. */
async function checkNextSection(service: Service, document: DocumentToCheck): Promise<Checked> {
  const { path, text, project } = document;
  const changelog = await openChangelog(service, dirname(path), text);
  const checked = checkSubject(service, CHANGELOGS, changelogSubject(changelog));

  // The lines that a branch adds are notes too, and may stand in the wrong section. Their style
  // has just been checked.
  const holdsNotes = roleIn(project, path) === 'note';
  const noteFindings = holdsNotes ? checkNotes(service, document).findings : [];
  const beyondStyle = noteFindings.filter(({ group }) => group !== 'style');

  const findings = limitFindings([...checked.findings, ...beyondStyle]);
  return { kind: 'changelog', ...checked, findings, changelog, project: changelog.project };
}

const DATA_EXTENSION = /\.(?:ya?ml|json)$/i;

/** A document is of the first kind that matches it. */
const KINDS = {
  // A template is not checked, because its slots are meant to be empty.
  template: {
    name: 'a template',
    matches: ({ path }) => isTemplatePath(path),
  },
  config: {
    name: 'a config file',
    matches: ({ path }) => isConfigPath(path),
    check: checkConfig,
  },
  release: {
    name: "a release's map or draft",
    matches: ({ path, text }) => isReleaseFile(path, text),
    check: checkReleaseFile,
  },
  changelogWithMarker: {
    name: 'a changelog',
    matches: ({ path, text }) => isChangelogPath(path) && text.includes(MARKER_START),
    check: checkNextSection,
  },
  note: {
    name: 'a note file',
    matches: ({ path, project }) => roleIn(project, path) === 'note',
    check: checkNotes,
  },
  changelog: {
    name: 'a changelog',
    matches: ({ path }) => isChangelogPath(path),
  },
  support: {
    name: "a note tool's own file",
    matches: ({ path, project }) => roleIn(project, path) === 'support',
  },
  // Editors send such files along with a release's files, and so may a shell's pattern.
  data: {
    name: 'other YAML or JSON',
    matches: ({ path }) => DATA_EXTENSION.test(path),
  },
  // A description may have any name, or none.
  draft: {
    name: 'a description',
    matches: () => true,
  },
} satisfies Record<string, KindDefinition>;

export type DocumentKind = keyof typeof KINDS;

export function nameOfKind(kind: DocumentKind): string {
  return KINDS[kind].name;
}

export function kindOf(path: string, text: string, project?: Project): DocumentKind {
  const kinds = Object.keys(KINDS) as DocumentKind[];
  return kinds.find((kind) => KINDS[kind].matches({ path, text, project })) ?? 'draft';
}

/**
 * Works like `kindOf`, but loads the project if the file may hold notes. A text with no path is a
 * description.
 */
export async function kindOfFile(
  service: Service,
  path: string | undefined,
  text: string,
): Promise<DocumentKind> {
  if (path === undefined) {
    return 'draft';
  }
  return kindOf(path, text, await noteProjectOf(service, path));
}

export function isDraft<Given extends Checked>(checked: Given): checked is Given & CheckedDraft {
  return checked.kind === 'draft';
}

/** Checks a text that holds one description, or a log of many. */
export function checkDraft(
  service: Service,
  text: string,
  project: Project,
  context: Context,
): CheckedDraft {
  const analysis = analyse(text, context);
  const options = { onRuleError: service.onRuleError };
  const findings = checkDescriptions(analysis, options);

  function fixedText(scope: FixScope, only?: Description): string {
    const toFix = only ? { ...analysis, descriptions: [only] } : analysis;
    return fixDescriptions(toFix, scope, options);
  }
  return { kind: 'draft', text, lines: analysis.lines, findings, fixedText, analysis, project };
}

/**
 * Checks a document of any kind but a description. An editor passes what is `known` of the
 * project, so that a keystroke reads nothing from disk.
 */
export async function checkFile(
  service: Service,
  path: string,
  text: string,
  known?: Pick<DocumentToCheck, 'project' | 'context'>,
): Promise<Checked> {
  const project = known ? known.project : await noteProjectOf(service, path);
  const kind: KindDefinition = KINDS[kindOf(path, text, project)];
  if (!kind.check) {
    return withoutFindings(text);
  }
  return kind.check(service, { path, text, project, context: known?.context });
}

/** Asks GitHub about the issues and labels that a description names. */
export function factsFor(checked: CheckedDraft): ReturnType<typeof fetchFacts> {
  const { github, priority } = checked.project.query;
  return fetchFacts(github, checked.analysis, priority);
}
