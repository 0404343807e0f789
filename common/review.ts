/** What a review shows, of krel's files or of a section of a changelog. Every value is plain JSON. */
import type { Edit } from './edits';

/** A finding. Its file counts from the release's folder, and its line from 0. */
export interface ReviewProblem {
  file: string;
  line: number;
  message: string;
  isError: boolean;
}

export interface ReviewItem {
  /** Stays the same for as long as the item does. */
  id: string;
  pull?: number;
  /** The entry as it will be published. For one that is missing, this is the change's title. */
  text: string;
  /** Only krel's files record that a note was `reviewed`. */
  state: 'open' | 'reviewed' | 'missing';
  problems: ReviewProblem[];
  /** Its first and last line in a changelog, counted from 0. */
  lines?: [first: number, last: number];
}

export interface Review {
  /** In the order of the file. */
  sections: { title: string; items: ReviewItem[] }[];
  /** The problems that belong to no item. */
  problems: ReviewProblem[];
  /** How many notes a sync would change. */
  awaitingSync: number;
}

export interface ItemDetails extends ReviewItem {
  section: string;
  /** Where its pull request lives. */
  origin?: { host: string; repository: string };
  /** Its author and labels, or its title. */
  facts: string[];
  /** Why it is missing. */
  reason?: string;
  /** What the author wrote. Absent if only a later wording survives. */
  original?: string;
  /** The latest wording, polished. */
  proposed: string;
  /** Style suggestions that polishing leaves to the reviewer. */
  advice: string[];
  /** Where it can be moved: each group's name for a step, and its heading. */
  groups: { name: string; title: string }[];
  isUrgent?: boolean;
}

export type ReviewStep = { id: string } & (
  | { action: 'accept'; text: string }
  | { action: 'move'; group: string }
  | { action: 'drop' }
  | { action: 'urgency'; isUrgent: boolean }
);

/** For each file that a step changed, the edit that takes it back, and what the file must look like for that. */
export type Undo = {
  name: string;
  isNew: boolean;
  length: number;
  /** The text that the edit replaces. */
  written: string;
  edit: Edit;
}[];

/** The server writes krel's files itself. A changelog is open in the editor, which applies the edit so that its Undo has it. */
export interface StepResult {
  undo?: Undo;
  /** By offsets in the text that was sent. */
  edit?: Edit;
}

/** A change that may need an entry, and has none. */
export interface MissingEntry {
  /** The id of its item in the review. */
  id: string;
  /** The names by which the section's comment lists the change while it has no entry. */
  names: string[];
  pull?: number;
  title: string;
  /** Why the change has no entry. */
  reason: string;
  /** What its author wrote, if anything. */
  written?: string;
  /** The entry that it would get: its group, its words, and the citations before and after them. */
  offer: { group: string; opening: string; words: string; tail: string };
}
