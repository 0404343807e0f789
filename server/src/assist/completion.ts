import type { Description } from '../analysis/analysis';
import { fenced, type NoteForm } from '../dialects/dialect';
import { namesOf } from '../dialects/title-form';
import { COMMANDS, EXTRA_LABELS, isLabelGroup } from '../profile/commands';
import { FENCE, hasTypedFence, writeCategories } from '../profile/note-form';
import { labellerOf, namesIn, readsCommand, runs } from '../profile/profile';
import { ROLES } from '../profile/roles';
import { lineAt } from '../text/lines';
import { findCovering, spanAt, touches, type Span } from '../text/span';
import { plainWords } from '../text/words';
import { openChoiceAt } from './form/stops';
import { nameForType } from './guesses';
import { issueAnswers } from './issue-completion';
import { completeNote } from './note-completion';
import { stop, toSnippet } from './snippet-syntax';
import { snippetsFor } from './snippets';
import type { Completion, Suggestion } from './suggestion';

export function labelNames({ profile: { labels, kinds }, title }: Description, group: string): string[] {
  if (group === 'label') return EXTRA_LABELS;
  const known = namesIn(labels.known.keys(), group);
  return group === 'kind' ? [...new Set([nameForType(title?.text, kinds) ?? [], kinds, known].flat())] : known;
}

/** Prow voids the whole line for any other character in a name. */
const LOGIN = /^[\w-]+$/;

/** The owners of the changed files, nearest first: approvers before reviewers for `/assign`, and the reverse for `/cc`. */
function peopleFor({ context: { owners }, profile }: Description, command: string): Suggestion[] {
  if (!owners || !runs(profile, 'prow-commands') || (command !== 'assign' && command !== 'cc')) return [];
  const { approvers, reviewers } = owners;
  const logins = new Set(command === 'assign' ? [...approvers, ...reviewers] : [...reviewers, ...approvers]);
  const roleOf = (login: string): string => {
    if (!approvers.includes(login)) return 'reviewer';
    return reviewers.includes(login) ? 'approver and reviewer' : 'approver';
  };
  return [...logins]
    .filter((login) => LOGIN.test(login))
    .map((login) => ({ label: `@${login}`, kind: 'person', detail: roleOf(login) }));
}

function commands(description: Description): Suggestion[] {
  const { profile } = description;
  const isUseful = (name: string, family: string): boolean =>
    family === 'label'
      ? profile.labels.source === 'repository' || labelNames(description, name).length > 0
      : family !== 'inert' && family !== 'other';
  return [...COMMANDS]
    .filter(([name, { family }]) => readsCommand(profile, name) && isUseful(name, family))
    .map(([name, { purpose, argument, family }]) => ({
      label: `/${name}`,
      kind: 'command',
      detail: purpose,
      text: argument === undefined && family !== 'people' ? `/${name}` : `/${name} `,
      next: family === 'label' || name === 'label' || peopleFor(description, name).length > 0 ? 'suggest' : undefined,
    }));
}

function labels(description: Description, group: string, taken: readonly string[] = []): Suggestion[] {
  const { known } = description.profile.labels;
  return labelNames(description, group)
    .filter((name) => !taken.includes(name))
    .map((name) => ({ label: name, kind: 'label', detail: known.get(`${group}/${name}`), next: 'stop' }));
}

/** `typed` is the line up to the offset. Nothing unless it is at an argument of a command that names people or labels. */
function completeArgument(description: Description, typed: string, offset: number): Completion | undefined {
  const [command = '', ...words] = typed.split(' ');
  const [name, word] = [command.slice(1), words.pop()];
  if (word === undefined || !command.startsWith('/')) return undefined;
  const span = spanAt(offset - word.length, word.length);
  const named = new Set(words.map((login) => login.toLowerCase().replace(/^@?/, '@')));
  const people = peopleFor(description, name.toLowerCase()).filter(({ label }) => !named.has(label));
  if (people.length > 0) return { span, suggestions: people };
  if (labellerOf(description.profile) === undefined || !(isLabelGroup(name) || name === 'label')) return undefined;
  const isUnfiltered = word !== '' && openChoiceAt(description, offset)?.group === name;
  return { span, suggestions: labels(description, name, words), isUnfiltered };
}

