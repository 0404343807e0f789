/**
 * Keeps the active draft looking like a form: its hints are drawn, and the template's comments are
 * folded.
 */
import {
  commands,
  Disposable,
  window,
  workspace,
  type TextDocument,
  type TextEditor,
} from 'vscode';
import type { FormView } from '../../common/form';
import { FormViewRequest } from '../../common/protocol';
import { findDraft } from '../drafts/focus';
import type { Homes } from '../drafts/homes';
import { submitActionsFor } from '../github/submit-actions';
import type { LanguageServer } from '../lsp/language-server';
import { Hints } from './hints';

/**
 * Set for a log or a template, where Tab is the editor's. A draft is taken for a form until the
 * server has told.
 */
const IS_NO_FORM = 'relnote.isNoForm';

/**
 * How many comments each draft had when they were folded. Only new ones fold again, so the author's
 * unfolding stays.
 */
const foldedCounts = new WeakMap<TextDocument, number>();

async function foldGuidance(editor: TextEditor, { foldedLines }: FormView): Promise<void> {
  // In a comparison, which has no column, nothing may be hidden.
  if (editor.viewColumn === undefined) {
    return;
  }
  const foldedBefore = foldedCounts.get(editor.document) ?? 0;
  if (foldedLines.length <= foldedBefore) {
    return;
  }

  foldedCounts.set(editor.document, foldedLines.length);
  await commands.executeCommand('editor.fold', {
    levels: 1,
    direction: 'down',
    selectionLines: foldedLines,
  });
}

class FormPainter implements Disposable {
  private readonly hints = new Hints();
  private latest?: { editor: TextEditor; view: FormView; submitTitle?: string };

  constructor(
    private readonly server: LanguageServer,
    private readonly homes: Homes,
  ) {}

  /** Draws the hints that the server last sent, unless the text has changed since. */
  draw(): void {
    if (!this.latest) {
      return;
    }
    const { editor, view, submitTitle } = this.latest;
    if (view.version === editor.document.version) {
      this.hints.draw(editor, view.stops, submitTitle);
    }
  }

  /** Asks the server for the active editor's form, and shows it. */
  async refresh(): Promise<void> {
    const editor = window.activeTextEditor;
    if (!editor) {
      return;
    }
    const { document } = editor;
    const uri = document.uri.toString();
    const view = editor === findDraft() ? await this.server.ask(FormViewRequest, { uri }) : null;
    const [submitAction] = view ? await submitActionsFor(this.homes, document) : [];
    if (editor !== window.activeTextEditor) {
      return;
    }

    void commands.executeCommand('setContext', IS_NO_FORM, !view && editor === findDraft());
    if (!view) {
      this.latest = undefined;
      this.hints.draw(editor, []);
      return;
    }

    this.latest = { editor, view, submitTitle: submitAction?.title };
    if (view.version === document.version) {
      this.draw();
      await foldGuidance(editor, view);
    }
  }

  dispose(): void {
    this.hints.dispose();
  }
}

export function showForms(server: LanguageServer, homes: Homes): Disposable {
  const painter = new FormPainter(server, homes);
  // If the server is restarting, it checks the draft again when it is back.
  const refresh = (): void => void painter.refresh().catch(() => undefined);

  refresh();
  return Disposable.from(
    painter,
    server.onDidJudge(refresh),
    window.onDidChangeActiveTextEditor(refresh),
    // This also fires when a document's language changes.
    workspace.onDidOpenTextDocument(refresh),
    window.onDidChangeTextEditorSelection(() => painter.draw()),
  );
}
