import { commands, Disposable, window, type TextDocument } from 'vscode';
import type { Guidance } from '../common/form';
import { GuidanceRequest } from '../common/protocol';
import { findDraft } from './focus';
import type { LanguageServer } from './language-server';

/** Someone who passes through a section does not want the page to jump. */
const CURSOR_REST_MS = 120;

/** Folds the template's comments, and opens those of the section that the cursor is in. */
export class GuidanceFolder implements Disposable {
  /** For each draft, whether each comment was last opened. Only a change acts, so the author's own folding stays. */
  private readonly opened = new WeakMap<TextDocument, boolean[]>();
  private readonly subscriptions: Disposable;
  private timer?: NodeJS.Timeout;

  constructor(private readonly server: LanguageServer) {
    const updateSoon = (): void => {
      clearTimeout(this.timer);
      // If the server is restarting, it judges the draft again when it is back.
      this.timer = setTimeout(() => void this.fold().catch(() => undefined), CURSOR_REST_MS);
    };
    this.subscriptions = Disposable.from(
      window.onDidChangeTextEditorSelection(updateSoon),
      window.onDidChangeActiveTextEditor(updateSoon),
      server.onDidJudge(updateSoon),
    );
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.subscriptions.dispose();
  }

  private async fold(): Promise<void> {
    const editor = window.activeTextEditor;
    // In a comparison, which has no column, nothing may be hidden.
    if (editor?.viewColumn === undefined || editor !== findDraft()) return;
    const { document } = editor;
    const { lineCount } = document;
    const client = await this.server.client();
    const comments = await client.sendRequest(GuidanceRequest, { uri: document.uri.toString() });
    if (!comments?.length || document.lineCount !== lineCount || editor !== window.activeTextEditor) return;
    const { start, end } = editor.selection;
    const isHere = ({ section }: Guidance): boolean => section.line <= end.line && start.line <= section.lastLine;
    const before = this.opened.get(document);
    this.opened.set(document, comments.map(isHere));
    const changed = comments.filter((it, index) => before?.length !== comments.length || before[index] !== isHere(it));
    const run = async (command: string, opens: boolean): Promise<void> => {
      const selectionLines = changed.filter((it) => isHere(it) === opens).map(({ line }) => line);
      if (selectionLines.length > 0)
        await commands.executeCommand(command, { levels: 1, direction: 'down', selectionLines });
    };
    await Promise.all([run('editor.fold', false), run('editor.unfold', true)]);
  }
}
