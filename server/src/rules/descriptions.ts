/** Descriptions as the rules' subject. A file may hold many, and its findings count from the file's start. */
import { closedIssues, withBody, type Analysis, type Description } from '../analysis/analysis';
import type { Draft } from '../draft/draft';
import type { Marks } from '../draft/marks';
import { CLOSING_KEYWORD } from '../draft/references';
import { PARAGRAPH_LEVEL } from '../draft/sections';
import type { Suppression } from '../draft/suppressions';
import { applyEdits, difference, type Edit } from '../text/edits';
import { editInDocument, spanInDocument } from '../text/excerpt';
import { lineAt, linesOf } from '../text/lines';
import { extentOf, findCovering, findOverlapping, indexBefore, textOf, type Span } from '../text/span';
import { plainWords } from '../text/words';
import { isFixable, limited, MOST_FINDINGS, type Finding } from './finding';
import { fixAll, type FixScope } from './fix-all';
import { RULES } from './index';
import { findAnswer } from './note/answer';
import { meaningOfText } from './note/meaning';
import { SCOPES, type Fix, type Rule, type SubjectKind, type TriedChange } from './rule';
import { findingsIn, supersedes, type RunOptions } from './runner';

/** Marks that come in pairs. A bullet, a fence and an underscore within a name do not. */
const PAIRED = [
  /\*\*/g,
  /(?<!\*)(?:\*(?=[^\s*])|(?<=\S)\*(?!\*))/g,
  /\b_+|(?<=[^\W_])_+\b/g,
  /(?<!`)``?(?!`)|(?<=```)`/g,
];

/** How many lines have a mark without its partner. This asks no parser, so it also sees what the parser misreads. */
const unpairedIn = (text: string): number =>
  text.split('\n').filter((line) => PAIRED.some((mark) => (line.match(mark)?.length ?? 0) % 2 === 1)).length;

const linksIn = (text: string): string[] =>
  text.match(/\[[^[\]]{0,300}\]\([^\s()]{0,500}\)|https?:\/\/[^\s`]*[\w/]/g) ?? [];

/** Looks only at the lines from the first edit to the last. A link may go if it has a twin. */
function keepsMarkup(before: Draft, after: Draft, edits: readonly Edit[]): boolean {
  const extent = extentOf(edits);
  const [{ start }, { end }] = [lineAt(before.lines, extent.start), lineAt(before.lines, extent.end)];
  const old = before.text.slice(start, end);
  const edited = after.text.slice(start, end + after.text.length - before.text.length);
  const links = new Set(linksIn(edited));
  return (
    unpairedIn(edited) <= unpairedIn(old) && linksIn(old).every((link) => links.has(link) || after.text.includes(link))
  );
}

const namesOf = ({ list }: Marks): string => plainWords(list.map(({ name }) => name).join(' '));

/** A note's words and markup, without its margin and without the backticks that keep a `<name>` visible. */
function essenceOf(text: string): string {
  if (meaningOfText(text) === 'none') return 'none';
  const bare = text.replace(/`[^`]*`/g, (code) => (code.includes('<') ? code.slice(1, -1) : code));
  return bare.replace(/[\s>]+/g, '').replace(/^:+|(?<![*_])[*_]{1,2}$/g, '');
}

/** Each note's categories and words. An untagged block beside another answer may be a sample, so it is no note yet. */
function notesIn(draft: Draft): string {
  const notes = [
    ...draft.noteBlocks
      .filter(({ opening }) => opening.place !== 'mention' && (opening.isTagged || !findAnswer(draft)))
      .map(({ opening, strayHeader, text }) => {
        const stray = strayHeader ? textOf(draft.text, strayHeader) : '';
        // A fix may change the case of a category inside the block, and what stands before it.
        return `${namesOf(opening.marks)}${stray}:${essenceOf(text.replace(/^[\s>*-]{0,8}\[\w+\]/gm, plainWords))}`;
      }),
    ...draft.notes
      .filter(({ holder }) => !holder.block)
      .map(({ marks, text }) => `${namesOf(marks)}:${essenceOf(text)}`),
  ];
  return [...new Set(notes.filter((note) => note !== ':'))].sort().join('\n');
}

const ISSUE_SLOT = new RegExp(String.raw`${CLOSING_KEYWORD}:? {0,3}#`, 'i');

/** Whether the text that the edits touch is still there, apart from notes, commands and issue slots, which fixes mend. */
function keepsOtherText({ draft, profile }: Description, after: Draft, edits: readonly Edit[]): boolean {
  const holders: readonly Span[] =
    profile.note?.syntax === 'fence' ? draft.noteBlocks : draft.notes.map(({ holder }) => holder);
  const lines = new Set(edits.flatMap((edit) => linesOf(draft.lines, edit)));
  const kept = new Set(after.lines.map((line) => textOf(after.text, line).trim()));
  return [...lines].every((line) => {
    const text = textOf(draft.text, line).trim();
    const isHeading = (findCovering(draft.headings, line.start)?.level ?? PARAGRAPH_LEVEL) < PARAGRAPH_LEVEL;
    const isMended = findOverlapping(holders, line) ?? findOverlapping(draft.commands, line) ?? ISSUE_SLOT.test(text);
    return text === '' || kept.has(text) || (isMended && (!isHeading || profile.note?.syntax !== 'line'));
  });
}

const isRefused = ({ programResults }: Description): boolean =>
  programResults.some(({ refusals }) => refusals.length > 0);

const wakesMention = ({ commands }: Draft, { end }: Edit): boolean =>
  findCovering(commands, end - 1)?.mention !== undefined;

const COMMIT_START = /^[*| ]{0,20}(?:commit [\da-f]{7}|(?:From )?[\da-f]{40}\b|Merge pull request #\d)/gm;

/** A log in a format that cannot be split is read as one description, so a fix would mix its commits up. */
const isUnsplitLog = ({ noteBlocks, prose }: Draft): boolean =>
  noteBlocks.length > 1 && (prose.match(COMMIT_START)?.length ?? 0) > 1;

/** All but the notes' words: their number and categories, the headings, and what each program makes of them. */
const frameOf = ({ draft, programResults }: Description): string =>
  JSON.stringify([
    draft.headings.filter(({ level }) => level < PARAGRAPH_LEVEL).length,
    draft.notes.map(({ marks, saysNone, holder }) => [namesOf(marks), saysNone, !holder.block?.strayHeader]),
    programResults.map(({ found, refusals }) => [found.map((it) => [it.categories, it.isNone]), refusals.length]),
  ]);

function isInNote({ notes }: Draft, { start, end }: Edit): boolean {
  const content = notes[indexBefore(notes, start)]?.content;
  return content !== undefined && content.start <= start && end <= content.end;
}

/**
 * What an automatic fix must keep, since a small edit can change how everything after it is read.
 * No fix loses a label, changes what closes, breaks markup or blocks the merge. A style fix changes only a note's words.
 * Any other keeps those, and the rest of the text, and runs no command that was only mentioned.
 */
export function isHarmless(before: Description, after: Description, { fixes, isStyle }: TriedChange): boolean {
  const { draft } = before;
  const edits = fixes.flatMap((fix) => fix.edits);
  const labels = new Set(after.outcome.labels);
  if (closedIssues(before).join() !== closedIssues(after).join()) return false;
  if (!before.outcome.labels.every((label) => labels.has(label)) || !keepsMarkup(draft, after.draft, edits))
    return false;
  if (isStyle) return edits.every((edit) => isInNote(draft, edit)) && frameOf(before) === frameOf(after);
  return (
    !isUnsplitLog(draft) &&
    !edits.some((edit) => wakesMention(draft, edit)) &&
    notesIn(draft) === notesIn(after.draft) &&
    keepsOtherText(before, after.draft, edits) &&
    (!isRefused(after) || isRefused(before))
  );
}

/** The author of a pull request must not be able to switch off the check that judges it. */
function suppressionsIn({ draft, blockers, context }: Description): readonly Suppression[] {
  if (!context.pull || blockers.length === 0 || draft.suppressions.length === 0) return draft.suppressions;
  const explaining = RULES.filter(({ explains }) => blockers.some(({ topic }) => topic === explains));
  // An error that is shown in place of a blocker's own stands for it.
  const hides = (rule: Rule): boolean => rule.causesOthers ?? explaining.some((other) => supersedes(rule, other));
  const blockingRules = [...explaining, ...RULES.filter(hides)].map(({ id }) => id);
  return draft.suppressions.map((suppression) => ({ ...suppression, blockingRules }));
}

export const DESCRIPTIONS: SubjectKind<Description> = {
  rulesFor: ({ profile }) => RULES.filter(({ scope }) => SCOPES[scope].includes(profile)),
  textOf: ({ draft }) => draft.text,
  severitiesOf: ({ profile }) => profile.severities,
  suppressionsIn,
  withText: withBody,
  isHarmless,
};

/** Of one rule's several note errors, one is shown: one that Fix All would act on, if any is. */
function withOneNoteError(findings: Finding[]): Finding[] {
  const cause = findings.find(({ group, severity }) => group === 'note' && severity === 'error')?.rule;
  const errors = new Set(findings.filter(({ rule, severity }) => rule === cause && severity === 'error'));
  if (errors.size < 2) return findings;
  const shown = [...errors].find(isFixable) ?? [...errors][0];
  return findings.filter((finding) => finding === shown || !errors.has(finding));
}

/** The fix with its offsets counted from the start of the file. */
export const fixInFile = (fix: Fix, { excerpt }: Description): Fix => ({
  ...fix,
  edits: fix.edits.map((edit) => editInDocument(excerpt, edit)),
});

function findingInFile(finding: Finding, description: Description): Finding {
  const { span, fixes, choices } = finding;
  const moved = (list: () => Fix[]) => (): Fix[] => list().map((fix) => fixInFile(fix, description));
  return {
    ...finding,
    span: spanInDocument(description.excerpt, span),
    fixes: moved(fixes),
    choices: choices && moved(choices),
  };
}

/** Every finding in a file of descriptions, in text order. */
export function checkDescriptions({ descriptions }: Analysis, options: RunOptions<Description> = {}): Finding[] {
  const findings: Finding[] = [];
  let errors = 0;
  for (const description of descriptions) {
    for (const finding of withOneNoteError(findingsIn(DESCRIPTIONS, description, options))) {
      findings.push(findingInFile(finding, description));
      errors += Number(finding.severity === 'error');
    }
    // No later finding would be shown.
    if (errors > MOST_FINDINGS) break;
  }
  return limited(findings);
}

/** The file's text after every automatic fix in the scope. */
export function fixDescriptions(
  { text, descriptions }: Analysis,
  scope: FixScope,
  options?: RunOptions<Description>,
): string {
  const edits = descriptions.map((it) =>
    editInDocument(it.excerpt, difference(it.draft.text, fixAll(DESCRIPTIONS, it, scope, options))),
  );
  return applyEdits(text, edits);
}
