/** The notes in one of go-changelog's files. */
import type { NoteText } from '../../notes/note';

export function notesInFragment(text: string): NoteText[] {
  const [, ...blocks] = text.replaceAll('\r', '').split(/^```release-?note(?=[:\n])/m);
  return blocks.flatMap((block) => {
    const [header = ''] = block.split('\n', 1);
    const [type, [note = '']] = [header.slice(1).trim(), block.slice(header.length).split('```', 1)];
    return type === 'none' || note.trim() === '' ? [] : { text: note.trim(), categories: type === '' ? [] : [type] };
  });
}
