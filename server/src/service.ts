/**
 * The one door for the language server and the command line. Both learn a document's project and judge its text here,
 * so they cannot disagree. Files and git come in a `System`, and GitHub in each query.
 */
import { dirname } from 'node:path';
import { isGhTempPath, isTemplatePath } from '../../common/draft-files';
import type { BranchDraft, Home } from '../../common/protocol';
import { releaseFileKind } from '../../common/release-files';
import { analyse, type Analysis } from './analysis/analysis';
import type { Context } from './analysis/context';
import type { Severities } from './profile/profile';
import type { Finding } from './rules/finding';
import type { FixScope } from './rules/fix-all';
import { checkDescriptions } from './rules/descriptions';
import type { CheckOptions } from './rules/runner';
import { applyEdits, compatibleEdits } from './text/edits';
import { splitLines, type Line } from './text/lines';
import { checkConfig, isConfigPath } from './workspace/config-file';
import { fetchFacts, withFacts, type LiveFacts } from './workspace/live-facts';
import { newDraft } from './workspace/new-draft';
import { projectFromFiles, withGit, type Project, type ProjectQuery } from './workspace/project';
import type { ReleaseHost, Releases } from './workspace/release/releases';
import type { System } from './workspace/system';

export { problemsOf } from './workspace/project';
export { parseRepository } from './workspace/remotes';

/** One fix can uncover another. The limit only guards against a loop. */
const MOST_FIX_PASSES = 20;

/** A file or an editor's buffer. */
export interface Document {
  path: string;
  text: string;
}

/** A kind of document other than a draft. */
export interface DocumentKind {
  /** With its article, for messages. */
  name: string;
  recognises(path: string, text: string): boolean;
  check(document: Document, service: Service): Promise<Finding[]>;
  /** Where applying each finding's automatic fix in turn would not do. */
  fix?(document: Document, service: Service, scope: FixScope): Promise<string>;
}

export const CONFIG: DocumentKind = {
  name: 'a config file',
  recognises: isConfigPath,
  check: ({ path, text }, { system }) => checkConfig(system.files, path, text),
};

/** A template's slots are meant to be empty, so nothing in it is a mistake. */
export const TEMPLATE: DocumentKind = {
  name: 'a template',
  recognises: isTemplatePath,
  check: () => Promise.resolve([]),
};

export const RELEASE_FILE: DocumentKind = {
  name: "a release's map or draft",
  recognises: (path, text) => releaseFileKind(path, text) !== undefined,
  check: async (document, service) => (await service.releases()).check(document),
  fix: async (document, service, scope) => (await service.releases()).fix(document, scope),
};

/** Editors send these along with a release's files, and so may a shell's pattern. */
export const OTHER_DATA: DocumentKind = {
  name: 'other YAML or JSON',
  recognises: (path) => /\.(?:ya?ml|json)$/i.test(path),
  check: () => Promise.resolve([]),
};

const DOCUMENT_KINDS: readonly DocumentKind[] = [TEMPLATE, CONFIG, RELEASE_FILE, OTHER_DATA];

/** Nothing for a draft, which is what any other document is taken for. */
export const kindOf = ({ path, text }: Document): DocumentKind | undefined =>
  DOCUMENT_KINDS.find((kind) => kind.recognises(path, text));

/** A document of any kind, and what is wrong with it. */
export interface Checked {
  text: string;
  lines: readonly Line[];
  findings: Finding[];
}

/** A document of drafts, parsed once for every feature. */
export interface Judged extends Checked {
  analysis: Analysis;
  project: Project;
}

/** A text to judge, with all that is known of it. */
export interface Case {
  text: string;
  project: Project;
  context: Context;
}

/** What bears on one document and not on its whole repository. */
export interface Particulars extends Pick<Context, 'title' | 'justOpened'> {
  /** The user's own, which win over the repository's. */
  severities?: Severities;
  facts?: LiveFacts;
}

