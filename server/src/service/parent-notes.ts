/**
 * Brings the notes of a cherry-pick's parents, the pull requests that it repeats, into its
 * description.
 */
import type { TextEdit } from 'vscode-languageserver-types';
import type { Issue } from '../../../common/github/types';
import { inheritFromParents, parentsWithoutNote } from '../assist/fixes/inherit-notes';
import { applyEdits, difference } from '../text/edits';
import { editInDocument } from '../text/excerpt';
import { listOf } from '../text/words';
import type { CheckedDraft } from './checked';
import { editsToReach } from './fix-all';

/**
 * Gives all the parents, or a message if one could not be fetched, since a note that is merged
 * from only some of them would look whole.
 */
export async function fetchParents({ analysis, project }: CheckedDraft): Promise<Issue[] | string> {
  const repository = analysis.context.repository ?? '';
  const numbers = analysis.descriptions[0]?.draft.cherryPick?.parents ?? [];

  const parents: Issue[] = [];
  for (const number of numbers) {
    const reply = await project.query.github.issue({ repository, number }, 'user');
    if (!reply.ok) {
      return `#${number} could not be fetched. ${reply.failure.message}`;
    }
    parents.push(reply.value);
  }
  return parents;
}

function missingNotesMessage(parents: readonly Issue[]): string {
  const names = listOf(parents.map(({ number }) => `#${number}`));
  const verb = parents.length > 1 ? 'have' : 'has';
  return `${names} ${verb} no release note to bring in. Write one if users can notice the change.`;
}

/** Gives the edits that bring the parents' notes and kinds in, and what the author should know. */
export function inheritNotes(
  checked: CheckedDraft,
  parents: readonly Issue[],
): { edits: TextEdit[]; message?: string } {
  const [description] = checked.analysis.descriptions;
  if (!description) {
    return { edits: [] };
  }

  const newDescription = inheritFromParents(description, parents);
  const edit = difference(description.draft.text, newDescription);
  const newText = applyEdits(checked.text, [editInDocument(description.excerpt, edit)]);
  const edits = editsToReach(checked, newText);

  const withoutNote = parentsWithoutNote(description, parents);
  if (withoutNote.length > 0) {
    return { edits, message: missingNotesMessage(withoutNote) };
  }
  if (edits.length === 0) {
    return { edits, message: 'The parents have no note or kind that this draft lacks.' };
  }
  return { edits };
}
