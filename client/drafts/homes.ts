import { tmpdir } from 'node:os';
import { basename, dirname } from 'node:path';
import {
  commands,
  EventEmitter,
  window,
  workspace,
  type Disposable,
  type Memento,
  type Uri,
} from 'vscode';
import { isGhTempPath } from '../../common/draft-files';
import { withoutLinks } from '../../common/markdown-text';
import type { Home } from '../../common/protocol';
import { openFolders, showFailure } from '../editor/ui';
import type { DraftStore } from './store';

const STATE_KEY = 'homes';

/**
 * gh is run from a terminal, so that terminal's folder is the best guess among the window's
 * repositories.
 */
function windowFolder(): string | undefined {
  const [firstFolder] = openFolders();
  const terminalFolder = window.activeTerminal?.shellIntegration?.cwd;
  if (terminalFolder?.scheme !== 'file') {
    return firstFolder;
  }
  if (firstFolder === undefined || workspace.getWorkspaceFolder(terminalFolder)) {
    return terminalFolder.fsPath;
  }
  return firstFolder;
}

const isEmpty = (home: Home): boolean => Object.values(home).every((value) => value === undefined);

/** Knows which folder, template and pull request each draft belongs to. */
export class Homes implements Disposable {
  private readonly changes = new EventEmitter<void>();
  readonly onDidChange = this.changes.event;
  private readonly warned = new Set<string>();
  private readonly closing = workspace.onDidCloseTextDocument(({ uri, isClosed }) => {
    // The name of an unsaved or temporary buffer comes again for another text, so its home is
    // forgotten. A change of language fires this event too, but leaves the document open.
    if (isClosed && this.isAssumed(uri) && uri.scheme !== 'vscode-vfs') {
      void this.remember(uri, undefined);
    }
  });

  constructor(
    private readonly store: DraftStore,
    private readonly state: Memento,
  ) {}

  /**
   * Whether the draft's place on disk says nothing of its repository, so that the window's is
   * assumed.
   */
  isAssumed(uri: Uri): boolean {
    return uri.scheme !== 'file' || isGhTempPath(uri.fsPath, tmpdir());
  }

  async of(uri: Uri): Promise<Home> {
    if (this.isKept(uri)) {
      return this.store.home(uri.fsPath, (fault) => {
        this.warnOnce(uri, fault).catch(showFailure);
      });
    }

    const known = this.remembered()[uri.toString()];
    // A guess that found nothing gives way once the window has a folder.
    const isOutdated = known && isEmpty(known) && openFolders().length > 0;
    if (known && !isOutdated) {
      return known;
    }
    if (!this.isAssumed(uri)) {
      return { folder: dirname(uri.fsPath) };
    }

    // The guess is kept, so that it does not change under the author when the terminal moves.
    const guess = { folder: windowFolder() };
    await this.remember(uri, guess);
    return guess;
  }

  async set(uri: Uri, home: Home): Promise<void> {
    if (this.isKept(uri)) {
      await this.store.setHome(uri.fsPath, home);
    } else {
      await this.remember(uri, home);
    }
    this.changes.fire();
  }

  dispose(): void {
    this.changes.dispose();
    this.closing.dispose();
  }

  private remembered(): Record<string, Home | undefined> {
    return this.state.get(STATE_KEY, {});
  }

  private isKept(uri: Uri): boolean {
    return uri.scheme === 'file' && this.store.holds(uri.fsPath);
  }

  private async warnOnce(uri: Uri, fault: string): Promise<void> {
    if (this.warned.has(uri.fsPath)) {
      return;
    }
    this.warned.add(uri.fsPath);

    const message = `The repository of ${basename(uri.fsPath)} is unknown, because ${fault}. Its text is unchanged.`;
    const wantsChange = await window.showWarningMessage(withoutLinks(message), 'Change Repository');
    if (!wantsChange) {
      return;
    }
    await window.showTextDocument(uri);
    await commands.executeCommand('relnote.changeRepository');
  }

  private async remember(uri: Uri, home: Home | undefined): Promise<void> {
    const homes = this.remembered();
    const key = uri.toString();
    if (homes[key] !== home) {
      await this.state.update(STATE_KEY, { ...homes, [key]: home });
    }
  }
}
