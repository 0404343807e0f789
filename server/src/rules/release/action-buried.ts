import { DRAFT_MARKDOWN } from '../../../../common/release-files';
import { fieldSpan, type JsonDraft, type JsonEntry } from '../../formats/krel/json';
import type { MarkdownDraft } from '../../formats/krel/markdown';
import { insertEntries, isIn, removeEntries } from '../../formats/krel/move-entries';
import { changesOf, copiesOf, type KrelRelease } from '../../formats/krel/release';
import { buriedIn, buriedMessage } from '../../formats/krel/render';
import { URGENT_HEADING } from '../../formats/krel/write-markdown';
import { URGENT_SECTION } from '../../notes/sections';
import { textOf } from '../../text/span';
import { offer, releaseRule, SOURCES, type Fix, type Problem } from '../rule';
import { draftWith, entry, underFeature } from './samples';

/** The notes that require action, even after their maps, and have no entry in the urgent list. */
function buriedNotes(release: KrelRelease): JsonEntry[] {
  const notes = release.json?.entries ?? [];
  return notes.filter(({ pull, record }) => {
    if (!record.action_required) {
      return false;
    }
    const copies = copiesOf(release, pull);
    const isWaivedByMap = changesOf(copies).action_required === false;
    return !isWaivedByMap && !copies.entries.some((listed) => isIn(listed, URGENT_SECTION));
  });
}

function* inMarkdown(file: MarkdownDraft, release: KrelRelease): Iterable<Problem> {
  for (const { pull, record } of buriedNotes(release)) {
    const [listed] = copiesOf(release, pull).entries;
    if (!listed) {
      continue;
    }

    const choices = (): Fix[] => {
      const written = textOf(file.text, listed.span);
      const insertions = insertEntries(file, [written], URGENT_SECTION, release.layout);
      const removals = removeEntries(file, [listed]);
      return [offer('Move it to the urgent list', ...insertions, ...removals)];
    };
    const buried = buriedMessage(pull, listed.section?.title, record.duplicate_kind);
    yield { span: listed.credit, pull, message: `${buried} Move it there.`, choices };
  }
}

/** A note is reported in the draft JSON only if the draft Markdown has no entry to report it on. */
function* inJson(file: JsonDraft, release: KrelRelease): Iterable<Problem> {
  for (const gathered of buriedNotes(release)) {
    const { pull, record } = gathered;
    const section = buriedIn(record, release.layout);
    const isListed = copiesOf(release, pull).entries.length > 0;
    if (isListed || section === undefined) {
      continue;
    }

    const buried = buriedMessage(pull, section, record.duplicate_kind);
    const message = `${buried} Leave the pull request one kind, and gather the notes again.`;
    yield { span: fieldSpan(file.text, gathered, 'action_required'), pull, message };
  }
}

export const actionBuried = releaseRule({
  id: 'action-buried',
  severity: 'warning',
  summary: 'A note that the JSON draft marks `action_required` is outside the urgent list.',
  why: 'krel files a note with several kinds by kind, and cutting `kinds` to one in a map does not change that.',
  source: SOURCES.generator,
  fix: "Offers to move the entry to the urgent list. `relnote sync` leaves it there, but krel's next run does not.",
  examples: [
    {
      file: DRAFT_MARKDOWN,
      wrong: underFeature(entry()),
      right: `${URGENT_HEADING}\n\n${entry()}\n## Changes by Kind\n\n`,
      given: {
        text: 'that #7 requires action and has two kinds',
        files: draftWith({
          action_required: true,
          kinds: ['feature', 'bug'],
          duplicate_kind: true,
        }),
      },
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
