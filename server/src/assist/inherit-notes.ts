import type { Issue } from '../../../common/github/types';
import { withBody, type Description } from '../analysis/analysis';
import { meansNoneToProw } from '../outcome/prow-note';
import { namesIn } from '../profile/profile';
import { addCommand, putNote } from '../rules/placement';
import { applyEdits, inLineEndsOf, type Edit } from '../text/edits';

function mergedNote(description: Description, parents: readonly Issue[]): string | undefined {
  const notes = parents.map((parent) => ({
    text: withBody(description, parent.body).outcome.note.replace(/\r\n?/g, '\n'),
    isNone: parent.labels.includes('release-note-none'),
  }));
  const real = notes.filter(({ text, isNone }) => text !== '' && !isNone && !meansNoneToProw(text));
  if (real.length > 0) return [...new Set(real.map(({ text }) => text))].join('\n');
  return notes.every(({ text, isNone }) => isNone || text !== '') ? 'NONE' : undefined;
}

/** The parents that neither have a note nor say that they need none. */
export const parentsWithoutNote = (description: Description, parents: readonly Issue[]): Issue[] =>
  parents.filter(
    ({ body, labels }) => withBody(description, body).outcome.note === '' && !labels.includes('release-note-none'),
  );

/** A cherry-pick's text with its parents' kinds, and with their notes unless it has one of its own. */
export function inheritFromParents(description: Description, parents: readonly Issue[]): string {
  const note = mergedNote(description, parents);
  const steps: ((current: Description) => Edit | undefined)[] = [
    ({ draft, outcome, trace }) => {
      const kinds = namesIn(new Set(parents.flatMap(({ labels }) => labels)), 'kind');
      const missing = kinds.filter((kind) => /^[\w-]+$/.test(kind) && !outcome.labels.includes(`kind/${kind}`));
      const commands = missing.map((kind) => `/kind ${kind}`).join('\n');
      return commands === '' ? undefined : addCommand(draft, commands, trace.labelCommands.at(-1));
    },
    ({ draft, profile }) => {
      const hasOwn = draft.notes.some(({ text }) => text !== '');
      return note === undefined || hasOwn || !profile.note ? undefined : putNote(draft, profile.note, { text: note });
    },
  ];
  return steps.reduce((current, step) => {
    const edit = step(current);
    const edits = edit ? inLineEndsOf(current.draft.text, [edit]) : [];
    return withBody(current, applyEdits(current.draft.text, edits));
  }, description).draft.text;
}
