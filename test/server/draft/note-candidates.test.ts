import { expect, it } from 'vitest';
import type { NoteForm } from '../../../server/src/dialects/dialect';
import { parseDraft } from '../../../server/src/draft/draft';
import { KUBERNETES } from '../../../server/src/profile/built-in';
import { block } from '../../support/drafts';

const TEXT = `Notes: Fix a.\n\n${block('Fix b.')}\n\nChangelog: Fix c.`;

const parsed = (note: NoteForm | undefined) => parseDraft(TEXT, { ...KUBERNETES, note }, 'github.com');

it("finds the notes in the project's form, and those in other common forms", () => {
  expect(parsed({ syntax: 'line', marker: 'Notes:', required: true })).toMatchObject({
    notes: [{ text: 'Fix a.' }],
    noteBlocks: [],
    byHabit: { blocks: [{ text: 'Fix b.' }], fencedNotes: [{ text: 'Fix b.' }], markedNotes: [{ text: 'Fix c.' }] },
  });
});

it("does not count the project's own block a second time", () => {
  expect(parsed(KUBERNETES.note)).toMatchObject({
    notes: [{ text: 'Fix b.' }],
    byHabit: { blocks: [], fencedNotes: [], markedNotes: [{ text: 'Fix c.' }] },
  });
});
