import { DRAFT_MARKDOWN } from '../../../../common/release-files';
import { differencesOf, ownEntries } from '../../formats/krel/differences';
import { sameWording, splitLine } from '../../formats/krel/entry-line';
import { fieldSpan, type JsonDraft } from '../../formats/krel/json';
import type { MapFile } from '../../formats/krel/map/read';
import { textOfEntry, type MarkdownDraft } from '../../formats/krel/markdown';
import { isPublished } from '../../formats/krel/record';
import {
  changesOf,
  copiesOf,
  isEditedByHand,
  textSource,
  type FileInRelease,
  type Release,
} from '../../formats/krel/release';
import { rewordNote } from '../../formats/krel/sync';
import { quote } from '../../text/words';
import { releaseRule, SOURCES, type Fix, type Problem } from '../rule';
import { draftWith, entry, MAP, mapWith, TEXT, underFeature } from './samples';

const GIVEN = { text: `a JSON draft in which #7 says "${TEXT}"`, files: draftWith() };

/** For each of the wordings, by its title, a fix that puts it in the map and in both drafts. */
const choicesOf =
  ({ file, release }: FileInRelease, pull: number, wordings: Record<string, string | undefined>) =>
  (): Fix[] =>
    Object.entries(wordings).flatMap(([title, text]) => {
      const changes = text === undefined ? undefined : rewordNote(release, pull, text);
      if (typeof changes !== 'object') return [];
      const edits = changes.find(({ name }) => name === file.name)?.edits ?? [];
      return { title, edits, elsewhere: changes.filter(({ name }) => name !== file.name) };
    });

function* inMaps(file: MapFile, release: Release): Iterable<Problem> {
  const { markdown } = release;
  for (const map of file.maps) {
    const { pull = 0, changes } = map;
    const copies = copiesOf(release, pull);
    const note = copies.gathered?.record;
    if (!note || changes.text === undefined || textSource(copies)?.map !== map) continue;
    const differs = (text: string): boolean => !sameWording(text, changes.text ?? '');
    const inJson = [note.text, splitLine(note.markdown).words].some(differs);
    const inMarkdown = ownEntries(release, copies).some(
      (it) => markdown && !isEditedByHand(markdown, it, copies) && differs(textOfEntry(markdown, it)),
    );
    if (!inJson && !inMarkdown) continue;
    const stale = inJson && inMarkdown ? 'Both drafts have' : `The ${inJson ? 'JSON' : 'Markdown'} draft has`;
    const inDrafts = differencesOf(release, pull)[0]?.inDrafts;
    yield {
      span: map.entries.get('text')?.key ?? map.span,
      pull,
      message: `${stale} another wording than this map: ${quote(inDrafts ?? '')}. Choose one, or run \`relnote sync\`, which applies the map if it is the newer.`,
      choices: choicesOf({ file, release }, pull, {
        "Take the drafts' wording": inDrafts,
        "Put the map's wording in the drafts": changes.text,
      }),
    };
  }
}

function* inJson(file: JsonDraft, release: Release): Iterable<Problem> {
  for (const gathered of release.json ? file.entries : []) {
    const { pull, record } = gathered;
    const markdown = splitLine(record.markdown).words.replaceAll('\n  ', '\n');
    if (!isPublished(record) || textSource(copiesOf(release, pull)) || sameWording(record.text, markdown)) continue;
    yield {
      span: fieldSpan(file.text, gathered, 'markdown'),
      pull,
      message: `The \`text\` and the \`markdown\` of #${pull} have different wordings. Put the right one in a map.`,
      choices: choicesOf({ file, release }, pull, {
        'Put its `text` in a map': record.text,
        'Put its `markdown` in a map': markdown,
      }),
    };
  }
}

function* inMarkdown(file: MarkdownDraft, release: Release): Iterable<Problem> {
  for (const edited of file.entries) {
    const { pull, words, section } = edited;
    const copies = copiesOf(release, pull);
    // A second entry, as in the team's own sections, is for `release-entry` to report.
    const isBeside = copies.entries.some((it) => it !== edited && !isEditedByHand(file, it, copies));
    if (!copies.gathered || isBeside || !isEditedByHand(file, edited, copies)) continue;
    const fate = section?.isTeams
      ? 'The JSON draft has another wording.'
      : 'krel will overwrite this wording, which only the Markdown has.';
    yield {
      span: words,
      pull,
      message: `${fate} Put it in a map.`,
      choices: choicesOf({ file, release }, pull, {
        'Put this wording in a map and in the JSON': textOfEntry(file, edited),
        "Take the map's wording": section?.isTeams ? undefined : changesOf(copies).text,
      }),
    };
  }
}

export const releaseOutOfSync = releaseRule({
  id: 'release-out-of-sync',
  severity: 'warning',
  summary: "A note's map, its JSON and its Markdown do not have the same wording.",
  why: "Each copy is published somewhere, and krel's next run keeps only the map's. White space, a leading bullet, the first letter's case, the credit and the SIGs are not compared.",
  source: SOURCES.releaseTeam,
  fix: 'Offers each of the wordings, and puts the chosen one in the map and in both drafts.',
  examples: [
    { file: MAP, wrong: mapWith('Dropped the cache.'), right: mapWith(`|-\n    ${TEXT}`), given: GIVEN },
    {
      file: DRAFT_MARKDOWN,
      wrong: underFeature(entry('Dropped the cache.')),
      right: underFeature(entry()),
      given: GIVEN,
    },
  ],
  check({ file, release }) {
    if (file.kind === 'map') return inMaps(file, release);
    return file.kind === 'json' ? inJson(file, release) : inMarkdown(file, release);
  },
});
