import { DRAFT_MARKDOWN } from '../../../../common/release-files';
import { fieldSpan } from '../../formats/krel/json';
import { insertEntries, isIn, removeEntries } from '../../formats/krel/move-entries';
import { changesOf, copiesOf } from '../../formats/krel/release';
import { buriedIn, buriedMessage } from '../../formats/krel/render';
import { URGENT_HEADING } from '../../formats/krel/write-markdown';
import { URGENT_SECTION } from '../../notes/sections';
import type { Edit } from '../../text/edits';
import { textOf } from '../../text/span';
import { offer, releaseRule, SOURCES } from '../rule';
import { draftWith, entry, underFeature } from './samples';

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
        files: draftWith({ action_required: true, kinds: ['feature', 'bug'], duplicate_kind: true }),
      },
    },
  ],
  *check({ file, release }) {
    if (file.kind === 'map') return;
    for (const gathered of release.json?.entries ?? []) {
      const { pull, record: note } = gathered;
      if (!note.action_required) continue;
      const copies = copiesOf(release, pull);
      const [first] = copies.entries;
      if (changesOf(copies).action_required === false || copies.entries.some((it) => isIn(it, URGENT_SECTION)))
        continue;
      if (file.kind === 'markdown' && first) {
        const message = `${buriedMessage(pull, first.section?.title, note.duplicate_kind)} Move it there.`;
        const moved = (): Edit[] => [
          ...insertEntries(file, [textOf(file.text, first.span)], URGENT_SECTION, release.layout),
          ...removeEntries(file, [first]),
        ];
        yield { span: first.credit, pull, message, choices: () => [offer('Move it to the urgent list', ...moved())] };
      } else if (file.kind === 'json' && !first) {
        const section = buriedIn(note, release.layout);
        if (section === undefined) continue;
        const message = `${buriedMessage(pull, section, note.duplicate_kind)} Leave the pull request one kind, and gather the notes again.`;
        yield { span: fieldSpan(file.text, gathered, 'action_required'), pull, message };
      }
    }
  },
});
