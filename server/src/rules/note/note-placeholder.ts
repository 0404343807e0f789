import type { Description } from '../../analysis/analysis';
import type { NoteForm } from '../../dialects/dialect';
import type { DraftNote } from '../../draft/note';
import type { Severity } from '../../profile/profile';
import { scanInline } from '../../text/inline';
import { covers, indexBefore, textOf, type Span } from '../../text/span';
import { quote } from '../../text/words';
import { promptsLeftIn } from '../prompts';
import { inBlock, noteRule, type Problem } from '../rule';
import { areCommentsIgnored, consequenceFor, readAs, refusalAt } from './consequences';
import { isPlaceholder, isWhole, orNone } from './meaning';
import { noteFormat } from './note-format';

/** The words of one of Relnote's snippets, left in the note. */
function promptProblem(
  description: Description,
  form: NoteForm,
  note: DraftNote,
): Problem | undefined {
  const prompts = promptsLeftIn(description);
  const lastBeforeNote = indexBefore(prompts, note.content.start - 1);
  const prompt = prompts[lastBeforeNote + 1];
  if (!prompt || !covers(note.content, prompt.start)) {
    return undefined;
  }

  const words = textOf(description.draft.text, prompt);
  const effect =
    words === note.text
      ? 'will be taken as the whole note'
      : 'is left from a snippet, and will be taken as part of the note';
  return {
    span: prompt,
    severity: 'error',
    message: `${quote(words)} ${effect}. Finish it${orNone(form)}`,
  };
}

function isReadByAll(description: Description, note: DraftNote): boolean {
  return description.programResults.every((result) => readAs(description, result, note));
}

/** What a program does with the note other than publish it as it is, and how much that matters. */
function harmOf(description: Description, note: DraftNote): { harm?: string; severity: Severity } {
  const refusal = refusalAt(description, note);
  if (refusal !== undefined) {
    return { harm: refusal, severity: 'error' };
  }
  if (isReadByAll(description, note)) {
    return { severity: 'warning' };
  }

  const harm = consequenceFor(description, note);
  const blocksMerge =
    harm !== undefined && description.blockers.some((blocker) => blocker.topic === 'note');
  return { harm, severity: blocksMerge ? 'error' : 'warning' };
}

function placeholderProblem(
  description: Description,
  form: NoteForm,
  note: DraftNote,
): Problem | undefined {
  if (!isPlaceholder(description, note)) {
    return undefined;
  }

  const { harm, severity } = harmOf(description, note);
  const text = quote(note.text);
  const effect =
    harm === undefined
      ? `${text} will be taken as the note`
      : `${harm} because ${text} is a placeholder`;
  return { span: note.content, severity, message: `${effect}. Write the note${orNone(form)}` };
}

function firstCommentInBlock(note: DraftNote): Span | undefined {
  if (!note.holder.block || !note.text.includes('<!--')) {
    return undefined;
  }
  return scanInline(note.text, note.content.start).comments[0];
}

/** A comment inside a block is text like any other, except to programs that strip comments. */
function commentProblem(
  description: Description,
  form: NoteForm,
  note: DraftNote,
  comment: Span,
): Problem | undefined {
  if (areCommentsIgnored(description) && !isReadByAll(description, note)) {
    return undefined;
  }

  const { harm, severity } = harmOf(description, note);
  const message =
    harm === undefined
      ? 'This comment will be read as part of the note, because it is inside the block. Remove it.'
      : `${harm} because the block holds a comment. Replace it with the note${orNone(form)}`;
  return { span: comment, severity, message };
}

function problemOf(description: Description, form: NoteForm, note: DraftNote): Problem | undefined {
  const prompt = promptProblem(description, form, note);
  if (prompt) {
    return prompt;
  }

  const comment = firstCommentInBlock(note);
  if (comment) {
    return commentProblem(description, form, note, comment);
  }
  return placeholderProblem(description, form, note);
}

export const notePlaceholder = noteRule({
  id: 'note-placeholder',
  severity: 'warning',
  summary:
    "The note is a placeholder such as `TBD`, the template's own sample or the words of a snippet, or its block holds a comment.",
  why: 'Any text satisfies most checks, so nothing stops a placeholder from reaching the changelog. Inside a code block, a comment is text like any other. Where a check fails on it, or the words are those of a Relnote snippet, this is an error.',
  supersedes: [noteFormat],
  explains: 'note',
  examples: [{ wrong: inBlock('TODO'), right: inBlock('Added a gadget cache.') }],
  *check(description) {
    const form = description.profile.note;
    if (!form) {
      return;
    }

    for (const note of description.draft.notes.filter(isWhole)) {
      const problem = problemOf(description, form, note);
      if (problem) {
        yield problem;
      }
    }
  },
});
