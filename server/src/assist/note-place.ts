import type { Description } from '../analysis/analysis';
import { noteBlock } from '../profile/built-in';
import { appendToSection, fillBlock } from '../rules/placement';
import type { Span } from '../text/span';
import { noteSnippet } from './snippets';

/** Where "Insert Release Note" acts: it selects a note, fills an empty block, or adds the block where it belongs. */
export function placeForNote({ draft, profile }: Description): { span: Span; snippet?: string } {
  const { note } = draft;
  if (note && note.text !== '') return { span: note.content };
  const words = noteSnippet(profile);
  const edit = note
    ? fillBlock(note, words)
    : appendToSection(draft, 'release-note', noteBlock(profile.dialect, words));
  return { span: edit, snippet: edit.text };
}
