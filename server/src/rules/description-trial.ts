/** What an automatic fix of a description must keep. A small edit can change how everything after it is read. */
import { closedIssues, type Description } from '../analysis/analysis';
import type { Draft } from '../draft/draft';
import { findCovering } from '../text/span';
import { plainWords } from '../text/words';
import { findAnswer } from './note/answer';
import { meaningOfText } from './note/meaning';
import type { Fix, TriedChange } from './rule';

/** Each note's categories and words. An untagged block beside another answer may be a sample, so it is no note yet. */
function notesIn({ draft }: Description): string {
  const essence = (categories: readonly string[], text: string): string =>
    `${plainWords(categories.join(' '))}:${meaningOfText(text) === 'none' ? 'none' : plainWords(text)}`;
  const notes = [
    ...draft.noteBlocks
      .filter(({ opening }) => opening.place !== 'mention' && (opening.isTagged || !findAnswer(draft)))
      .map(({ opening, strayCategories, text }) =>
        essence([...opening.marks.list.map(({ name }) => name), ...strayCategories], text),
      ),
    ...draft.notes
      .filter(({ holder }) => !holder.block)
      .map(({ marks, text }) =>
        essence(
          marks.list.map(({ name }) => name),
          text,
        ),
      ),
  ];
  return [...new Set(notes.filter((note) => note !== ':'))].sort().join('\n');
}

const isRefused = ({ readings }: Description): boolean => readings.some(({ refusals }) => refusals.length > 0);

const wakesMention = ({ commands }: Draft, { edits }: Fix): boolean =>
  edits.some(({ end }) => findCovering(commands, end - 1)?.mention !== undefined);

const COMMIT_START = /^[*| ]{0,20}(?:commit [\da-f]{7}|(?:From )?[\da-f]{40}\b|Merge pull request #\d)/gm;

/** A log in a format that cannot be split is read as one description, so a fix would mix its commits up. */
const isUnsplitLog = ({ noteBlocks, prose }: Draft): boolean =>
  noteBlocks.length > 1 && (prose.match(COMMIT_START)?.length ?? 0) > 1;

/** A project's own check may have rules for a note's words, so it is asked. */
const verdictOn = ({ readings }: Description): string =>
  JSON.stringify(
    readings.map(({ found, refusals }) => [found.map((it) => [it.categories, it.isNone]), refusals.length]),
  );

/**
 * No label is lost, the same issues close, and the merge is not blocked. Outside style fixes, every note keeps its
 * words and categories, and no command runs that was only mentioned.
 */
export function isHarmless(before: Description, after: Description, { fixes, isStyle }: TriedChange): boolean {
  const labels = new Set(after.outcome.labels);
  if (closedIssues(before).join() !== closedIssues(after).join()) return false;
  if (!before.outcome.labels.every((label) => labels.has(label))) return false;
  if (isStyle) return verdictOn(before) === verdictOn(after);
  return (
    !isUnsplitLog(before.draft) &&
    !fixes.some((fix) => wakesMention(before.draft, fix)) &&
    notesIn(before) === notesIn(after) &&
    (!isRefused(after) || isRefused(before))
  );
}
