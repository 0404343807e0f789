/** The one door for the language server and the command line: everything that a user can ask or do. */
export * from './changelog';
export * from './completion';
export * from './diagnostics';
export * from './documents';
export * from './drafting';
export * from './drafts';
export * from './fixes';
export * from './form';
export * from './inputs';
export * from './krel-draft';
export * from './new-draft';
export * from './outline';
export * from './projects';
export * from './references';
export * from './review';
export * from './service';
export * from './sync';
export { openRelease } from './releases';
