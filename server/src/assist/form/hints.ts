/** What the editor shows beside the stops, and which of the template's comments it folds away. */
import { escapeMarkdown } from '../../../../common/markdown-text';
import type { Description } from '../../analysis/analysis';
import { noneInWords } from '../../profile/note-form';
import type { Question, QuestionKind } from '../../template/model';
import { lineKey } from '../../template/pieces';
import { templateOf } from '../../template/template';
import { asksForWords } from '../../template/wording';
import { lineAt } from '../../text/lines';
import { findCovering, textOf, type Span } from '../../text/span';
import { oneLine } from '../../text/words';
import type { Stop } from './stop';

/** A hint does not wrap, so a longer one would run out of the window. */
const LONGEST_HINT = 96;

const KIND_OF_STOP: Record<Stop['asks'], QuestionKind> = {
  title: 'title',
  label: 'label',
  text: 'text',
  issue: 'issue',
  category: 'note',
  note: 'note',
  'note-file': 'note',
  box: 'boxes',
};

/** The template's question. Labels, the note and boxes are found by their syntax, so theirs is looked up here. */
export function questionAt({ draft, profile }: Description, stop: Stop): Question | undefined {
  if (stop.question) return stop.question;
  const alike = templateOf(profile).questions.filter(({ kind }) => kind === KIND_OF_STOP[stop.asks]);
  const title = findCovering(draft.sections, stop.start)?.heading.title;
  const inSection = alike.find((question) => question.title === title);
  return stop.asks === 'box' || stop.asks === 'text' ? inSection : (inSection ?? alike[0]);
}

/** The guidance is someone's plain text, whose lines are kept. */
export function guidanceAsMarkdown(guidance: string): string {
  const lines = guidance.split(/\r?\n/).map((line) => escapeMarkdown(line.trim()));
  return lines.join('  \n');
}

/** The first sentence of the guidance that says what to write. */
function gistOf(guidance: string): string | undefined {
  const sentences = guidance.split(/(?<=[.?!])\s+|\n\s*\n/).map(oneLine);
  const gist = sentences.find((sentence) => sentence.endsWith('?') || asksForWords(sentence));
  if (gist === undefined || gist.length <= LONGEST_HINT) return gist;
  return `${gist.slice(0, gist.lastIndexOf(' ', LONGEST_HINT))}…`;
}

function askForText({ question, isOptional }: Stop): string {
  const gist = gistOf(question?.guidance ?? '');
  if (question?.role === 'description') return gist ?? 'What changes, and why?';
  if (isOptional) return gist === undefined ? 'Optional' : `Optional. ${gist}`;
  return gist ?? 'Your answer';
}

function askForNote({ profile: { note: form } }: Description): string {
  const none = form && noneInWords(form)?.replaceAll('`', '');
  return none === undefined ? 'The release note' : `The release note, or ${none}`;
}

function tellOfNoteFile({ context: { keptNotes } }: Description): string {
  const [first] = keptNotes?.files ?? [];
  if (first) return `The release note is in ${first.file}`;
  return `The branch has no ${keptNotes?.what.replaceAll('`', '') ?? 'note'} yet`;
}

/** The key that acts at a stop, where it is not Tab. */
export function keyHintFor({ asks, state }: Stop): string {
  if (asks === 'note-file') return state === 'answered' ? 'Enter opens it' : 'Enter adds one';
  if (asks === 'box') return state === 'answered' ? 'Space clears it' : 'x ticks it';
  if (asks === 'title' && state === 'answered') return 'Tab goes on, Shift+Tab goes back';
  return asks === 'text' && state === 'sample' ? 'Type to replace it' : '';
}

/** What is asked at an empty stop, in a few words. */
export function hintFor(description: Description, stop: Stop): string {
  if (stop.asks === 'note-file') return tellOfNoteFile(description);
  if (stop.asks === 'box' || stop.state !== 'empty') return '';
  switch (stop.asks) {
    case 'title':
      return 'A title';
    case 'label':
      return stop.room?.text.includes('/') ? `Needs a /${stop.group} label` : 'Type a label, or pick one with ↓';
    case 'issue':
      return "An issue's number, or N/A";
    case 'category':
      return 'Type a category, or pick one with ↓';
    case 'note':
      return askForNote(description);
    case 'text':
      return askForText(stop);
  }
}

const NAMES: Record<Stop['asks'], string> = {
  title: 'The title',
  label: 'A label',
  text: 'The description',
  issue: 'The issue',
  category: "The note's category",
  note: 'The release note',
  'note-file': 'The release note, in its file',
  box: 'The boxes',
};

/** The question in a list of those that are left. */
export function nameOf(description: Description, stop: Stop): string {
  if (stop.group !== undefined) return `A \`/${stop.group}\` label`;
  const title = questionAt(description, stop)?.title.replace(/^[\W_]+|[*_|: ]+$/g, '') ?? '';
  return title !== '' && (stop.asks === 'text' || stop.asks === 'box') ? title : NAMES[stop.asks];
}

/** The template's comments that have several lines of their own. One that the author has written in is not among them. */
export function foldedGuidance({ draft, profile }: Description): Span[] {
  const { text, lines, comments } = draft;
  const template = templateOf(profile).draft;
  const templateComments = new Set(template.comments.map((comment) => lineKey(textOf(template.text, comment))));
  return comments.filter((comment) => {
    const first = lineAt(lines, comment.start);
    const last = lineAt(lines, comment.end);
    const written = textOf(text, comment);
    const hasOwnLines = first !== last && text.slice(first.start, last.end).trim() === written;
    return hasOwnLines && templateComments.has(lineKey(written));
  });
}
