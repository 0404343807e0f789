/** Draws a form's stops, and says beside them what is asked. Nothing here moves the text. */
import { Disposable, MarkdownString, ThemeColor, window, type DecorationOptions, type TextEditor } from 'vscode';
import type { FormView, ShownStop } from '../../common/form';
import { rangeOf, spanOf } from '../documents';

export const SUBMIT_KEY = process.platform === 'darwin' ? 'Cmd+Enter' : 'Ctrl+Enter';

/** Unlike the colour of ghost text, that of a lens is set in the high-contrast themes too. */
export const HINT_STYLE = {
  color: new ThemeColor('editorCodeLens.foreground'),
  fontStyle: 'italic',
  margin: '0 0 0 1ch',
};

function stopAtCursor({ document, selection }: TextEditor, stops: readonly ShownStop[]): ShownStop | undefined {
  const { start, end } = spanOf(document, selection);
  const isAtCursor = (span: Pick<ShownStop, 'start' | 'end'>): boolean => span.start <= start && end <= span.end;
  return stops.findLast(isAtCursor) ?? stops.findLast(({ reach }) => isAtCursor(reach));
}

export class Hints implements Disposable {
  private readonly words = window.createTextEditorDecorationType({
    after: HINT_STYLE,
  });
  private readonly fields = window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new ThemeColor('editor.snippetTabstopHighlightBackground'),
  });

  /** `submitTitle` names the command that takes the draft to GitHub, if it has one. */
  draw(editor: TextEditor, { stops }: Pick<FormView, 'stops'>, submitTitle?: string): void {
    const { document } = editor;
    const current = stopAtCursor(editor, stops);
    const submitHint = submitTitle === undefined ? '' : `${SUBMIT_KEY}: ${submitTitle}`;
    const hintAt = (stop: ShownStop): string => {
      if (stop !== current) return stop.hint;
      const hints = [stop.hint, stop.keyHint, stop === stops.at(-1) ? submitHint : ''];
      return hints.filter((hint) => hint !== '').join(' · ');
    };

    const words = stops.map((stop): DecorationOptions => {
      const { end } = document.lineAt(document.positionAt(stop.end)).range;
      const range = rangeOf(document, stop).with({ end });
      const hoverMessage =
        stop.guidance === '' || stop.state === 'answered' ? undefined : new MarkdownString(stop.guidance);
      return { range, hoverMessage, renderOptions: { after: { contentText: hintAt(stop) } } };
    });
    editor.setDecorations(this.words, words);
    const open = stops.filter(({ isLeftToAnswer }) => isLeftToAnswer).map((stop) => rangeOf(document, stop));
    editor.setDecorations(this.fields, open);
  }

  dispose(): void {
    Disposable.from(this.words, this.fields).dispose();
  }
}
