/** VS Code keeps a document open for minutes after its tab is closed, if an extension opened it. */
import { TabInputText, TabInputTextDiff, window, type Disposable, type Tab, type Uri } from 'vscode';

const uriOf = ({ input }: Tab): Uri[] =>
  input instanceof TabInputText ? [input.uri] : input instanceof TabInputTextDiff ? [input.modified] : [];

const hasTab = (uri: Uri): boolean =>
  window.tabGroups.all.some(({ tabs }) => tabs.flatMap(uriOf).some((it) => it.toString() === uri.toString()));

/** Tells when a file gets a tab, and when it loses its last one. */
export const onDidChangeTab = (listener: (uri: Uri, isOpen: boolean) => void): Disposable =>
  window.tabGroups.onDidChangeTabs(({ opened, closed }) => {
    for (const uri of [...opened, ...closed].flatMap(uriOf)) listener(uri, hasTab(uri));
  });
