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

const CHOSEN_FOLDER_KEY = 'review.folder';

/**
 * In sig-release, every release's folder is called "release-notes", so its parent gives the name.
 */
function releaseName(folder: string): string {
  const name = basename(folder);
  return name === 'release-notes' ? basename(dirname(folder)) : name;
}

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

  /** Takes the workspace's releases, and opens the one that was last chosen, or else the first. */
  async offer(folders: readonly string[]): Promise<void> {
    this.folders = folders;
    const chosen = this.release?.folder ?? this.state.get<string>(CHOSEN_FOLDER_KEY);
    await Promise.all([
      commands.executeCommand('setContext', 'relnote.releases', folders.length),
      this.open(folders.find((folder) => folder === chosen) ?? folders[0]),
    ]);
  }

  async choose(folder: string): Promise<void> {
    await this.state.update(CHOSEN_FOLDER_KEY, folder);
    if (folder !== this.release?.folder) {
      this.close();
    }
    await this.offer([...new Set([...this.folders, folder])]);
  }

  /** The release that is open, with its review loaded. */
  async current(): Promise<OpenRelease> {
    const { release } = this;
    if (!release) {
      throw new Error(
        `${workspace.name ?? 'This window'} has no ${DRAFT_JSON}. "Draft Changelog…" starts one.`,
      );
    }
    if (!release.review) {
      await release.refresh();
    }
    return release;
  }

  async showNote(id?: string): Promise<void> {
    const release = await this.current();
    if (!this.notePanel) {
      this.notePanel = new ReviewPanel(release, this.host);
      this.notePanel.panel.onDidDispose(() => {
        this.notePanel = undefined;
      });
    }
    this.notePanel.show(id);
  }

  async showChangelog(): Promise<void> {
    const release = await this.current();
    if (!this.changelogPanel) {
      this.changelogPanel = new ChangelogPanel(release, this.host);
      this.changelogPanel.panel.onDidDispose(() => {
        this.changelogPanel = undefined;
      });
    }
    await this.changelogPanel.show();
  }

  /** Opens the review of the section that has just been gathered into a project's own changelog. */
  showSection(document: TextDocument, gathered: DraftResult & { section: DraftedSection }): void {
    this.sectionPanel?.panel.dispose();
    const section = new OpenSection(document, gathered, this.host.server);
    this.sectionPanel = new ReviewPanel(section, this.host);
    const { panel } = this.sectionPanel;

    const closing = workspace.onDidCloseTextDocument((closed) => {
      if (closed === document) {
        panel.dispose();
      }
    });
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
    if (folder === this.release?.folder) {
      return;
    }
    this.close();
    if (folder === undefined) {
      return;
    }

    const release = new OpenRelease(folder, this.host.server, this.state);
    this.release = release;
    release.onDidChange(() => this.tree.show(release, releaseName(folder)));
    await release.refresh();
  }

  private close(): void {
    this.notePanel?.panel.dispose();
    this.changelogPanel?.panel.dispose();
    this.release?.dispose();
    this.release = undefined;
    this.tree.show(undefined);
  }
}
