/** One release's files, read together. */
import { isYamlPath, MAPS_FOLDER } from '../../../../common/release-files';
import type { Note } from '../../notes/note';
import type { Layout } from '../../notes/sections';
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

/** Each is named by its path from the release's folder, with forward slashes. */
export type ReleaseFile = MapFile | JsonDraft | MarkdownDraft;

export function readReleaseFile(name: string, text: string): ReleaseFile {
  if (isYamlPath(name)) return readMapFile(name, text);
  return name.endsWith('.md') ? readMarkdownDraft(name, text) : readJsonDraft(name, text);
}

export interface PlacedMap {
  file: MapFile;
  map: NoteMap;
}

/** Everything that the files say about one pull request. */
export interface Copies {
  /** In the order in which they apply. */
  maps: PlacedMap[];
  gathered?: JsonEntry;
  entries: MarkdownEntry[];
}

export interface Release {
  files: readonly ReleaseFile[];
  mapFiles: MapFile[];
  /** Absent if there is none, or it does not load. */
  json?: JsonDraft;
  markdown?: MarkdownDraft;
  /** The conventions of the repository that the notes come from. */
  profile: Profile;
  layout: Layout;
  pulls: ReadonlyMap<number, Copies>;
}

/** One file, with the rest of its release. */
export interface FileInRelease {
  file: ReleaseFile;
  release: Release;
}

/** The map files must be in the order in which krel reads them. */
export function releaseOf(files: readonly ReleaseFile[], profile: Profile): Release {
  const pulls = new Map<number, Copies>();
  const copiesOf = (pull: number): Copies => {
    const copies = pulls.get(pull) ?? { maps: [], entries: [] };
    pulls.set(pull, copies);
    return copies;
  };
  const mapFiles = files.filter((file) => file.kind === 'map');
  const json = files.filter((file) => file.kind === 'json').find(({ faults }) => faults.length === 0);
  const markdown = files.find((file) => file.kind === 'markdown');
  for (const entry of json?.entries ?? []) copiesOf(entry.pull).gathered = entry;
  for (const entry of markdown?.entries ?? []) copiesOf(entry.pull).entries.push(entry);
  for (const file of mapFiles.filter(({ faults }) => faults.length === 0)) {
    for (const map of file.maps) copiesOf(map.pull ?? 0).maps.push({ file, map });
  }
  return { files, mapFiles, json, markdown, profile, layout: layoutOf(profile), pulls };
}

/** The same release with one file added or read anew. */
export function withFile(release: Release, file: ReleaseFile): Release {
  const { files, profile } = release;
  const index = files.findIndex(({ name }) => name === file.name);
  if (files[index] === file) return release;
  return releaseOf(index < 0 ? [...files, file] : files.with(index, file), profile);
}

export const copiesOf = ({ pulls }: Release, pull = 0): Copies => pulls.get(pull) ?? { maps: [], entries: [] };

export const recordsIn = ({ pulls }: Release): KrelRecord[] =>
  [...pulls.values()].flatMap(({ gathered }) => gathered?.record ?? []);

/** The last map to set a field wins. */
export const changesOf = ({ maps }: Copies): NoteChanges =>
  maps.reduce<NoteChanges>((changes, { map }) => Object.assign(changes, map.changes), {});

/** A note as krel publishes it. */
export function withMaps(release: Release, note: KrelRecord): KrelRecord {
  const copies = copiesOf(release, note.pr_number);
  return copies.maps.length > 0 ? applyChanges(note, changesOf(copies)) : note;
}

/** The map whose text is published. */
export const textSource = ({ maps }: Copies): PlacedMap | undefined =>
  maps.findLast(({ map }) => map.changes.text !== undefined);

/** Whether an entry has a wording that no map and no field of the JSON has, so that only the Markdown holds it. */
export function isEditedByHand(markdown: MarkdownDraft, entry: MarkdownEntry, copies: Copies): boolean {
  const note = copies.gathered?.record;
  const others = [textSource(copies)?.map.changes.text, note?.text, note && splitLine(note.markdown).words];
  const text = textOfEntry(markdown, entry);
  return !others.some((other) => other !== undefined && sameWording(other, text));
}

/** A published note, once, with what only its record knows. */
export interface ListedNote extends Note {
  pull: number;
  /** What its author wrote, unless a map has replaced that. */
  gatheredText?: string;
}

export function listedNote(release: Release, pull: number): ListedNote | undefined {
  const copies = copiesOf(release, pull);
  const record = copies.gathered?.record;
  const [note] = record ? notesOf(withMaps(release, record)) : [];
  if (!record || !note) return undefined;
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

export const textAfter = ({ before = '', edits }: FileEdits): string => applyEdits(before, edits);

/** Makes a text the published one, in the map that has the last word or in a new one. A string says why it cannot. */
export function mapWithText(release: Release, pull: number, text: string): FileEdits | string {
  const copies = copiesOf(release, pull);
  const placed = textSource(copies) ?? copies.maps.at(-1);
  if (placed) {
    const { file, map } = placed;
    const edits = map.changes.text === text ? [] : setText(file, map, text);
    return edits
      ? { name: file.name, before: file.text, edits }
      : `${file.name} is in a form that must be edited by hand`;
  }
  const name = `${MAPS_FOLDER}/pr-${pull}-map.yaml`;
  const taken = release.mapFiles.find((file) => file.name === name);
  if (!taken) return { name, edits: [insert(0, newMap(pull, text))] };
  if (taken.faults.length > 0) return `${name} does not load, and must be mended first`;
  const separator = `${/[^\n]$/.test(taken.text) ? '\n' : ''}${taken.maps.length > 0 ? '---\n' : ''}`;
  const edits = inLineEndsOf(taken.text, [insert(taken.text.length, separator + newMap(pull, text))]);
  return { name, before: taken.text, edits };
}

/** Each file that does not load, as `name:line: cause`. */
export const loadFaults = ({ files }: Release): string[] =>
  files.flatMap((file) => {
    const [fault] = file.kind === 'markdown' ? [] : file.faults;
    return fault ? `${file.name}:${positionOf(splitLines(file.text), fault.span.start).line + 1}: ${fault.cause}` : [];
  });
