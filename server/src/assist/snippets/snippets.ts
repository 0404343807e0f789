/** The snippets that can be inserted into a description, and where each of them goes. */
import type { Description } from '../../analysis/analysis';
import { fenced, type NoteForm } from '../../dialects/dialect';
import type { Draft } from '../../draft/draft';
import {
  hasTypedFence,
  holderName,
  noneOf,
  writeNote,
  type NoteToWrite,
} from '../../profile/note-form';
import { publishesDocsBlock, publishesParentNote } from '../../outcome/changelog';
import { runs } from '../../profile/profile';
import { appendParagraph, putNote } from '../../rules/placement';
import { PROMPTS } from '../../rules/prompts';
import { replace, type Edit } from '../../text/edits';
import { lineAt } from '../../text/lines';
import { covers, textOf, type Span } from '../../text/span';
import { templateSnippet } from '../form/new-draft';
import { ACTION_NOTE, blankNote, categoryTabStops, openNote, saysNothing } from './empty-note';
import { tabStop, toSnippet } from './syntax';

export interface DescriptionSnippet {
  /** What one types to get it. */
  name: string;
  description: string;
  /** In the snippet syntax of the Language Server Protocol. */
  body: string;
  /**
   * Where it goes if the draft has a place for it. Its text has stops, but is not yet a snippet.
   */
  edit?: Edit;
}

/** The notes whose words are given: the one that says "no note", and one that asks for action. */
function readyMadeNotes(
  { draft, profile }: Description,
  form: NoteForm,
  isUnwritten: boolean,
): DescriptionSnippet[] {
  function snippetOf(name: string, description: string, note: NoteToWrite): DescriptionSnippet {
    const edit = isUnwritten ? putNote(draft, form, note) : undefined;
    return { name, description, body: toSnippet(writeNote(form, note)), edit };
  }

  const snippets: DescriptionSnippet[] = [];
  const none = noneOf(form);
  if (isUnwritten && none !== undefined) {
    const categories = hasTypedFence(form) ? categoryTabStops(form, draft.notes[0]) : undefined;
    const description = `A ${holderName(form)} that says no note is needed`;
    snippets.push(snippetOf('none', description, { categories, ...none }));
  }
  if (runs(profile, 'prow-release-note') && form.categoriesIn === undefined) {
    const description = 'A note that tells upgraders to act';
    snippets.push(snippetOf('action-required', description, { text: ACTION_NOTE }));
  }
  return snippets;
}

function cherryPickSnippet(form: NoteForm): DescriptionSnippet {
  const paragraphs = [
    `Cherry pick of #${tabStop(PROMPTS.parent)} on release-${tabStop(PROMPTS.version)}.`,
    `/kind ${tabStop()}`,
    blankNote(form),
  ];
  const body = toSnippet(paragraphs.join('\n\n'));
  return { name: 'cherry-pick', description: 'The description of a cherry-pick', body };
}

/** The snippets that write a note. There are none once the only note that is read is written. */
function noteSnippets(description: Description, form: NoteForm): DescriptionSnippet[] {
  const { draft, profile } = description;
  const [first] = draft.notes;
  const isUnwritten = !first || saysNothing(description, first);
  if (!isUnwritten && !form.several) {
    return [];
  }

  const hasTag = form.syntax === 'fence' && form.marker !== '';
  const emptyNote = {
    name: hasTag ? form.marker : 'release-note',
    description: `A release note in its ${holderName(form)}`,
    body: toSnippet(blankNote(form)),
    edit: isUnwritten ? openNote(draft, form, first) : undefined,
  };
  const snippets = [emptyNote, ...readyMadeNotes(description, form, isUnwritten)];
  if (publishesParentNote(profile) && !first) {
    snippets.push(cherryPickSnippet(form));
  }
  return snippets;
}

/** The snippets that suit the project and the draft. */
export function snippetsFor(description: Description): DescriptionSnippet[] {
  const { profile, draft } = description;
  const snippets: DescriptionSnippet[] = [];

  const isFresh = draft.notes.length === 0 && draft.sections.length === 0;
  if (isFresh && profile.template.trim() !== '') {
    const body = templateSnippet(description);
    snippets.push({ name: 'template', description: 'The whole pull request template', body });
  }
  if (profile.note) {
    snippets.push(...noteSnippets(description, profile.note));
  }

  const hasDocs = draft.codeBlocks.some((block) => block.info === 'docs');
  if (publishesDocsBlock(profile) && !hasDocs) {
    const body = toSnippet(fenced('docs', `- [${tabStop('Usage')}]: ${tabStop(PROMPTS.link)}`));
    snippets.push({ name: 'docs', description: 'A block of links to documentation', body });
  }

  const fixes = toSnippet(`Fixes #${tabStop()}`);
  snippets.push({ name: 'fixes', description: 'Close an issue on merge', body: fixes });
  return snippets;
}

/**
 * The line of an offset, up to the end of any comment, code block or note that goes on from there.
 */
function lineWithItsBlocks(draft: Draft, offset: number): Span {
  const holders = draft.notes.map((note) => note.holder);
  const blocks = [...draft.comments, ...draft.codeBlocks, ...holders];
  blocks.sort((a, b) => a.start - b.start);

  const line = lineAt(draft.lines, offset);
  let { end } = line;
  for (const block of blocks) {
    if (covers(block, end)) {
      end = lineAt(draft.lines, block.end).end;
    }
  }
  return { start: line.start, end };
}

/**
 * The edit that inserts a snippet. A fence, a command or a keyword works only on a line of its own,
 * outside comments and code, so it goes to the cursor only if that is on such a line.
 */
export function placeSnippet(
  { draft }: Description,
  { body, edit }: DescriptionSnippet,
  offset: number,
): Edit {
  const line = lineWithItsBlocks(draft, offset);
  const isLineFree = textOf(draft.text, line).trim() === '' && line.end <= draft.unclosedAt;
  if (edit && (draft.notes.length > 0 || !isLineFree)) {
    return replace(edit, toSnippet(edit.text));
  }
  return isLineFree ? replace(line, body) : appendParagraph(draft, line, body);
}
