import { commandArguments } from './command/command-arguments';
import { commandHidden } from './command/command-hidden';
import { commandIgnored } from './command/command-ignored';
import { commandUnknown } from './command/command-unknown';
import { kindMissing } from './command/kind-missing';
import { labelMissing } from './command/label-missing';
import { labelUnknown } from './command/label-unknown';
import { sigMissing } from './command/sig-missing';
import { commitBlocksMerge } from './issue/commit-blocks-merge';
import { issueAccidentalClose } from './issue/issue-accidental-close';
import { issueClosed } from './issue/issue-closed';
import { issueEmpty } from './issue/issue-empty';
import { issueIsPull } from './issue/issue-is-pull';
import { issueKeepOpen } from './issue/issue-keep-open';
import { issueKeyword } from './issue/issue-keyword';
import { issueList } from './issue/issue-list';
import { issueNotFound } from './issue/issue-not-found';
import { issueRequired } from './issue/issue-required';
import { titleClosesIssue } from './issue/title-closes-issue';
import { actionBuried } from './note/action-buried';
import { actionWording } from './note/action-wording';
import { noteCategory } from './note/note-category';
import { noteDeprecation } from './note/note-deprecation';
import { noteDropped } from './note/note-dropped';
import { noteDuplicate } from './note/note-duplicate';
import { noteEmpty } from './note/note-empty';
import { noteExpected } from './note/note-expected';
import { noteFence } from './note/note-fence';
import { noteFormat } from './note/note-format';
import { noteInnerFence } from './note/note-inner-fence';
import { noteLineEndings } from './note/note-line-endings';
import { noteMarker } from './note/note-marker';
import { noteMarkup } from './note/note-markup';
import { noteMissing } from './note/note-missing';
import { noteNoneSpelling } from './note/note-none-spelling';
import { notePlaceholder } from './note/note-placeholder';
import { noteStray } from './note/note-stray';
import { noteUnclosed } from './note/note-unclosed';
import { noteFileFails } from './note-files/note-file-fails';
import type { Rule } from './rule';
import { bodyEscaped } from './structure/body-escaped';
import { bodyTooLong } from './structure/body-too-long';
import { checkFails } from './structure/check-fails';
import { commentUnclosed } from './structure/comment-unclosed';
import { docsLink } from './structure/docs-link';
import { sectionDuplicate } from './structure/section-duplicate';
import { sectionEmpty } from './structure/section-empty';
import { sectionMissing } from './structure/section-missing';
import { templateLeftover } from './structure/template-leftover';
import { titleFormat } from './structure/title-format';
import { titleMisplaced } from './structure/title-misplaced';
import { titleTooLong } from './structure/title-too-long';
import { STYLE_RULES } from './style/index';

/** In the order of the reference. */
export const RULES: readonly Rule[] = [
  noteUnclosed,
  noteInnerFence,
  noteDuplicate,
  noteMissing,
  noteEmpty,
  noteDropped,
  noteFence,
  noteMarker,
  noteLineEndings,
  noteDeprecation,
  noteCategory,
  noteNoneSpelling,
  notePlaceholder,
  noteFormat,
  noteMarkup,
  noteExpected,
  noteStray,
  noteFileFails,
  actionWording,
  actionBuried,
  kindMissing,
  sigMissing,
  labelMissing,
  labelUnknown,
  commandIgnored,
  commandArguments,
  commandUnknown,
  commandHidden,
  issueEmpty,
  issueKeyword,
  issueList,
  issueAccidentalClose,
  issueKeepOpen,
  issueNotFound,
  issueClosed,
  issueIsPull,
  issueRequired,
  titleClosesIssue,
  commitBlocksMerge,
  sectionMissing,
  sectionEmpty,
  sectionDuplicate,
  templateLeftover,
  commentUnclosed,
  docsLink,
  bodyTooLong,
  checkFails,
  bodyEscaped,
  titleFormat,
  titleMisplaced,
  titleTooLong,
  ...STYLE_RULES,
];
