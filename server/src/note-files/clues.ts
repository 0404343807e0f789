/** What a branch's name and commits tell of its note. */
import { findReferences } from '../draft/references';
import type { Commit } from '../notes/commit-log';
import { conventionalOf } from '../notes/conventional';
import { HOUSEKEEPING, kindOfType, kindOfWording, type ChangeKind } from '../notes/kinds';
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

interface CommitChange {
  title: string;
  kind?: ChangeKind;
  scope?: string;
  isBreaking: boolean;
}

const LONGEST_SLUG = 50;
/** Matches a commit that is meant to be squashed, such as `fixup! Add a cache`. */
const FIXUP = /^(?:fixup|squash|amend)! /i;
/** Matches a commit such as `WIP` or `Address review`. */
const WORK_IN_PROGRESS = /^(?:wip|address(?:ed)? (?:review|comments|feedback))\b/i;
/** Such a name says nothing of the change, and the next branch may have it too. */
const GENERAL_NAME = /^(?:main|master|trunk|dev|develop|next|topic|patch-\d+|head|readme)$/;

function changeOf(message: string): CommitChange {
  const [title = ''] = message.split(/[\r\n]/, 1);
  const conventional = conventionalOf(title);
  const hasFooter = /^BREAKING[ -]CHANGE: /m.test(message);
  if (conventional) {
    return { ...conventional, title, isBreaking: conventional.isBreaking || hasFooter };
  }
  return { title, kind: kindOfWording(title), isBreaking: hasFooter };
}

/** A text as a file's name: plain lower-case words with hyphens between them, cut after a word. */
function slugOf(text: string): string {
  const withoutAccents = text.normalize('NFKD').replace(/\p{M}/gu, '');
  let words = plainWords(withoutAccents)
    .replace(/[^a-z\d ]/g, '')
    .trim();
  if (words.length > LONGEST_SLUG) {
    words = words.slice(0, LONGEST_SLUG + 1).replace(/ \S*$/, '');
  }
  return words.replace(/ +/g, '-');
}

/**
 * The changes that users notice. Tests, docs and chores count only if the branch has nothing else.
 */
function mainChanges({ commits }: BranchStory): CommitChange[] {
  const changes: CommitChange[] = [];
  for (const { isMerge, message } of commits) {
    const isFollowUp = FIXUP.test(message) || WORK_IN_PROGRESS.test(message);
    if (!isMerge && message !== '' && !isFollowUp) {
      changes.push(changeOf(message));
    }
  }

  const noticed = changes.filter(({ kind }) => kind === undefined || !HOUSEKEEPING.includes(kind));
  return noticed.length > 0 ? noticed : changes;
}

/** The value that all the items have, if they agree. */
const theOnly = <Value>(values: readonly Value[]): Value | undefined =>
  new Set(values).size === 1 ? values[0] : undefined;

/** The kind that the commits agree on, or else the one in a branch name such as `fix/leak`. */
function kindOfBranch(
  changes: readonly CommitChange[],
  branchName: string,
): ChangeKind | undefined {
  const kinds = changes.map(({ kind }) => kind);
  // The fixes that follow a new feature on its branch mend nothing that was released.
  if (kinds[0] === 'feat') {
    return 'feat';
  }

  const agreed = theOnly(kinds);
  if (agreed !== undefined) {
    return agreed;
  }
  const slash = branchName.indexOf('/');
  return slash < 0 ? undefined : kindOfType(branchName.slice(0, slash));
}

/** The issue of this repository that the commits close, if there is exactly one. */
function closedIssue({ commits, host, repository }: BranchStory): number | undefined {
  const references = commits.flatMap(({ message }) => findReferences(message, host));
  const isOwn = (name = repository): boolean => name?.toLowerCase() === repository?.toLowerCase();
  const closing = references.filter(
    (reference) => reference.keyword && isOwn(reference.repository),
  );
  return theOnly(closing.map(({ number }) => number));
}

/** The title of the one commit that users notice, if there is only one. */
export function soleTitle(story: BranchStory): string | undefined {
  const [only, another] = mainChanges(story);
  return another ? undefined : only?.title;
}

/**
 * What a branch tells of a new note. `text` is the note, which names the file if the branch does
 * not.
 */
export function cluesOf(story: BranchStory, text: string): BranchClues {
  const { name = '', pull, changedFiles } = story;
  const changes = mainChanges(story);
  const named = slugOf(name.slice(name.lastIndexOf('/') + 1));
  const slugs = [named, slugOf(text)].filter((slug) => slug !== '' && !GENERAL_NAME.test(slug));
  return {
    slug: slugs[0] ?? 'note',
    kind: kindOfBranch(changes, name),
    isBreaking: changes.some(({ isBreaking }) => isBreaking),
    scope: theOnly(changes.map(({ scope }) => scope)),
    issue: closedIssue(story),
    pull,
    changedFiles,
  };
}
