/** What a project knows of the notes that it keeps in files. `branch-notes.ts` fills it in. */
import type { Unchecked } from '../../../../common/report';
import type { BranchChanges } from '../../note-files/branch';
import type { NoteStore } from '../../note-files/store';
import type { Tree } from '../../note-files/tree';
import type { KeptNotes } from '../../profile/kept-notes';
import type { CheckoutTree } from './checkout-tree';
import type { ScopedDemand } from './note-checks';
import type { Installation } from './note-stores';
import type { FileProblem } from '../repository-files';

/** The store that a new note goes to, and how firmly the checks ask for one there. */
export interface MainStore {
  /** The folder that its tool is set up in, from the root. */
  base: string;
  store: NoteStore;
  demand: ScopedDemand;
}

export interface ProjectNotes {
  /** The checkout's root, or without one the nearest folder that has a tool. */
  root: string;
  disk: CheckoutTree;
  /** The disk, with an open pull request's files laid over it. */
  tree: Tree;
  installations: readonly Installation[];
  main?: MainStore;
  /** What the branch changes, or a sentence that says why that is not known. */
  changes: BranchChanges | string;
  /** What the rules for the description are told of the branch's notes. */
  kept?: KeptNotes;
  /** The configs that do not load. */
  problems: FileProblem[];
  unchecked: Unchecked[];
}
