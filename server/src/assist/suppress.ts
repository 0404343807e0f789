/** Writes the comments that silence a rule. */
import { withBody, type Description } from '../analysis/analysis';
import { DISABLE, DISABLE_NEXT_LINE } from '../draft/suppressions';
import type { FileInRelease } from '../formats/krel/release';
import { DESCRIPTIONS } from '../rules/descriptions';
import { RULES } from '../rules/index';
import { appendParagraph } from '../rules/placement';
import { offer, type Fix } from '../rules/rule';
import { findingsIn } from '../rules/runner';
import { applyEdits, insert, type Edit } from '../text/edits';
import { withLineEnds } from '../text/fix';
import { lineAt } from '../text/lines';
import { covers, findCovering, spanAt } from '../text/span';

/** Everything that a comment must leave as it is. */
const effects = ({ outcome, closing, draft, title }: Description): string =>
  JSON.stringify([
    outcome,
    closing.map(({ repository, number }) => [repository, number]),
    draft.notes.map(({ text }) => text),
    title?.text,
  ]);

/** `start` is where the finding starts in the description. Only comments that are proven to work are offered. */
export function silencingFixes(description: Description, rule: string, start: number): Fix[] {
  const { draft } = description;
  const count = (it: Description): number =>
    findingsIn(DESCRIPTIONS, it, { rules: RULES.filter(({ id }) => id === rule) }).length;
  const before = count(description);
  const firstThatWorks = (title: string, candidates: Edit[]): Fix[] => {
    const fixes = candidates.map((edit) => withLineEnds(offer(title, edit), draft.text));
    const fix = fixes.find(({ edits }) => {
      const after = withBody(description, applyEdits(draft.text, edits));
      return effects(after) === effects(description) && count(after) < before;
    });
    return fix ? [fix] : [];
  };
  const holder =
    draft.notes.find(({ holder }) => covers(holder, start))?.holder ??
    findCovering(draft.noteBlocks, start) ??
    findCovering(draft.codeBlocks, start) ??
    findCovering(draft.comments, start);
  const above = lineAt(draft.lines, holder?.start ?? start).start;
  const everywhere = `<!-- ${DISABLE} ${rule} -->`;
  const atEnd = appendParagraph(draft, spanAt(0, draft.text.length), everywhere);
  // The first line of a merge message is what makes it one.
  const isAboveStart = start < 0 || (draft.isMergeMessage && above <= (description.title?.span?.start ?? 0));
  const here = isAboveStart ? [] : [insert(above, `<!-- ${DISABLE_NEXT_LINE} ${rule} -->\n`)];
  const inDraft = draft.isMergeMessage ? [atEnd] : [insert(0, `${everywhere}\n`), atEnd];
  return [...firstThatWorks(`Silence ${rule} here`, here), ...firstThatWorks(`Silence ${rule} in this draft`, inDraft)];
}

/** JSON has no comments. */
export function silencingInRelease({ file }: FileInRelease, rule: string): Fix[] {
  const comment = { map: `# ${DISABLE} ${rule}\n`, markdown: `<!-- ${DISABLE} ${rule} -->\n\n`, json: '' }[file.kind];
  return comment ? [withLineEnds(offer(`Silence ${rule} in this file`, insert(0, comment)), file.text)] : [];
}