export function contextOf(project: Project, { title, justOpened, severities, facts }: Particulars = {}): Context {
  const { profile, base, pull, branch, owners, query } = project;
  const context: Context = {
    profile: severities ? { ...profile, severities: { ...profile.severities, ...severities } } : profile,
    host: query.host,
    repository: base?.repository,
    title,
    pull,
    justOpened,
    branch:
      branch && !pull
        ? { base: branch.base?.name, isBaseDefault: branch.base?.isDefault, commits: branch.commits ?? [] }
        : undefined,
    owners: pull ? undefined : owners,
  };
  return facts ? withFacts(context, facts) : context;
}

/** What only the command line or the language server knows. */
export interface Caller extends Pick<ReleaseHost, 'openText'> {
  queryFor(home: Home): Promise<{ query: ProjectQuery; severities?: Severities }>;
}

export class Service {
  private loadedReleases?: Promise<Releases>;

  constructor(
    readonly system: System,
    readonly checkOptions: CheckOptions,
    private readonly caller: Caller,
  ) {}

  isGhBuffer(path: string): boolean {
    return isGhTempPath(path, this.system.tempFolder);
  }

  /** From the repository's files alone, so that a comment costs neither git nor the network. */
  async isDescription(text: string, query: ProjectQuery): Promise<boolean> {
    const { profile } = await projectFromFiles(this.system.files, query);
    return (await import('./workspace/conventions/recognise')).readsAsDescription(text, profile);
  }

  /** Where a file belongs unless the user says otherwise. gh starts the editor in the repository's folder. */
  homeOf(path: string): Home {
    return { folder: this.isGhBuffer(path) ? this.system.workingFolder : dirname(path) };
  }

  /** Ever fuller knowledge of a project. The first waits for neither git nor the network. */
  async *learn(query: ProjectQuery): AsyncGenerator<Project> {
    const fromFiles = await projectFromFiles(this.system.files, query);
    yield fromFiles;
    const fromGit = await withGit(this.system, fromFiles);
    if (fromGit !== fromFiles) yield fromGit;
    if (!query.isOnline || !fromGit.base) return;
    const fromGitHub = await (await import('./workspace/github-step')).withGitHub(this.system, fromGit);
    if (fromGitHub !== fromGit) yield fromGitHub;
  }

  /** All that can be learnt of a project. */
  async project(query: ProjectQuery): Promise<Project> {
    const steps: Project[] = [];
    for await (const project of this.learn(query)) steps.push(project);
    return steps.reduce((_, later) => later);
  }

  judge(text: string, project: Project, context: Context): Judged {
    const analysis = analyse(text, context);
    return { text, lines: analysis.lines, findings: checkDescriptions(analysis, this.checkOptions), analysis, project };
  }

  /** What GitHub says of the issues and labels that a draft names, for its `Particulars`. */
  facts({ analysis, project: { query } }: Judged): ReturnType<typeof fetchFacts> {
    return fetchFacts(query.github, analysis, query.priority);
  }

  async check(document: Document, kind: DocumentKind): Promise<Checked> {
    return { text: document.text, lines: splitLines(document.text), findings: await kind.check(document, this) };
  }

  /** The text after every automatic fix. */
  async fix(document: Document, kind: DocumentKind, scope: FixScope = 'all'): Promise<string> {
    if (kind.fix) return kind.fix(document, this, scope);
    let { text } = document;
    if (scope === 'style') return text;
    for (let pass = 0; pass < MOST_FIX_PASSES; pass++) {
      const findings = await kind.check({ ...document, text }, this);
      const edits = compatibleEdits(findings.flatMap(({ fixes }) => fixes().find(({ auto }) => auto) ?? []));
      if (edits.length === 0) break;
      text = applyEdits(text, edits);
    }
    return text;
  }

  /** Its code is loaded by the first call, so that a plain draft does not pay for it. */
  releases(): Promise<Releases> {
    const { system, caller } = this;
    async function contextAt(home: Home): Promise<Context> {
      const { query, severities } = await caller.queryFor(home);
      return contextOf(await projectFromFiles(system.files, query), { severities });
    }
    const host = { contextAt, openText: caller.openText };
    return (this.loadedReleases ??= import('./workspace/release/releases').then(
      (it) => new it.Releases(system.files, host),
    ));
  }

  newDraft(project: Project): BranchDraft {
    return newDraft(this.system.files, project);
  }
}
