/** What a branch's name and commits tell of its note. */
import { findReferences } from '../draft/references';
import type { Commit } from '../notes/commit-log';
import { conventionalOf } from '../notes/conventional';
import { HOUSEKEEPING, kindOfType, kindOfWording, type Kind } from '../notes/kinds';
import { plainWords } from '../text/words';
import type { BranchClues } from './request';

export interface BranchStory {
  name?: string;
  /** Its own, oldest first. */
  commits: readonly Pick<Commit, 'message' | 'isMerge'>[];
  pull?: number;
  changedFiles: readonly string[];
  host: string;
  repository?: string;
}

interface Change {
  title: string;
  kind?: Kind;
  scope?: string;
  isBreaking: boolean;
}

const LONGEST_SLUG = 50;
const IS_FOLLOW_UP = /^(?:fixup|squash|amend)! |^(?:wip|address(?:ed)? (?:review|comments|feedback))\b/i;
/** Such a name says nothing of the change, and the next branch may have it too. */
const GENERAL_NAME = /^(?:main|master|trunk|dev|develop|next|topic|patch-\d+|head|readme)$/;

function changeOf(message: string): Change {
  const [title = ''] = message.split(/[\r\n]/, 1);
  const conventional = conventionalOf(title);
  const hasFooter = /^BREAKING[ -]CHANGE: /m.test(message);
  if (conventional) return { ...conventional, title, isBreaking: conventional.isBreaking || hasFooter };
  return { title, kind: kindOfWording(title), isBreaking: hasFooter };
}

function slugOf(text: string): string {
  const words = plainWords(text.normalize('NFKD').replace(/\p{M}/gu, ''))
    .replace(/[^a-z\d ]/g, '')
    .trim();
  const cut = words.length > LONGEST_SLUG ? words.slice(0, LONGEST_SLUG + 1).replace(/ \S*$/, '') : words;
  return cut.replace(/ +/g, '-');
}

/** Tests, docs and chores go with a change, and stand for the branch only if there is nothing else. */
function mainChanges({ commits }: BranchStory): Change[] {
  const messages = commits.filter(({ isMerge, message }) => !isMerge && message !== '' && !IS_FOLLOW_UP.test(message));
  const changes = messages.map(({ message }) => changeOf(message));
  const noticed = changes.filter(({ kind }) => kind === undefined || !HOUSEKEEPING.includes(kind));
  return noticed.length > 0 ? noticed : changes;
}

const theOnly = <Value>(values: readonly Value[]): Value | undefined =>
  new Set(values).size === 1 ? values[0] : undefined;

function kindOf(changes: readonly Change[], branchName: string): Kind | undefined {
  const kinds = changes.map(({ kind }) => kind);
  // The fixes that follow a new feature on its branch mend nothing that was released.
  if (kinds[0] === 'feat') return 'feat';
  return theOnly(kinds) ?? (branchName.includes('/') ? kindOfType(branchName.split('/')[0] ?? '') : undefined);
}

function closedIssue({ commits, host, repository }: BranchStory): number | undefined {
  const references = commits.flatMap(({ message }) => findReferences(message, host));
  const isOwn = (name = repository): boolean => name?.toLowerCase() === repository?.toLowerCase();
  return theOnly(references.filter((it) => it.keyword && isOwn(it.repository)).map(({ number }) => number));
}

/** That of the one commit which users notice, if there is only one. */
export function soleTitle(story: BranchStory): string | undefined {
  const [only, another] = mainChanges(story);
  return another ? undefined : only?.title;
}

/** `text` is the note, which names the file if the branch does not. */
export function cluesOf(story: BranchStory, text: string): BranchClues {
  const { name = '', pull, changedFiles } = story;
  const changes = mainChanges(story);
  const named = slugOf(name.slice(name.lastIndexOf('/') + 1));
  const slugs = [named, slugOf(text)].filter((slug) => slug !== '' && !GENERAL_NAME.test(slug));
  return {
    slug: slugs[0] ?? 'note',
    kind: kindOf(changes, name),
    isBreaking: changes.some(({ isBreaking }) => isBreaking),
    scope: theOnly(changes.map(({ scope }) => scope)),
    issue: closedIssue(story),
    pull,
    changedFiles,
  };
}
