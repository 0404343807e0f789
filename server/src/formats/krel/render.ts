/** Gathered notes with their maps applied, in either of krel's formats. */
import type { Note } from '../../notes/note';
import { URGENT_SECTION, type Layout } from '../../notes/sections';
import { groupBy } from '../../text/group';
import { quote } from '../../text/words';
import { usesKrel } from './published';
import { recordOf, sectionsOf, type KrelRecord } from './record';
import { copiesOf, recordsIn, textSource, withMaps, type Release } from './release';
import { renderJson } from './write-json';
import { renderMarkdown } from './write-markdown';

export type KrelFormat = 'markdown' | 'json';

export function buriedMessage(pull: number, section: string | undefined, hasSeveralKinds = false): string {
  const name = pull === 0 ? 'A note' : `#${pull}`;
  const place = section === undefined ? 'not' : `under "${section}", not`;
  const cause = hasSeveralKinds ? ', because it was gathered with several kinds' : '';
  return `${name} requires action but is ${place} in "${URGENT_SECTION}"${cause}.`;
}

/** The section of a note that requires action, unless that is the urgent one. */
export const buriedIn = (record: KrelRecord, layout: Layout): string | undefined =>
  record.action_required ? sectionsOf(record, layout).find((title) => title !== URGENT_SECTION) : undefined;

function recordsOf(notes: readonly Note[], release: Release, format: KrelFormat): KrelRecord[] {
  // The Markdown has room for several notes of a pull request, unless a map's text stands for all of them.
  const areJoined = (pull: number): boolean => format === 'json' || textSource(copiesOf(release, pull)) !== undefined;
  const groups = groupBy(notes, (note) => {
    const pull = note.change.pull?.number;
    return pull !== undefined && areJoined(pull) ? pull : note;
  });
  return [...groups.values()].map((group) => recordOf(group, usesKrel(release.profile)));
}

interface Rendered {
  text: string;
  notices: { kind: 'lost' | 'buried'; message: string }[];
}

const keylessMessage = ({ text, change: { commit = '' } }: Note): string =>
  `${commit.slice(0, 10)} ${quote(text)} has no pull request, so the JSON has no place for it.`.trim();

/** Without `notes`, those of the release's JSON. A note without a pull request has no key, and so is not in the JSON. */
export function renderRelease(release: Release, format: KrelFormat, notes?: readonly Note[]): Rendered {
  const { layout } = release;
  const records = (notes ? recordsOf(notes, release, format) : recordsIn(release)).map((it) => withMaps(release, it));
  const buried = records.flatMap((record): Rendered['notices'] => {
    const section = buriedIn(record, layout);
    return section === undefined ? [] : [{ kind: 'buried', message: buriedMessage(record.pr_number, section, true) }];
  });
  if (format === 'markdown') return { text: renderMarkdown(records, layout), notices: buried };
  const keyless = (notes ?? []).filter(({ change }) => !change.pull);
  const lost = keyless.map((note) => ({ kind: 'lost' as const, message: keylessMessage(note) }));
  return { text: renderJson(records.filter((it) => it.pr_number !== 0)), notices: [...lost, ...buried] };
}
