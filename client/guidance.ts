/** Folds the template's comments, and opens those of the section that the cursor is in. */
import { commands, Disposable, window, workspace, type TextDocument } from 'vscode';
import type { Guidance } from '../common/form';
import { GuidanceRequest } from '../common/protocol';
import { findDraft } from './focus';
import type { LanguageServer } from './language-server';

/** Someone who passes through a section does not want the page to jump. */
const CURSOR_REST_MS = 120;

export function foldGuidance(server: LanguageServer): Disposable {
  /** For each draft, whether each comment was last opened. Only a change acts, so the author's own folding stays. */
  const opened = new WeakMap<TextDocument, boolean[]>();
  let timer: NodeJS.Timeout | undefined;

  async function update(): Promise<void> {
    const editor = window.activeTextEditor;
    // In a comparison, which has no column, nothing may be hidden.
    if (editor?.viewColumn === undefined || editor !== findDraft()) return;
    const { document } = editor;
    const { version } = document;
    const comments = await (await server.client()).sendRequest(GuidanceRequest, { uri: document.uri.toString() });
    if (!comments?.length || document.version !== version || editor !== window.activeTextEditor) return;
    const { start, end } = editor.selection;
    const isHere = ({ section }: Guidance): boolean => section.line <= end.line && start.line <= section.lastLine;
    const before = opened.get(document);
    opened.set(document, comments.map(isHere));
    const changed = comments.filter((it, index) => before?.length !== comments.length || before[index] !== isHere(it));
    const run = async (command: string, some: Guidance[]): Promise<unknown> =>
      some.length > 0 &&
      commands.executeCommand(command, { levels: 1, direction: 'down', selectionLines: some.map(({ line }) => line) });
    await Promise.all([
      run(
        'editor.fold',
        changed.filter((it) => !isHere(it)),
      ),
      run('editor.unfold', changed.filter(isHere)),
    ]);
  }

  function updateSoon(): void {
    clearTimeout(timer);
    // If the server is restarting, it judges the draft again when it is back.
    timer = setTimeout(() => void update().catch(() => undefined), CURSOR_REST_MS);
  }

  return Disposable.from(
    window.onDidChangeTextEditorSelection(updateSoon),
    window.onDidChangeActiveTextEditor(updateSoon),
    server.onDidJudge(updateSoon),
    workspace.onDidCloseTextDocument((document) => opened.delete(document)),
    new Disposable(() => clearTimeout(timer)),
  );
}
