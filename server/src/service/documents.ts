/** Tells what kind a document is, and checks it. */
import { dirname } from 'node:path';
import { isChangelogPath, MARKER_START } from '../../../common/changelog-files';
import { isTemplatePath } from '../../../common/draft-files';
import { isReleaseFile } from '../../../common/release-files';
import { analyse, descriptionAt, type Description } from '../analysis/analysis';
import type { Context } from '../analysis/context';
import type { FileInRelease } from '../formats/krel/release';
import { CHANGELOGS } from '../rules/changelogs';
import { CONFIG_FILES } from '../rules/configs';
import { checkDescriptions, fixDescriptions } from '../rules/descriptions';
import { limited } from '../rules/finding';
import { RELEASE_FILES } from '../rules/releases';
import { offsetInExcerpt, spanInDocument } from '../text/excerpt';
import { offsetOf, rangeOf, type Position, type Range } from '../text/lines';
import { touches, type Span } from '../text/span';
import { isConfigPath, readConfigFile } from '../workspace/config-file';
import { fetchFacts } from '../workspace/live-facts';
import type { Project } from '../workspace/project';
import { checkSubject, withoutFindings, type Checked, type CheckedDraft } from './checked';
import { checkNoteFile, noteProjectOf, roleIn } from './note-files';
import { draftedIn, openChangelog } from './own-changelog';
import { contextOf } from './projects';
import { releaseAround } from './releases';
import type { Service } from './service';

export type * from './checked';

/** A document, with its project if that is known. Only a project can say that a file holds notes. */
interface Document {
  /** In full. */
  path: string;
  text: string;
  project?: Project;
  context?: Context;
}

interface Kind {
  /** With its article, for messages. */
  name: string;
  matches(document: Document): boolean;
  /** Absent where there is nothing to check, and for a description, which `checkDraft` checks. */
  check?(service: Service, document: Document): Promise<Checked> | Checked;
}

async function checkConfig(service: Service, { path, text }: Document): Promise<Checked> {
  const config = await readConfigFile(service.system.files, path, text);
  return { kind: 'plain', ...checkSubject(service, CONFIG_FILES, config) };
}

async function checkReleaseFile(service: Service, { path, text }: Document): Promise<Checked> {
  const inRelease = await releaseAround(service, path, text);
  const checked = checkSubject<FileInRelease>(service, RELEASE_FILES, inRelease);
  return { kind: 'release', ...checked, inRelease, project: inRelease.project };
}

function checkNotes(service: Service, { path, text, project, context }: Document): Checked {
  return project ? checkNoteFile(service, path, text, project, context ?? contextOf(project)) : withoutFindings(text);
}

/** The drafted section gets the style rules. A branch's own lines may still stand in the wrong section. */
async function checkDraftedChangelog(service: Service, document: Document): Promise<Checked> {
  const { path, text, project } = document;
  const changelog = await openChangelog(service, dirname(path), text);
  const checked = checkSubject(service, CHANGELOGS, draftedIn(changelog));
  const ofLines = roleIn(project, path) === 'note' ? checkNotes(service, document).findings : [];
  const findings = limited([...checked.findings, ...ofLines.filter(({ group }) => group !== 'style')]);
  return { kind: 'changelog', ...checked, findings, changelog, project: changelog.project };
}

/** The first that matches counts. */
const KINDS = {
  // Its slots are meant to be empty.
  template: { name: 'a template', matches: ({ path }) => isTemplatePath(path) },
  config: { name: 'a config file', matches: ({ path }) => isConfigPath(path), check: checkConfig },
  release: {
    name: "a release's map or draft",
    matches: ({ path, text }) => isReleaseFile(path, text),
    check: checkReleaseFile,
  },
  draftedChangelog: {
    name: 'a changelog',
    matches: ({ path, text }) => isChangelogPath(path) && text.includes(MARKER_START),
    check: checkDraftedChangelog,
  },
  note: { name: 'a note file', matches: ({ path, project }) => roleIn(project, path) === 'note', check: checkNotes },
  changelog: { name: 'a changelog', matches: ({ path }) => isChangelogPath(path) },
  support: { name: "a note tool's own file", matches: ({ path, project }) => roleIn(project, path) === 'support' },
  // Editors send these along with a release's files, and so may a shell's pattern.
  data: { name: 'other YAML or JSON', matches: ({ path }) => /\.(?:ya?ml|json)$/i.test(path) },
  // A description may have any name, or none.
  draft: { name: 'a description', matches: () => true },
} satisfies Record<string, Kind>;

