import { join } from 'node:path';
import { commands, Disposable, EventEmitter, RelativePattern, Uri, ViewColumn, workspace, type Memento } from 'vscode';
import type { RequestType } from 'vscode-languageclient';
import type { ItemDetails, Review, ReviewItem, ReviewStep, Undo } from '../../common/review';
import { ItemRequest, ReviewRequest, StepRequest, UndoRequest, type InRelease } from '../../common/review-protocol';
import { revealLine } from '../documents';
import type { LanguageServer } from '../language-server';
import { afterPause, showFailure } from '../ui';
import type { OwnAction } from './messages';
import {
  counted,
  countLeft,
  hasProblems,
  isPassed,
  itemsOf,
  needsAttention,
  nextPending,
  tally,
  type Progress,
} from './progress';
import type { Button, Overview } from './render';
import type { Move, ReviewSource } from './source';

const BUTTONS: Button[] = [
  { action: 'skip', label: 'Skip', key: 'S', when: 'item' },
  { action: 'move', label: 'Kind', key: 'K', when: 'item' },
  { action: 'urgency', label: 'Urgent', key: 'G', when: 'item' },
  { action: 'sync', label: 'Sync', key: 'Y', when: 'end', isPrimary: true },
  { action: 'preview', label: 'Preview', key: 'V', when: 'end' },
  { action: 'again', label: 'Review the rest', key: 'R', when: 'end' },
];

/** A checkout changes many files at once. */
const SETTLE_MS = 150;

interface TakenStep {
  id: string;
  passed: number[];
  /** Absent for a skip. */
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
  private readonly steps: TakenStep[] = [];
  /** Each note's place when it was first listed. The list reorders as notes are accepted, and "next" must not. */
  private readonly places = new Map<string, number>();

  constructor(
    readonly folder: string,
    private readonly server: LanguageServer,
    private readonly state: Memento,
  ) {
    const watcher = workspace.createFileSystemWatcher(new RelativePattern(Uri.file(folder), '**'));
    const settling = afterPause(SETTLE_MS, () => void this.refresh().catch(showFailure));
    const events = [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete];
    this.subscriptions = Disposable.from(settling, this.changes, watcher, ...events.map((on) => on(settling.restart)));
  }

  get progress(): Progress {
    return this.state.get(`review:${this.folder}`, { passed: [] });
  }

  /** In the order of review: those with problems first, whatever their section. */
  get items(): ReviewItem[] {
    return itemsOf(this.review).sort((a, b) => (this.places.get(a.id) ?? 0) - (this.places.get(b.id) ?? 0));
  }

  get canUndo(): boolean {
    return this.steps.length > 0;
  }

  private get target(): InRelease {
    return { folder: this.folder, trusted: workspace.isTrusted };
  }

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
    for (const { id } of [...flawed, ...items]) if (!this.places.has(id)) this.places.set(id, this.places.size);
    this.changes.fire();
  }

  /** Goes on where the review was left. */
  start(): Promise<Move> {
    const { items, progress } = this;
    const last = items.find(({ pull }) => pull === progress.current);
    const isOpen = last !== undefined && needsAttention(last) && !isPassed(last, progress);
    return Promise.resolve({ id: isOpen ? last.id : nextPending(items, progress, last?.id) });
  }

  details(id: string, body?: string): Promise<ItemDetails | null> {
    return this.server.ask(ItemRequest, { ...this.target, id, body });
  }

  overview(): Overview {
    const { items, review } = this;
    const left = countLeft(items);
    const toSync = review?.awaitingSync ?? 0;
    return {
      progress: { done: items.length - left, total: items.length, label: review ? tally(review) : '' },
      place: 'In the draft',
      end: {
        title: left === 0 ? 'Every note is reviewed' : 'Only skipped notes are left',
        text: toSync > 0 ? `Sync brings ${counted(toSync, 'note')} into the drafts.` : 'The drafts are in sync.',
      },
      hasPassed: items.some(needsAttention),
    };
  }

  visit(id: string | undefined): Promise<void> {
    return this.keep({ current: id === undefined ? undefined : Number(id) });
  }

  /** After another kind or urgency, the review stays with the note. */
  async take(step: ReviewStep): Promise<Move> {
    const { id, action } = step;
    const { undo } = await this.server.ask(StepRequest, { ...this.target, step });
    if (action === 'accept') return this.pass(id, 'Accepted', undo);
    this.steps.push({ id, passed: this.progress.passed, undo });
    await this.refresh();
    return { id, status: `Changed the ${action === 'move' ? 'kind' : action} of #${id}.` };
  }

  /** A step that can no longer be taken back is dropped. */
  async undo(): Promise<Move> {
    const step = this.steps.pop();
    if (!step) throw new Error('There is no step of this review to undo.');
    if (step.undo) await this.ask(UndoRequest, { undo: step.undo });
    await this.keep({ passed: step.passed });
    await this.refresh();
    return { id: step.id, status: `Took back the last step on #${step.id}.` };
  }

  async run(action: OwnAction, item: ItemDetails | undefined, index: number): Promise<Move | undefined> {
    if (action === 'skip') return item && this.pass(item.id, 'Skipped');
    if (action === 'again') {
      await this.keep({ passed: [] });
      await this.refresh();
      return { id: nextPending(this.items, this.progress) };
    }
    if (action === 'sync') await commands.executeCommand('relnote.syncRelease');
    if (action === 'preview') await commands.executeCommand('relnote.previewChangelog');
    const problem = action === 'openProblem' ? item?.problems[index] : undefined;
    if (problem) await revealLine(await workspace.openTextDocument(join(this.folder, problem.file)), problem.line);
    return undefined;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async keep(change: Partial<Progress>): Promise<void> {
    await this.state.update(`review:${this.folder}`, { ...this.progress, ...change });
  }

  /** Leaves a note behind, and goes to the next that is left. */
  private async pass(id: string, verb: string, undo?: Undo): Promise<Move> {
    const { passed } = this.progress;
    this.steps.push({ id, passed, undo });
    await this.keep({ passed: [...new Set([...passed, Number(id)])] });
    await this.refresh();
    return { id: nextPending(this.items, this.progress, id), status: `${verb} #${id}.` };
  }
}
