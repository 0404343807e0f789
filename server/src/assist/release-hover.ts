/** What is at a place in a release's file, for a hover. */
import { codeSpan, escapeMarkdown } from '../../../common/markdown-text';
import type { ChangelogFile } from '../formats/changelog/document';
import { partsOf } from '../formats/changelog/entry-parts';
import { joinLine, splitLine, wordsFor } from '../formats/krel/entry-line';
import { FIELDS_AT } from '../formats/krel/map/read';
import { sectionsOf } from '../formats/krel/record';
import {
  changesOf,
  copiesOf,
  withMaps,
  type FileInRelease,
  type Release,
  type ReleaseFile,
} from '../formats/krel/release';
import { entryFor } from '../formats/krel/write-markdown';
import { draftedEntries } from '../rules/changelogs';
import { touches, trimmed, type Span } from '../text/span';
import type { Explanation } from './hover';

const LONGEST_ENTRY = 4000;

/** The number of a pull request: a map's `pr`, or a key of the JSON. */
export function pullAt(file: ReleaseFile, offset: number): { pull: number; span: Span } | undefined {
  if (file.kind === 'json') {
    const entry = file.entries.find(({ key }) => touches(key, offset));
    return entry && { pull: entry.pull, span: entry.key };
  }
  for (const { pull, entries } of file.kind === 'map' ? file.maps : []) {
    const { key, value } = entries.get('pr') ?? {};
    const span = key && value && { start: key.start, end: value.end };
    if (pull !== undefined && span && touches(span, offset)) return { pull, span };
  }
  return undefined;
}

/** The same in the drafted section of a project's own changelog. */
export function citedPullAt(file: ChangelogFile, offset: number): { pull: number; span: Span } | undefined {
  const citations = draftedEntries(file).flatMap((entry) => partsOf(file.text, entry).citations);
  const span = citations.find((it) => it.kind === 'pull' && touches(it, offset));
  return span && { pull: Number(span.value), span };
}

function publishedEntry(release: Release, pull = 0): string[] {
  const copies = copiesOf(release, pull);
  const note = copies.gathered && withMaps(release, copies.gathered.record);
  // Without its links, as a reader sees it.
  const line = note && splitLine(note.markdown);
  const markdown = line
    ? joinLine({ ...line, credit: line.credit.replace(/\[(\S*?)\]\([^)]*\)/g, '$1') })
    : wordsFor(changesOf(copies).text ?? '');
  const sections = note ? sectionsOf(note, release.layout).map((title) => `**${escapeMarkdown(title)}**`) : [];
  const lead = note
    ? `It will be published under ${sections.join(' and ')}:`
    : `If #${pull} is gathered, it will be published as:`;
  const entry = entryFor(markdown).slice(0, LONGEST_ENTRY);
  return [lead, `\`\`\`\`text\n${entry.replace(/`{4,}/g, '```')}\n\`\`\`\``];
}

/** On a map's text, the entry as it will be published. On another key, what the key does. */
export function explainInMap({ file, release }: FileInRelease, offset: number): Explanation | undefined {
  const map = file.kind === 'map' ? file.maps.find(({ span }) => touches(span, offset)) : undefined;
  for (const { name, key, value } of map?.entries.values() ?? []) {
    const whole = trimmed(file.text, { start: key.start, end: value.end });
    if (name === 'text' && touches(whole, offset))
      return { span: whole, paragraphs: publishedEntry(release, map?.pull) };
    const field = FIELDS_AT.top[name] ?? FIELDS_AT.section[name];
    if (field && touches(key, offset)) return { span: key, paragraphs: [`${codeSpan(name)}: ${field.description}`] };
  }
  return undefined;
}
