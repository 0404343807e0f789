import type { Description } from '../analysis/analysis';
import type { NoteForm } from '../dialects/dialect';
import { COMMANDS, EXTRA_LABELS, isLabelGroup } from '../profile/commands';
import { hasTypedFence, writeCategories } from '../profile/note-form';
import { labellerOf, namesIn, runs } from '../profile/profile';
import { ROLES } from '../profile/roles';
import { lineAt } from '../text/lines';
import { findCovering, spanAt, touches, type Span } from '../text/span';
import { plainWords } from '../text/words';
import { blankAt } from './blanks';
import { nameForType } from './guesses';
import { issueAnswers } from './issue-completion';
import { completeNote } from './note-completion';
import { completePeople, peopleFor } from './people-completion';
import { stop, toSnippet } from './snippet-syntax';
import { snippetsFor } from './snippets';
import type { Completion, Suggestion } from './suggestion';
import { completeTitle } from './title-completion';

export function labelNames({ profile: { labels, kinds }, title }: Description, group: string): string[] {
  if (group === 'label') return EXTRA_LABELS;
  const known = namesIn(labels.known.keys(), group);
  return group === 'kind' ? [...new Set([nameForType(title?.text, kinds) ?? [], kinds, known].flat())] : known;
}

function commands(description: Description): Suggestion[] {
  const { profile } = description;
  const isUseful = (name: string, family: string): boolean =>
    family === 'label'
      ? profile.labels.source === 'repository' || labelNames(description, name).length > 0
      : family !== 'inert' && family !== 'other';
  const isRead = (name: string): boolean =>
    runs(profile, 'prow-commands') || profile.checkers.some((it) => it.labelGroups?.includes(name));
  return [...COMMANDS]
    .filter(([name, { family }]) => isRead(name) && isUseful(name, family))
    .map(([name, { purpose, argument, family }]) => ({
      label: `/${name}`,
      kind: 'command',
      detail: purpose,
      text: argument === undefined && family !== 'people' ? `/${name}` : `/${name} `,
      next: family === 'label' || name === 'label' || peopleFor(description, name).length > 0 ? 'suggest' : undefined,
    }));
}

function labels(description: Description, group: string, taken: readonly string[]): Suggestion[] {
  return labelNames(description, group)
    .filter((name) => !taken.includes(name))
    .map((name) => ({
      label: name,
      kind: 'label',
      detail: description.profile.labels.known.get(`${group}/${name}`),
      next: 'stop',
    }));
}

/** Whole commands, on the empty line where a label is asked for. */
function missingLabels(description: Description, offset: number): Suggestion[] {
  const group = description.draft.sections.length > 0 ? blankAt(description, offset)?.group : undefined;
  if (group === undefined) return [];
  return labels(description, group, []).map((it) => ({ ...it, label: `/${group} ${it.label}` }));
}

function headings({ draft, profile }: Description, line: Span, typed: string): Suggestion[] {
  const present = new Set(draft.sections.filter(({ heading }) => !touches(line, heading.start)).map(({ id }) => id));
  return profile.sections
    .filter(({ id, title }) => !present.has(id) && ` ${plainWords(title)}`.includes(` ${plainWords(typed)}`))
    .map(({ heading, role }) => ({ label: heading, kind: 'heading', detail: role && ROLES[role].purpose }));
}

/** Each tag that opens a note, and what it is for. */
function noteTags(form: NoteForm): [string, string][] {
  if (!hasTypedFence(form)) return [[form.marker, 'The release note']];
  const second = form.subcategories ? [stop()] : [];
  return (form.categories ?? []).map(({ name, use = '' }) => [
    form.marker + writeCategories(form, [name, ...second]),
    use,
  ]);
}

function fenceTags({ draft, profile }: Description, line: Span): Suggestion[] {
  const block = findCovering(draft.codeBlocks, line.start);
  if (block?.start !== line.start) return [];
  // The fence just typed pairs with any later bare one, which is its own only if no other block starts between.
  const body = draft.text.slice(line.end, block.end);
  const isClosed = body.trimEnd().endsWith('```') && !/^(?:```\w|#{1,6} )/m.test(body);
  const tag = (name: string, detail: string): Suggestion => ({
    label: `\`\`\`${name.replace(` ${stop()}`, '')}`,
    kind: 'tag',
    detail,
    text: toSnippet(`\`\`\`${name}${isClosed ? '' : `\n${stop()}\n\`\`\``}`),
  });
  const { note: form } = profile;
  const hasNote = draft.noteBlocks.some(({ opening }) => opening.place === 'body' && !touches(line, opening.start));
  return [
    ...(form?.syntax === 'fence' && (form.several || !hasNote)
      ? noteTags(form).map(([name, detail]) => tag(name, detail))
      : []),
    ...(runs(profile, 'krel') && !draft.text.includes('```docs') ? [tag('docs', 'Links to documentation')] : []),
  ];
}

/** What can be written at an offset, from the draft and the profile alone. In running prose, nothing. */
export function complete(description: Description, offset: number): Completion {
  const { draft, profile } = description;
  const inTitle = completeTitle(description, offset);
  if (inTitle) return inTitle;
  const line = lineAt(draft.lines, offset);
  const typed = draft.text.slice(line.start, offset);
  const fromLineStart = (suggestions: Suggestion[]): Completion => ({
    span: { start: line.start, end: offset },
    suggestions,
  });
  const hasCommands = labellerOf(profile) !== undefined;

  if (typed.length > 200 || findCovering(draft.comments, line.start)) return fromLineStart([]);
  const inNote = completeNote(description, offset);
  if (inNote) return inNote;
  if (/^```[\w-]*$/.test(typed)) return fromLineStart(fenceTags(description, line));
  if (findCovering(draft.codeBlocks, line.start)) return fromLineStart([]);
  if (/^(?:#{1,6}(?: .*)?|\*\*.*)$/.test(typed)) return fromLineStart(headings(description, line, typed));
  if (hasCommands && /^\/[\w-]*$/.test(typed)) return fromLineStart(commands(description));
  const people = completePeople(description, typed, offset);
  if (people) return people;
  const [command = '', ...words] = typed.split(' ');
  const [group, word] = [command.slice(1), words.pop()];
  if (hasCommands && typed.startsWith('/') && word !== undefined && (isLabelGroup(group) || group === 'label')) {
    const isUnfiltered = word !== '' && blankAt(description, offset)?.group === group;
    return {
      span: spanAt(offset - word.length, word.length),
      suggestions: labels(description, group, words),
      isUnfiltered,
    };
  }
  if (!/^[\w/-]*$/.test(typed) || offset < line.end) return fromLineStart([]);
  const answers = [
    ...issueAnswers(description, { start: line.start, end: offset }),
    ...(typed === '' ? missingLabels(description, offset) : []),
  ];
  if (answers.length > 0) return fromLineStart(answers);
  const snippets = snippetsFor(description)
    // Typed, it would be a second note beside the empty one.
    .filter(({ edit }) => !edit || draft.notes.length === 0)
    .map(({ name, description: detail, body }): Suggestion => ({ label: name, kind: 'snippet', detail, text: body }));
  // Their names are in lower case, so the capital that starts a sentence brings none up.
  return fromLineStart(snippets.filter(({ label }) => label.startsWith(typed)));
}
