/** One release's files, read together. */
import { isYamlPath, MAPS_FOLDER } from '../../../../common/release-files';
import type { Note } from '../../notes/note';
import type { SectionLayout } from '../../notes/sections';
import { layoutOf } from '../../outcome/changelog';
import type { Profile } from '../../profile/profile';
import { applyEdits, inLineEndsOf, insert } from '../../text/edits';
import type { FileEdits } from '../../text/fix';
import { positionOf, splitLines } from '../../text/lines';
import { sameWording, splitLine } from './entry-line';
import { readJsonDraft, type JsonDraft, type JsonEntry } from './json';
import { applyChanges } from './map/apply';
import type { NoteChanges } from './map/fields';
import { readMapFile, type MapFile, type NoteMap } from './map/read';
import { newMap, setText } from './map/write';
import { readMarkdownDraft, textOfEntry, type MarkdownDraft, type MarkdownEntry } from './markdown';
import { notesOf, type KrelRecord } from './record';

/** A map or a draft. Its name is its path from the release's folder, with forward slashes. */
export type ReleaseFile = MapFile | JsonDraft | MarkdownDraft;

export function readReleaseFile(name: string, text: string): ReleaseFile {
  if (isYamlPath(name)) {
    return readMapFile(name, text);
  }
  if (name.endsWith('.md')) {
    return readMarkdownDraft(name, text);
  }
  return readJsonDraft(name, text);
}

/** A map, and the file that it is in. */
export interface PlacedMap {
  file: MapFile;
  map: NoteMap;
}

/** Everything that the files say about one pull request. */
export interface Copies {
  /** Its maps, in the order in which they apply. */
  maps: PlacedMap[];
  /** Its note in the draft JSON. */
  gathered?: JsonEntry;
  /** Its entries in the draft Markdown. */
  entries: MarkdownEntry[];
}

export interface KrelRelease {
  files: readonly ReleaseFile[];
  mapFiles: MapFile[];
  /** The draft JSON, if there is one and it loads. */
  json?: JsonDraft;
  markdown?: MarkdownDraft;
  /** The conventions of the repository that the notes come from. */
  profile: Profile;
  layout: SectionLayout;
  pulls: ReadonlyMap<number, Copies>;
}

/** One file, with the rest of its release. */
export interface FileInRelease {
  file: ReleaseFile;
  release: KrelRelease;
}

/**
 * Indexes a release's files by pull request. The maps must be in the order in which krel reads
 * them.
 */
export function releaseOf(files: readonly ReleaseFile[], profile: Profile): KrelRelease {
  const mapFiles = files.filter((file) => file.kind === 'map');
  const jsonFiles = files.filter((file) => file.kind === 'json');
  const json = jsonFiles.find(loads);
  const markdown = files.find((file) => file.kind === 'markdown');

  const pulls = new Map<number, Copies>();
  function copiesFor(pull: number): Copies {
    const copies = pulls.get(pull) ?? { maps: [], entries: [] };
    pulls.set(pull, copies);
    return copies;
  }

  for (const entry of json?.entries ?? []) {
    copiesFor(entry.pull).gathered = entry;
  }
  for (const entry of markdown?.entries ?? []) {
    copiesFor(entry.pull).entries.push(entry);
  }
  for (const file of mapFiles.filter(loads)) {
    for (const map of file.maps) {
      copiesFor(map.pull ?? 0).maps.push({ file, map });
    }
  }
  return { files, mapFiles, json, markdown, profile, layout: layoutOf(profile), pulls };
}

function loads(file: MapFile | JsonDraft): boolean {
  return file.faults.length === 0;
}

/** The release with one file added, or put in the place of the one that has its name. */
export function withFile(release: KrelRelease, file: ReleaseFile): KrelRelease {
  const { files, profile } = release;
  const index = files.findIndex(({ name }) => name === file.name);
  if (index < 0) {
    return releaseOf([...files, file], profile);
  }
  if (files[index] === file) {
    return release;
  }
  return releaseOf(files.with(index, file), profile);
}

export function copiesOf(release: KrelRelease, pull = 0): Copies {
  return release.pulls.get(pull) ?? { maps: [], entries: [] };
}

/** The notes of the draft JSON, one for each pull request. */
export function recordsIn(release: KrelRelease): KrelRecord[] {
  const records: KrelRecord[] = [];
  for (const { gathered } of release.pulls.values()) {
    if (gathered) {
      records.push(gathered.record);
    }
  }
  return records;
}

