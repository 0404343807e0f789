import { join } from 'node:path';
import {
  commands,
  Disposable,
  EventEmitter,
  RelativePattern,
  Uri,
  ViewColumn,
  workspace,
  type Memento,
} from 'vscode';
import type { RequestType } from 'vscode-languageclient';
import type {
  ItemDetails,
  Review,
  ReviewItem,
  ReviewProblem,
  ReviewStep,
  Undo,
} from '../../common/review';
import {
  ItemRequest,
  ReviewRequest,
  StepRequest,
  UndoRequest,
  type InRelease,
} from '../../common/review-protocol';
import { revealLine } from '../editor/documents';
import { afterPause, showFailure } from '../editor/ui';
import type { LanguageServer } from '../lsp/language-server';
import type { SourceAction } from './messages';
import {
  counted,
  countLeft,
  hasProblems,
  isPassed,
  itemsOf,
  needsAttention,
  nextPending,
  tally,
  type ReviewProgress,
} from './progress';
import type { ReviewButton, ReviewOverview } from './render';
import type { ReviewPosition, ReviewSource } from './source';

const BUTTONS: ReviewButton[] = [
  { action: 'skip', label: 'Skip', key: 'S', when: 'item' },
  { action: 'move', label: 'Kind', key: 'K', when: 'item' },
  { action: 'urgency', label: 'Urgent', key: 'G', when: 'item' },
  { action: 'sync', label: 'Sync', key: 'Y', when: 'end', isPrimary: true },
  { action: 'preview', label: 'Preview', key: 'V', when: 'end' },
  { action: 'again', label: 'Review the rest', key: 'R', when: 'end' },
];

/** A checkout changes many files at once, so the release is read again only after this pause. */
const SETTLE_MS = 150;

/** A step that the reviewer has taken, with what is needed to take it back. */
interface ReleaseStep {
  id: string;
  /** The notes that had been passed over before the step. */
  passed: number[];
  /** A skip changes no file, and so has none. */
  undo?: Undo;
}

/** The release under review: what the server says of it, and the reviewer's steps. */
export class OpenRelease implements ReviewSource, Disposable {
  readonly title = 'Review Notes';
  readonly column = ViewColumn.Active;
  readonly buttons = BUTTONS;
  review?: Review;
  private readonly changes = new EventEmitter<void>();
  readonly onDidChange = this.changes.event;
  private readonly subscriptions: Disposable;
  private readonly steps: ReleaseStep[] = [];
  /**
   * Each note's place when it was first listed. The list reorders as notes are accepted, and "next"
   * must not.
   */
  private readonly places = new Map<string, number>();

  constructor(
    readonly folder: string,
    private readonly server: LanguageServer,
    private readonly state: Memento,
  ) {
    const watcher = workspace.createFileSystemWatcher(new RelativePattern(Uri.file(folder), '**'));
    const settling = afterPause(SETTLE_MS, () => void this.refresh().catch(showFailure));
    this.subscriptions = Disposable.from(
      settling,
      this.changes,
      watcher,
      watcher.onDidCreate(settling.restart),
      watcher.onDidChange(settling.restart),
      watcher.onDidDelete(settling.restart),
    );
  }

  get progress(): ReviewProgress {
    return this.state.get(`review:${this.folder}`, { passed: [] });
  }

  /** The notes in the order of review: those with problems first, whatever their section. */
  get items(): ReviewItem[] {
    const placeOf = (item: ReviewItem): number => this.places.get(item.id) ?? 0;
    return itemsOf(this.review).sort((a, b) => placeOf(a) - placeOf(b));
  }

  get canUndo(): boolean {
    return this.steps.length > 0;
  }

  private get target(): InRelease {
    return { folder: this.folder, trusted: workspace.isTrusted };
  }

  /** Sends the server a request about this release. */
  ask<Params extends InRelease, Result>(
    type: RequestType<Params, Result, void>,
    params: Omit<Params, keyof InRelease>,
  ): Promise<Result> {
    return this.server.ask(type, { ...params, ...this.target } as Params);
  }

