/** What the review shows of a section of a project's own changelog. Every value is plain JSON. */
import type { Edit } from './form';

/** A pull request that should have an entry, and has none. */
export interface MissingNote {
  pull: number;
  title: string;
  /** Why it has none. */
  reason: string;
  /** What its author wrote, if anything. */
  written?: string;
  commit?: string;
  author?: string;
  labels: readonly string[];
}

export interface ReviewedEntry {
  /** Its lines in the file, counted from 0. Absent for a note that is missing. */
  lines?: [first: number, last: number];
  pull?: number;
  group: string;
  /** Its words, without the bullet and the citations. */
  text: string;
  proposed: string;
  advice: string[];
  missing?: MissingNote;
}

export interface SectionReview {
  /** The version, or "Unreleased". */
  name: string;
  repository?: string;
  /** Where an entry can be moved. */
  groups: string[];
  /** The missing notes come first. */
  entries: ReviewedEntry[];
}

/** An entry is named by its first line. */
export type EntryStep =
  | { action: 'reword'; line: number; text: string }
  | { action: 'move'; line: number; group: string }
  | { action: 'drop'; line: number }
  | { action: 'add'; note: MissingNote; text: string }
  | { action: 'dismiss'; pull: number };

/** By offsets in the text that was sent. */
export type TextChange = Edit;

/** What "Draft Changelog…" proposes. */
export interface DraftPlan {
  /** Absent in a project that keeps krel's files. */
  path?: string;
  /** `FROM..TO`. `FROM` is empty before the first release. */
  range: string;
  /** The tag of the section that is being drafted, or empty. */
  release: string;
}

export interface DraftedSection {
  change: TextChange;
  /** Of the section's heading, if there is a section. */
  line?: number;
  summary: string;
  notices: string[];
  missing: MissingNote[];
  /** The section alone, where the file cannot take it. */
  unwritten?: string;
}
