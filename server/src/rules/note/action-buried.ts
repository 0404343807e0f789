import { URGENT_SECTION } from '../../notes/sections';
import { matchSpan } from '../../text/span';
import { quote } from '../../text/words';
import { inBlock, noteRule, SOURCES } from '../rule';
import { realNotes } from './meaning';

const NOTE = inBlock('ACTION REQUIRED: Removed `--gadget`. Use `--gadgets`.');

export const actionBuried = noteRule({
  id: 'action-buried',
  severity: 'warning',
  scope: 'generator',
  summary:
    'A note that requires action will miss the urgent section, because the pull request has several kinds.',
  why: 'With two or more kinds the generator files the note by kind and drops the `ACTION REQUIRED:` marker, so upgraders are not warned.',
  source: SOURCES.generator,
  examples: [
    { wrong: `/kind cleanup\n/kind api-change\n\n${NOTE}`, right: `/kind api-change\n\n${NOTE}` },
  ],
  *check(description) {
    const { noteLabel, changelog } = description.outcome;
    if (
      noteLabel !== 'release-note-action-required' ||
      !changelog ||
      changelog.section === URGENT_SECTION
    ) {
      return;
    }

    const [note] = realNotes(description);
    const marker = note && /(?<!\bno )action required/i.exec(note.text);
    if (!note || !marker) {
      return;
    }

    // The author cannot see a kind that an OWNERS file adds, so the message names that file.
    const ownersKind = description.context.owners?.labels.find(({ label }) =>
      label.startsWith('kind/'),
    );
    const source = ownersKind ? ` (${quote(ownersKind.file)} adds ${quote(ownersKind.label)})` : '';
    yield {
      span: matchSpan(marker, note.content.start),
      message: `This note will appear under "${changelog.section ?? ''}", not "${URGENT_SECTION}", because the pull request has several kinds${source}. Keep one kind, or tell the release team.`,
    };
  },
});
