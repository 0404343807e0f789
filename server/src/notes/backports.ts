/** Tells a backport from the pull request that it copies. */
import type { Pull } from '../../../common/github/types';
import { SQUASH_SUBJECT, type Merge } from './merges';

const IN_BRANCH =
  /(?:^|[:/])(?:cherry-?pick(?:-of)?|backport|bp\/\S{1,80}\/pr)[-/]#?(\d{1,9})(?:-to-|-origin-|-upstream-|$)/;
/** One number only: a backport of several is a change of its own. */
const IN_WORDS =
  /\b(?:backport|cherry[- ]pick)(?:ed)?(?: of| from| [\da-f]{7,40} from)?(?: PR)?:? #(\d{1,9})\b(?![,:]? (?:and )?#)/i;
const ANNOUNCES_COPY = /^(?:this is an? (?:\w+ )?|manual |automated )?(?:backport|cherry)/i;
const TARGET_PREFIX = /^\[(?:backport|release|stable|v?\d+\.[\dx])[^\]]{0,40}\]:? /i;

export function originalOf(merge: Merge, pull?: Pull): number | undefined {
  const { title, body } = pull ?? merge;
  if (/^revert\b/i.test(title)) return undefined;
  const isCopy =
    TARGET_PREFIX.test(title) ||
    merge.body.includes('(cherry picked from commit ') ||
    (pull !== undefined && pull.baseBranch !== pull.defaultBranch);
  const [firstLine = ''] = body.trimStart().split('\n', 1);
  const match =
    IN_BRANCH.exec(pull?.head ?? merge.branch ?? '') ??
    IN_WORDS.exec(title) ??
    (ANNOUNCES_COPY.test(firstLine) ? IN_WORDS.exec(firstLine) : null) ??
    (isCopy ? SQUASH_SUBJECT.exec(title) : null);
  return match ? Number(match[1]) : undefined;
}

/** The merge as that of its original, whose author only GitHub knows. */
export function asOriginal(merge: Merge, pull: number): Merge {
  const title = merge.title
    .replace(TARGET_PREFIX, '')
    .replace(/^(?:automated )?(?:backport|cherry[- ]pick)(?: of)? #\d+(?: to \S+)?: /i, '')
    .replace(/(?: \((?:(?:backport|cherry[- ]pick)(?: of)? )?#\d{1,9}\)){1,3}$/i, '');
  return { ...merge, pull, title, author: undefined, isBot: false, citesOnly: false };
}
