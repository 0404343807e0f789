import {
  commands,
  Disposable,
  Range,
  TextEditorRevealType,
  ThemeColor,
  ViewColumn,
  window,
  workspace,
  type TextDocument,
} from 'vscode';
import { withoutIcons } from '../../common/markdown-text';
import type { DraftedSection, EntryStep, ReviewedEntry, SectionReview } from '../../common/review-entries';
import { EntriesRequest, EntryStepRequest } from '../../common/review-protocol';
import { columnOf, editChangelog } from '../documents';
import { messageHtml } from '../preview/markdown';
import { afterPause, choose } from '../ui';
import type { FromPage } from './messages';
import { renderEntry } from './render';
import { button, ReviewPage, type Surroundings } from './review-page';

const BUTTONS = [
  button('move', 'Move', 'M', 'of-note unless-editing'),
  button('drop', 'Drop', 'D', 'of-note unless-editing'),
  button('save', 'Save the file', 'S', 'primary at-end'),
];

/** Typing changes the file many times a second. */
const SETTLE_MS = 200;

/** An entry has no identity but what it cites and says. */
const keyOf = ({ pull, text, missing }: ReviewedEntry): string => JSON.stringify([pull, text, missing !== undefined]);

/** Steps through the drafted section of a changelog, beside the file. Every step is an edit of that file. */
export class EntryPanel extends ReviewPage {
  private readonly highlight = window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new ThemeColor('editor.rangeHighlightBackground'),
    borderColor: new ThemeColor('focusBorder'),
    borderStyle: 'solid',
    borderWidth: '0 0 0 2px',
  });
  private review?: SectionReview;
  /** The text that the review is of. */
  private text = '';
  /** Beyond the last entry, the review is at its end. */
  private place = 0;
  private readonly ids = new Map<string, number>();
  /** Where each step was taken, and the text that it left. */
  private readonly steps: { place: number; after: string }[] = [];

  constructor(
    private readonly document: TextDocument,
    private readonly draft: DraftedSection,
    surroundings: Surroundings,
  ) {
    super(surroundings, 'Review Changelog', ViewColumn.Beside, BUTTONS);
    const settling = afterPause(SETTLE_MS, () => this.inTurn(() => this.followFile()));
    const subscriptions = Disposable.from(
      settling,
      this.highlight,
      workspace.onDidChangeTextDocument((event) => event.document === document && settling.restart()),
      workspace.onDidCloseTextDocument((closed) => closed === document && void this.panel.dispose()),
    );
    this.panel.onDidDispose(() => void subscriptions.dispose());
  }

  private get entry(): ReviewedEntry | undefined {
    return this.review?.entries[this.place];
  }

  private idOf(entry: ReviewedEntry): number {
    const id = this.ids.get(keyOf(entry)) ?? this.ids.size;
    this.ids.set(keyOf(entry), id);
    return id;
  }

  private async followFile(): Promise<void> {
    if (this.text !== this.document.getText()) await this.goTo(this.place, '', this.entry, false);
  }

  protected async act({ action, pull: id, text = '', index = 0 }: FromPage): Promise<void> {
    const count = this.review?.entries.length ?? 0;
    switch (action) {
      case 'ready': {
        const { summary, notices, missing } = this.draft;
        const others = notices.filter((notice) => !missing.some(({ reason }) => notice.endsWith(reason)));
        return this.goTo(this.place, [summary, ...others].map(messageHtml).join('<br>'));
      }
      case 'next':
        return this.goTo((this.place + 1) % (count + 1));
      case 'previous':
        return this.goTo((this.place + count) % (count + 1));
      case 'open':
        return this.goTo(index);
      case 'undo':
        return this.undo();
      case 'save':
        return this.goTo(this.place, (await this.document.save()) ? 'Saved.' : '');
      default:
        if (this.entry && id === this.idOf(this.entry)) await this.decide(this.entry, action, text);
    }
  }

  private async decide(entry: ReviewedEntry, action: FromPage['action'], text: string): Promise<void> {
    const { lines, missing, group, text: old } = entry;
    const [line = 0] = lines ?? [];
    if (action === 'drop')
      return this.take(missing ? { action: 'dismiss', pull: missing.pull } : { action, line }, 'Dropped.');
    if (action === 'accept' && missing)
      return this.take({ action: 'add', note: missing, text }, `Added #${missing.pull}.`);
    if (action === 'accept')
      return text === old ? this.goTo(this.place + 1) : this.take({ action: 'reword', line, text }, 'Reworded.');
    if (missing) throw new Error('Add the entry first.');
    const others = (this.review?.groups ?? []).filter((title) => title !== group);
    if (others.length === 0) throw new Error('This changelog has no other group.');
    const items = others.map((title) => ({ label: withoutIcons(title), title }));
    const picked = await choose('Move the entry', 'Under which heading?', items);
    this.panel.reveal();
    if (picked) await this.take({ action: 'move', line, group: picked.title }, 'Moved.');
  }

  /** Goes on to the entry that was next before the step. */
  private async take(step: EntryStep, status: string): Promise<void> {
    const { document, text, place } = this;
    const next = this.review?.entries[place + 1];
    const edit = await this.surroundings.server.ask(EntryStepRequest, { path: document.uri.fsPath, text, step });
    await editChangelog(document, text, edit);
    this.steps.push({ place, after: document.getText() });
    await this.goTo(next ? place : Infinity, status, next);
  }

  private async undo(): Promise<void> {
    const { document } = this;
    const step = this.steps.pop();
    if (step?.after !== document.getText()) throw new Error("The file has been edited since. Use the editor's Undo.");
    await window.showTextDocument(document, { viewColumn: columnOf(document) ?? ViewColumn.One });
    await commands.executeCommand('undo');
    this.panel.reveal();
    await this.goTo(step.place, 'Took back the last step.');
  }

  /** To `wanted` if that is still in the file, else to the place. */
  private async goTo(place: number, status = '', wanted?: ReviewedEntry, scrolls = true): Promise<void> {
    const { document } = this;
    const { missing } = this.draft;
    const text = document.getText();
    if (!this.review || text !== this.text) {
      this.review = await this.surroundings.server.ask(EntriesRequest, { path: document.uri.fsPath, text, missing });
      this.text = text;
    }
    const { review } = this;
    const found = wanted ? review.entries.findIndex((it) => keyOf(it) === keyOf(wanted)) : -1;
    this.place = found < 0 ? Math.min(place, review.entries.length) : found;
    const { entry } = this;
    const note = entry && { pull: this.idOf(entry), text: entry.proposed };
    const parts = { ...renderEntry(review, this.place), status, card: '' };
    this.post({ parts, shown: { note, canUndo: this.steps.length > 0, hasPassed: false } });
    const range = entry?.lines && new Range(entry.lines[0], 0, entry.lines[1], 0);
    for (const editor of window.visibleTextEditors.filter((it) => it.document === document)) {
      editor.setDecorations(this.highlight, range ? [range] : []);
      if (range && scrolls) editor.revealRange(range, TextEditorRevealType.InCenterIfOutsideViewport);
    }
    if (entry) void this.showCard(entry, review.repository);
  }

  /** The entry is decided without waiting for this. */
  private async showCard({ pull }: ReviewedEntry, repository?: string): Promise<void> {
    if (pull === undefined || repository === undefined) return;
    const { card } = await this.fetchCard({ repository, number: pull });
    if (this.entry?.pull === pull) this.post({ parts: { card } });
  }
}
