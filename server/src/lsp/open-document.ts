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
  type Particulars,
} from '../service';
import type { LiveFacts } from '../workspace/live-facts';
import type { Project, ProjectQuery } from '../workspace/project';
import type { Editor } from './editor';

export interface Version {
  uri: string;
  version: number;
}

/** A document's text at one moment. */
interface Snapshot {
  version: number;
  text: string;
}

/** GitHub is asked once the typing pauses, so that `#1`, `#12` and `#123` cost one request. */
const PAUSE_MS = 600;
/** On a reload, git and GitHub are given this long, so that findings do not flicker between the steps. */
const GRACE_MS = 1000;

const withoutCarriageReturns = (text: string): string => text.replace(/\r\n?/g, '\n');

/** A document that is open, and what is known about it. `onChange` is called when that knowledge changes. */
export class OpenDocument {
  /** Only a description, or a file that may hold notes, has one. */
  project?: Project;
  isClosed = false;
  readonly path: string;
  private readonly textAsOpened: string;
  private particulars: Particulars = {};
  private context?: Context;
  private latest?: CheckedDraft & Version;
  private latestNote?: CheckedNoteFile & Version;
  /** Settles when the latest load has its first result. */
  private loading: Promise<void> = Promise.resolve();
  /** Counts loads, so that a slow one cannot replace a later one. */
  private load = 0;
  private factsTimer?: NodeJS.Timeout;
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

  get snapshot(): Snapshot {
    return { version: this.document.version, text: this.document.getText() };
  }

  get kind(): DocumentKind {
    const kind = kindOf(this.path, this.document.getText(), this.project);
    const isFixed = kind === 'template' || kind === 'config' || kind === 'release';
    // The user may say of any other file that it is a description.
    if (this.document.languageId === 'pr-description') {
      return isFixed ? kind : 'draft';
    }
    // Relnote's own client sends other languages only for their notes, and gives every description its language.
    return kind === 'draft' && this.editor.isRelnoteClient ? 'data' : kind;
  }

  /** The files and folders whose change on disk bears on its findings. */
  private get sources(): readonly string[] | undefined {
    const folder = this.kind === 'release' ? releaseFolderOf(this.path) : undefined;
    if (folder !== undefined) {
      return [DRAFT_JSON, DRAFT_MARKDOWN, MAPS_FOLDER].map((name) => join(folder, name));
    }
    return this.project && [...this.project.sources, ...noteSourcesOf(this.project)];
  }

  get isTooLarge(): boolean {
    return this.document.getText().length > LARGEST_DRAFT && this.kind === 'draft';
  }

  /** What the service needs of this document to learn its project. */
  get clues(): Pick<ProjectQuery, 'text' | 'isGhBuffer'> {
    const isFromGh = isGhBuffer(this.editor.service, this.path);
    return { isGhBuffer: isFromGh, text: isFromGh ? this.textAsOpened : this.document.getText() };
  }