/** Whole commands, on the empty line where a label is asked for. */
function missingLabels(description: Description, offset: number): Suggestion[] {
  const group = description.draft.sections.length > 0 ? openChoiceAt(description, offset)?.group : undefined;
  if (group === undefined) return [];
  return labels(description, group).map((it) => ({ ...it, label: `/${group} ${it.label}` }));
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
  const { note: form } = profile;
  const hasNote = draft.noteBlocks.some(({ opening }) => opening.place === 'body' && !touches(line, opening.start));
  const tags = form?.syntax === 'fence' && (form.several || !hasNote) ? noteTags(form) : [];
  if (runs(profile, 'krel') && !draft.text.includes('```docs')) tags.push(['docs', 'Links to documentation']);
  return tags.map(([name, detail]) => ({
    label: FENCE + name.replace(` ${stop()}`, ''),
    kind: 'tag',
    detail,
    text: toSnippet(isClosed ? FENCE + name : fenced(name, stop())),
  }));
}

/** The types at the start of a title, and the scopes in its brackets. Nothing outside the title. */
function completeTitle({ title, profile }: Description, offset: number): Completion | undefined {
  if (!title?.span || !touches(title.span, offset)) return undefined;
  const { types, scopes, requireScope } = profile.title ?? {};
  const [before, after] = [title.text.slice(0, offset - title.span.start), title.text.slice(offset - title.span.start)];
  const among = (names: string[], typed: string, more: (name: string) => Partial<Suggestion>): Completion => ({
    span: spanAt(offset - typed.length, typed.length),
    suggestions: names.filter((it) => it.startsWith(typed)).map((label) => ({ label, kind: 'word', ...more(label) })),
  });
  const scope = /^\w+\((?:[^()]*, ?)?([^(),]*)$/.exec(before)?.[1];
  if (scope !== undefined)
    return among(namesOf(scopes), scope, (name) => ({ text: after === '' ? `${name}): ` : name }));
  return among(namesOf(types), before, (name) => {
    if (/^[(!:]/.test(after)) return {};
    return requireScope ? { text: `${name}(`, next: 'suggest' } : { text: `${name}: ` };
  });
}

/** What can be written at an offset, from the draft and the profile alone. In running prose, nothing. */
export function complete(description: Description, offset: number): Completion {
  const { draft, profile } = description;
  const inTitle = completeTitle(description, offset);
  if (inTitle) return inTitle;
  const line = lineAt(draft.lines, offset);
  const typed = draft.text.slice(line.start, offset);
  const span = { start: line.start, end: offset };
  const fromLineStart = (suggestions: Suggestion[]): Completion => ({ span, suggestions });

  if (typed.length > 200 || findCovering(draft.comments, line.start)) return fromLineStart([]);
  const inNote = completeNote(description, offset);
  if (inNote) return inNote;
  if (/^```[\w-]*$/.test(typed)) return fromLineStart(fenceTags(description, line));
  if (findCovering(draft.codeBlocks, line.start)) return fromLineStart([]);
  if (/^(?:#{1,6}(?: .*)?|\*\*.*)$/.test(typed)) return fromLineStart(headings(description, line, typed));
  if (labellerOf(profile) !== undefined && /^\/[\w-]*$/.test(typed)) return fromLineStart(commands(description));
  const inArgument = completeArgument(description, typed, offset);
  if (inArgument) return inArgument;
  if (!/^[\w/-]*$/.test(typed) || offset < line.end) return fromLineStart([]);
  const answers = [...issueAnswers(description, span), ...(typed === '' ? missingLabels(description, offset) : [])];
  if (answers.length > 0) return fromLineStart(answers);
  const snippets = snippetsFor(description)
    // Typed, it would be a second note beside the empty one.
    .filter(({ edit }) => !edit || draft.notes.length === 0)
    .map(({ name, description: detail, body }): Suggestion => ({ label: name, kind: 'snippet', detail, text: body }));
  // Their names are in lower case, so the capital that starts a sentence brings none up.
  return fromLineStart(snippets.filter(({ label }) => label.startsWith(typed)));
}
