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
import type { Edit } from '../../common/edits';
import type {
  ItemDetails,
  MissingEntry,
  Review,
  ReviewItem,
  ReviewStep,
} from '../../common/review';
import {
  ItemRequest,
  ReviewRequest,
  StepRequest,
  type DraftedSection,
  type DraftResult,
  type InChangelog,
} from '../../common/review-protocol';
import { editChangelog } from '../editor/documents';
import { afterPause } from '../editor/ui';
import type { LanguageServer } from '../lsp/language-server';
import { itemsOf } from './progress';
import type { ListedEntry, ReviewButton, ReviewOverview } from './render';
import type { ReviewPosition, ReviewSource } from './source';

const BUTTONS: ReviewButton[] = [
  { action: 'move', label: 'Move', key: 'M', when: 'item' },
  { action: 'drop', label: 'Drop', key: 'D', when: 'item' },
  { action: 'save', label: 'Save the file', key: 'S', when: 'browsing' },
];

/** Typing changes the file many times a second, so it is read again only after this pause. */
const SETTLE_MS = 200;

/** A step that the reviewer has taken, with what is needed to take it back. */
interface SectionStep {
  id: string;
  textAfter: string;
  /** The edit that takes the step back, if it changed the file. */
  inverse?: Edit;
  /** The entries that were missing before the step. */
  missing: readonly MissingEntry[];
}

const inverseOf = ({ start, end, text }: Edit, before: string): Edit => ({
  start,
  end: start + text.length,
  text: before.slice(start, end),
});

