/** Keeps the commands that take a draft to GitHub in view. */
import { tmpdir } from 'node:os';
import { CodeLens, commands, Disposable, languages, Range, window, workspace, type TextDocument } from 'vscode';
import { isGhTempPath, isTemplatePath } from '../common/draft-files';
import type { Homes } from './homes';
import { DRAFT_DOCUMENTS, isMergeLog, LOG_HEAD_LINES } from './recognise';

const ACTIONS = {
  create: { title: 'Create Pull Request', command: 'relnote.createPullRequest', icon: 'git-pull-request-create' },
  update: { title: 'Update Pull Request', command: 'relnote.updatePullRequest', icon: 'cloud-upload' },
  copy: { title: 'Copy', command: 'relnote.copyForGitHub', icon: 'copy' },
};

export type Action = (typeof ACTIONS)[keyof typeof ACTIONS];

/** A longer draft shows them at its end too. */
const SHORT_DRAFT_LINES = 20;

/** gh sends its own buffer, and a log or a template goes nowhere. */
export async function actionsFor(homes: Homes, document: TextDocument): Promise<Action[]> {
  const { uri } = document;
  const isLog = isMergeLog(document.getText(new Range(0, 0, LOG_HEAD_LINES, 0)));
  if (!languages.match(DRAFT_DOCUMENTS, document) || isLog) return [];
  if (isGhTempPath(uri.fsPath, tmpdir()) || isTemplatePath(uri.fsPath)) return [];
  return [(await homes.of(uri)).pull ? ACTIONS.update : ACTIONS.create, ACTIONS.copy];
}

export function showActions(homes: Homes): Disposable {
  /** For the buttons in the editor's title bar. */
  async function noteActive(): Promise<void> {
    const editor = window.activeTextEditor;
    const [first] = editor ? await actionsFor(homes, editor.document) : [];
    if (editor && editor === window.activeTextEditor)
      await commands.executeCommand('setContext', 'relnote.onward', first?.command);
  }
  void noteActive();
  return Disposable.from(
    languages.registerCodeLensProvider(DRAFT_DOCUMENTS, {
      onDidChangeCodeLenses: homes.onDidChange,
      async provideCodeLenses(document) {
        const lines = document.lineCount > SHORT_DRAFT_LINES ? [0, document.lineCount - 1] : [0];
        const actions = await actionsFor(homes, document);
        return lines.flatMap((line) =>
          actions.map(({ title, command, icon }) => {
            return new CodeLens(new Range(line, 0, line, 0), {
              title: `$(${icon})\u00a0${title}`,
              command,
              arguments: [document.uri],
            });
          }),
        );
      },
    }),
    window.onDidChangeActiveTextEditor(noteActive),
    workspace.onDidOpenTextDocument(noteActive),
    homes.onDidChange(noteActive),
  );
}
