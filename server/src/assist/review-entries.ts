/** The drafted section of a changelog as its reviewer sees it, and what each step of the review makes of the file. */
import type { EntryStep, MissingNote, ReviewedEntry, SectionReview } from '../../../common/review-entries';
import {
  draftSection,
  entriesIn,
  isListOfChanges,
  readChangelog,
  type ChangelogFile,
  type Entry,
  type Group,
  type Section,
} from '../formats/changelog/document';
import { entryFor, type NewEntry } from '../formats/changelog/entries';
import { partsOf } from '../formats/changelog/entry-parts';
import type { Look } from '../formats/changelog/look';
import { withEntries } from '../formats/changelog/update';
import { applied, entryEdits, markerEdit } from '../formats/changelog/write';
import type { Note } from '../notes/note';
import { titleAsMarkdown } from '../notes/title';
import { CHANGELOGS, draftedEntries, type DraftedChangelog } from '../rules/changelogs';
import { fixAll } from '../rules/fix-all';
import { findingsIn } from '../rules/runner';
import { remove, replace, type Edit } from '../text/edits';
import { lineAt, positionOf } from '../text/lines';
import { textOf, touches, type Span } from '../text/span';

function requireSection(file: ChangelogFile): Section {
  const section = draftSection(file);
  if (!section) throw new Error('The file has no drafted section. "Draft Changelog…" adds one.');
  return section;
}

/** Without the margin that keeps further lines inside the list item. */
const unindented = (text: string, span: Span, { bullet }: Entry): string =>
  textOf(text, span).replace(new RegExp(`\\r?\\n {0,${bullet.length}}`, 'g'), '\n');

function entryOfMissing(
  { pull, title, commit, author: login, labels }: MissingNote,
  look: Look,
  text?: string,
): NewEntry {
  const author = login === undefined ? undefined : { login, url: '' };
  const note: Note = {
    text: text ?? titleAsMarkdown(title),
    categories: [],
    requiresAction: false,
    isWithheld: false,
    isTitle: text === undefined,
    change: { pull: { number: pull }, title, commit, labels, author },
  };
  return entryFor(note, look);
}

export function reviewSection(subject: DraftedChangelog, missing: readonly MissingNote[]): SectionReview {
  const { file, look } = subject;
  const section = requireSection(file);
  const polished = CHANGELOGS.withText(subject, fixAll(CHANGELOGS, subject, 'style'));
  const [proposals, findings] = [draftedEntries(polished.file), findingsIn(CHANGELOGS, polished)];
  const lineOf = (offset: number): number => positionOf(file.lines, offset).line;
  const listed = section.groups
    .filter(isListOfChanges)
    .flatMap((group) => group.entries.map((entry) => ({ group, entry })))
    .map(({ group, entry }, index): ReviewedEntry => {
      const { tag, words, citations } = partsOf(file.text, entry);
      const [text, after] = [unindented(file.text, words, entry), proposals[index]?.words];
      const pull = citations.findLast(({ kind }) => kind === 'pull');
      return {
        lines: [lineOf(entry.start), lineOf(entry.end)],
        pull: pull && Number(pull.value),
        group: look.tag ? (tag?.name ?? '') : group.title,
        text,
        proposed: after ? unindented(polished.file.text, after, entry) : text,
        advice: findings.filter(({ span }) => after && touches(after, span.start)).map(({ message }) => message),
      };
    });
  const absent = missing
    .filter(({ pull }) => section.marker?.waiting.includes(pull))
    .map((note): ReviewedEntry => {
      const { group, words: proposed } = entryOfMissing(note, look, note.written);
      return { pull: note.pull, group, text: note.written ?? '', proposed, advice: [], missing: note };
    });
  const titles = [...look.sections.map(({ title }) => title), ...listed.map(({ group }) => group)];
  const groups = look.subheading || look.tag ? [...new Set(titles)].filter((title) => title !== '') : [];
  return { name: section.version ?? 'Unreleased', groups, entries: [...absent, ...listed] };
}

/** A subheading goes with its last entry, unless there is other text under it. */
function removal({ text, lines }: ChangelogFile, group: Group, entry: Entry): Edit {
  const endBefore = (offset: number): number => lineAt(lines, text.slice(0, offset).trimEnd().length).end;
  const next = group.entries[group.entries.indexOf(entry) + 1];
  if (next && text.slice(entry.end, next.start).trim() === '') return remove({ start: entry.start, end: next.start });
  const isAll = group.title !== '' && group.end === entry.end && endBefore(entry.start) === group.heading.end;
  return remove({ start: endBefore(isAll ? group.heading.start : entry.start), end: entry.end });
}

/** The file's text after a step. */
export function afterStep(subject: DraftedChangelog, step: EntryStep, site?: string): string {
  const { file, look } = subject;
  const section = requireSection(file);
  const typed = 'text' in step ? step.text.replace(/\r\n?/g, '\n').trim() : undefined;
  if (typed === '') throw new Error('The entry is empty.');
  if (step.action === 'add' || step.action === 'dismiss') {
    const pull = step.action === 'add' ? step.note.pull : step.pull;
    const { commit = '', waiting = [] } = section.marker ?? {};
    const marker = { commit, waiting: waiting.filter((it) => it !== pull) };
    if (step.action === 'dismiss') return applied(file, [markerEdit(section, marker)]);
    const { group } = entryOfMissing(step.note, look, step.note.written);
    const entries = [{ ...entryOfMissing(step.note, look, typed), group }];
    return withEntries(file, section, { entries, marker, look, site });
  }

  const entry = entriesIn(section).find(({ start }) => start === file.lines[step.line]?.start);
  const group = section.groups.find(({ entries }) => entry && entries.includes(entry));
  if (!entry || !group) throw new Error('The entry is no longer there.');
  const { words, tag } = partsOf(file.text, entry);
  if (step.action === 'reword')
    return applied(file, [replace(words, (typed ?? '').replace(/\n(?!\n)/g, `\n${' '.repeat(entry.bullet.length)}`))]);
  const without = applied(file, [removal(file, group, entry)]);
  if (step.action === 'drop') return without;
  const start =
    entry.start + entry.bullet.length + (look.tag ? (tag?.template.replace('{title}', tag.name).length ?? 0) : 0);
  const text = unindented(file.text, { start, end: entry.end }, entry);
  const moved = { group: step.group, text, isBreaking: false, isBot: false };
  const rest = readChangelog(without);
  return applied(rest, entryEdits(rest, requireSection(rest), [moved], look));
}
