/**
 * Brings what maps say, and newly gathered notes, into a release's two drafts. No other byte
 * changes.
 */
import type { SectionLayout } from '../../notes/sections';
import {
  applyEdits,
  difference,
  inLineEndsOf,
  lineEndAt,
  replace,
  type Edit,
} from '../../text/edits';
import type { FileEdits } from '../../text/fix';
import { groupBy } from '../../text/group';
import { textOf } from '../../text/span';
import { differencesOf, ownEntries, type Difference } from './differences';
import { joinLine, linesOfWording, withoutBullet, wordsFor, type NoteLine } from './entry-line';
import type { JsonDraft } from './json';
import { applyChanges, lineAfter } from './map/apply';
import type { NoteChanges } from './map/fields';
import { readMapFile } from './map/read';
import { setFields } from './map/write';
import { readMarkdownDraft, textOfEntry, type MarkdownDraft, type MarkdownEntry } from './markdown';
import { isIn, removeEntries, withInsertions, type Insertion } from './move-entries';
import { sectionsOf, type KrelRecord } from './record';
import {
  changesOf,
  copiesOf,
  mapWithText,
  textAfter,
  withFile,
  type KrelRelease,
  type ReleaseFile,
} from './release';
import { insertRecords, updateEntry } from './write-json';
import { entryFor } from './write-markdown';

/** What the maps change in one note of the draft JSON. */
interface RecordUpdate {
  before: KrelRecord;
  after: KrelRecord;
  /** The new wording, if there is one. */
  text?: string;
}

/** Matches the ` [SIG Apps and Node]` that krel writes after a credit. */
const SIG_LIST = /^ \[SIG [^\]]*\]/;

/**
 * The words of an entry for a new text. krel starts every entry with a capital, but where the old
 * entry and the new text both start with `kubeadm`, that stays.
 */
function newWords(oldWords: string, text: string): string {
  const typed = text.replace(/\r\n?/g, '\n').trimStart();
  const [firstWord = ''] = typed.split(/\s/, 1);
  let words = wordsFor(typed);
  if (oldWords.startsWith(firstWord)) {
    words = words.replace(/^\S+/, () => firstWord);
  }
  return withoutBullet(words);
}

/** Brings an entry's words, credit and SIGs up to date, where it stands. */
function entryEdits(draft: MarkdownDraft, entry: MarkdownEntry, update: RecordUpdate): Edit[] {
  const span = { start: entry.words.start, end: entry.span.end };
  const oldLine: NoteLine = {
    words: textOf(draft.text, entry.words),
    credit: textOf(draft.text, entry.credit),
    ending: draft.text.slice(entry.credit.end, span.end),
  };
  const line = lineAfter(oldLine, update.before, update.after);

  const { text } = update;
  if (text !== undefined && linesOfWording(text) !== linesOfWording(textOfEntry(draft, entry))) {
    const lineEnd = lineEndAt(draft.text, span.start);
    line.words = newWords(oldLine.words, text).replaceAll('\n', lineEnd);
  }

  // Only the SIGs are krel's. Whatever else follows the credit was put there by the team, and
  // stays.
  if (line.ending !== oldLine.ending) {
    line.ending += oldLine.ending.replace(SIG_LIST, '');
  }

  if (joinLine(line) === joinLine(oldLine)) {
    return [];
  }
  return [replace(span, joinLine(line))];
}

/** The edits that give a file a new text. There are none if it has that text already. */
function editsToReach({ name, text }: ReleaseFile, after: string): FileEdits[] {
  if (after === text) {
    return [];
  }
  return [{ name, before: text, edits: [difference(text, after)] }];
}

interface EntryMoves {
  removals: MarkdownEntry[];
  insertions: Insertion[];
}

/**
 * How a note's entries must move between sections, now that its kinds or its urgency have changed.
 */
function movesFor(
  text: string,
  entries: readonly MarkdownEntry[],
  update: RecordUpdate,
  layout: SectionLayout,
): EntryMoves | undefined {
  const oldTitles = sectionsOf(update.before, layout);
  const newTitles = sectionsOf(update.after, layout);
  if (oldTitles.join() === newTitles.join()) {
    return undefined;
  }

  const entryIn = (title: string): MarkdownEntry | undefined =>
    entries.find((entry) => isIn(entry, title));
  const current = oldTitles.map(entryIn).find((entry) => entry !== undefined);
  const wasNeverListed = oldTitles.length === 0 && entries.length === 0;
  // An entry that is not where krel put it was moved or removed by the team, whose choice stands.
  if (!current && !wasNeverListed) {
    return undefined;
  }

  const written = current ? textOf(text, current.whole) : entryFor(update.after.markdown);
  const titlesToJoin = [...new Set(newTitles)].filter((title) => !entryIn(title));
  const titlesToLeave = [...new Set(oldTitles)].filter((title) => !newTitles.includes(title));
  return {
    removals: titlesToLeave.map(entryIn).filter((entry) => entry !== undefined),
    insertions: titlesToJoin.map((title) => ({ title, entry: written })),
  };
}

