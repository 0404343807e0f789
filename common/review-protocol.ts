/** The messages of the review view. A request that cannot be met fails with the reason as its message. */
import { NotificationType } from 'vscode-languageserver-protocol';
import { request } from './protocol';
import type { NoteDecision, NoteReview, Review, Undo } from './review';
import type { DraftedSection, DraftPlan, EntryStep, MissingNote, SectionReview, TextChange } from './review-entries';

export interface InRelease {
  /** The folder that holds a release's draft JSON. */
  folder: string;
  /** Whether git may be run there. */
  trusted: boolean;
}

/** A field of a note that a sync leaves as it is, though its map says otherwise. */
export interface KeptNote {
  pull: number;
  field: string;
  /** One of the two drafts, and a line of it, counted from 0. */
  file: string;
  line: number;
  inMap: string;
  inDrafts: string;
  /** Follows "because". */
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

export interface NewDraft {
  folder: string;
  notes: number;
  /** What became of the commits and pull requests that gave no note, or a doubtful one. */
  notices: string[];
}

/** The `data` of a failure that asking offline would avoid. */
export const GITHUB_FAILED = 'github';

export const ReviewRequest = request<InRelease, Review>('release/review');
export const NoteReviewRequest = request<InRelease & { pull: number; body?: string }, NoteReview | null>(
  'release/note',
);
/** Writes the map and both drafts. The result is for `UndoRequest`. */
export const AcceptRequest = request<InRelease & { decision: NoteDecision }, Undo>('release/accept');
export const UndoRequest = request<InRelease & { undo: Undo }, null>('release/undo');
/** `overwrite` names the kept fields in which the map is to win. */
export const SyncRequest = request<InRelease & { overwrite?: KeptNote[] }, SyncResult>('release/sync');
/** The Markdown as a sync would leave it. */
export const ChangelogRequest = request<InRelease, string>('release/changelog');

/** `folder` is any in the repository. Git is run, so it must be trusted. */
export interface Drafting {
  folder: string;
  /** `FROM..TO`. By default, all since the last release. */
  range?: string;
  isOnline: boolean;
}

/** A project's own changelog, as the editor has it. */
export interface InChangelog {
  path: string;
  text: string;
}

export const DraftPlanRequest = request<{ folder: string }, DraftPlan>('changelog/plan');
/** Writes krel's drafts, or adds to those in the folder `into`. */
export const NewDraftRequest = request<Drafting & { into?: string }, NewDraft>('release/newDraft');
/** Writes nothing. `text` is absent if there is no file yet. */
export const DraftSectionRequest = request<
  Drafting & { text?: string; release?: string; today: string },
  DraftedSection
>('changelog/draft');
/** How far either of those two has come. */
export const GatheringNotification = new NotificationType<{ message: string }>('relnote/gathering');
export const EntriesRequest = request<InChangelog & { missing: MissingNote[] }, SectionReview>('changelog/entries');
export const EntryStepRequest = request<InChangelog & { step: EntryStep }, TextChange>('changelog/step');
/** The look, as the `changelog` key of a config file. */
export const LookRequest = request<InRelease, string>('changelog/look');
