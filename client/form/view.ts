/** Keeps the active draft looking like a form: its hints are drawn, and the template's comments are folded. */
import { commands, Disposable, window, workspace, type TextDocument, type TextEditor } from 'vscode';
import type { FormView } from '../../common/form';
import { FormViewRequest } from '../../common/protocol';
import { findDraft } from '../focus';
import type { Homes } from '../homes';
import type { LanguageServer } from '../language-server';
import { actionsFor } from '../onward';
import { Hints } from './hints';

/** Set for a log or a template, where Tab is the editor's. A draft is taken for a form until the server has told. */
const IS_NO_FORM = 'relnote.isNoForm';

/** How many comments each draft had when they were folded. Only new ones fold again, so the author's unfolding stays. */
const foldedCounts = new WeakMap<TextDocument, number>();

async function foldGuidance({ document, viewColumn }: TextEditor, { foldedLines }: FormView): Promise<void> {
  // In a comparison, which has no column, nothing may be hidden.
  if (viewColumn === undefined || foldedLines.length <= (foldedCounts.get(document) ?? 0)) return;
  foldedCounts.set(document, foldedLines.length);
  await commands.executeCommand('editor.fold', { levels: 1, direction: 'down', selectionLines: foldedLines });
}

export function showForms(server: LanguageServer, homes: Homes): Disposable {
  const hints = new Hints();
  let latest: { editor: TextEditor; view: FormView; submitTitle?: string } | undefined;

  function draw(): void {
    if (latest && latest.view.version === latest.editor.document.version)
      hints.draw(latest.editor, latest.view, latest.submitTitle);
  }

  async function refresh(): Promise<void> {
    const editor = window.activeTextEditor;
    if (!editor) return;
    const { document } = editor;
    const view = editor === findDraft() ? await server.ask(FormViewRequest, { uri: document.uri.toString() }) : null;
    const [action] = view ? await actionsFor(homes, document) : [];
    if (editor !== window.activeTextEditor) return;
    void commands.executeCommand('setContext', IS_NO_FORM, !view && editor === findDraft());
    latest = view ? { editor, view, submitTitle: action?.title } : undefined;
    if (!view) hints.draw(editor, { stops: [] });
    if (view?.version !== document.version) return;
    draw();
    await foldGuidance(editor, view);
  }

  // If the server is restarting, it judges the draft again when it is back.
  const refreshQuietly = (): void => void refresh().catch(() => undefined);
  refreshQuietly();
  return Disposable.from(
    hints,
    server.onDidJudge(refreshQuietly),
    window.onDidChangeActiveTextEditor(refreshQuietly),
    // This also fires when a document's language changes.
    workspace.onDidOpenTextDocument(refreshQuietly),
    window.onDidChangeTextEditorSelection(draw),
  );
}
