import { expect, it } from 'vitest';
import type { NoteForm } from '../../../server/src/dialects/dialect';
import { parseDraft } from '../../../server/src/draft/draft';
import { KUBERNETES } from '../../../server/src/profile/built-in';
import { block } from '../../support/drafts';

const TEXT = `Notes: Fix a.\n\n${block('Fix b.')}\n\nChangelog: Fix c.`;

const parsed = (note: NoteForm | undefined) => parseDraft(TEXT, { ...KUBERNETES, note }, 'github.com');

it("finds the notes in the project's form, and those in other common forms", () => {
  const { notes, noteBlocks, byHabit } = parsed({ syntax: 'line', marker: 'Notes:', required: true });
  expect(notes).toMatchObject([{ text: 'Fix a.' }]);
  expect(noteBlocks).toEqual([]);
  expect(byHabit.blocks).toMatchObject([{ text: 'Fix b.' }]);
  expect(byHabit.fencedNotes).toMatchObject([{ text: 'Fix b.' }]);
  expect(byHabit.markedNotes()).toMatchObject([{ text: 'Fix c.' }]);
});

it("does not count the project's own block a second time", () => {
  const { notes, byHabit } = parsed(KUBERNETES.note);
  expect(notes).toMatchObject([{ text: 'Fix b.' }]);
  expect(byHabit.blocks).toEqual([]);
});
