/** Tells what kind a document is, and checks it. Every other feature reads the result. */
import { dirname } from 'node:path';
import { isChangelogPath, MARKER_START } from '../../../common/changelog-files';
import { isTemplatePath } from '../../../common/draft-files';
import { isReleaseFile } from '../../../common/release-files';
import { analyse, descriptionAt, type Analysis, type Description } from '../analysis/analysis';
import type { Context } from '../analysis/context';
import type { FileInRelease } from '../formats/krel/release';
import { CHANGELOGS } from '../rules/changelogs';
import { CONFIG_FILES } from '../rules/configs';
import { checkDescriptions, fixDescriptions } from '../rules/descriptions';
import { limited, type Finding } from '../rules/finding';
import { fixAll, type FixScope } from '../rules/fix-all';
import { RELEASE_FILES } from '../rules/releases';
import type { SubjectKind } from '../rules/rule';
import { findingsIn } from '../rules/runner';
import { offsetInExcerpt, spanInDocument } from '../text/excerpt';
import { offsetOf, rangeOf, splitLines, type Line, type Position, type Range } from '../text/lines';
import { touches, type Span } from '../text/span';
import { isConfigPath, readConfigFile } from '../workspace/config-file';
import { fetchFacts } from '../workspace/live-facts';
import type { Project } from '../workspace/project';
import { draftedIn, openChangelog, type OwnChangelog } from './own-changelog';
import { releaseAround } from './releases';
import type { OpenRelease, Service } from './service';

/** With their articles, for messages. */
export const KIND_NAMES = {
  draft: 'a description',
  template: 'a template',
  config: 'a config file',
  release: "a release's map or draft",
  changelog: 'a changelog',
  data: 'other YAML or JSON',
};

export type DocumentKind = keyof typeof KIND_NAMES;

export function kindOf(path: string, text: string): DocumentKind {
  if (isTemplatePath(path)) return 'template';
  if (isConfigPath(path)) return 'config';
  if (isReleaseFile(path, text)) return 'release';
  if (isChangelogPath(path)) return 'changelog';
  // Editors send these along with a release's files, and so may a shell's pattern.
  return /\.(?:ya?ml|json)$/i.test(path) ? 'data' : 'draft';
}

/** One version of a document of any kind, and what is wrong with it. */
export interface Checked {
  text: string;
  lines: readonly Line[];
  findings: Finding[];
  /** The text after every automatic fix in the scope. In a log, `only` limits them to one message. */
  fixedText(scope: FixScope, only?: Description): string;
  project?: Project;
  /** Only of a draft. */
  analysis?: Analysis;
  /** Only of a release's file. */
  inRelease?: OpenRelease & FileInRelease;
  /** Only of a changelog with a drafted section. */
  changelog?: OwnChangelog;
}

export type CheckedDraft = Checked & Required<Pick<Checked, 'project' | 'analysis'>>;

export const isDraft = <Document extends Checked>(checked: Document): checked is Document & CheckedDraft =>
  checked.analysis !== undefined;

export function checkDraft(service: Service, text: string, project: Project, context: Context): CheckedDraft {
  const analysis = analyse(text, context);
  const options = { onRuleError: service.onRuleError };
  const fixedText: Checked['fixedText'] = (scope, only) =>
    fixDescriptions(only ? { ...analysis, descriptions: [only] } : analysis, scope, options);
  return { text, lines: analysis.lines, findings: checkDescriptions(analysis, options), fixedText, analysis, project };
}

/** For any kind but a draft, which needs its project first. A template's slots are meant to be empty. */
export async function checkFile(service: Service, path: string, text: string): Promise<Checked> {
  const options = { onRuleError: service.onRuleError };
  const checked = <Subject>(kind: SubjectKind<Subject>, subject: Subject): Checked => ({
    text,
    lines: splitLines(text),
    findings: limited(findingsIn(kind, subject, options)),
    fixedText: (scope) => fixAll(kind, subject, scope, options),
  });
  const kind = kindOf(path, text);
  if (kind === 'config') return checked(CONFIG_FILES, await readConfigFile(service.system.files, path, text));
  if (kind === 'changelog' && text.includes(MARKER_START)) {
    const changelog = await openChangelog(service, dirname(path), text);
    return { ...checked(CHANGELOGS, draftedIn(changelog)), changelog, project: changelog.project };
  }
  if (kind !== 'release') return { text, lines: splitLines(text), findings: [], fixedText: () => text };
  const inRelease = await releaseAround(service, path, text);
  return { ...checked<FileInRelease>(RELEASE_FILES, inRelease), inRelease, project: inRelease.project };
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
