/** Draws a form's stops, and says beside the cursor what the keys do there. */
import { Range, ThemeColor, window, type DecorationOptions, type Disposable, type TextEditor } from 'vscode';
import type { Stop } from '../../common/form';
import { rangeOf } from '../documents';
import { stopAt, type Sheet } from './sheet';

const ASKED: Record<Stop['asks'], string> = {
  title: 'a title',
  label: 'pick one',
  issue: "an issue's number, or N/A",
  category: 'pick a category',
  note: 'the release note',
  text: 'your answer',
};

const SUBMIT_KEY = process.platform === 'darwin' ? 'Cmd+Enter' : 'Ctrl+Enter';
const NO_FORM: Sheet = { text: '', stops: [], selection: { start: 0, end: 0 } };

export class Hints implements Disposable {
  private readonly answers = window.createTextEditorDecorationType({
    backgroundColor: new ThemeColor('editor.snippetTabstopHighlightBackground'),
    borderRadius: '2px',
  });
  private readonly words = window.createTextEditorDecorationType({
    after: { color: new ThemeColor('editorGhostText.foreground'), fontStyle: 'italic', margin: '0 0 0 1ch' },
  });

  draw(editor: TextEditor, sheet = NO_FORM): void {
    const { document } = editor;
    const current = stopAt(sheet);
    const hintAt = (stop: Stop): string | undefined => {
      if (stop === current && sheet.after === 'finished') return `${SUBMIT_KEY} creates the pull request`;
      if (stop === current && stop.asks === 'title') return 'Tab goes on, Shift+Tab goes back';
      return stop.start === stop.end ? ASKED[stop.asks] : undefined;
    };
    const words = sheet.stops.flatMap((stop): DecorationOptions[] => {
      const contentText = hintAt(stop);
      if (contentText === undefined) return [];
      const { end } = document.lineAt(document.positionAt(stop.end)).range;
      return [{ range: new Range(end, end), renderOptions: { after: { contentText } } }];
    });
    editor.setDecorations(this.words, words);
    const answered = sheet.stops.filter((it) => it !== current && it.start < it.end).map((it) => rangeOf(document, it));
    editor.setDecorations(this.answers, answered);
  }

  dispose(): void {
    this.answers.dispose();
    this.words.dispose();
  }
}
