import { DRAFT_MARKDOWN } from '../../../../common/release-files';
import { sameWording } from '../../formats/krel/entry-line';
import type { JsonDraft } from '../../formats/krel/json';
import { textOfEntry, type MarkdownDraft } from '../../formats/krel/markdown';
import { insertEntries, removeEntries } from '../../formats/krel/move-entries';
import { isPublished, sectionsOf } from '../../formats/krel/record';
import { copiesOf, type Release } from '../../formats/krel/release';
import { entryFor } from '../../formats/krel/write-markdown';
import { positionOf } from '../../text/lines';
import { offer, releaseRule, SOURCES, type Fix, type Problem } from '../rule';
import { draftWith, entry, underFeature } from './samples';

function* inJson({ entries }: JsonDraft, release: Release): Iterable<Problem> {
  const { markdown, layout } = release;
  for (const gathered of release.json ? entries : []) {
    const { pull, record: note, key: span } = gathered;
    const copies = copiesOf(release, pull);
    const [title] = sectionsOf(note, layout);
    if (copies.gathered !== gathered) {
      yield { span, pull, message: `#${pull} is in this draft twice, and only its last note counts. Keep one.` };
    } else if (markdown && title !== undefined && copies.entries.length === 0) {
      yield {
        span,
        pull,
        message: `#${pull} is missing from the Markdown draft. Add its entry, or remove the note here.`,
        choices() {
          const edits = insertEntries(markdown, [entryFor(note.markdown)], title, layout);
          const elsewhere = { name: markdown.name, before: markdown.text, edits };
          return [{ title: `Add it to the Markdown, under "${title}"`, edits: [], elsewhere: [elsewhere] }];
        },
      };
    }
  }
}

function* inMarkdown(draft: MarkdownDraft, release: Release): Iterable<Problem> {
  for (const listed of draft.entries) {
    const { pull, credit: span } = listed;
    const { gathered, entries, maps } = copiesOf(release, pull);
    const [first = listed] = entries;
    if (first !== listed) {
      const line = positionOf(draft.lines, first.span.start).line + 1;
      const isCopy = sameWording(textOfEntry(draft, first), textOfEntry(draft, listed));
      const message = `#${pull} has an entry on line ${line} too. ${isCopy ? 'Keep one' : 'Keep one, or correct the number'}.`;
      const choices = (): Fix[] => (isCopy ? [offer('Remove this entry', ...removeEntries(draft, [listed]))] : []);
      yield { span, pull, message, choices };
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
    if (file.kind === 'map') return [];
    return file.kind === 'json' ? inJson(file, release) : inMarkdown(file, release);
  },
});