export type DocumentKind = keyof typeof KINDS;

export const nameOfKind = (kind: DocumentKind): string => KINDS[kind].name;

export function kindOf(path: string, text: string, project?: Project): DocumentKind {
  const kinds = Object.keys(KINDS) as DocumentKind[];
  return kinds.find((kind) => KINDS[kind].matches({ path, text, project })) ?? 'draft';
}

/** Like `kindOf`, but it reads the project where the file may hold notes. A text with no path is a description. */
export async function kindOfFile(service: Service, path: string | undefined, text: string): Promise<DocumentKind> {
  return path === undefined ? 'draft' : kindOf(path, text, await noteProjectOf(service, path));
}

export const isDraft = <Given extends Checked>(checked: Given): checked is Given & CheckedDraft =>
  checked.kind === 'draft';

export function checkDraft(service: Service, text: string, project: Project, context: Context): CheckedDraft {
  const analysis = analyse(text, context);
  const options = { onRuleError: service.onRuleError };
  const fixedText: Checked['fixedText'] = (scope, only) =>
    fixDescriptions(only ? { ...analysis, descriptions: [only] } : analysis, scope, options);
  const findings = checkDescriptions(analysis, options);
  return { kind: 'draft', text, lines: analysis.lines, findings, fixedText, analysis, project };
}

/** For any kind but a description. An editor passes what it knows of the project, so that a keystroke reads nothing. */
export async function checkFile(
  service: Service,
  path: string,
  text: string,
  known?: Pick<Document, 'project' | 'context'>,
): Promise<Checked> {
  const document = { path, text, ...(known ?? { project: await noteProjectOf(service, path) }) };
  const kind: Kind = KINDS[kindOf(path, text, document.project)];
  return kind.check ? kind.check(service, document) : withoutFindings(text);
}

/** What GitHub says of the issues and labels that a draft names. */
export const factsFor = ({ analysis, project: { query } }: CheckedDraft): ReturnType<typeof fetchFacts> =>
  fetchFacts(query.github, analysis, query.priority);

/** A place in a draft. `offset`, and the spans given to `range`, count from the start of the description. */
export interface Cursor {
  checked: CheckedDraft;
  description: Description;
  offset: number;
  range: (span: Span) => Range;
}

export const rangeIn = ({ lines }: Checked, { excerpt }: Description, span: Span): Range =>
  rangeOf(lines, spanInDocument(excerpt, span));

const cursorIn = (checked: CheckedDraft, description: Description, offset: number): Cursor => ({
  checked,
  description,
  offset,
  range: (span) => rangeIn(checked, description, span),
});

/** Nothing outside a description, as on the title line of gh's buffer. */
export function cursorAt(checked: Checked, position: Position): Cursor | undefined {
  if (!isDraft(checked)) return undefined;
  const offset = offsetOf(checked.lines, position);
  const description = descriptionAt(checked.analysis, offset);
  return description && cursorIn(checked, description, offsetInExcerpt(description.excerpt, offset));
}

/** Its offset is negative, since a title stands above its description. */
export function cursorInTitle(checked: Checked, position: Position): Cursor | undefined {
  const cursor = nearestCursor(checked, position);
  const { title, excerpt } = cursor?.description ?? {};
  const offset = offsetOf(checked.lines, position) - (excerpt?.start ?? 0);
  return cursor && title?.span && touches(title.span, offset) ? { ...cursor, offset } : undefined;
}

/** Like `cursorAt`, but the first description serves for a position outside any. */
export function nearestCursor(checked: Checked, position: Position): Cursor | undefined {
  if (!isDraft(checked)) return undefined;
  const [first] = checked.analysis.descriptions;
  return cursorAt(checked, position) ?? (first && cursorIn(checked, first, 0));
}
