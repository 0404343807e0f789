/** Keeps the commands that take a draft to GitHub in view. */
import { tmpdir } from 'node:os';
import {
  CodeLens,
  commands,
  Disposable,
  languages,
  Range,
  StatusBarAlignment,
  window,
  workspace,
  type TextDocument,
} from 'vscode';
import { isGhTempPath, isTemplatePath } from '../common/draft-files';
import { findDraft } from './focus';
import type { Homes } from './homes';
import { DRAFT_DOCUMENTS, isMergeLog, LOG_HEAD_LINES } from './recognise';

const ACTIONS = {
  create: { title: 'Create Pull Request', command: 'relnote.createPullRequest', icon: 'git-pull-request-create' },
  update: { title: 'Update Pull Request', command: 'relnote.updatePullRequest', icon: 'cloud-upload' },
  copy: { title: 'Copy', command: 'relnote.copyForGitHub', icon: 'copy' },
};

export type Action = (typeof ACTIONS)[keyof typeof ACTIONS];

const labelOf = ({ icon, title }: Action): string => `$(${icon})\u00a0${title}`;

/** gh sends its own buffer, and a log or a template goes nowhere. */
export async function actionsFor(homes: Homes, document: TextDocument): Promise<Action[]> {
  const { uri } = document;
  const isLog = isMergeLog(document.getText(new Range(0, 0, LOG_HEAD_LINES, 0)));
  if (!languages.match(DRAFT_DOCUMENTS, document) || isLog) return [];
  if (isGhTempPath(uri.fsPath, tmpdir()) || isTemplatePath(uri.fsPath)) return [];
  return [(await homes.of(uri)).pull ? ACTIONS.update : ACTIONS.create, ACTIONS.copy];
}

/** They are above the first line, in the editor's title bar, and in the status bar beside the verdict. */
export function showActions(homes: Homes): Disposable {
  const items = ['Send', 'Copy'].map((name, index) => {
    const item = window.createStatusBarItem(`relnote.${name.toLowerCase()}`, StatusBarAlignment.Left, -12 - index);
    return Object.assign(item, { name: `Relnote ${name}` });
  });
  async function update(): Promise<void> {
    const draft = findDraft();
    const actions = draft ? await actionsFor(homes, draft.document) : [];
    if (draft !== findDraft()) return;
    items.forEach((item, index) => {
      const action = actions[index];
      if (action) Object.assign(item, { text: labelOf(action), command: action.command }).show();
      else item.hide();
    });
    await commands.executeCommand('setContext', 'relnote.onward', actions[0]?.command);
  }
  void update();
  return Disposable.from(
    ...items,
    languages.registerCodeLensProvider(DRAFT_DOCUMENTS, {
      onDidChangeCodeLenses: homes.onDidChange,
      provideCodeLenses: async (document) =>
        (await actionsFor(homes, document)).map(
          (it) =>
            new CodeLens(new Range(0, 0, 0, 0), { title: labelOf(it), command: it.command, arguments: [document.uri] }),
        ),
    }),
    window.onDidChangeActiveTextEditor(update),
    // This also fires when a document's language changes.
    workspace.onDidOpenTextDocument(update),
    homes.onDidChange(update),
  );
}