function statusAfter({ action }: ReviewStep, item: ReviewItem | undefined): string {
  if (action === 'drop') {
    return 'Dropped.';
  }
  if (action === 'move') {
    return 'Moved.';
  }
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
  private readonly steps: SectionStep[] = [];
  private missing: readonly MissingEntry[];
  /** The text that the review is of. */
  private text = '';

  constructor(
    private readonly document: TextDocument,
    private readonly gathered: DraftResult & { section: DraftedSection },
    private readonly server: LanguageServer,
  ) {
    this.missing = gathered.section.missing;
    // While its heading is being typed over, the section is not found. The next step says so if
    // that lasts.
    const settling = afterPause(SETTLE_MS, () => void this.followFile().catch(() => undefined));
    const following = workspace.onDidChangeTextDocument((event) => {
      if (event.document === document) {
        settling.restart();
      }
    });
    this.subscriptions = Disposable.from(settling, following, this.highlight, this.changes);
  }

  get items(): ReviewItem[] {
    return itemsOf(this.review);
  }

  get canUndo(): boolean {
    return this.steps.length > 0;
  }

  private get target(): InChangelog {
    const { version } = this.gathered.section;
    return { path: this.document.uri.fsPath, text: this.text, version, missing: [...this.missing] };
  }

  async start(): Promise<ReviewPosition> {
    await this.refresh();
    const { newIds } = this.gathered.section;
    const first = this.items.find(({ id }) => newIds.includes(id)) ?? this.items[0];
    return { id: first?.id, status: this.gathered.summary };
  }

  details(id: string): Promise<ItemDetails | null> {
    return this.server.ask(ItemRequest, { ...this.target, id });
  }

  overview(id: string | undefined): ReviewOverview {
    return {
      progress: this.progressAt(id),
      place: 'In the changelog',
      end: {
        title: 'That was the last entry',
        text: this.document.isDirty ? 'The file is not saved yet.' : '',
      },
      hasPassed: false,
      rows: this.listedEntries(),
      notices: this.gathered.notices,
    };
  }

  /** Highlights the entry's lines in the file. */
  visit(id: string | undefined): Promise<void> {
    const lines = this.items.find((item) => item.id === id)?.lines;
    const range = lines && new Range(lines[0], 0, lines[1], 0);
    const editors = window.visibleTextEditors.filter(({ document }) => document === this.document);
    for (const editor of editors) {
      editor.setDecorations(this.highlight, range ? [range] : []);
      // Whoever types in the file is looking at it already.
      if (range && editor !== window.activeTextEditor) {
        editor.revealRange(range, TextEditorRevealType.InCenterIfOutsideViewport);
      }
    }
    return Promise.resolve();
  }

  /** Takes a step, and goes on to the item that was next before it. */
  async take(step: ReviewStep): Promise<ReviewPosition> {
    const { items } = this;
    const place = items.findIndex(({ id }) => id === step.id);
    const item = items[place];
    const next = items[place + 1]?.id;
    const isMissing = item?.state === 'missing';
    const changesNothing = step.action === 'accept' && !isMissing && step.text === item?.text;
    if (changesNothing) {
      return { id: next };
    }

    await this.applyStep(step, isMissing);
    await this.refresh();

    const status = statusAfter(step, item);
    const isNextGone = next !== undefined && !this.items.some(({ id }) => id === next);
    if (isNextGone) {
      return { id: this.items[place]?.id, status };
    }
    return { id: next, status };
  }

  /**
   * Takes back the last step by another edit, since the editor's own Undo would take the focus
   * away.
   */
  async undo(): Promise<ReviewPosition> {
    const { document } = this;
    const step = this.steps.pop();
    if (step?.textAfter !== document.getText()) {
      throw new Error("The file has been edited since. Use the editor's Undo.");
    }

    if (step.inverse) {
      await editChangelog(document, step.textAfter, step.inverse);
    }
    this.missing = step.missing;
    await this.refresh();
    return { id: step.id, status: 'Took back the last step.' };
  }

  /** Saves the file, which is the only action that this kind of review adds. */
  async run(_action: unknown, item: ItemDetails | undefined): Promise<ReviewPosition> {
    const isSaved = await this.document.save();
    return { id: item?.id, status: isSaved ? 'Saved.' : '' };
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  /**
   * How far the review is, with a label such as "1.2.0: 3 of 12, 1 missing". Without an id, it is
   * at its end.
   */
  private progressAt(id: string | undefined): ReviewOverview['progress'] {
    const { items } = this;
    const { version = 'Unreleased' } = this.gathered.section;
    const total = items.length;
    const done = id === undefined ? total : items.findIndex((item) => item.id === id);

    let label = `${version}: ${Math.min(done + 1, total)} of ${total}`;
    const missing = items.filter(({ state }) => state === 'missing');
    if (missing.length > 0) {
      label += `, ${missing.length} missing`;
    }
    return { done, total, label };
  }

  private listedEntries(): ListedEntry[] {
    const newIds = new Set(this.gathered.section.newIds);
    const entries: ListedEntry[] = [];
    for (const section of this.review?.sections ?? []) {
      for (const item of section.items) {
        entries.push({ item, section: section.title, isNew: newIds.has(item.id) });
      }
    }
    return entries;
  }

  /** Edits the file as the server says, and notes how to take that back. */
  private async applyStep(step: ReviewStep, isMissing: boolean): Promise<void> {
    const { document, missing, text: before } = this;
    const { edit } = await this.server.ask(StepRequest, { ...this.target, step });
    if (edit) {
      await editChangelog(document, before, edit);
    }

    // Without Relnote's comment in the section, nothing in the file shows that a missing entry has
    // been dealt with.
    if (isMissing && !this.gathered.section.hasMarker) {
      this.missing = missing.filter(({ id }) => id !== step.id);
    }
    const inverse = edit && inverseOf(edit, before);
    this.steps.push({ id: step.id, textAfter: document.getText(), inverse, missing });
  }

  private async refresh(): Promise<void> {
    const text = this.document.getText();
    this.review = await this.server.ask(ReviewRequest, { ...this.target, text });
    this.text = text;
  }

  private async followFile(): Promise<void> {
    if (this.text === this.document.getText()) {
      return;
    }
    await this.refresh();
    this.changes.fire();
  }
}
