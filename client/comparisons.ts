import { commands, TabInputTextDiff, Uri, window, workspace, type Disposable, type TextDocument } from 'vscode';

const SCHEME = 'relnote-github';

/** Shows a description from GitHub beside the draft. */
export class Comparisons implements Disposable {
  private readonly texts = new Map<string, string>();
  private count = 0;
  private readonly provider = workspace.registerTextDocumentContentProvider(SCHEME, {
    provideTextDocumentContent: (uri) => this.texts.get(uri.query) ?? '',
  });

  async show(onGitHub: string, draft: TextDocument, title: string): Promise<void> {
    await this.close();
    const query = String(++this.count);
    this.texts.set(query, onGitHub);
    const left = Uri.from({ scheme: SCHEME, path: '/on-github.pr.md', query });
    await commands.executeCommand('vscode.diff', left, draft.uri, title, { preview: false });
  }

  async close(): Promise<void> {
    const tabs = window.tabGroups.all.flatMap((group) => group.tabs);
    await window.tabGroups.close(
      tabs.filter(({ input }) => input instanceof TabInputTextDiff && input.original.scheme === SCHEME),
    );
    this.texts.clear();
  }

  dispose(): void {
    this.provider.dispose();
  }
}
