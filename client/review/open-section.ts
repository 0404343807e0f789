import {
  Disposable,
  EventEmitter,
  Range,
  TextEditorRevealType,
  ThemeColor,
  ViewColumn,
  window,
  workspace,
  type TextDocument,
} from 'vscode';
import type { Edit } from '../../common/form';
import type { ItemDetails, MissingEntry, Review, ReviewItem, ReviewStep } from '../../common/review';
import {
  ItemRequest,
  ReviewRequest,
  StepRequest,
  type DraftedSection,
  type DraftResult,
  type InChangelog,
} from '../../common/review-protocol';
import { editChangelog } from '../documents';
import type { LanguageServer } from '../language-server';
import { afterPause } from '../ui';
import { itemsOf } from './progress';
import type { Button, Overview } from './render';
import type { Move, ReviewSource } from './source';

const BUTTONS: Button[] = [
  { action: 'move', label: 'Move', key: 'M', when: 'item' },
  { action: 'drop', label: 'Drop', key: 'D', when: 'item' },
  { action: 'save', label: 'Save the file', key: 'S', when: 'browsing' },
];

/** Typing changes the file many times a second. */
const SETTLE_MS = 200;

interface TakenStep {
  id: string;
  /** The file's text after it, and the edit that takes it back. */
  after: string;
  back?: Edit;
  missing: readonly MissingEntry[];
}

const inverseOf = ({ start, end, text }: Edit, before: string): Edit => ({
  start,
  end: start + text.length,
  text: before.slice(start, end),
});

function statusAfter({ action }: ReviewStep, item: ReviewItem | undefined): string {
  if (action === 'drop') return 'Dropped.';
  if (action === 'move') return 'Moved.';
  return item?.state === 'missing' ? 'Added.' : 'Reworded.';
}

/** A section of a changelog under review, beside its file. Every step is an edit of that file. */
export class OpenSection implements ReviewSource, Disposable {
  readonly title = 'Review Changelog';
  readonly column = ViewColumn.Beside;
  readonly buttons = BUTTONS;
  review?: Review;
  private readonly changes = new EventEmitter<void>();
  readonly onDidChange = this.changes.event;
  private readonly highlight = window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new ThemeColor('editor.rangeHighlightBackground'),
    borderColor: new ThemeColor('focusBorder'),
    borderStyle: 'solid',
    borderWidth: '0 0 0 2px',
  });
  private readonly subscriptions: Disposable;
  private readonly steps: TakenStep[] = [];
  private missing: readonly MissingEntry[];
  /** The text that the review is of. */
  private text = '';

  constructor(
    private readonly document: TextDocument,
    private readonly draft: DraftResult & { section: DraftedSection },
    private readonly server: LanguageServer,
  ) {
    this.missing = draft.section.missing;
    // While its heading is being typed over, the section is not found. The next step says so if that lasts.
    const settling = afterPause(SETTLE_MS, () => void this.followFile().catch(() => undefined));
    const following = workspace.onDidChangeTextDocument((event) => event.document === document && settling.restart());
    this.subscriptions = Disposable.from(settling, following, this.highlight, this.changes);
  }

  get items(): ReviewItem[] {
    return itemsOf(this.review);
  }

  get canUndo(): boolean {
    return this.steps.length > 0;
  }

  private get target(): InChangelog {
    const { version } = this.draft.section;
    return { path: this.document.uri.fsPath, text: this.text, version, missing: [...this.missing] };
  }

  async start(): Promise<Move> {
    await this.refresh();
    const { newIds } = this.draft.section;
    const first = this.items.find(({ id }) => newIds.includes(id)) ?? this.items[0];
    return { id: first?.id, status: this.draft.summary };
  }

  details(id: string): Promise<ItemDetails | null> {
    return this.server.ask(ItemRequest, { ...this.target, id });
  }

  overview(id: string | undefined): Overview {
    const { items } = this;
    const { version = 'Unreleased', newIds } = this.draft.section;
    const newOnes = new Set(newIds);
    const rows = (this.review?.sections ?? []).flatMap(({ title, items: own }) =>
      own.map((item) => ({ item, section: title, isNew: newOnes.has(item.id) })),
    );
    const place = id === undefined ? items.length : items.findIndex((item) => item.id === id);
    const counts = [`${version}: ${Math.min(place + 1, items.length)} of ${items.length}`];
    const missing = items.filter(({ state }) => state === 'missing').length;
    if (missing > 0) counts.push(`${missing} missing`);
    return {
      progress: { done: place, total: items.length, label: counts.join(', ') },
      place: 'In the changelog',
      end: { title: 'That was the last entry', text: this.document.isDirty ? 'The file is not saved yet.' : '' },
      hasPassed: false,
      rows,
      notices: this.draft.notices,
    };
  }

  visit(id: string | undefined): Promise<void> {
    const lines = this.items.find((item) => item.id === id)?.lines;
    const range = lines && new Range(lines[0], 0, lines[1], 0);
    for (const editor of window.visibleTextEditors.filter(({ document }) => document === this.document)) {
      editor.setDecorations(this.highlight, range ? [range] : []);
      // Whoever types in the file is looking at it already.
      if (range && editor !== window.activeTextEditor)
        editor.revealRange(range, TextEditorRevealType.InCenterIfOutsideViewport);
    }
    return Promise.resolve();
  }

  /** Goes on to the item that was next before the step. */
  async take(step: ReviewStep): Promise<Move> {
    const { document, items, missing, text: before } = this;
    const place = items.findIndex(({ id }) => id === step.id);
    const item = items[place];
    const next = items[place + 1]?.id;
    const isUnchanged = step.action === 'accept' && item?.state !== 'missing' && step.text === item?.text;
    if (isUnchanged) return { id: next };

    const { edit } = await this.server.ask(StepRequest, { ...this.target, step });
    if (edit) await editChangelog(document, before, edit);
    // Where no comment waits for it, nothing in the file shows that a missing entry has been dealt with.
    if (item?.state === 'missing' && !this.draft.section.hasMarker)
      this.missing = missing.filter(({ id }) => id !== step.id);
    this.steps.push({ id: step.id, after: document.getText(), back: edit && inverseOf(edit, before), missing });
    await this.refresh();
    const isStillThere = next === undefined || this.items.some(({ id }) => id === next);
    return { id: isStillThere ? next : this.items[place]?.id, status: statusAfter(step, item) };
  }

  /** By another edit, since the editor's own Undo would take the focus away from the review. */
  async undo(): Promise<Move> {
    const { document } = this;
    const step = this.steps.pop();
    if (step?.after !== document.getText()) throw new Error("The file has been edited since. Use the editor's Undo.");
    if (step.back) await editChangelog(document, step.after, step.back);
    this.missing = step.missing;
    await this.refresh();
    return { id: step.id, status: 'Took back the last step.' };
  }

  /** Its only own action is to save. */
  async run(_: unknown, item: ItemDetails | undefined): Promise<Move> {
    const isSaved = await this.document.save();
    return { id: item?.id, status: isSaved ? 'Saved.' : '' };
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async refresh(): Promise<void> {
    const text = this.document.getText();
    this.review = await this.server.ask(ReviewRequest, { ...this.target, text });
    this.text = text;
  }

  private async followFile(): Promise<void> {
    if (this.text === this.document.getText()) return;
    await this.refresh();
    this.changes.fire();
  }
}
