import type { Stop } from '../../../common/form';
import { withTitle } from '../../../common/title-line';
import { analyse, withBody, type Description } from '../analysis/analysis';
import type { Context } from '../analysis/context';
import { parseDraft, type Draft } from '../draft/draft';
import { removeWithLines } from '../rules/placement';
import { applyEdits, type Edit } from '../text/edits';
import { spanInDocument } from '../text/excerpt';
import { lineAt } from '../text/lines';
import { covers, spanAt, textOf } from '../text/span';
import { blanksIn, type Blank } from './blanks';
import { nameForType } from './guesses';
import { openNote, removeSpareHolders } from './note-snippet';
import { toSnippet, withoutStops } from './snippet-syntax';

/** A template's own note, even `NONE`, is a sample and not the author's answer. */
function noteEdits({ draft, profile, context }: Description): Edit[] {
  const samples = parseDraft(profile.template, profile, context.host).notes.map(({ text }) => text);
  const [first] = draft.notes;
  const isOpen = draft.notes.every(({ text, saysNone }) => (text === '' ? !saysNone : samples.includes(text)));
  return profile.note && first && isOpen ? [openNote(draft, profile.note, first), ...removeSpareHolders(draft)] : [];
}

/** The template's commented examples, where a program would take one of them for the note. */
function misreadSamples({ draft, programResults }: Description): Edit[] {
  const samples = draft.noteBlocks.filter(({ opening }) => opening.place === 'comment');
  const isRead = programResults.some(({ found }) => found.some((note) => samples.some((it) => covers(it, note.start))));
  const hasOwnPlace = draft.notes[0]?.holder.block?.opening.place === 'body';
  return isRead && hasOwnPlace ? samples.map((it) => removeWithLines(draft, it)) : [];
}

/** Where a template leaves two empty lines for an answer, the answer takes one of them. */
function snugly({ text }: Draft, edit: Edit): Edit {
  const hasRoom = edit.text.startsWith('\n\n') && text.startsWith('\n\n\n', edit.end);
  return hasRoom ? { ...edit, end: edit.end + 1 } : edit;
}

/** A new draft as a snippet, with a tab stop for each thing that is left to answer. */
function formSnippet(description: Description): string {
  const { draft } = description;
  const others = blanksIn(description).flatMap(({ edit }) => edit ?? []);
  const wanted = [...noteEdits(description), ...misreadSamples(description), ...others].map((it) => snugly(draft, it));
  const edits: Edit[] = [];
  for (const edit of wanted)
    if (!edits.some(({ start, end }) => edit.start < end && start < edit.end)) edits.push(edit);
  return toSnippet(applyEdits(draft.text, edits));
}

export const templateForm = (description: Description): string =>
  formSnippet(withBody(description, description.profile.template));

/** The kind that was taken from the title, for the author to confirm. */
function guessedKind({ draft, title, profile }: Description): Blank[] {
  const kind = nameForType(title?.text, profile.kinds);
  if (!kind) return [];
  const command = draft.commands.find((it) => it.place === 'prose' && textOf(draft.text, it) === `/kind ${kind}`);
  return command ? [{ span: spanAt(command.end - kind.length, kind.length), offers: 'label', group: 'kind' }] : [];
}

/** The title, and whatever is unanswered or guessed. */
export function stopsIn(text: string, context: Context): Stop[] {
  const [description, another] = analyse(text, context).descriptions;
  if (!description || another) return [];
  const { title, excerpt, draft } = description;
  // An answer that needs a line of its own cannot be typed at the end of another.
  const hasRoom = ({ span, edit }: Blank): boolean =>
    span.start < span.end ||
    !edit?.text.includes('\n') ||
    textOf(draft.text, lineAt(draft.lines, span.start)).trim() === '';
  const blanks = [...guessedKind(description), ...blanksIn(description)]
    .sort((a, b) => a.span.start - b.span.start)
    .filter(hasRoom)
    .filter(({ span }, index, all) => span.start > (all[index - 1]?.span.end ?? -1));
  const stops = blanks.map(({ span, offers, group }): Stop => {
    return { ...spanInDocument(excerpt, span), asks: offers ?? 'text', group, prompt: textOf(draft.text, span) };
  });
  return title?.span ? [{ ...spanInDocument(excerpt, title.span), asks: 'title' }, ...stops] : stops;
}

/** A new draft below its title, with room made for each answer. */
export function newForm(draft: { title: string; text: string }, context: Context): { text: string; stops: Stop[] } {
  const [description] = analyse(withTitle(draft.title, draft.text), context).descriptions;
  const text = withTitle(draft.title, description ? withoutStops(formSnippet(description)) : draft.text);
  return { text, stops: stopsIn(text, context) };
}
