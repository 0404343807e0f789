import { commands, Disposable, window, type TextDocument } from 'vscode';
import type { Guidance } from '../common/form';
import { GuidanceRequest } from '../common/protocol';
import { findDraft } from './focus';
import type { LanguageServer } from './language-server';
import { afterPause } from './ui';

/** Someone who passes through a section does not want the page to jump. */
const CURSOR_REST_MS = 120;

/** For each draft, whether each comment was last opened. Only a change acts, so the author's own folding stays. */
const opened = new WeakMap<TextDocument, boolean[]>();

async function fold(server: LanguageServer): Promise<void> {
  const editor = window.activeTextEditor;
  // In a comparison, which has no column, nothing may be hidden.
  if (editor?.viewColumn === undefined || editor !== findDraft()) return;
  const { document } = editor;
  const { lineCount } = document;
  const comments = await server.ask(GuidanceRequest, { uri: document.uri.toString() });
  if (!comments?.length || document.lineCount !== lineCount || editor !== window.activeTextEditor) return;
  const { start, end } = editor.selection;
  const isHere = ({ section }: Guidance): boolean => section.line <= end.line && start.line <= section.lastLine;
  const before = opened.get(document);
  opened.set(document, comments.map(isHere));
  const changed = comments.filter((it, index) => before?.length !== comments.length || before[index] !== isHere(it));
  const run = async (command: string, opens: boolean): Promise<void> => {
    const selectionLines = changed.filter((it) => isHere(it) === opens).map(({ line }) => line);
    if (selectionLines.length > 0)
      await commands.executeCommand(command, { levels: 1, direction: 'down', selectionLines });
  };
  await Promise.all([run('editor.fold', false), run('editor.unfold', true)]);
}

/** Folds the template's comments, and opens those of the section that the cursor is in. */
export function foldGuidance(server: LanguageServer): Disposable {
  // If the server is restarting, it judges the draft again when it is back.
  const rest = afterPause(CURSOR_REST_MS, () => void fold(server).catch(() => undefined));
  const events = [window.onDidChangeTextEditorSelection, window.onDidChangeActiveTextEditor, server.onDidJudge];
  return Disposable.from(rest, ...events.map((event) => event(rest.restart)));
}
