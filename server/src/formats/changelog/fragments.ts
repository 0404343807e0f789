/** The notes in one of go-changelog's files. */
import type { NoteText } from '../../notes/note';

/** Nothing if it has text that is in no block, so that a note is lost. */
export function notesInFragment(text: string): NoteText[] | undefined {
  const [outside = '', ...blocks] = text.replace(/\r\n?/g, '\n').split(/^```release-?note(?=[:\n])/m);
  if (blocks.length === 0 && outside.trim() !== '') return undefined;
  return blocks.flatMap((block) => {
    const [header = ''] = block.split('\n', 1);
    const [type, [note = '']] = [header.slice(1).trim(), block.slice(header.length).split('```', 1)];
    return type === 'none' || note.trim() === '' ? [] : { text: note.trim(), categories: type === '' ? [] : [type] };
  });
}
