/**
 * What the review's panel needs of whatever is reviewed: krel's files, or a section of a changelog.
 */
import type { Event, Uri, ViewColumn } from 'vscode';
import type { ItemDetails, Review, ReviewItem, ReviewStep } from '../../common/review';
import type { Account } from '../github/account';
import type { LanguageServer } from '../lsp/language-server';
import type { SourceAction } from './messages';
import type { ReviewButton, ReviewOverview } from './render';

/** The parts of the extension that a review uses. */
export interface ReviewHost {
  server: LanguageServer;
  account: Account;
  extension: Uri;
}

/** Where the review goes on, and what it says there. Without an item, it is at its end. */
export interface ReviewPosition {
  id?: string;
  status?: string;
}

export interface ReviewSource {
  readonly title: string;
  readonly column: ViewColumn;
  /** The buttons that it has besides those of every review. */
  readonly buttons: readonly ReviewButton[];
  readonly review?: Review;
  /** Every item, in the order of review. */
  readonly items: readonly ReviewItem[];
  readonly canUndo: boolean;
  readonly onDidChange: Event<void>;

  /** Where a review that has just been opened starts. */
  start(): Promise<ReviewPosition>;
  /** `body` is the description on GitHub. */
  details(id: string, body?: string): Promise<ItemDetails | null>;
  overview(id: string | undefined): ReviewOverview;
  /** The panel calls this for each item that the reviewer goes to. */
  visit(id: string | undefined): Promise<void>;
  take(step: ReviewStep): Promise<ReviewPosition>;
  undo(): Promise<ReviewPosition>;
  /**
   * Runs an action that only this kind of review has. Gives nothing if the review stays where it
   * is.
   */
  run(
    action: SourceAction,
    item: ItemDetails | undefined,
    index: number,
  ): Promise<ReviewPosition | undefined>;
}
