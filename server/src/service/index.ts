/**
 * The one door for the language server and the command line: everything that a user can ask or do.
 */
export * from './add-note';
export * from './changelog';
export type * from './checked';
export * from './code-actions';
export * from './completion';
export * from './cursor';
export * from './diagnostics';
export * from './documents';
export * from './drafting';
export * from './drafts';
export * from './fix-all';
export * from './form';
export * from './inputs';
export * from './lenses';
export * from './new-draft';
export * from './note-files';
export * from './notices';
export * from './outline';
export * from './parent-notes';
export * from './pending-notes';
export * from './projects';
export * from './references';
export * from './review';
export * from './service';
export * from './start-note';
export * from './sync';
export { openRelease } from './releases';
