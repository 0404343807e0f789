/** Brings what maps say, and newly gathered notes, into a release's two drafts, and leaves every other byte. */
import type { Layout } from '../../notes/sections';
import { applyEdits, difference, inLineEndsOf, lineEndAt, replace, type Edit } from '../../text/edits';
import type { FileEdits } from '../../text/fix';
import { groupBy } from '../../text/group';
import { textOf } from '../../text/span';
import { differencesOf, ownEntries, type Difference } from './differences';
import { joinLine, linesOfWording, withoutBullet, wordsFor } from './entry-line';
import type { JsonDraft } from './json';
import { applyChanges, lineAfter } from './map/apply';
import type { NoteChanges } from './map/fields';
import { readMapFile } from './map/read';
import { setFields } from './map/write';
import { readMarkdownDraft, textOfEntry, type MarkdownDraft, type MarkdownEntry } from './markdown';
import { isIn, removeEntries, withArrivals, type Arrival } from './move-entries';
import { sectionsOf, type KrelRecord } from './record';
import { changesOf, copiesOf, mapWithText, textAfter, withFile, type Release, type ReleaseFile } from './release';
import { insertRecords, updateEntry } from './write-json';
import { entryFor } from './write-markdown';

interface Update {
  before: KrelRecord;
  after: KrelRecord;
  /** The new wording, if there is one. */
  text?: string;
}

/** krel starts every entry with a capital, but where the entry and its map both say `kubeadm`, that stays. */
function rewritten(old: string, text: string): string {
  const typed = text.replace(/\r\n?/g, '\n').trimStart();
  const [first = ''] = typed.split(/\s/, 1);
  const words = wordsFor(typed);
  return withoutBullet(old.startsWith(first) ? words.replace(/^\S+/, () => first) : words);
}

function entryEdit(draft: MarkdownDraft, entry: MarkdownEntry, { before, after, text }: Update): Edit[] {
  const span = { start: entry.words.start, end: entry.span.end };
  const line = {
    words: textOf(draft.text, entry.words),
    credit: textOf(draft.text, entry.credit),
    ending: draft.text.slice(entry.credit.end, span.end),
  };
  const isStale = text !== undefined && linesOfWording(text) !== linesOfWording(textOfEntry(draft, entry));
  const lineEnd = lineEndAt(draft.text, span.start);
  const words = isStale ? rewritten(line.words, text).replaceAll('\n', lineEnd) : line.words;
  const { credit, ending } = lineAfter(line, before, after);
  // Only the SIGs are krel's. Whatever else follows the credit was put there by the team.
  const remark = ending === line.ending ? '' : line.ending.replace(/^ \[SIG [^\]]*\]/, '');
  const result = joinLine({ words, credit, ending: ending + remark });
  return result === joinLine(line) ? [] : [replace(span, result)];
}

/** Nothing if the file has that text already. */
const editsToReach = ({ name, text }: ReleaseFile, after: string): FileEdits[] =>
  after === text ? [] : [{ name, before: text, edits: [difference(text, after)] }];

/** An entry follows its note's fields, unless the team has moved or removed it. */
function withEntriesMoved(text: string, updates: readonly Update[], layout: Layout): string {
  const draft = readMarkdownDraft('', text);
  const listed = groupBy(draft.entries, ({ pull }) => pull);
  const leaving: MarkdownEntry[] = [];
  const arriving: Arrival[] = [];
  for (const { before, after } of updates) {
    const from = sectionsOf(before, layout);
    const to = sectionsOf(after, layout);
    const entries = listed.get(after.pr_number) ?? [];
    const entryIn = (title: string): MarkdownEntry | undefined => entries.find((entry) => isIn(entry, title));
    const [current] = from.flatMap((title) => entryIn(title) ?? []);
    if (from.join() === to.join() || (!current && from.length + entries.length > 0)) continue;
    const entry = current ? textOf(text, current.whole) : entryFor(after.markdown);
    for (const title of new Set(to)) if (!entryIn(title)) arriving.push({ title, entry });
    leaving.push(...[...new Set(from)].flatMap((title) => (to.includes(title) ? [] : (entryIn(title) ?? []))));
  }
  const moved = withArrivals(applyEdits(text, removeEntries(draft, leaving)), arriving, layout);
  // Taking the last section out leaves the blank line that stood before it.
  return moved.trimEnd() + text.slice(text.trimEnd().length);
}

