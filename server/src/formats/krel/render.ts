/** Gathered notes with their maps applied, in either of krel's formats. */
import type { Note } from '../../notes/note';
import { URGENT_SECTION, type SectionLayout } from '../../notes/sections';
import { groupBy } from '../../text/group';
import { quote } from '../../text/words';
import { usesKrel } from '../../outcome/changelog';
import { recordOf, sectionsOf, type KrelRecord } from './record';
import { copiesOf, recordsIn, textSource, withMaps, type KrelRelease } from './release';
import { renderJson } from './write-json';
import { renderMarkdown } from './write-markdown';

export type KrelFormat = 'markdown' | 'json';

/** Says that a note which requires action is not among the urgent ones. */
export function buriedMessage(
  pull: number,
  section: string | undefined,
  hasSeveralKinds = false,
): string {
  const name = pull === 0 ? 'A note' : `#${pull}`;
  const place = section === undefined ? 'not' : `under "${section}", not`;
  const cause = hasSeveralKinds ? ', because it was gathered with several kinds' : '';
  return `${name} requires action but is ${place} in "${URGENT_SECTION}"${cause}.`;
}

/** The section of a note that requires action, unless that is the urgent one. */
export function buriedIn(record: KrelRecord, layout: SectionLayout): string | undefined {
  if (!record.action_required) {
    return undefined;
  }
  return sectionsOf(record, layout).find((title) => title !== URGENT_SECTION);
}

/**
 * Makes records of notes. Those of one pull request are joined for the JSON, which has one key for
 * them, and where a map's text stands for all of them.
 */
function recordsOf(notes: readonly Note[], release: KrelRelease, format: KrelFormat): KrelRecord[] {
  const groups = groupBy(notes, (note) => {
    const pull = note.change.pull?.number;
    if (pull === undefined) {
      return note;
    }
    const isJoined = format === 'json' || textSource(copiesOf(release, pull)) !== undefined;
    return isJoined ? pull : note;
  });
  return [...groups.values()].map((group) => recordOf(group, usesKrel(release.profile)));
}

interface RenderNotice {
  kind: 'lost' | 'buried';
  message: string;
}

interface RenderedRelease {
  text: string;
  notices: RenderNotice[];
}

function buriedNotices(records: readonly KrelRecord[], layout: SectionLayout): RenderNotice[] {
  const notices: RenderNotice[] = [];
  for (const record of records) {
    const section = buriedIn(record, layout);
    if (section !== undefined) {
      notices.push({ kind: 'buried', message: buriedMessage(record.pr_number, section, true) });
    }
  }
  return notices;
}

function lostNotice({ text, change }: Note): RenderNotice {
  const commit = change.commit?.slice(0, 10) ?? '';
  const message = `${commit} ${quote(text)} has no pull request, so the JSON has no place for it.`;
  return { kind: 'lost', message: message.trim() };
}

/** Renders `notes`, or else those of the release's draft JSON, with the release's maps applied. */
export function renderRelease(
  release: KrelRelease,
  format: KrelFormat,
  notes?: readonly Note[],
): RenderedRelease {
  const gathered = notes ? recordsOf(notes, release, format) : recordsIn(release);
  const records = gathered.map((record) => withMaps(release, record));
  const buried = buriedNotices(records, release.layout);
  if (format === 'markdown') {
    return { text: renderMarkdown(records, release.layout), notices: buried };
  }

  // The JSON is keyed by pull request, so a note without one is left out.
  const keyed = records.filter((record) => record.pr_number !== 0);
  const lost = (notes ?? []).filter(({ change }) => !change.pull).map(lostNotice);
  return { text: renderJson(keyed), notices: [...lost, ...buried] };
}
