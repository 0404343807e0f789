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
import { LANGUAGE } from '../drafts/recognise';

/** The files that some tabs edit. For a comparison, that is its right side. */
function urisOf(tabs: readonly Tab[]): Uri[] {
  const uris: Uri[] = [];
  for (const { input } of tabs) {
    if (input instanceof TabInputText) {
      uris.push(input.uri);
    } else if (input instanceof TabInputTextDiff) {
      uris.push(input.modified);
    }
  }
  return uris;
}

function hasTab(uri: Uri): boolean {
  const tabs = window.tabGroups.all.flatMap((group) => group.tabs);
  return urisOf(tabs).some((shown) => shown.toString() === uri.toString());
}

function isOpenDraft(uri: Uri): boolean {
  return workspace.textDocuments.some(
    (document) => document.languageId === LANGUAGE && document.uri.toString() === uri.toString(),
  );
}

/**
 * Takes a draft's findings out of Problems as soon as its tab is closed, and puts them back if it
 * gets one again.
 */
export class ClosedDrafts implements Disposable {
  private readonly hidden = new Map<string, readonly Diagnostic[]>();
  private readonly subscriptions: Disposable;

  constructor(private readonly collection: () => DiagnosticCollection | undefined) {
    this.subscriptions = Disposable.from(
      window.tabGroups.onDidChangeTabs(({ opened, closed }) => {
        for (const uri of urisOf([...opened, ...closed])) {
          if (hasTab(uri)) {
            this.restore(uri);
          } else {
            this.hide(uri);
          }
        }
      }),
      workspace.onDidCloseTextDocument(({ uri }) => this.hidden.delete(uri.toString())),
    );
  }

  /** Returns the diagnostics to show now. Those of a closed draft are kept for later instead. */
  shown(uri: Uri, diagnostics: Diagnostic[]): Diagnostic[] {
    if (!this.hidden.has(uri.toString())) {
      return diagnostics;
    }
    this.hidden.set(uri.toString(), diagnostics);
    return [];
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private hide(uri: Uri): void {
    if (this.hidden.has(uri.toString()) || !isOpenDraft(uri)) {
      return;
    }
    this.hidden.set(uri.toString(), this.collection()?.get(uri) ?? []);
    this.collection()?.delete(uri);
  }

  private restore(uri: Uri): void {
    const diagnostics = this.hidden.get(uri.toString());
    if (!diagnostics) {
      return;
    }
    this.hidden.delete(uri.toString());
    this.collection()?.set(uri, diagnostics);
  }
}
