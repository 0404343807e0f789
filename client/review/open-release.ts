import { Disposable, EventEmitter, RelativePattern, Uri, workspace, type Memento } from 'vscode';
import type { RequestType } from 'vscode-languageclient';
import type { NoteDecision, Review, ReviewItem, Undo } from '../../common/review';
import { AcceptRequest, ReviewRequest, UndoRequest, type InRelease } from '../../common/review-protocol';
import type { LanguageServer } from '../language-server';
import { afterPause, showFailure } from '../ui';
import { hasProblems, itemsOf, type Progress } from './progress';

/** A checkout changes many files at once. */
const SETTLE_MS = 150;

interface Step {
  pull: number;
  passed: number[];
  /** Absent for a skip. */
  undo?: Undo;
}

/** The release under review: what the server says of it, and the reviewer's steps. */
export class OpenRelease implements Disposable {
  review?: Review;
  private readonly changes = new EventEmitter<void>();
  readonly onDidChange = this.changes.event;
  private readonly subscriptions: Disposable;
  private readonly steps: Step[] = [];
  /** Each note's place when it was first listed. The list reorders as notes are accepted, and "next" must not. */
  private readonly places = new Map<number, number>();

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
    return itemsOf(this.review).sort((a, b) => (this.places.get(a.pull) ?? 0) - (this.places.get(b.pull) ?? 0));
  }

  get canUndo(): boolean {
    return this.steps.length > 0;
  }

  ask<Params extends InRelease, Result>(
    type: RequestType<Params, Result, void>,
    params: Omit<Params, keyof InRelease>,
  ): Promise<Result> {
    const place: InRelease = { folder: this.folder, trusted: workspace.isTrusted };
    return this.server.ask(type, { ...params, ...place } as Params);
  }

  async refresh(): Promise<void> {
    this.review = await this.ask(ReviewRequest, {});
    const items = itemsOf(this.review);
    const flawed = items.filter(hasProblems);
    for (const { pull } of [...flawed, ...items]) if (!this.places.has(pull)) this.places.set(pull, this.places.size);
    this.changes.fire();
  }

  async keep(change: Partial<Progress>): Promise<void> {
    await this.state.update(`review:${this.folder}`, { ...this.progress, ...change });
  }

  /** Accepts a text for a note, or without one skips it. */
  async decide(pull: number, text?: string): Promise<void> {
    const { passed } = this.progress;
    const undo = text === undefined ? undefined : await this.ask(AcceptRequest, { decision: { pull, text } });
    this.steps.push({ pull, passed, undo });
    await this.keep({ passed: [...new Set([...passed, pull])] });
    await this.refresh();
  }

  /** Changes a note's kind or urgency, and stays with it. */
  async reclassify(decision: NoteDecision): Promise<void> {
    const { passed } = this.progress;
    this.steps.push({ pull: decision.pull, passed, undo: await this.ask(AcceptRequest, { decision }) });
    await this.refresh();
  }

  /** Takes the last step back, and returns its note. A step that can no longer be taken back is dropped. */
  async undo(): Promise<number> {
    const step = this.steps.pop();
    if (!step) throw new Error('There is no step of this review to undo.');
    if (step.undo) await this.ask(UndoRequest, { undo: step.undo });
    await this.keep({ passed: step.passed });
    await this.refresh();
    return step.pull;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}
