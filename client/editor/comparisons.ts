import { randomUUID } from 'node:crypto';
import {
  commands,
  TabInputTextDiff,
  Uri,
  window,
  workspace,
  type Disposable,
  type Tab,
} from 'vscode';

const SCHEME = 'relnote-github';
const TEXT_AFTER_RELOAD =
  'This comparison ended when the window was reloaded. Run the command again.';

/** Shows two versions of a description side by side, one comparison for each draft. */
export class Comparisons implements Disposable {
  private readonly texts = new Map<string, string>();
  private readonly provider = workspace.registerTextDocumentContentProvider(SCHEME, {
    provideTextDocumentContent: (uri) => this.texts.get(uri.query) ?? TEXT_AFTER_RELOAD,
  });

  /** Without `after`, the right side is the draft itself, which can be edited there. */
  async show(draft: Uri, title: string, before: string, after?: string): Promise<void> {
    await this.close(draft);
    const left = this.addReadOnlySide(draft, before);
    const right = after === undefined ? draft : this.addReadOnlySide(draft, after);
    await commands.executeCommand('vscode.diff', left, right, title, { preview: false });
  }

  async close(draft: Uri): Promise<void> {
    const allTabs = window.tabGroups.all.flatMap((group) => group.tabs);
    const tabsToClose: Tab[] = [];
    for (const tab of allTabs) {
      if (!(tab.input instanceof TabInputTextDiff)) {
        continue;
      }
      const { original, modified } = tab.input;
      if (original.scheme === SCHEME && original.fragment === draft.toString()) {
        this.texts.delete(original.query);
        this.texts.delete(modified.query);
        tabsToClose.push(tab);
      }
    }
    await window.tabGroups.close(tabsToClose);
  }

  dispose(): void {
    this.provider.dispose();
  }

  /** Gives a text a URI, whose query finds the text again and whose fragment names the draft. */
  private addReadOnlySide(draft: Uri, text: string): Uri {
    const query = randomUUID();
    this.texts.set(query, text);
    return Uri.from({ scheme: SCHEME, path: '/version.pr.md', query, fragment: draft.toString() });
  }
}
