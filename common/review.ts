/** What the review view shows of a release. Every value is plain JSON. */
import type { Edit } from './form';

/** A finding, by the file's path from the release's folder. Lines count from 0. */
export interface ReviewProblem {
  file: string;
  line: number;
  message: string;
  isError: boolean;
}

export interface ReviewItem {
  pull: number;
  /** As it will be published. */
  text: string;
  /** It has a map, or krel's record of review sessions lists it. */
  isReviewed: boolean;
  problems: ReviewProblem[];
}

export interface Review {
  /** In the changelog's order. Within each, notes with problems come first, then those not yet reviewed. */
  sections: { title: string; items: ReviewItem[] }[];
  /** Those that belong to no listed note. */
  problems: ReviewProblem[];
  /** How many notes a sync would change. */
  awaitingSync: number;
}

export interface NoteReview extends ReviewItem {
  section: string;
  /** The pull request's repository and the host of its link, where the draft has one. */
  origin?: { host: string; repository: string };
  author: string;
  labels: string[];
  /** What the author wrote. Absent if only a later wording survives. */
  original?: string;
  /** The latest wording, polished. */
  proposed: string;
  /** Style suggestions that polishing leaves to the reviewer. */
  advice: string[];
  /** The kinds that it can be given, with their sections. */
  kinds: { kind: string; section: string }[];
  isUrgent: boolean;
}

/** What a reviewer gives a note: a text, a kind, or whether it requires action. */
export type NoteDecision = { pull: number } & ({ text: string } | { kind: string } | { isUrgent: boolean });

/** For each file that a step changed, the edit that takes it back, and what the file must look like for that. */
export type Undo = {
  name: string;
  isNew: boolean;
  length: number;
  /** The text that the edit replaces. */
  written: string;
  edit: Edit;
}[];
