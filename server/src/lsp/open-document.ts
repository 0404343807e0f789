import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import { LARGEST_DRAFT } from '../../../common/draft-files';
import {
  DRAFT_JSON,
  DRAFT_MARKDOWN,
  MAPS_FOLDER,
  releaseFolderOf,
} from '../../../common/release-files';
import { findTitleLine } from '../../../common/title-line';
import type { Context } from '../analysis/context';
import {
  checkDraft,
  checkFile,
  contextOf,
  factsFor,
  isGhBuffer,
  kindOf,
  learnProject,
  mayBeNoteFile,
  noteSourcesOf,
  notChecked,
  whyUnread,
  withNotesReread,
  type Checked,
  type CheckedDraft,
  type CheckedNoteFile,
  type DocumentKind,
  type ContextOptions,
  type HomeQuery,
  type ProjectClues,
} from '../service';
import type { LiveFacts } from '../workspace/live-facts';
import type { Project } from '../workspace/project';
import type { Editor } from './editor';

export interface DocumentVersion {
  uri: string;
  version: number;
}

/** A document's text at one moment. */
interface TextSnapshot {
  version: number;
  text: string;
}

/** GitHub is asked once the typing pauses, so that `#1`, `#12` and `#123` cost one request. */
const PAUSE_MS = 600;
/**
 * On a reload, git and GitHub are given this long, so that findings do not flicker between the
 * steps.
 */
const GRACE_MS = 1000;

/** These kinds stay what they are, even if the user gives the file the language of descriptions. */
const FIXED_KINDS: readonly DocumentKind[] = ['template', 'config', 'release'];