/**
 * The edits of the drafts that take the maps' side in the given differences. The Markdown comes first: if only it gets
 * written, the next run can tell, whereas it would look edited by hand.
 */
export function applyMaps(release: Release, differences: readonly Difference[]): FileEdits[] {
  const { json, markdown, layout } = release;
  if (!json) return [];
  const jsonEdits: Edit[] = [];
  const markdownEdits: Edit[] = [];
  const updates: Update[] = [];
  for (const [pull, taken] of groupBy(differences, (it) => it.pull)) {
    const copies = copiesOf(release, pull);
    if (!copies.gathered) continue;
    const changes = changesOf(copies);
    const before = copies.gathered.record;
    const ofJson = taken.filter((it) => it.copies.some((copy) => copy !== 'entry'));
    const fields = Object.fromEntries(ofJson.map(({ field }) => [field, changes[field]]));
    const text = taken.some(({ field }) => field === 'text') ? changes.text : undefined;
    const update = { before, after: ofJson.length > 0 ? applyChanges(before, fields) : before, text };
    updates.push(update);
    jsonEdits.push(updateEntry(json.text, copies.gathered, update.after));
    if (markdown) markdownEdits.push(...ownEntries(release, copies).flatMap((it) => entryEdit(markdown, it, update)));
  }
  const inJson = editsToReach(json, applyEdits(json.text, jsonEdits));
  if (!markdown) return inJson;
  const reworded = applyEdits(markdown.text, markdownEdits);
  return [...editsToReach(markdown, withEntriesMoved(reworded, updates, layout)), ...inJson];
}

export function addRecords(release: Release, added: JsonDraft): FileEdits[] {
  const { json, markdown, layout } = release;
  if (!json || added.entries.length === 0) return [];
  const inJson = { name: json.name, before: json.text, edits: inLineEndsOf(json.text, insertRecords(json, added)) };
  if (!markdown) return [inJson];
  const arriving = added.entries
    .filter(({ pull }) => copiesOf(release, pull).entries.length === 0)
    .flatMap(({ record }) => sectionsOf(record, layout).map((title) => ({ title, entry: entryFor(record.markdown) })));
  return [...editsToReach(markdown, withArrivals(markdown.text, arriving, layout)), inJson];
}

/** Gives a note a text in its map and in both drafts. A string says why that cannot be done. */
export function rewordNote(release: Release, pull: number, text: string): FileEdits[] | string {
  const map = mapWithText(release, pull, text);
  if (typeof map === 'string') return map;
  const mapped = withFile(release, readMapFile(map.name, textAfter(map)));
  const wording = differencesOf(mapped, pull).filter(({ field }) => field === 'text');
  return [map, ...applyMaps(mapped, wording)].filter(({ edits }) => edits.length > 0);
}

/** The same for its kinds or its urgency. sig-release's CI wants a text in every map, so a new one is given `text`. */
export function reclassifyNote(
  release: Release,
  pull: number,
  text: string,
  fields: NoteChanges,
): FileEdits[] | string {
  const last = copiesOf(release, pull).maps.at(-1);
  const base = last ? { name: last.file.name, before: last.file.text, edits: [] } : mapWithText(release, pull, text);
  if (typeof base === 'string') return base;
  const file = readMapFile(base.name, textAfter(base));
  const map = file.maps.findLast((it) => it.pull === pull);
  const after = map && setFields(file, map, fields);
  if (after === undefined) return `${base.name} is in a form that must be edited by hand`;
  const mapped = withFile(release, readMapFile(base.name, after));
  const taken = differencesOf(mapped, pull).filter(({ field }) => field in fields || (!last && field === 'text'));
  return [{ ...base, edits: [difference(base.before ?? '', after)] }, ...applyMaps(mapped, taken)];
}
