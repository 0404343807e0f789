import { basename, dirname } from 'node:path';
import { commands, workspace, type Disposable, type Memento, type TextDocument } from 'vscode';
import { DRAFT_JSON } from '../../common/release-files';
import type { DraftedSection } from '../../common/review-entries';
import { ChangelogPanel } from './changelog-panel';
import { EntryPanel } from './entry-panel';
import { NotePanel } from './note-panel';
import { OpenRelease } from './open-release';
import type { Surroundings } from './review-page';
import { NotesTree } from './tree';

const CHOSEN = 'review.folder';

/** Every release's own folder has the same name in sig-release. */
const releaseName = (folder: string): string =>
  basename(basename(folder) === 'release-notes' ? dirname(folder) : folder);

/** The review's parts, for one release of the workspace at a time. */
export class Reviewer implements Disposable {
  folders: readonly string[] = [];
  private release?: OpenRelease;
  private readonly tree = new NotesTree();
  private notePanel?: NotePanel;
  private changelogPanel?: ChangelogPanel;
  private entryPanel?: EntryPanel;

  constructor(
    private readonly surroundings: Surroundings,
    private readonly state: Memento,
  ) {}

  /** The release that was last chosen stays open while it is among these. */
  async offer(folders: readonly string[]): Promise<void> {
    this.folders = folders;
    const chosen = this.release?.folder ?? this.state.get<string>(CHOSEN);
    await Promise.all([
      commands.executeCommand('setContext', 'relnote.releases', folders.length),
      this.open(folders.find((folder) => folder === chosen) ?? folders[0]),
    ]);
  }

  async choose(folder: string): Promise<void> {
    await this.state.update(CHOSEN, folder);
    if (folder !== this.release?.folder) this.close();
    await this.offer([...new Set([...this.folders, folder])]);
  }

  /** With its review loaded. */
  async current(): Promise<OpenRelease> {
    const { release } = this;
    if (!release)
      throw new Error(`${workspace.name ?? 'This window'} has no ${DRAFT_JSON}. "Draft Changelog…" starts one.`);
    if (!release.review) await release.refresh();
    return release;
  }

  async showNote(pull?: number): Promise<void> {
    const release = await this.current();
    if (!this.notePanel) {
      this.notePanel = new NotePanel(release, this.surroundings);
      this.notePanel.panel.onDidDispose(() => (this.notePanel = undefined));
    }
    this.notePanel.show(pull);
  }

  async showChangelog(): Promise<void> {
    const release = await this.current();
    if (!this.changelogPanel) {
      this.changelogPanel = new ChangelogPanel(release, this.surroundings);
      this.changelogPanel.panel.onDidDispose(() => (this.changelogPanel = undefined));
    }
    await this.changelogPanel.show();
  }

  /** Reviews the drafted section of a project's own changelog. */
  showEntries(document: TextDocument, draft: DraftedSection): void {
    this.entryPanel?.panel.dispose();
    this.entryPanel = new EntryPanel(document, draft, this.surroundings);
  }

  dispose(): void {
    this.entryPanel?.panel.dispose();
    this.close();
    this.tree.dispose();
  }

  private async open(folder: string | undefined): Promise<void> {
    if (folder === this.release?.folder) return;
    this.close();
    if (folder === undefined) return;
    const release = (this.release = new OpenRelease(folder, this.surroundings.server, this.state));
    release.onDidChange(() => this.tree.show(release, releaseName(folder)));
    await release.refresh();
  }

  private close(): void {
    for (const part of [this.notePanel?.panel, this.changelogPanel?.panel, this.release]) part?.dispose();
    this.release = undefined;
    this.tree.show(undefined);
  }
}