/** What a pull request's maps set, all together. The last map to set a field wins. */
export function changesOf(copies: Copies): NoteChanges {
  const changes: NoteChanges = {};
  for (const { map } of copies.maps) {
    Object.assign(changes, map.changes);
  }
  return changes;
}

/** A note with its maps applied, as krel publishes it. */
export function withMaps(release: KrelRelease, note: KrelRecord): KrelRecord {
  const copies = copiesOf(release, note.pr_number);
  if (copies.maps.length === 0) {
    return note;
  }
  return applyChanges(note, changesOf(copies));
}

/** The map whose text is published. */
export function textSource(copies: Copies): PlacedMap | undefined {
  return copies.maps.findLast(({ map }) => map.changes.text !== undefined);
}

/** Whether only the draft Markdown has an entry's wording, and neither its map nor the JSON. */
export function isEditedByHand(
  markdown: MarkdownDraft,
  entry: MarkdownEntry,
  copies: Copies,
): boolean {
  const knownTexts = [textSource(copies)?.map.changes.text];
  const record = copies.gathered?.record;
  if (record) {
    knownTexts.push(record.text, splitLine(record.markdown).words);
  }

  const text = textOfEntry(markdown, entry);
  return !knownTexts.some((known) => known !== undefined && sameWording(known, text));
}

/** A published note, with its pull request's number and its original text. */
export interface ListedNote extends Note {
  pull: number;
  /** What its author wrote, unless a map has replaced that. */
  gatheredText?: string;
}

/** The note that is published for a pull request, if there is one. */
export function listedNote(release: KrelRelease, pull: number): ListedNote | undefined {
  const copies = copiesOf(release, pull);
  const record = copies.gathered?.record;
  if (!record) {
    return undefined;
  }
  const [note] = notesOf(withMaps(release, record));
  if (!note) {
    return undefined;
  }

  // The JSON has the author's text only if no map was ever applied to it.
  // Older versions of krel applied a map without setting `is_mapped`.
  const isUntouched = !record.is_mapped && changesOf(copies).text !== record.text;
  return { ...note, pull, gatheredText: isUntouched ? record.text : undefined };
}

/** The pull requests in one of krel's `sessions/*.json`. A file that cannot be read has none. */
export function pullsInSession(read: () => string): number[] {
  try {
    const { prs } = JSON.parse(read()) as { prs: { nr?: unknown }[] };
    return prs.map(({ nr }) => nr).filter((nr) => typeof nr === 'number');
  } catch {
    return [];
  }
}

/** A file's text once its edits are applied. */
export const textAfter = ({ before = '', edits }: FileEdits): string => applyEdits(before, edits);

/** Adds a map for a pull request that has none, in the file that is named for it. */
function addMap(release: KrelRelease, pull: number, text: string): FileEdits | string {
  const name = `${MAPS_FOLDER}/pr-${pull}-map.yaml`;
  const map = newMap(pull, text);
  const existing = release.mapFiles.find((file) => file.name === name);
  if (!existing) {
    return { name, edits: [insert(0, map)] };
  }
  if (!loads(existing)) {
    return `${name} does not load, and must be mended first`;
  }

  const before = existing.text;
  let separator = '';
  if (before !== '' && !before.endsWith('\n')) {
    separator += '\n';
  }
  if (existing.maps.length > 0) {
    separator += '---\n';
  }
  const edits = inLineEndsOf(before, [insert(before.length, separator + map)]);
  return { name, before, edits };
}

/**
 * The edits that make a text the published one, in the map that has the last word or in a new one.
 * If that cannot be done, it returns the reason.
 */
export function mapWithText(release: KrelRelease, pull: number, text: string): FileEdits | string {
  const copies = copiesOf(release, pull);
  const deciding = textSource(copies) ?? copies.maps.at(-1);
  if (!deciding) {
    return addMap(release, pull, text);
  }

  const { file, map } = deciding;
  const edits = map.changes.text === text ? [] : setText(file, map, text);
  if (!edits) {
    return `${file.name} is in a form that must be edited by hand`;
  }
  return { name: file.name, before: file.text, edits };
}

/** The first fault of each file that does not load, as `name:line: cause`. */
export function loadFaults(release: KrelRelease): string[] {
  const messages: string[] = [];
  for (const file of release.files) {
    if (file.kind === 'markdown') {
      continue;
    }
    const [fault] = file.faults;
    if (!fault) {
      continue;
    }

    const { line } = positionOf(splitLines(file.text), fault.span.start);
    messages.push(`${file.name}:${line + 1}: ${fault.cause}`);
  }
  return messages;
}
