/**
 * Recognises the titles that tell of no change to the product: a release's own, those that say
 * nothing, and merges of a lasting branch.
 */
import { choiceOf } from '../text/patterns';
import { conventionalOf } from './conventional';

/** Only so many characters of a title are read. */
const LONGEST_READ = 200;

/** `1.2.0`, `v1.2` or `gadgets@1.2.0`. */
const NAMED_VERSION = String.raw`(?:[\w@/.-]{1,60}[ @-])?v?\d+\.\d+[\w.+-]*`;
/** `chore: ` or `docs(site): `. */
const HOUSEKEEPING_PREFIX = String.raw`(?:(?:chore|build|docs)(?:\(.*\))?: )?`;
/** The words between "update" and "changelog": "the ", "1.2 " or "upcoming release to ". */
const WHICH_CHANGELOG = String.raw`(?:the |v?\d\S* |(?:upcoming|unreleased|next) (?:\w+ )?to )?`;

const CHANGELOG = String.raw`(?:changelog|release notes)(?:\.md)?`;
const RELEASE_VERB = '(?:release|publish|cut)(?: release| version)?';

const RELEASE_PREFIXES = choiceOf(
  // chore(release): anything
  String.raw`(?:chore|build|ci)\(release\)`,
  // release: v1.2.0
  String.raw`(?:release|changelog)(?:\(.*\))?: (?:prepare|cut|v?\d|[\w@/-]+@\d)`,
);

const RELEASE_WORDINGS = choiceOf(
  // 1.2.0, or gadgets-1.2.0
  String.raw`(?:[\w@/.-]{1,60}[@-])?v?\d+\.\d+\.\d+[\w.+-]*(?: release)?$`,
  // Release, or Publish main
  `${RELEASE_VERB}(?: main| master)?$`,
  // Release gadgets 1.2.0
  `${RELEASE_VERB} ${NAMED_VERSION}(?:$| [-(/]| release)`,
  // Prepare for the next release
  String.raw`prep(?:are)? (?:for |the )*(?:next )?release\b`,
  // Prepare 1.2, or Prepare gadgets 1.2.0
  String.raw`prep(?:are)? (?:for |the )*(?:v?\d+\.\d|\S+ v?\d+\.\d+\.\d+$)`,
  // Bump the version to 1.2.0
  '(?:bump|update) (?:the )?version(?:$| (?:to|for) )',
  String.raw`bump to v?\d|version (?:bump|packages|v?\d)`,
  // Update the changelog
  String.raw`(?:update|add|prepare|fix(?:up)?|amend) ${WHICH_CHANGELOG}${CHANGELOG}(?:$| \(#| (?:for|and) )`,
  // Update docs for 1.2.0 release
  String.raw`update \w+ for v?\d[\w.-]* release$`,
);

const RELEASE_TITLE = new RegExp(
  `^${RELEASE_PREFIXES}|^${HOUSEKEEPING_PREFIX}${RELEASE_WORDINGS}`,
  'i',
);

/**
 * Whether a title is that of a release's own commit, such as a new version number. A breaking
 * change never is.
 */
export function isReleaseTitle(title: string): boolean {
  return RELEASE_TITLE.test(title.slice(0, LONGEST_READ)) && !conventionalOf(title)?.isBreaking;
}

const REVIEW = '(?:code |PR )?(?:review|comments|feedback|suggestions?)';

const EMPTY_WORDINGS = choiceOf(
  // GitHub's subjects for the fix of a security advisory
  String.raw`merge (?:commit from fork|pull request from GHSA-\S+)`,
  // The subjects that `git commit --fixup` and its like write
  '(?:fixup|squash|amend)! .*',
  'wip|tmp|temp|oops|fix(?:es|up)?|updates?|changes?',
  // Address review comments, or Apply suggestions from code review
  `(?:address(?:ed)?|apply|applied) ${REVIEW}(?: comments| feedback| from code review)?`,
  // Only punctuation, or nothing at all
  '',
);

const EMPTY_TITLE = new RegExp(String.raw`^${EMPTY_WORDINGS}[\s.!…-]*$`, 'i');

/** Whether a reader of the changelog would learn nothing from a title, as from "wip". */
export const saysNothing = (title: string): boolean =>
  EMPTY_TITLE.test(title.slice(0, LONGEST_READ));

const MAIN_LINE = 'main|master|trunk|dev|develop(?:ment)?|next|staging|stable';
/** `1.2.x` or `release/v1`. */
const VERSION_LINE = String.raw`v?\d+\.[\dx.]+|(?:releases?|support|stable|maintenance)[-/]v?\d[\w.-]*`;
const LONG_LIVED = new RegExp(`^(?:${MAIN_LINE}|release|${VERSION_LINE})$`);
const SYNC_VERB = '(?:merge|sync)(?: back| from| with| branch| changes from)?';
const SYNC_TITLE = new RegExp(
  String.raw`^(?:chore: )?${SYNC_VERB} '?(?:${MAIN_LINE})'?(?: (?:into|to) \S+)?$`,
  'i',
);

/** Whether a title says only that a long-lived branch was merged, as "Merge from develop" does. */
export const isSyncTitle = (title: string): boolean => SYNC_TITLE.test(title);

/**
 * Whether pull requests are merged into a branch of this name, as into `1.2.x` or `support/v1`, but
 * not `support-timers`.
 */
export const isLongLived = (branch: string): boolean => LONG_LIVED.test(branch);
