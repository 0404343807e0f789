import { basename, dirname } from 'node:path';
import { commands, workspace, type Disposable, type Memento, type TextDocument } from 'vscode';
import { DRAFT_JSON } from '../../common/release-files';
import type { DraftedSection, DraftResult } from '../../common/review-protocol';
import { ChangelogPanel } from './changelog-panel';
import { OpenRelease } from './open-release';
import { OpenSection } from './open-section';
import { ReviewPanel } from './panel';
import type { ReviewHost } from './source';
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
  private notePanel?: ReviewPanel;
  private changelogPanel?: ChangelogPanel;
  private sectionPanel?: ReviewPanel;

  constructor(
    private readonly host: ReviewHost,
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

  async showNote(id?: string): Promise<void> {
    const release = await this.current();
    if (!this.notePanel) {
      this.notePanel = new ReviewPanel(release, this.host);
      this.notePanel.panel.onDidDispose(() => (this.notePanel = undefined));
    }
    this.notePanel.show(id);
  }

  async showChangelog(): Promise<void> {
    const release = await this.current();
    if (!this.changelogPanel) {
      this.changelogPanel = new ChangelogPanel(release, this.host);
      this.changelogPanel.panel.onDidDispose(() => (this.changelogPanel = undefined));
    }
    await this.changelogPanel.show();
  }

  /** Reviews the drafted section of a project's own changelog. */
  showSection(document: TextDocument, draft: DraftResult & { section: DraftedSection }): void {
    this.sectionPanel?.panel.dispose();
    const section = new OpenSection(document, draft, this.host.server);
    this.sectionPanel = new ReviewPanel(section, this.host);
    const { panel } = this.sectionPanel;
    const closing = workspace.onDidCloseTextDocument((closed) => closed === document && void panel.dispose());
    panel.onDidDispose(() => {
      closing.dispose();
      section.dispose();
    });
    this.sectionPanel.show();
  }

  dispose(): void {
    this.sectionPanel?.panel.dispose();
    this.close();
    this.tree.dispose();
  }

  private async open(folder: string | undefined): Promise<void> {
    if (folder === this.release?.folder) return;
    this.close();
    if (folder === undefined) return;
    const release = (this.release = new OpenRelease(folder, this.host.server, this.state));
    release.onDidChange(() => this.tree.show(release, releaseName(folder)));
    await release.refresh();
  }

  private close(): void {
    for (const part of [this.notePanel?.panel, this.changelogPanel?.panel, this.release]) part?.dispose();
    this.release = undefined;
    this.tree.show(undefined);
  }
}
