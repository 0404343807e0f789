/** What a project knows of the notes that it keeps in files. `branch-notes.ts` fills it in. */
import type { Unchecked } from '../../../common/report';
import type { BranchChanges } from '../note-files/branch';
import type { NoteStore } from '../note-files/store';
import type { Tree } from '../note-files/tree';
import type { KeptNotes } from '../profile/kept-notes';
import type { CheckoutTree } from './checkout-tree';
import type { ScopedDemand } from './note-checks';
import type { Installation } from './note-stores';
import type { FileProblem } from './repository-files';

export interface ProjectNotes {
  /** Of the checkout, or without one the outermost folder that has a tool. */
  root: string;
  disk: CheckoutTree;
  /** The disk, with an open pull request's files laid over it. */
  tree: Tree;
  installations: readonly Installation[];
  /** Where a new note goes. */
  main?: { base: string; store: NoteStore; demand: ScopedDemand };
  /** Or why they are not known, as a sentence. */
  changes: BranchChanges | string;
  /** For the description. */
  kept?: KeptNotes;
  /** The configs that do not load. */
  problems: FileProblem[];
  unchecked: Unchecked[];
}
