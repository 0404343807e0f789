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
import { lacksCommand } from './stop';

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

/**
 * The template's question at a stop. Stops that were found by their syntax carry none themselves.
 */
export function questionAt({ draft, profile }: Description, stop: Stop): Question | undefined {
  if (stop.question) {
    return stop.question;
  }

  const kind = KIND_OF_STOP[stop.asks];
  const ofKind = templateOf(profile).questions.filter((question) => question.kind === kind);
  const title = findCovering(draft.sections, stop.start)?.heading.title;
  const inSection = ofKind.find((question) => question.title === title);

  // A template may have many lists of boxes and many texts, so another section's would be wrong.
  if (stop.asks === 'box' || stop.asks === 'text') {
    return inSection;
  }
  return inSection ?? ofKind[0];
}

/** Shows a template's comment as the plain text that it is, with its line breaks. */
export function guidanceAsMarkdown(guidance: string): string {
  const lines = guidance.split(/\r?\n/).map((line) => escapeMarkdown(line.trim()));
  return lines.join('  \n');
}

const SENTENCE_BREAK = /(?<=[.?!])\s+|\n\s*\n/;

/** The first sentence of the guidance that says what to write, cut to the length of a hint. */
function gistOf(guidance: string): string | undefined {
  const sentences = guidance.split(SENTENCE_BREAK).map(oneLine);
  const gist = sentences.find((sentence) => sentence.endsWith('?') || asksForWords(sentence));
  if (gist === undefined || gist.length <= LONGEST_HINT) {
    return gist;
  }

  const lastBlank = gist.lastIndexOf(' ', LONGEST_HINT);
  return `${gist.slice(0, lastBlank)}…`;
}

function textHint({ question, isOptional }: Stop): string {
  const gist = gistOf(question?.guidance ?? '');
  if (question?.role === 'description') {
    return gist ?? 'What changes, and why?';
  }
  if (!isOptional) {
    return gist ?? 'Your answer';
  }
  return gist === undefined ? 'Optional' : `Optional. ${gist}`;
}

function labelHint(stop: Stop): string {
  if (lacksCommand(stop)) {
    return `Needs a /${stop.group} label`;
  }
  return 'Type a label, or pick one with ↓';
}

function noteHint({ profile }: Description): string {
  const none = profile.note && noneInWords(profile.note);
  if (none === undefined) {
    return 'The release note';
  }
  return `The release note, or ${none.replaceAll('`', '')}`;
}

function noteFileHint({ context }: Description): string {
  const first = context.keptNotes?.files?.[0];
  if (first) {
    return `The release note is in ${first.file}`;
  }
  const missing = context.keptNotes?.what.replaceAll('`', '') ?? 'note';
  return `The branch has no ${missing} yet`;
}

/** Says which key acts at a stop, where that is not plain to see. */
export function keyHintFor({ asks, state }: Stop): string {
  if (asks === 'note-file') {
    return state === 'answered' ? 'Enter opens it' : 'Enter adds one';
  }
  if (asks === 'box') {
    return state === 'answered' ? 'Space clears it' : 'x ticks it';
  }
  if (asks === 'title' && state === 'answered') {
    return 'Tab goes on, Shift+Tab goes back';
  }
  if (asks === 'text' && state === 'sample') {
    return 'Type to replace it';
  }
  return '';
}

/** What is asked at an empty stop, in a few words. */
export function hintFor(description: Description, stop: Stop): string {
  if (stop.asks === 'note-file') {
    return noteFileHint(description);
  }
  if (stop.asks === 'box' || stop.state !== 'empty') {
    return '';
  }
  switch (stop.asks) {
    case 'title':
      return 'A title';
    case 'label':
      return labelHint(stop);
    case 'issue':
      return "An issue's number, or N/A";
    case 'category':
      return 'Type a category, or pick one with ↓';
    case 'note':
      return noteHint(description);
    case 'text':
      return textHint(stop);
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

/** The bullet, emphasis, colon or table's border around the words of `- **Version:**`. */
const MARKS_AROUND_TITLE = /^[\W_]+|[*_|: ]+$/g;

/** What a stop is called in the list of the questions that are left. */
export function nameOfStop(description: Description, stop: Stop): string {
  if (stop.group !== undefined) {
    return `A \`/${stop.group}\` label`;
  }
  if (stop.asks !== 'text' && stop.asks !== 'box') {
    return NAMES[stop.asks];
  }

  const title = questionAt(description, stop)?.title ?? '';
  return title.replace(MARKS_AROUND_TITLE, '') || NAMES[stop.asks];
}

/** The comments to fold away: those that fill several lines, and are as the template has them. */
export function foldedGuidance({ draft, profile }: Description): Span[] {
  const template = templateOf(profile).draft;
  const templateComments = new Set(
    template.comments.map((comment) => lineKey(textOf(template.text, comment))),
  );

  return draft.comments.filter((comment) => {
    const first = lineAt(draft.lines, comment.start);
    const last = lineAt(draft.lines, comment.end);
    const written = textOf(draft.text, comment);
    const fillsLines = first !== last && draft.text.slice(first.start, last.end).trim() === written;
    return fillsLines && templateComments.has(lineKey(written));
  });
}