function withLineFeeds(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

/**
 * Puts GitHub's line ends back into a fetched description that has not been edited. The editor
 * evens them out on loading, but the bots read the text as GitHub has it.
 */
function withFetchedLineEnds(text: string, fetchedBody: string | undefined): string {
  if (fetchedBody === undefined) {
    return text;
  }
  const bodyStart = findTitleLine(text, fetchedBody)?.bodyStart ?? 0;
  const isEdited = withLineFeeds(fetchedBody) !== withLineFeeds(text.slice(bodyStart));
  if (isEdited) {
    return text;
  }
  return text.slice(0, bodyStart) + fetchedBody;
}

/** Gives equal strings for equal answers from GitHub, in whatever order the issues came. */
function fingerprintOf(facts: LiveFacts | undefined): string {
  const issues = [...(facts?.issues ?? [])].sort();
  return JSON.stringify([issues, facts?.labels]);
}

/**
 * A document that is open, and what is known about it. `onChange` is called when that knowledge
 * changes.
 */
export class OpenDocument {
  /** Only a description, or a file that may hold notes, has a project. */
  project?: Project;
  isClosed = false;
  readonly path: string;
  private readonly textAsOpened: string;
  private contextOptions: ContextOptions = {};
  private context?: Context;
  /** The last check is kept, because the editor sends several requests about each version. */
  private lastCheckedDraft?: CheckedDraft & DocumentVersion;
  private lastCheckedNote?: CheckedNoteFile & DocumentVersion;
  /** Settles when the latest load of the project has its first result. */
  private loading: Promise<void> = Promise.resolve();
  /** Numbers the loads, so that a slow one cannot replace a later one. */
  private latestLoad = 0;
  private gitHubTimer?: NodeJS.Timeout;
  /** The files that are polled, and their stamps when they were last looked at. */
  private watched?: { paths: readonly string[]; stamps: string };

  constructor(
    readonly document: TextDocument,
    private readonly editor: Editor,
    private readonly onChange: (document: OpenDocument) => void,
  ) {
    this.path = URI.parse(document.uri).fsPath;
    this.textAsOpened = document.getText();
    if (document.uri.startsWith('file:')) {
      editor.openTexts.set(this.path, document);
    }
  }

  get snapshot(): TextSnapshot {
    return { version: this.document.version, text: this.document.getText() };
  }

  get kind(): DocumentKind {
    const kind = kindOf(this.path, this.document.getText(), this.project);
    if (this.document.languageId === 'pr-description') {
      return FIXED_KINDS.includes(kind) ? kind : 'draft';
    }
    // Relnote's own client gives every description that language. It sends other files only
    // because they may hold notes.
    if (kind === 'draft' && this.editor.isRelnoteClient) {
      return 'data';
    }
    return kind;
  }

  get isTooLarge(): boolean {
    return this.document.getText().length > LARGEST_DRAFT && this.kind === 'draft';
  }

  get clues(): ProjectClues {
    const isFromGh = isGhBuffer(this.editor.service, this.path);
    const text = isFromGh ? this.textAsOpened : this.document.getText();
    return { isGhBuffer: isFromGh, text };
  }

  /** Loads the document's project afresh, in the background. */
  reload(): void {
    const needsProject =
      this.kind === 'draft' ||
      this.project !== undefined ||
      mayBeNoteFile(this.editor.service, this.path);
    if (!needsProject) {
      this.announceChange();
      return;
    }

    this.loading = new Promise((resolve) => {
      this.loadProject(resolve).catch(this.editor.log('reading the repository')).finally(resolve);
    });
  }

  reloadIfSourcesChanged(): void {
    if (!this.watched) {
      return;
    }
    const stamps = this.stampsOf(this.watched.paths);
    if (stamps === this.watched.stamps) {
      return;
    }
    this.watched.stamps = stamps;
    this.reload();
  }

  /** Brings a description up to date with its branch's note files, which may have been edited. */
  rereadNotes(): void {
    if (this.kind !== 'draft' || !this.project?.notes) {
      return;
    }
    this.project = withNotesReread(this.editor.service, this.project);
    this.updateContext(this.contextOptions);
  }

  close(): void {
    this.isClosed = true;
    if (this.editor.openTexts.get(this.path) === this.document) {
      this.editor.openTexts.delete(this.path);
    }
    clearTimeout(this.gitHubTimer);
  }

  /** Checks a document of any kind. */
  async check(snapshot = this.snapshot): Promise<(Checked & DocumentVersion) | undefined> {
    await this.waitForProject();
    const { kind, path, project, context, lastCheckedNote } = this;
    if (kind === 'draft') {
      return this.checkDraft(snapshot);
    }

    const { uri } = this.document;
    const { version, text } = snapshot;
    if (kind === 'note' && project) {
      const cause = whyUnread(project, path);
      if (cause !== undefined) {
        return { ...notChecked(text, cause), uri, version };
      }
    }
    if (lastCheckedNote?.version === version && lastCheckedNote.context === context) {
      return lastCheckedNote;
    }

    const result = await checkFile(this.editor.service, path, text, { project, context });
    const checked = { ...result, uri, version };
    if (checked.kind === 'note') {
      this.lastCheckedNote = checked;
    }
    return this.isClosed ? undefined : checked;
  }

  /**
   * Checks a description, in its newest version unless a snapshot is given. Gives nothing for
   * another kind of document, and for a text that is too large.
   */
  async checkDraft(snapshot?: TextSnapshot): Promise<(CheckedDraft & DocumentVersion) | undefined> {
    await this.waitForProject();
    const { project, context, lastCheckedDraft } = this;
    const { version, text } = snapshot ?? this.snapshot;
    if (this.isClosed || !project || !context) {
      return undefined;
    }
    if (text.length > LARGEST_DRAFT || this.kind !== 'draft') {
      return undefined;
    }
    if (lastCheckedDraft?.version === version && lastCheckedDraft.analysis.context === context) {
      return lastCheckedDraft;
    }

    const textForBots = withFetchedLineEnds(text, context.pull?.body);
    const checked = checkDraft(this.editor.service, textForBots, project, context);
    this.lastCheckedDraft = { ...checked, uri: this.document.uri, version };
    return this.lastCheckedDraft;
  }

  /** Asks GitHub about the issues and labels that a description names, once the typing pauses. */
  askGitHubSoon(): void {
    clearTimeout(this.gitHubTimer);
    if (!this.project?.query.isOnline || this.kind !== 'draft') {
      return;
    }
    this.gitHubTimer = setTimeout(() => {
      this.askGitHub().catch(this.editor.log('asking GitHub'));
    }, PAUSE_MS);
  }

  /** Waits until there is a project, or until the latest load has ended without one. */
  private async waitForProject(): Promise<void> {
    // A reload may replace the load that is being awaited.
    let awaited: Promise<void> | undefined;
    while (!this.project && awaited !== this.loading) {
      awaited = this.loading;
      await awaited;
    }
  }

  /** Lists the files and folders whose change on disk bears on the document's findings. */
  private sourcePaths(): readonly string[] | undefined {
    const releaseFolder = this.kind === 'release' ? releaseFolderOf(this.path) : undefined;
    if (releaseFolder !== undefined) {
      return [DRAFT_JSON, DRAFT_MARKDOWN, MAPS_FOLDER].map((name) => join(releaseFolder, name));
    }
    return this.project && [...this.project.sources, ...noteSourcesOf(this.project)];
  }

  private stampsOf(paths: readonly string[]): string {
    const { files } = this.editor.service.system;
    return paths.map((path) => files.info(path)?.stamp).join();
  }

  private announceChange(): void {
    const paths = this.sourcePaths();
    // Paths that are watched already keep their stamps, so that no change is missed.
    if (paths && paths.join() !== this.watched?.paths.join()) {
      this.watched = { paths, stamps: this.stampsOf(paths) };
    }
    this.onChange(this);
  }

  /**
   * Learns the project in steps: from files, from git and from GitHub. A first load adopts each
   * step as it comes. A reload keeps the old project until the last step or the end of the grace.
   */
  private async loadProject(onResult: () => void): Promise<void> {
    this.latestLoad++;
    const load = this.latestLoad;
    const isCurrent = (): boolean => load === this.latestLoad && !this.isClosed;
    const { query, severities } = await this.queryForProject();

    let fullest: Project | undefined;
    let isInGrace = this.project !== undefined;
    const adoptFullest = (): void => {
      isInGrace = false;
      if (!fullest) {
        return;
      }
      if (fullest !== this.project && isCurrent()) {
        this.adoptProject(fullest, severities);
      }
      onResult();
    };
    if (isInGrace) {
      void delay(GRACE_MS, undefined, { ref: false }).then(adoptFullest);
    }

    for await (const project of learnProject(this.editor.service, query)) {
      fullest = project;
      if (!isCurrent()) {
        return;
      }
      if (!isInGrace) {
        adoptFullest();
      }
    }
    adoptFullest();
  }

  private async queryForProject(): Promise<HomeQuery> {
    const { uri } = this.document;
    const home = await this.editor.home(uri);
    const { query, severities } = await this.editor.queryFor(home, uri);
    return { query: { ...query, ...this.clues, priority: 'background' }, severities };
  }

  private adoptProject(project: Project, severities: ContextOptions['severities']): void {
    // GitHub's answers stay true for as long as the repository is the same.
    const isSameRepository = project.base?.repository === this.project?.base?.repository;
    const facts =
      project.query.isOnline && isSameRepository ? this.contextOptions.facts : undefined;

    // A note may have been edited while git and GitHub were awaited.
    this.project = withNotesReread(this.editor.service, project);
    this.editor.warnIfGitFailed(project);
    this.updateContext({ severities, facts });
    this.askGitHubSoon();
  }

  private updateContext(options: ContextOptions): void {
    if (!this.project || this.isClosed) {
      return;
    }
    this.contextOptions = options;
    this.context = contextOf(this.project, options);
    this.announceChange();
  }

  private async askGitHub(): Promise<void> {
    const timerAtStart = this.gitHubTimer;
    const checked = await this.checkDraft();
    if (!checked) {
      return;
    }
    const { issues, labels } = await factsFor(checked);

    // Answers about an older text or project would undo those about a newer one.
    const wasEdited = timerAtStart !== this.gitHubTimer;
    const wasReloaded = checked.project.query !== this.project?.query;
    if (wasEdited || wasReloaded) {
      return;
    }

    const oldFacts = this.contextOptions.facts;
    const facts = { issues, labels: labels ?? oldFacts?.labels };
    if (fingerprintOf(facts) !== fingerprintOf(oldFacts)) {
      this.updateContext({ ...this.contextOptions, facts });
    }
  }
}
