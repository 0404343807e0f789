/** Writes the comments that silence a rule. */
import { withBody, type Description } from '../../analysis/analysis';
import type { Draft } from '../../draft/draft';
import { DISABLE, DISABLE_NEXT_LINE } from '../../draft/suppressions';
import type { FileInRelease } from '../../formats/krel/release';
import { DESCRIPTIONS } from '../../rules/descriptions';
import { RULES } from '../../rules/index';
import { appendParagraph } from '../../rules/placement';
import { offer, type Fix } from '../../rules/rule';
import { findingsIn } from '../../rules/runner';
import { applyEdits, insert, type Edit } from '../../text/edits';
import { withLineEnds } from '../../text/fix';
import { lineAt } from '../../text/lines';
import { covers, findCovering, spanAt } from '../../text/span';

/** All that a silencing comment must leave as it is, as a string that can be compared. */
function effectsOf({ outcome, closing, draft, title }: Description): string {
  const closed = closing.map((issue) => [issue.repository, issue.number]);
  const notes = draft.notes.map((note) => note.text);
  return JSON.stringify([outcome, closed, notes, title?.text]);
}

function countFindings(description: Description, ruleId: string): number {
  const rules = RULES.filter((rule) => rule.id === ruleId);
  return findingsIn(DESCRIPTIONS, description, { rules }).length;
}

/** The start of an offset's line, or of the note, code or comment that no comment may be put in. */
function startOfBlockAt(draft: Draft, offset: number): number {
  const block =
    draft.notes.find((note) => covers(note.holder, offset))?.holder ??
    findCovering(draft.noteBlocks, offset) ??
    findCovering(draft.codeBlocks, offset) ??
    findCovering(draft.comments, offset);
  return lineAt(draft.lines, block?.start ?? offset).start;
}

/** The way to silence only the finding at `start`, if a comment can stand above it. */
function commentsAbove({ draft, title }: Description, rule: string, start: number): Edit[] {
  const offset = startOfBlockAt(draft, start);
  const isInTitleLine = start < 0;
  // The first line of a merge message is what makes it one, so nothing may go above its title.
  const isAtTopOfMerge = draft.isMergeMessage && offset <= (title?.span?.start ?? 0);
  if (isInTitleLine || isAtTopOfMerge) {
    return [];
  }
  return [insert(offset, `<!-- ${DISABLE_NEXT_LINE} ${rule} -->\n`)];
}

/** The ways to silence a rule in the whole description, best first. */
function commentsForWhole(draft: Draft, rule: string): Edit[] {
  const comment = `<!-- ${DISABLE} ${rule} -->`;
  const atEnd = appendParagraph(draft, spanAt(0, draft.text.length), comment);
  return draft.isMergeMessage ? [atEnd] : [insert(0, `${comment}\n`), atEnd];
}

/**
 * The fixes that silence the finding at `start`, or its rule in the whole description. Each is
 * tried first, and offered only if it removes a finding and changes nothing else.
 */
export function silencingFixes(description: Description, rule: string, start: number): Fix[] {
  const { draft } = description;
  const countBefore = countFindings(description, rule);

  function works(fix: Fix): boolean {
    const after = withBody(description, applyEdits(draft.text, fix.edits));
    return effectsOf(after) === effectsOf(description) && countFindings(after, rule) < countBefore;
  }
  function firstThatWorks(title: string, candidates: Edit[]): Fix | undefined {
    return candidates.map((edit) => withLineEnds(offer(title, edit), draft.text)).find(works);
  }

  const here = firstThatWorks(`Silence ${rule} here`, commentsAbove(description, rule, start));
  const everywhere = firstThatWorks(`Silence ${rule} in this draft`, commentsForWhole(draft, rule));
  return [here, everywhere].filter((fix) => fix !== undefined);
}

/** The fix that silences a rule in one of a release's files. The draft JSON can have no comment. */
export function silencingInRelease({ file }: FileInRelease, rule: string): Fix[] {
  if (file.kind === 'json') {
    return [];
  }
  const comment =
    file.kind === 'map' ? `# ${DISABLE} ${rule}\n` : `<!-- ${DISABLE} ${rule} -->\n\n`;
  const fix = offer(`Silence ${rule} in this file`, insert(0, comment));
  return [withLineEnds(fix, file.text)];
}
