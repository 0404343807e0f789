/** The messages of the review view. A request that cannot be met fails with the reason as its message. */
import { NotificationType } from 'vscode-languageserver-protocol';
import { request } from './protocol';
import type { Edit } from './edits';
import type { ItemDetails, MissingEntry, Review, ReviewStep, StepResult, Undo } from './review';

export interface InRelease {
  /** The folder that holds a release's draft JSON. */
  folder: string;
  /** Whether git may be run there. */
  trusted: boolean;
}

/** A section of a project's own changelog, as the editor has it. */
export interface InChangelog {
  path: string;
  text: string;
  /** Absent for "Unreleased". */
  version?: string;
  missing: MissingEntry[];
}

/** What is under review. */
export type ReviewTarget = InRelease | InChangelog;

/** A field of a note that a sync leaves as it is, though its map says otherwise. */
export interface KeptNote {
  pull: number;
  field: string;
  /** One of the two drafts, and a line of it, counted from 0. */
  file: string;
  line: number;
  inMap: string;
  inDrafts: string;
  /** Why the field is kept, as a clause. */
  reason: string;
}

export interface SyncResult {
  changed: number[];
  kept: KeptNote[];
  /** The entries whose wording is only in the Markdown, and that no map competes with. */
  editedByHand: { pull: number; line: number }[];
  /** The pull requests that have a map and no note. */
  unused: number[];
  summary: string;
}

export const ReviewRequest = request<ReviewTarget, Review>('review/list');
/** `body` is the description on GitHub. */
export const ItemRequest = request<
  ReviewTarget & { id: string; body?: string },
  ItemDetails | null
>('review/item');
export const StepRequest = request<ReviewTarget & { step: ReviewStep }, StepResult>('review/step');
export const UndoRequest = request<InRelease & { undo: Undo }, null>('review/undo');

/** `overwrite` names the kept fields in which the map is to win. */
export const SyncRequest = request<InRelease & { overwrite?: KeptNote[] }, SyncResult>(
  'release/sync',
);
/** The Markdown as a sync would leave it. */
export const ChangelogRequest = request<InRelease, string>('release/changelog');

/** Asks for the next section's range and release. `folder` is any in the repository. Git is run, so it must be trusted. */
export interface Planning {
  folder: string;
  /** `FROM..TO`. By default, all since the last release. */
  range?: string;
  /** `YYYY-MM-DD`. */
  today: string;
}

/** What "Draft Changelog…" proposes. */
export interface DraftPlan {
  /** The changelog's path. Absent in a project that keeps krel's files. */
  path?: string;
  /** `FROM..TO`. `FROM` is empty before the first release. */
  range: string;
  /** Why the range is only a guess, which the user must confirm. */
  doubt?: string;
  /** The tag that is proposed, and a clause that says why. */
  release?: { tag: string; reason: string };
}

export interface Drafting extends Planning {
  isOnline: boolean;
  /** The folder of krel's drafts to add to. */
  into?: string;
  /** The changelog as the editor has it. Absent if there is no file yet. */
  text?: string;
  release?: string;
}

export interface DraftedSection extends Pick<InChangelog, 'version' | 'missing'> {
  /** The edit that writes the section, by offsets in the text that was sent. */
  edit: Edit;
  /** The line of the section's heading, after the edit. */
  line: number;
  /** Whether it has the comment that records what was gathered. */
  hasMarker: boolean;
  /** The items of its review that were not there before. None in a first draft, where all are new. */
  newIds: string[];
}

/** What gathering gave. It has one of `folder`, `section` and `unwritten`, unless there was nothing to write. */
export interface DraftResult {
  summary: string;
  /** What became of the changes that gave no entry, or a doubtful one. */
  notices: string[];
  /** Where krel's drafts were written. */
  folder?: string;
  section?: DraftedSection;
  /** The section alone, where the changelog cannot take it. */
  unwritten?: string;
}

/** The `data` of a failure that signing in, or asking offline, may avoid. */
export const GITHUB_FAILED = 'github';

export const DraftPlanRequest = request<Planning, DraftPlan>('changelog/plan');
/** Gathers the next section. It can be cancelled, and then writes nothing. */
export const DraftRequest = request<Drafting, DraftResult>('changelog/draft');
/** Tells how far a `DraftRequest` has come. */
export const GatheringNotification = new NotificationType<{ message: string }>('relnote/gathering');
/** The look, as the `changelog` key of a config file. */
export const LookRequest = request<InRelease, string>('changelog/look');
