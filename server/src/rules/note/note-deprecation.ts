import { NOTE_NEEDED } from '../../outcome/prow-note';
import { inBlock, noteRule } from '../rule';
import { noteCategory } from './note-category';

export const noteDeprecation = noteRule({
  id: 'note-deprecation',
  severity: 'error',
  scope: 'noteLabels',
  summary: 'A deprecation has `NONE` for a note.',
  why: 'Prow refuses `NONE` on a pull request labelled `kind/deprecation`, and blocks the merge.',
  supersedes: [noteCategory],
  explains: 'note',
  examples: [
    {
      wrong: `/kind deprecation\n\n${inBlock('NONE')}`,
      right: `/kind deprecation\n\n${inBlock('Deprecated the `--gadget` flag. Use `--gadgets` instead.')}`,
    },
  ],
  *check({ draft, outcome }) {
    const [note] = draft.notes;
    if (!note || outcome.note === '' || outcome.noteLabel !== NOTE_NEEDED) {
      return;
    }
    yield {
      span: note.content,
      message:
        'Prow will block the merge because a deprecation needs a note. Say what is deprecated and what replaces it.',
    };
  },
});
