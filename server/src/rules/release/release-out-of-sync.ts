import { DRAFT_MARKDOWN } from '../../../../common/release-files';
import { differencesOf, ownEntries } from '../../formats/krel/differences';
import { sameWording, splitLine, textOfLine } from '../../formats/krel/entry-line';
import { fieldSpan, type JsonDraft } from '../../formats/krel/json';
import type { MapFile } from '../../formats/krel/map/read';
import { textOfEntry, type MarkdownDraft } from '../../formats/krel/markdown';
import { isPublished } from '../../formats/krel/record';
import {
  changesOf,
  copiesOf,
  isEditedByHand,
  textSource,
  type Copies,
  type FileInRelease,
  type KrelRelease,
} from '../../formats/krel/release';
import { rewordNote } from '../../formats/krel/sync';
import { quote } from '../../text/words';
import { releaseRule, SOURCES, type Fix, type Problem } from '../rule';
import { draftWith, entry, MAP, mapWith, TEXT, underFeature } from './samples';

const GIVEN = { text: `a JSON draft in which #7 says "${TEXT}"`, files: draftWith() };

/**
 * One fix for each wording, which puts it in the map and in both drafts. The keys of `wordings`
 * are the titles of the fixes.
 */
function rewordingFixes(
  { file, release }: FileInRelease,
  pull: number,
  wordings: Record<string, string | undefined>,
): Fix[] {
  const fixes: Fix[] = [];
  for (const [title, text] of Object.entries(wordings)) {
    if (text === undefined) {
      continue;
    }
    const changes = rewordNote(release, pull, text);
    const isRefused = typeof changes === 'string';
    if (isRefused) {
      continue;
    }

    const edits = changes.find(({ name }) => name === file.name)?.edits ?? [];
    const elsewhere = changes.filter(({ name }) => name !== file.name);
    fixes.push({ title, edits, elsewhere });
  }
  return fixes;
}

/**
 * Whether an entry still has the JSON's wording and not the map's. An edit by hand is not stale.
 */
function hasStaleEntry(release: KrelRelease, copies: Copies, mapText: string): boolean {
  const { markdown } = release;
  if (!markdown) {
    return false;
  }
  const unedited = ownEntries(release, copies).filter(
    (listed) => !isEditedByHand(markdown, listed, copies),
  );
  return unedited.some((listed) => !sameWording(textOfEntry(markdown, listed), mapText));
}

/** The start of a sentence that names the drafts which lack a map's text, if any do. */
function staleDrafts(release: KrelRelease, copies: Copies, mapText: string): string | undefined {
  const record = copies.gathered?.record;
  if (!record) {
    return undefined;
  }

  const jsonTexts = [record.text, splitLine(record.markdown).words];
  const isJsonStale = jsonTexts.some((text) => !sameWording(text, mapText));
  const isMarkdownStale = hasStaleEntry(release, copies, mapText);
  if (isJsonStale && isMarkdownStale) {
    return 'Both drafts have';
  }
  if (isJsonStale) {
    return 'The JSON draft has';
  }
  if (isMarkdownStale) {
    return 'The Markdown draft has';
  }
  return undefined;
}

/** Reports each map whose text is the one to be published, but is not in both drafts. */
function* inMaps(file: MapFile, release: KrelRelease): Iterable<Problem> {
  for (const map of file.maps) {
    const { pull = 0, changes } = map;
    const copies = copiesOf(release, pull);
    if (changes.text === undefined || textSource(copies)?.map !== map) {
      continue;
    }
    const stale = staleDrafts(release, copies, changes.text);
    if (stale === undefined) {
      continue;
    }

    const inDrafts = differencesOf(release, pull)[0]?.inDrafts;
    const wordings = {
      "Take the drafts' wording": inDrafts,
      "Put the map's wording in the drafts": changes.text,
    };
    yield {
      span: map.entries.get('text')?.key ?? map.span,
      pull,
      message: `${stale} another wording than this map: ${quote(inDrafts ?? '')}. Choose one, or run \`relnote sync\`, which applies the map if it is the newer.`,
      choices: () => rewordingFixes({ file, release }, pull, wordings),
    };
  }
}

/** Reports each published note whose `text` and `markdown` differ, with no map to settle it. */
function* inJson(file: JsonDraft, release: KrelRelease): Iterable<Problem> {
  if (!release.json) {
    return;
  }

  for (const gathered of file.entries) {
    const { pull, record } = gathered;
    if (!isPublished(record) || textSource(copiesOf(release, pull))) {
      continue;
    }
    const markdown = textOfLine(record.markdown);
    if (sameWording(record.text, markdown)) {
      continue;
    }

    const wordings = {
      'Put its `text` in a map': record.text,
      'Put its `markdown` in a map': markdown,
    };
    yield {
      span: fieldSpan(file.text, gathered, 'markdown'),
      pull,
      message: `The \`text\` and the \`markdown\` of #${pull} have different wordings. Put the right one in a map.`,
      choices: () => rewordingFixes({ file, release }, pull, wordings),
    };
  }
}

/** Reports each entry whose wording is in no other file. */
function* inMarkdown(file: MarkdownDraft, release: KrelRelease): Iterable<Problem> {
  for (const listed of file.entries) {
    const { pull, words, section } = listed;
    const copies = copiesOf(release, pull);
    if (!copies.gathered || !isEditedByHand(file, listed, copies)) {
      continue;
    }
    // If the note also has an entry that was not edited, `release-entry` reports the two.
    if (copies.entries.some((other) => !isEditedByHand(file, other, copies))) {
      continue;
    }

    const consequence = section?.isTeams
      ? 'The JSON draft has another wording.'
      : 'krel will overwrite this wording, which only the Markdown has.';
    const wordings = {
      'Put this wording in a map and in the JSON': textOfEntry(file, listed),
      "Take the map's wording": section?.isTeams ? undefined : changesOf(copies).text,
    };
    yield {
      span: words,
      pull,
      message: `${consequence} Put it in a map.`,
      choices: () => rewordingFixes({ file, release }, pull, wordings),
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
    {
      file: MAP,
      wrong: mapWith('Dropped the cache.'),
      right: mapWith(`|-\n    ${TEXT}`),
      given: GIVEN,
    },
    {
      file: DRAFT_MARKDOWN,
      wrong: underFeature(entry('Dropped the cache.')),
      right: underFeature(entry()),
      given: GIVEN,
    },
  ],
  check({ file, release }) {
    switch (file.kind) {
      case 'map':
        return inMaps(file, release);
      case 'json':
        return inJson(file, release);
      case 'markdown':
        return inMarkdown(file, release);
    }
  },
});
