import { DRAFT_MARKDOWN } from '../../../../common/release-files';
import { sameWording } from '../../formats/krel/entry-line';
import type { JsonDraft } from '../../formats/krel/json';
import { textOfEntry, type MarkdownDraft, type MarkdownEntry } from '../../formats/krel/markdown';
import { insertEntries, removeEntries } from '../../formats/krel/move-entries';
import { isPublished, sectionsOf } from '../../formats/krel/record';
import { copiesOf, type KrelRelease } from '../../formats/krel/release';
import { entryFor } from '../../formats/krel/write-markdown';
import { positionOf } from '../../text/lines';
import { offer, releaseRule, SOURCES, type Fix, type Problem } from '../rule';
import { draftWith, entry, underFeature } from './samples';

function* inJson(draft: JsonDraft, release: KrelRelease): Iterable<Problem> {
  const { json, markdown, layout } = release;
  if (!json) {
    return;
  }

  for (const gathered of draft.entries) {
    const { pull, record, key: span } = gathered;
    const copies = copiesOf(release, pull);
    if (copies.gathered !== gathered) {
      const message = `#${pull} is in this draft twice, and only its last note counts. Keep one.`;
      yield { span, pull, message };
      continue;
    }

    const [title] = sectionsOf(record, layout);
    if (markdown && title !== undefined && copies.entries.length === 0) {
      const message = `#${pull} is missing from the Markdown draft. Add its entry, or remove the note here.`;
      const choices = (): Fix[] => [
        additionFix(markdown, entryFor(record.markdown), title, release),
      ];
      yield { span, pull, message, choices };
    }
  }
}

/** A fix, offered in the draft JSON, that adds an entry to a section of the draft Markdown. */
function additionFix(
  markdown: MarkdownDraft,
  added: string,
  title: string,
  release: KrelRelease,
): Fix {
  const edits = insertEntries(markdown, [added], title, release.layout);
  return {
    title: `Add it to the Markdown, under "${title}"`,
    edits: [],
    elsewhere: [{ name: markdown.name, before: markdown.text, edits }],
  };
}

/** The problem of an entry whose pull request already has one further up. */
function repeatedProblem(
  draft: MarkdownDraft,
  first: MarkdownEntry,
  repeated: MarkdownEntry,
): Problem {
  const { pull, credit: span } = repeated;
  const line = positionOf(draft.lines, first.span.start).line + 1;
  const isCopy = sameWording(textOfEntry(draft, first), textOfEntry(draft, repeated));
  const advice = isCopy ? 'Keep one' : 'Keep one, or correct the number';
  return {
    span,
    pull,
    message: `#${pull} has an entry on line ${line} too. ${advice}.`,
    choices() {
      if (!isCopy) {
        return [];
      }
      return [offer('Remove this entry', ...removeEntries(draft, [repeated]))];
    },
  };
}

function* inMarkdown(draft: MarkdownDraft, release: KrelRelease): Iterable<Problem> {
  for (const listed of draft.entries) {
    const { pull, credit: span } = listed;
    const { gathered, entries, maps } = copiesOf(release, pull);
    const [first] = entries;
    if (first && first !== listed) {
      yield repeatedProblem(draft, first, listed);
    } else if (release.json && !gathered) {
      const message = `#${pull} is not in the JSON draft, so krel's next run may drop this entry. Correct the number, or gather the notes again.`;
      yield { span, pull, message };
    } else if (gathered && !isPublished(gathered.record) && maps.length === 0) {
      const message = `The JSON draft marks #${pull} \`do_not_publish\`, so krel's next run will drop this entry. Remove it, or give the note a map.`;
      yield { span, pull, message };
    }
  }
}

export const releaseEntry = releaseRule({
  id: 'release-entry',
  severity: 'warning',
  summary: 'A note is in a draft twice, or is in only one of the two drafts.',
  why: 'The changelog is made from the Markdown and the release notes site from the JSON, so their readers would be told different things.',
  source: SOURCES.releaseTeam,
  fix: 'Offers to remove a second entry of the same wording, or to add a missing one to the Markdown.',
  examples: [
    {
      file: DRAFT_MARKDOWN,
      wrong: underFeature(entry() + entry()),
      right: underFeature(entry()),
      given: { text: 'a JSON draft with #7', files: draftWith() },
    },
  ],
  check({ file, release }) {
    switch (file.kind) {
      case 'map':
        return [];
      case 'json':
        return inJson(file, release);
      case 'markdown':
        return inMarkdown(file, release);
    }
  },
});
