/** What the review's panel needs of whatever is reviewed: krel's files, or a section of a changelog. */
import type { Event, Uri, ViewColumn } from 'vscode';
import type { ItemDetails, Review, ReviewItem, ReviewStep } from '../../common/review';
import type { Account } from '../account';
import type { LanguageServer } from '../language-server';
import type { OwnAction } from './messages';
import type { Button, Overview } from './render';

/** The parts of the extension that a review uses. */
export interface ReviewHost {
  server: LanguageServer;
  account: Account;
  extension: Uri;
}

/** Where the review goes on, and what it says there. Without an item, it is at its end. */
export interface Move {
  id?: string;
  status?: string;
}

export interface ReviewSource {
  readonly title: string;
  readonly column: ViewColumn;
  /** Besides those that every review has. */
  readonly buttons: readonly Button[];
  readonly review?: Review;
  /** In the order of review. */
  readonly items: readonly ReviewItem[];
  readonly canUndo: boolean;
  readonly onDidChange: Event<void>;

  /** Where a review that has just been opened starts. */
  start(): Promise<Move>;
  /** `body` is the description on GitHub. */
  details(id: string, body?: string): Promise<ItemDetails | null>;
  overview(id: string | undefined): Overview;
  /** Is told of each item that the reviewer goes to. */
  visit(id: string | undefined): Promise<void>;
  take(step: ReviewStep): Promise<Move>;
  undo(): Promise<Move>;
  /** For its own buttons that take no step. Nothing if the review stays where it is. */
  run(action: OwnAction, item: ItemDetails | undefined, index: number): Promise<Move | undefined>;
}