  async refresh(): Promise<void> {
    this.review = await this.server.ask(ReviewRequest, this.target);
    const items = itemsOf(this.review);
    const flawed = items.filter(hasProblems);
    for (const { id } of [...flawed, ...items]) {
      if (!this.places.has(id)) {
        this.places.set(id, this.places.size);
      }
    }
    this.changes.fire();
  }

  /** Goes on where the review was left. */
  start(): Promise<ReviewPosition> {
    const { items, progress } = this;
    const last = items.find(({ pull }) => pull === progress.current);
    if (last && needsAttention(last) && !isPassed(last, progress)) {
      return Promise.resolve({ id: last.id });
    }
    return Promise.resolve({ id: nextPending(items, progress, last?.id) });
  }

  details(id: string, body?: string): Promise<ItemDetails | null> {
    return this.server.ask(ItemRequest, { ...this.target, id, body });
  }

  overview(): ReviewOverview {
    const { items, review } = this;
    const left = countLeft(items);
    const toSync = review?.awaitingSync ?? 0;
    return {
      progress: {
        done: items.length - left,
        total: items.length,
        label: review ? tally(review) : '',
      },
      place: 'In the draft',
      end: {
        title: left === 0 ? 'Every note is reviewed' : 'Only skipped notes are left',
        text:
          toSync > 0
            ? `Sync brings ${counted(toSync, 'note')} into the drafts.`
            : 'The drafts are in sync.',
      },
      hasPassed: items.some(needsAttention),
    };
  }

  visit(id: string | undefined): Promise<void> {
    return this.saveProgress({ current: id === undefined ? undefined : Number(id) });
  }

  /**
   * Accepting a note moves on to the next. After a change of kind or urgency, the review stays with
   * it.
   */
  async take(step: ReviewStep): Promise<ReviewPosition> {
    const { id, action } = step;
    const { undo } = await this.server.ask(StepRequest, { ...this.target, step });
    if (action === 'accept') {
      return this.pass(id, 'Accepted', undo);
    }

    this.steps.push({ id, passed: this.progress.passed, undo });
    await this.refresh();
    const changed = action === 'move' ? 'kind' : action;
    return { id, status: `Changed the ${changed} of #${id}.` };
  }

  /** Takes back the last step. If that fails, the step is dropped all the same. */
  async undo(): Promise<ReviewPosition> {
    const step = this.steps.pop();
    if (!step) {
      throw new Error('There is no step of this review to undo.');
    }
    if (step.undo) {
      await this.ask(UndoRequest, { undo: step.undo });
    }
    await this.saveProgress({ passed: step.passed });
    await this.refresh();
    return { id: step.id, status: `Took back the last step on #${step.id}.` };
  }

  async run(
    action: SourceAction,
    item: ItemDetails | undefined,
    index: number,
  ): Promise<ReviewPosition | undefined> {
    switch (action) {
      case 'skip':
        return item && this.pass(item.id, 'Skipped');
      case 'again':
        return this.reviewTheRest();
      case 'sync':
        await commands.executeCommand('relnote.syncRelease');
        break;
      case 'preview':
        await commands.executeCommand('relnote.previewChangelog');
        break;
      case 'openProblem':
        await this.openProblem(item?.problems[index]);
        break;
    }
    return undefined;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async saveProgress(change: Partial<ReviewProgress>): Promise<void> {
    await this.state.update(`review:${this.folder}`, { ...this.progress, ...change });
  }

  /** Forgets which notes were passed over, and goes to the first that needs attention. */
  private async reviewTheRest(): Promise<ReviewPosition> {
    await this.saveProgress({ passed: [] });
    await this.refresh();
    return { id: nextPending(this.items, this.progress) };
  }

  private async openProblem(problem: ReviewProblem | undefined): Promise<void> {
    if (!problem) {
      return;
    }
    const document = await workspace.openTextDocument(join(this.folder, problem.file));
    await revealLine(document, problem.line);
  }

  /** Leaves a note behind, and goes to the next that is left. */
  private async pass(id: string, verb: string, undo?: Undo): Promise<ReviewPosition> {
    const { passed } = this.progress;
    this.steps.push({ id, passed, undo });
    await this.saveProgress({ passed: [...new Set([...passed, Number(id)])] });
    await this.refresh();
    return { id: nextPending(this.items, this.progress, id), status: `${verb} #${id}.` };
  }
}
