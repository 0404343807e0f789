import type { Issue } from '../../../common/github/types';
import { withBody, type Description } from '../analysis/analysis';
import type { Draft } from '../draft/draft';
import { meansNoneToProw } from '../outcome/prow-note';
import { namesIn } from '../profile/profile';
import { addCommand, putNote } from '../rules/placement';
import { applyEdits, inLineEndsOf, type Edit } from '../text/edits';

function mergedNote(description: Description, parents: readonly Issue[]): string | undefined {
  const notes = parents
    .filter(({ labels }) => !labels.includes('release-note-none'))
    .map(({ body }) => withBody(description, body).outcome.note.replace(/\r\n?/g, '\n'));
  const real = notes.filter((text) => text !== '' && !meansNoneToProw(text));
  if (real.length > 0) return [...new Set(real)].join('\n');
  return notes.includes('') ? undefined : 'NONE';
}

/** The parents that neither have a note nor say that they need none. */
export const parentsWithoutNote = (description: Description, parents: readonly Issue[]): Issue[] =>
  parents.filter(
    ({ body, labels }) => withBody(description, body).outcome.note === '' && !labels.includes('release-note-none'),
  );

const textAfter = ({ text }: Draft, edit: Edit): string => applyEdits(text, inLineEndsOf(text, [edit]));

function withKinds(description: Description, parents: readonly Issue[]): Draft {
  const { draft, outcome, trace } = description;
  const kinds = namesIn(new Set(parents.flatMap(({ labels }) => labels)), 'kind');
  const missing = kinds.filter((kind) => /^[\w-]+$/.test(kind) && !outcome.labels.includes(`kind/${kind}`));
  if (missing.length === 0) return draft;
  const edit = addCommand(draft, missing.map((kind) => `/kind ${kind}`).join('\n'), trace.labelCommands.at(-1));
  return withBody(description, textAfter(draft, edit)).draft;
}

/** A cherry-pick's text with its parents' kinds, and with their notes unless it has one of its own. */
export function inheritFromParents(description: Description, parents: readonly Issue[]): string {
  const draft = withKinds(description, parents);
  const [form, text] = [description.profile.note, mergedNote(description, parents)];
  if (!form || text === undefined || draft.notes.some((note) => note.text !== '')) return draft.text;
  return textAfter(draft, putNote(draft, form, { text }));
}
