/** VS Code keeps a document open for minutes after its tab is closed, if an extension opened it. */
import {
  Disposable,
  TabInputText,
  TabInputTextDiff,
  window,
  workspace,
  type Diagnostic,
  type DiagnosticCollection,
  type Tab,
  type Uri,
} from 'vscode';
import { LANGUAGE } from './recognise';

const uriOf = ({ input }: Tab): Uri[] =>
  input instanceof TabInputText ? [input.uri] : input instanceof TabInputTextDiff ? [input.modified] : [];

const hasTab = (uri: Uri): boolean =>
  window.tabGroups.all.some(({ tabs }) => tabs.flatMap(uriOf).some((it) => it.toString() === uri.toString()));

/** Tells when a file gets a tab, and when it loses its last one. */
export const onDidChangeTab = (listener: (uri: Uri, isOpen: boolean) => void): Disposable =>
  window.tabGroups.onDidChangeTabs(({ opened, closed }) => {
    for (const uri of [...opened, ...closed].flatMap(uriOf)) listener(uri, hasTab(uri));
  });

/** Takes a draft's findings out of Problems as soon as its tab is closed, and puts them back if it gets one again. */
export class ClosedDrafts implements Disposable {
  private readonly hidden = new Map<string, readonly Diagnostic[]>();
  private readonly subscriptions: Disposable;

  constructor(collection: () => DiagnosticCollection | undefined) {
    this.subscriptions = Disposable.from(
      onDidChangeTab((uri, isOpen) => {
        const key = uri.toString();
        const kept = this.hidden.get(key);
        const isDraft = workspace.textDocuments.some((it) => it.languageId === LANGUAGE && it.uri.toString() === key);
        if (isOpen) {
          if (this.hidden.delete(key)) collection()?.set(uri, kept);
        } else if (!kept && isDraft) {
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
