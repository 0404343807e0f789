/** What is at a place in a release's file, for a hover. */
import { codeSpan, escapeMarkdown } from '../../../../common/markdown-text';
import type { ChangelogFile } from '../../formats/changelog/document';
import { partsOf } from '../../formats/changelog/entry-parts';
import { joinLine, splitLine, wordsFor } from '../../formats/krel/entry-line';
import { FIELDS_AT } from '../../formats/krel/map/read';
import { sectionsOf } from '../../formats/krel/record';
import {
  changesOf,
  copiesOf,
  withMaps,
  type FileInRelease,
  type KrelRelease,
  type ReleaseFile,
} from '../../formats/krel/release';
import { entryFor } from '../../formats/krel/write-markdown';
import { nextSectionEntries } from '../../rules/changelogs';
import { touches, trimmed, type Span } from '../../text/span';
import { entryAsCode, type HoverText } from '../report/hover';

const LONGEST_ENTRY = 4000;

/** A pull request's number, and where a file has it. */
interface PullMention {
  pull: number;
  span: Span;
}

/** The pull request at an offset of one of krel's files: a map's `pr`, or a key of the JSON. */
export function pullAt(file: ReleaseFile, offset: number): PullMention | undefined {
  if (file.kind === 'json') {
    const entry = file.entries.find(({ key }) => touches(key, offset));
    return entry && { pull: entry.pull, span: entry.key };
  }
  if (file.kind !== 'map') {
    return undefined;
  }

  for (const { pull, entries } of file.maps) {
    const field = entries.get('pr');
    if (pull === undefined || !field) {
      continue;
    }
    const span = { start: field.key.start, end: field.value.end };
    if (touches(span, offset)) {
      return { pull, span };
    }
  }
  return undefined;
}

/** The pull request that an entry cites at an offset, in the next section of a changelog. */
export function citedPullAt(file: ChangelogFile, offset: number): PullMention | undefined {
  const citations = nextSectionEntries(file).flatMap(
    (entry) => partsOf(file.text, entry).citations,
  );
  const cited = citations.find((citation) => citation.kind === 'pull' && touches(citation, offset));
  return cited && { pull: Number(cited.value), span: cited };
}

/** `[#12](https://…)`. */
const LINK = /\[(?<words>\S*?)\]\([^)]*\)/g;

/** An entry's line as a reader sees it, without the addresses of the links in its credit. */
function withoutAddresses(markdown: string): string {
  const line = splitLine(markdown);
  return joinLine({ ...line, credit: line.credit.replace(LINK, '$<words>') });
}

/** The paragraphs that say where and how a pull request's note will be published. */
function publishedEntry(release: KrelRelease, pull = 0): string[] {
  const copies = copiesOf(release, pull);
  const note = copies.gathered && withMaps(release, copies.gathered.record);
  const gatheredLine = note && withoutAddresses(note.markdown);
  const markdown = gatheredLine ?? wordsFor(changesOf(copies).text ?? '');
  const entry = entryAsCode(entryFor(markdown), LONGEST_ENTRY);
  if (!note) {
    return [`If #${pull} is gathered, it will be published as:`, entry];
  }

  const sections = sectionsOf(note, release.layout).map((title) => `**${escapeMarkdown(title)}**`);
  return [`It will be published under ${sections.join(' and ')}:`, entry];
}

/**
 * The hover in a map: on its text, the entry as it will be published, and on a key, what that does.
 */
export function explainInMap(
  { file, release }: FileInRelease,
  offset: number,
): HoverText | undefined {
  if (file.kind !== 'map') {
    return undefined;
  }
  const map = file.maps.find(({ span }) => touches(span, offset));
  if (!map) {
    return undefined;
  }

  for (const { name, key, value } of map.entries.values()) {
    const whole = trimmed(file.text, { start: key.start, end: value.end });
    if (name === 'text' && touches(whole, offset)) {
      return { span: whole, paragraphs: publishedEntry(release, map.pull) };
    }
    const field = FIELDS_AT.top[name] ?? FIELDS_AT.section[name];
    if (field && touches(key, offset)) {
      return { span: key, paragraphs: [`${codeSpan(name)}: ${field.description}`] };
    }
  }
  return undefined;
}
