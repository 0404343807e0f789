import { Disposable, workspace, type Diagnostic, type DiagnosticCollection, type Uri } from 'vscode';
import { LANGUAGE } from './recognise';
import { onDidChangeTab } from './tabs';

/** Takes a draft's findings out of Problems as soon as its tab is closed, and puts them back if it gets one again. */
export class ClosedDrafts implements Disposable {
  private readonly hidden = new Map<string, readonly Diagnostic[]>();
  private readonly subscriptions: Disposable;

  constructor(collection: () => DiagnosticCollection | undefined) {
    this.subscriptions = Disposable.from(
      onDidChangeTab((uri, isOpen) => {
        const key = uri.toString();
        const kept = this.hidden.get(key);
        if (isOpen) {
          if (this.hidden.delete(key)) collection()?.set(uri, kept);
        } else if (
          !kept &&
          workspace.textDocuments.some((it) => it.languageId === LANGUAGE && it.uri.toString() === key)
        ) {
          this.hidden.set(key, collection()?.get(uri) ?? []);
          collection()?.delete(uri);
        }
      }),
      workspace.onDidCloseTextDocument(({ uri }) => this.hidden.delete(uri.toString())),
    );
  }

  /** Those of a file's findings that are to be shown now. */
  shown(uri: Uri, diagnostics: Diagnostic[]): Diagnostic[] {
    if (!this.hidden.has(uri.toString())) return diagnostics;
    this.hidden.set(uri.toString(), diagnostics);
    return [];
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}
