import type { Description } from '../analysis/analysis';
import { fenced, type NoteForm } from '../dialects/dialect';
import type { Draft } from '../draft/draft';
import { hasTypedFence, holderName, noneOf, writeNote, type NoteToWrite } from '../profile/note-form';
import { runs } from '../profile/profile';
import { appendParagraph, putNote } from '../rules/placement';
import { PROMPTS } from '../rules/prompts';
import { replace, type Edit } from '../text/edits';
import { lineAt } from '../text/lines';
import { covers, textOf, type Span } from '../text/span';
import { templateSnippet } from './form/new-draft';
import { ACTION_NOTE, blankNote, categoryStops, openNote, saysNothing } from './note-snippet';
import { stop, toSnippet } from './snippet-syntax';

export interface Snippet {
  /** What one types to get it. */
  name: string;
  description: string;
  /** In the snippet syntax of the Language Server Protocol. */
  body: string;
  /** Where it goes if the draft has a place for it. Its text has stops, but is not yet a snippet. */
  edit?: Edit;
}

function noteSnippets(description: Description, form: NoteForm): Snippet[] {
  const { draft, profile } = description;
  const [first] = draft.notes;
  const isOpen = !first || saysNothing(description, first);
  if (!isOpen && !form.several) return [];
  const name = holderName(form);
  const written = (note: NoteToWrite): Pick<Snippet, 'body' | 'edit'> => ({
    body: toSnippet(writeNote(form, note)),
    edit: isOpen ? putNote(draft, form, note) : undefined,
  });
  const none = isOpen ? noneOf(form) : undefined;
  const cherryPick = `Cherry pick of #${stop(PROMPTS.parent)} on release-${stop(PROMPTS.version)}.\n\n/kind ${stop()}\n\n${blankNote(form)}`;
  return [
    {
      name: form.syntax === 'fence' && form.marker !== '' ? form.marker : 'release-note',
      description: `A release note in its ${name}`,
      body: toSnippet(blankNote(form)),
      edit: isOpen ? openNote(draft, form, first) : undefined,
    },
    none !== undefined && {
      name: 'none',
      description: `A ${name} that says no note is needed`,
      ...written({ categories: hasTypedFence(form) ? categoryStops(form, first) : undefined, ...none }),
    },
    runs(profile, 'prow-release-note') &&
      form.categoriesIn === undefined && {
        name: 'action-required',
        description: 'A note that tells upgraders to act',
        ...written({ text: ACTION_NOTE }),
      },
    runs(profile, 'krel') &&
      !first && { name: 'cherry-pick', description: 'The description of a cherry-pick', body: toSnippet(cherryPick) },
  ].filter((snippet) => snippet !== false);
}

/** The snippets that suit the project and the draft. None of them adds a second note where only one is read. */
export function snippetsFor(description: Description): Snippet[] {
  const { profile, draft } = description;
  const docs = fenced('docs', `- [${stop('Usage')}]: ${stop(PROMPTS.link)}`);
  const isFresh = draft.notes.length === 0 && draft.sections.length === 0 && profile.template.trim() !== '';
  const wantsDocs = runs(profile, 'krel') && !draft.codeBlocks.some(({ info }) => info === 'docs');
  return [
    isFresh && { name: 'template', description: 'The whole pull request template', body: templateSnippet(description) },
    ...(profile.note ? noteSnippets(description, profile.note) : []),
    wantsDocs && { name: 'docs', description: 'A block of links to documentation', body: toSnippet(docs) },
    { name: 'fixes', description: 'Close an issue on merge', body: toSnippet(`Fixes #${stop()}`) },
  ].filter((snippet) => snippet !== false);
}

/** The line of an offset, up to the end of any comment, code block or note that goes on from there. */
function reachOf({ lines, comments, codeBlocks, notes }: Draft, offset: number): Span {
  const { start, end } = lineAt(lines, offset);
  const holders = notes.map(({ holder }) => holder);
  const enclosing = [...comments, ...codeBlocks, ...holders].sort((a, b) => a.start - b.start);
  return { start, end: enclosing.reduce((at, it) => (covers(it, at) ? lineAt(lines, it.end).end : at), end) };
}

/** A fence, a command or a keyword works only on a line of its own, outside comments and code. */
export function placeSnippet({ draft }: Description, { body, edit }: Snippet, offset: number): Edit {
  const reach = reachOf(draft, offset);
  const isFree = textOf(draft.text, reach).trim() === '' && reach.end <= draft.unclosedAt;
  if (edit && (draft.notes.length > 0 || !isFree)) return replace(edit, toSnippet(edit.text));
  return isFree ? replace(reach, body) : appendParagraph(draft, reach, body);
}
