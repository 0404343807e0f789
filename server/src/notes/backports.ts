/** Tells a backport from the pull request that it copies. */
import type { Pull } from '../../../common/github/types';
import { SQUASH_SUBJECT, type Merge } from './merges';

const NUMBER = String.raw`(?<pull>\d{1,9})`;
const COPY_WORD = '(?:backport|cherry[- ]pick)';

/** How backport tools start the name of a branch. Mergify writes `bp/TARGET/pr`. */
const BRANCH_START = String.raw`(?:^|[:/])(?:cherry-?pick(?:-of)?|backport|bp/\S{1,80}/pr)`;
/** `backport-12-to-1.2` or `cherry-pick-of-#12-upstream-release-1.2`. */
const ORIGINAL_IN_BRANCH = new RegExp(
  `${BRANCH_START}[-/]#?${NUMBER}(?:-to-|-origin-|-upstream-|$)`,
);

const OF = String.raw`(?: of| from| [\da-f]{7,40} from)?(?: PR)?:?`;
/** A backport of several pull requests is a change of its own, so no second number may follow. */
const NO_SECOND_NUMBER = String.raw`\b(?![,:]? (?:and )?#)`;
/** "Backport of #12" or "cherry-picked from PR #12". */
const ORIGINAL_IN_TEXT = new RegExp(
  String.raw`\b${COPY_WORD}(?:ed)?${OF} #${NUMBER}${NO_SECOND_NUMBER}`,
  'i',
);

/** "This is an automated backport…". */
const ANNOUNCES_COPY = /^(?:this is an? (?:\w+ )?|manual |automated )?(?:backport|cherry)/i;
/** "[release-1.2] " at the start of a title. */
const TARGET_PREFIX = /^\[(?:backport|release|stable|v?\d+\.[\dx])[^\]]{0,40}\]:? /i;
/** "Automated cherry pick of #12: " at the start of a title. */
const COPY_PREFIX = new RegExp(
  String.raw`^(?:automated )?${COPY_WORD}(?: of)? #\d+(?: to \S+)?: `,
  'i',
);
/** " (#12) (backport #12)" at the end of a title. */
const NUMBER_SUFFIXES = new RegExp(
  String.raw`(?: \((?:${COPY_WORD}(?: of)? )?#\d{1,9}\)){1,3}$`,
  'i',
);

function numberIn(text: string, pattern: RegExp): number | undefined {
  const digits = pattern.exec(text)?.groups?.pull;
  return digits === undefined ? undefined : Number(digits);
}

/**
 * Only a first line that announces a copy counts, since a description may mention any other
 * backport.
 */
function originalInBody(body: string): number | undefined {
  const [firstLine = ''] = body.trimStart().split('\n', 1);
  return ANNOUNCES_COPY.test(firstLine) ? numberIn(firstLine, ORIGINAL_IN_TEXT) : undefined;
}

/** The number of the pull request that a change copies, if the change is a backport. */
export function originalOf(merge: Merge, pull?: Pull): number | undefined {
  const { title, body } = pull ?? merge;
  if (/^revert\b/i.test(title)) {
    return undefined;
  }

  const branch = pull?.head ?? merge.branch ?? '';
  const named =
    numberIn(branch, ORIGINAL_IN_BRANCH) ??
    numberIn(title, ORIGINAL_IN_TEXT) ??
    originalInBody(body);
  if (named !== undefined) {
    return named;
  }

  // A copy of a squashed commit keeps the original's number at the end of its title.
  const targetsOtherBranch = pull !== undefined && pull.baseBranch !== pull.defaultBranch;
  const isCherryPicked = merge.body.includes('(cherry picked from commit ');
  const isCopy = targetsOtherBranch || isCherryPicked || TARGET_PREFIX.test(title);
  return isCopy ? numberIn(title, SQUASH_SUBJECT) : undefined;
}

/**
 * A backport's merge, changed to stand for the original pull request. Only GitHub knows the author
 * of that.
 */
export function asOriginal(merge: Merge, pull: number): Merge {
  const withoutPrefixes = merge.title.replace(TARGET_PREFIX, '').replace(COPY_PREFIX, '');
  const title = withoutPrefixes.replace(NUMBER_SUFFIXES, '');
  return { ...merge, pull, title, author: undefined, isBot: false, citesOnly: false };
}
