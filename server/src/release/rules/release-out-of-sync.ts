import { DRAFT_MARKDOWN } from '../../../../common/release-files';
import { SOURCES } from '../../rules/rule';
import { fieldSpan, type JsonDraft } from '../drafts/json';
import { textOfEntry, type MarkdownDraft } from '../drafts/markdown';
import type { MapFile } from '../map/model';
import { setText } from '../map/write';
import { isPublished, sameWording, splitLine } from '../note';
import { copiesOf, isEditedByHand, mapWithText, textSource, type Release } from '../release';
import { deferred, type ReleaseProblem, type ReleaseRule } from './rule';
import { draftWith, entry, MAP, mapWith, TEXT, underFeature } from './samples';

function* inMaps(file: MapFile, release: Release): Iterable<ReleaseProblem> {
  const { markdown } = release;
  for (const map of file.maps) {
    const { pull, changes } = map;
    const copies = copiesOf(release, pull);
    const note = copies.gathered?.note;
    if (!note || changes.text === undefined || textSource(copies)?.map !== map) continue;
    const generated = copies.entries.filter(
      (it) => markdown && !it.section?.isTeams && !isEditedByHand(markdown, it, copies),
    );
    const differs = (text: string): boolean => !sameWording(text, changes.text ?? '');
    const inJson = [note.text, splitLine(note.markdown).words].some(differs);
    const inMarkdown = generated.some((it) => markdown && differs(textOfEntry(markdown, it)));
    if (!inJson && !inMarkdown) continue;
    const stale = inJson && inMarkdown ? 'Both drafts have' : `The ${inJson ? 'JSON' : 'Markdown'} draft has`;
    const adopt = deferred({ title: "Take the JSON draft's wording" }, () => setText(file, map, note.text) ?? []);
    yield {
      span: map.entries.get('text')?.key ?? map.span,
      pull,
      message: `${stale} another wording than this map. Run \`relnote sync\` to apply the map.`,
      fixes: differs(note.text) ? [adopt] : [],
      awaitsSync: true,
    };
  }
}

function* inJson(draft: JsonDraft, release: Release): Iterable<ReleaseProblem> {
  for (const gathered of release.json ? draft.entries : []) {
    const { note } = gathered;
    const pull = note.pr_number;
    if (!isPublished(note) || textSource(copiesOf(release, pull))) continue;
    if (sameWording(note.text, splitLine(note.markdown).words)) continue;
    yield {
      span: fieldSpan(draft.text, gathered, 'markdown'),
      pull,
      message: `The \`text\` and the \`markdown\` of #${pull} have different wordings. Put the right one in a map, and run \`relnote sync\`.`,
      choices() {
        const wordings = { text: note.text, markdown: splitLine(note.markdown).words.replaceAll('\n  ', '\n') };
        return Object.entries(wordings).flatMap(([field, text]) => {
          const elsewhere = mapWithText(release, pull, text);
          return typeof elsewhere === 'string'
            ? []
            : { title: `Put its \`${field}\` in a map`, edits: [], elsewhere: [elsewhere] };
        });
      },
    };
  }
}

function* inMarkdown(draft: MarkdownDraft, release: Release): Iterable<ReleaseProblem> {
  for (const edited of draft.entries) {
    const { pull, words, section } = edited;
    const copies = copiesOf(release, pull);
    // A second entry, as in the team's own sections, is for `release-entry` to report.
    const isBeside = copies.entries.some((it) => it !== edited && !isEditedByHand(draft, it, copies));
    if (!copies.gathered || isBeside || !isEditedByHand(draft, edited, copies)) continue;
    const fate = section?.isTeams
      ? 'The JSON draft has another wording.'
      : 'krel will overwrite this wording, which only the Markdown has.';
    yield {
      span: words,
      pull,
      message: `${fate} Put it in a map.`,
      choices() {
        const elsewhere = mapWithText(release, pull, textOfEntry(draft, edited));
        return typeof elsewhere === 'string'
          ? []
          : [{ title: `Put this wording in ${elsewhere.name}`, edits: [], elsewhere: [elsewhere] }];
      },
    };
  }
}

export const releaseOutOfSync: ReleaseRule = {
  id: 'release-out-of-sync',
  severity: 'warning',
  summary: "A note's map, its JSON and its Markdown do not have the same wording.",
  why: "Each copy is published somewhere, and krel's next run keeps only the map's. White space, a leading bullet, the first letter's case, the credit and the SIGs are not compared.",
  source: SOURCES.releaseTeam,
  fix: "Offers to put a wording that was edited by hand in a map, or to give a map the draft's wording.",
  examples() {
    const given = { text: `a JSON draft in which #7 says "${TEXT}"`, files: draftWith() };
    return [
      { name: MAP, wrong: mapWith('Dropped the cache.'), right: mapWith(`|-\n    ${TEXT}`), given },
      { name: DRAFT_MARKDOWN, wrong: underFeature(entry('Dropped the cache.')), right: underFeature(entry()), given },
    ];
  },
  check(file, release) {
    if (file.kind === 'map') return inMaps(file, release);
    return file.kind === 'json' ? inJson(file, release) : inMarkdown(file, release);
  },
};
