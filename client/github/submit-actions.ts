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
  type StatusBarItem,
  type TextDocument,
} from 'vscode';
import { isGhTempPath, isTemplatePath } from '../../common/draft-files';
import { findDraft } from '../drafts/focus';
import type { Homes } from '../drafts/homes';
import { DRAFT_DOCUMENTS, isMergeLog, LOG_HEAD_LINES } from '../drafts/recognise';
import { firstLinesOf } from '../editor/documents';

/** A command that takes a draft to GitHub, as a button shows it. */
export interface SubmitAction {
  title: string;
  command: string;
  icon: string;
}

const CREATE = {
  title: 'Create Pull Request',
  command: 'relnote.createPullRequest',
  icon: 'git-pull-request-create',
};
const UPDATE = {
  title: 'Update Pull Request',
  command: 'relnote.updatePullRequest',
  icon: 'cloud-upload',
};
const COPY = { title: 'Copy', command: 'relnote.copyForGitHub', icon: 'copy' };

/** The context key by which package.json chooses the title bar's button and the keybinding. */
const SUBMIT_COMMAND = 'relnote.submitCommand';

const labelOf = ({ icon, title }: SubmitAction): string => `$(${icon})\u00a0${title}`;

/** The actions that suit a document: creating or updating its pull request, and then copying. */
export async function submitActionsFor(
  homes: Homes,
  document: TextDocument,
): Promise<SubmitAction[]> {
  const { uri } = document;
  if (!languages.match(DRAFT_DOCUMENTS, document)) {
    return [];
  }
  const isLog = isMergeLog(firstLinesOf(document, LOG_HEAD_LINES));
  // gh sends its own buffer, and a log or a template goes nowhere.
  if (isGhTempPath(uri.fsPath, tmpdir()) || isLog || isTemplatePath(uri.fsPath)) {
    return [];
  }

  const home = await homes.of(uri);
  return [home.pull ? UPDATE : CREATE, COPY];
}

function registerLenses(homes: Homes): Disposable {
  return languages.registerCodeLensProvider(DRAFT_DOCUMENTS, {
    onDidChangeCodeLenses: homes.onDidChange,
    async provideCodeLenses(document) {
      const actions = await submitActionsFor(homes, document);
      return actions.map((action) => {
        const command = {
          title: labelOf(action),
          command: action.command,
          arguments: [document.uri],
        };
        return new CodeLens(new Range(0, 0, 0, 0), command);
      });
    },
  });
}

function showInStatusBar(item: StatusBarItem, action: SubmitAction | undefined): void {
  if (!action) {
    item.hide();
    return;
  }
  item.text = labelOf(action);
  item.command = action.command;
  item.show();
}

/**
 * Shows the actions above a draft's first line, in the editor's title bar, and in the status bar.
 */
export function showSubmitActions(homes: Homes): Disposable {
  const sendItem = window.createStatusBarItem('relnote.send', StatusBarAlignment.Left, -12);
  sendItem.name = 'Relnote Send';
  const copyItem = window.createStatusBarItem('relnote.copy', StatusBarAlignment.Left, -13);
  copyItem.name = 'Relnote Copy';

  async function update(): Promise<void> {
    const draft = findDraft();
    const [send, copy] = draft ? await submitActionsFor(homes, draft.document) : [];
    if (draft !== findDraft()) {
      return;
    }
    showInStatusBar(sendItem, send);
    showInStatusBar(copyItem, copy);
    await commands.executeCommand('setContext', SUBMIT_COMMAND, send?.command);
  }

  void update();
  return Disposable.from(
    sendItem,
    copyItem,
    registerLenses(homes),
    window.onDidChangeActiveTextEditor(update),
    // This also fires when a document's language changes.
    workspace.onDidOpenTextDocument(update),
    homes.onDidChange(update),
  );
}