/** The text of a draft Markdown with the entries of updated notes in their new sections. */
function withEntriesMoved(
  text: string,
  updates: readonly RecordUpdate[],
  layout: SectionLayout,
): string {
  const draft = readMarkdownDraft('', text);
  const entriesByPull = groupBy(draft.entries, ({ pull }) => pull);
  const removals: MarkdownEntry[] = [];
  const insertions: Insertion[] = [];
  for (const update of updates) {
    const entries = entriesByPull.get(update.after.pr_number) ?? [];
    const moves = movesFor(text, entries, update, layout);
    if (moves) {
      removals.push(...moves.removals);
      insertions.push(...moves.insertions);
    }
  }

  const withoutOld = applyEdits(text, removeEntries(draft, removals));
  const moved = withInsertions(withoutOld, insertions, layout);

  // Taking the last section out leaves a blank line, so the file's own ending is put back.
  const ending = text.slice(text.trimEnd().length);
  return moved.trimEnd() + ending;
}

/** What becomes of a note if its maps win in the given differences, and in no others. */
function updateFor(
  before: KrelRecord,
  changes: NoteChanges,
  differences: readonly Difference[],
): RecordUpdate {
  const update: RecordUpdate = { before, after: before };
  if (differences.some(({ field }) => field === 'text')) {
    update.text = changes.text;
  }

  const inJson = differences.filter(({ copies }) => copies.some((copy) => copy !== 'entry'));
  if (inJson.length > 0) {
    const fields = Object.fromEntries(inJson.map(({ field }) => [field, changes[field]]));
    update.after = applyChanges(before, fields);
  }
  return update;
}

/** The edits of the drafts that take the maps' side in the given differences. */
export function applyMaps(release: KrelRelease, differences: readonly Difference[]): FileEdits[] {
  const { json, markdown, layout } = release;
  if (!json) {
    return [];
  }

  const jsonEdits: Edit[] = [];
  const markdownEdits: Edit[] = [];
  const updates: RecordUpdate[] = [];
  for (const [pull, ofPull] of groupBy(differences, ({ pull }) => pull)) {
    const copies = copiesOf(release, pull);
    if (!copies.gathered) {
      continue;
    }
    const update = updateFor(copies.gathered.record, changesOf(copies), ofPull);
    updates.push(update);
    jsonEdits.push(updateEntry(json.text, copies.gathered, update.after));
    if (markdown) {
      for (const entry of ownEntries(release, copies)) {
        markdownEdits.push(...entryEdits(markdown, entry, update));
      }
    }
  }

  const inJson = editsToReach(json, applyEdits(json.text, jsonEdits));
  if (!markdown) {
    return inJson;
  }
  const reworded = applyEdits(markdown.text, markdownEdits);
  const inMarkdown = editsToReach(markdown, withEntriesMoved(reworded, updates, layout));

  // The Markdown is written first. If only the JSON got written, the next run would take the
  // Markdown's old wording for an edit by hand.
  return [...inMarkdown, ...inJson];
}

/** The edits that add newly gathered notes to both drafts. */
export function addRecords(release: KrelRelease, added: JsonDraft): FileEdits[] {
  const { json, markdown, layout } = release;
  if (!json || added.entries.length === 0) {
    return [];
  }

  const edits = inLineEndsOf(json.text, insertRecords(json, added));
  const inJson = { name: json.name, before: json.text, edits };
  if (!markdown) {
    return [inJson];
  }

  const insertions: Insertion[] = [];
  for (const { pull, record } of added.entries) {
    const isListed = copiesOf(release, pull).entries.length > 0;
    if (isListed) {
      continue;
    }
    for (const title of sectionsOf(record, layout)) {
      insertions.push({ title, entry: entryFor(record.markdown) });
    }
  }
  const inMarkdown = editsToReach(markdown, withInsertions(markdown.text, insertions, layout));
  return [...inMarkdown, inJson];
}

/** The edits that give a note a text in its map and in both drafts, or the reason why none can. */
export function rewordNote(release: KrelRelease, pull: number, text: string): FileEdits[] | string {
  const inMap = mapWithText(release, pull, text);
  if (typeof inMap === 'string') {
    return inMap;
  }

  const mapped = withFile(release, readMapFile(inMap.name, textAfter(inMap)));
  const ofText = differencesOf(mapped, pull).filter(({ field }) => field === 'text');
  const inDrafts = applyMaps(mapped, ofText);
  return [inMap, ...inDrafts].filter(({ edits }) => edits.length > 0);
}

/**
 * The edits that change a note's kinds or urgency in its map and in both drafts, or the reason why
 * none can. A new map is also given `text`, because sig-release's CI wants a text in every map.
 */
export function reclassifyNote(
  release: KrelRelease,
  pull: number,
  text: string,
  fields: NoteChanges,
): FileEdits[] | string {
  const existing = copiesOf(release, pull).maps.at(-1)?.file;
  const base = existing
    ? { name: existing.name, before: existing.text, edits: [] }
    : mapWithText(release, pull, text);
  if (typeof base === 'string') {
    return base;
  }

  const file = readMapFile(base.name, textAfter(base));
  const map = file.maps.findLast((candidate) => candidate.pull === pull);
  const after = map && setFields(file, map, fields);
  if (after === undefined) {
    return `${base.name} is in a form that must be edited by hand`;
  }
  const inMap = { ...base, edits: [difference(base.before ?? '', after)] };

  const mapped = withFile(release, readMapFile(base.name, after));
  const wasJustSet = ({ field }: Difference): boolean =>
    field in fields || (!existing && field === 'text');
  const inDrafts = applyMaps(mapped, differencesOf(mapped, pull).filter(wasJustSet));
  return [inMap, ...inDrafts];
}
