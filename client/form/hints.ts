/** Draws a form's stops, and says beside them what is asked. Nothing here moves the text. */
import {
  Disposable,
  MarkdownString,
  ThemeColor,
  window,
  type DecorationOptions,
  type TextDocument,
  type TextEditor,
} from 'vscode';
import type { ShownStop } from '../../common/form';
import { rangeOf, spanOf } from '../editor/documents';

export const SUBMIT_KEY = process.platform === 'darwin' ? 'Cmd+Enter' : 'Ctrl+Enter';

/** Unlike the colour of ghost text, that of a lens is set in the high-contrast themes too. */
export const HINT_STYLE = {
  color: new ThemeColor('editorCodeLens.foreground'),
  fontStyle: 'italic',
  margin: '0 0 0 1ch',
};

function stopAtCursor(
  { document, selection }: TextEditor,
  stops: readonly ShownStop[],
): ShownStop | undefined {
  const { start, end } = spanOf(document, selection);
  const isAtCursor = (span: Pick<ShownStop, 'start' | 'end'>): boolean =>
    span.start <= start && end <= span.end;
  return stops.findLast(isAtCursor) ?? stops.findLast(({ reach }) => isAtCursor(reach));
}

/** The stop at the cursor also names its keys, and the last one says how to submit the draft. */
function hintAtCursor(stop: ShownStop, isLast: boolean, submitTitle: string | undefined): string {
  const hints = [stop.hint, stop.keyHint];
  if (isLast && submitTitle !== undefined) {
    hints.push(`${SUBMIT_KEY}: ${submitTitle}`);
  }
  return hints.filter((hint) => hint !== '').join(' · ');
}

/** Puts a hint at the end of a stop's line, and the template's guidance into its hover. */
function decorationOf(document: TextDocument, stop: ShownStop, hint: string): DecorationOptions {
  const lastLine = document.lineAt(document.positionAt(stop.end));
  const range = rangeOf(document, stop).with({ end: lastLine.range.end });
  const needsGuidance = stop.guidance !== '' && stop.state !== 'answered';
  const hoverMessage = needsGuidance ? new MarkdownString(stop.guidance) : undefined;
  return { range, hoverMessage, renderOptions: { after: { contentText: hint } } };
}

export class Hints implements Disposable {
  private readonly hintType = window.createTextEditorDecorationType({
    after: HINT_STYLE,
  });
  private readonly unansweredType = window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new ThemeColor('editor.snippetTabstopHighlightBackground'),
  });

  /** `submitTitle` names the command that takes the draft to GitHub, if it has one. */
  draw(editor: TextEditor, stops: readonly ShownStop[], submitTitle?: string): void {
    const { document } = editor;
    const current = stopAtCursor(editor, stops);
    const hints = stops.map((stop) => {
      const isLast = stop === stops.at(-1);
      const hint = stop === current ? hintAtCursor(stop, isLast, submitTitle) : stop.hint;
      return decorationOf(document, stop, hint);
    });
    editor.setDecorations(this.hintType, hints);

    const unanswered = stops.filter((stop) => stop.isLeftToAnswer);
    editor.setDecorations(
      this.unansweredType,
      unanswered.map((stop) => rangeOf(document, stop)),
    );
  }

  dispose(): void {
    Disposable.from(this.hintType, this.unansweredType).dispose();
  }
}