  reload(): void {
    if (this.kind !== 'draft' && !this.project && !mayBeNoteFile(this.editor.service, this.path)) {
      this.changed();
      return;
    }
    this.loading = new Promise((resolve) => {
      this.learn(++this.load, resolve)
        .catch(this.editor.log('reading the repository'))
        .finally(resolve);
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

  rereadNotes(): void {
    if (this.kind !== 'draft' || !this.project?.notes) {
      return;
    }
    this.project = withNotesReread(this.editor.service, this.project);
    this.update(this.particulars);
  }

  close(): void {
    this.isClosed = true;
    if (this.editor.openTexts.get(this.path) === this.document) {
      this.editor.openTexts.delete(this.path);
    }
    clearTimeout(this.factsTimer);
  }

  /** The findings of a document of any kind. */
  async check(snapshot = this.snapshot): Promise<(Checked & Version) | undefined> {
    await this.firstResult();
    const { kind, path, document, project, context } = this;
    const { version, text } = snapshot;
    if (kind === 'draft') {
      return this.checkDraft(snapshot);
    }
    const cause = kind === 'note' && project ? whyUnread(project, path) : undefined;
    if (cause !== undefined) {
      return { ...notChecked(text, cause), uri: document.uri, version };
    }
    if (this.latestNote?.version === version && this.latestNote.context === context) {
      return this.latestNote;
    }
    const checked = {
      ...(await checkFile(this.editor.service, path, text, { project, context })),
      uri: document.uri,
      version,
    };
    if (checked.kind === 'note') {
      this.latestNote = checked;
    }
    return this.isClosed ? undefined : checked;
  }

  /** The newest version unless one is given. Nothing for another kind of document, and for a text that is too large. */
  async checkDraft(snapshot?: Snapshot): Promise<(CheckedDraft & Version) | undefined> {
    await this.firstResult();
    const { project, context } = this;
    const { version, text } = snapshot ?? this.snapshot;
    if (
      this.isClosed ||
      !project ||
      !context ||
      text.length > LARGEST_DRAFT ||
      this.kind !== 'draft'
    ) {
      return undefined;
    }
    if (this.latest?.version === version && this.latest.analysis.context === context) {
      return this.latest;
    }
    // The editor evens out line ends on loading, but until the first edit the bots read those on GitHub.
    const fetched = context.pull?.body;
    const bodyStart = fetched === undefined ? 0 : (findTitleLine(text, fetched)?.bodyStart ?? 0);
    const isAsFetched =
      fetched !== undefined &&
      withoutCarriageReturns(fetched) === withoutCarriageReturns(text.slice(bodyStart));
    const asRead = isAsFetched ? text.slice(0, bodyStart) + fetched : text;
    const checked = checkDraft(this.editor.service, asRead, project, context);
    return (this.latest = { ...checked, uri: this.document.uri, version });
  }

  askGitHubSoon(): void {
    clearTimeout(this.factsTimer);
    if (!this.project?.query.isOnline || this.kind !== 'draft') {
      return;
    }
    this.factsTimer = setTimeout(
      () => void this.askGitHub().catch(this.editor.log('asking GitHub')),
      PAUSE_MS,
    );
  }

  private async firstResult(): Promise<void> {
    // A reload may supersede the first load while it is awaited.
    let awaited: Promise<void> | undefined;
    while (!this.project && awaited !== this.loading) {
      await (awaited = this.loading);
    }
  }

  private stampsOf(paths: readonly string[]): string {
    return paths.map((path) => this.editor.service.system.files.info(path)?.stamp).join();
  }

  private changed(): void {
    const paths = this.sources;
    // Paths that are watched already keep their stamps, so that no change is missed.
    if (paths && paths.join() !== this.watched?.paths.join()) {
      this.watched = { paths, stamps: this.stampsOf(paths) };
    }
    this.onChange(this);
  }

  private async learn(load: number, onResult: () => void): Promise<void> {
    const { editor, document } = this;
    const { query, severities } = await editor.queryFor(
      await editor.home(document.uri),
      document.uri,
    );
    const isCurrent = (): boolean => load === this.load && !this.isClosed;
    let latest: Project | undefined;
    let isWaiting = this.project !== undefined;
    const show = (): void => {
      isWaiting = false;
      if (latest && latest !== this.project && isCurrent()) {
        this.adopt(latest, severities);
      }
      if (latest) {
        onResult();
      }
    };
    if (isWaiting) {
      void delay(GRACE_MS, undefined, { ref: false }).then(show);
    }
    for await (latest of learnProject(editor.service, {
      ...query,
      ...this.clues,
      priority: 'background',
    })) {
      if (!isCurrent()) {
        return;
      }
      if (!isWaiting) {
        show();
      }
    }
    show();
  }

  private adopt(project: Project, severities: Particulars['severities']): void {
    const isSameSource =
      project.query.isOnline && project.base?.repository === this.project?.base?.repository;
    // A note may have been edited while git and GitHub were awaited.
    this.project = withNotesReread(this.editor.service, project);
    this.editor.warnOfGit(project);
    this.update({ severities, facts: isSameSource ? this.particulars.facts : undefined });
    this.askGitHubSoon();
  }

  private update(particulars: Particulars): void {
    if (!this.project || this.isClosed) {
      return;
    }
    this.particulars = particulars;
    this.context = contextOf(this.project, particulars);
    this.changed();
  }

  private async askGitHub(): Promise<void> {
    const timer = this.factsTimer;
    const checked = await this.checkDraft();
    if (!checked) {
      return;
    }
    const { issues, labels = this.particulars.facts?.labels } = await factsFor(checked);
    // Answers to an older text would undo those to a newer one.
    if (timer !== this.factsTimer || checked.project.query !== this.project?.query) {
      return;
    }
    const summary = (facts?: LiveFacts): string =>
      JSON.stringify([[...(facts?.issues ?? [])].sort(), facts?.labels]);
    const facts = { issues, labels };
    if (summary(facts) !== summary(this.particulars.facts)) {
      this.update({ ...this.particulars, facts });
    }
  }
}
