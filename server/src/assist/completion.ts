import type { Description } from '../analysis/analysis';
import { COMMANDS, EXTRA_LABELS } from '../profile/commands';
import { namesIn, type Profile } from '../profile/profile';
import { ROLES } from '../profile/roles';
import { isLabelGroup } from '../rules/command/reading';
import { lineAt } from '../text/lines';
import { findCovering, spanAt, touches, type Span } from '../text/span';
import { plainWords } from '../text/words';
import { ACTION_SNIPPET, noteSnippet, snippetsFor } from './snippets';

export interface Suggestion {
  label: string;
  kind: 'command' | 'label' | 'heading' | 'tag' | 'snippet' | 'word';
  /** One line on when to use it. */
  detail?: string;
  /** What is written, if not the label. In snippet syntax for the kinds `snippet` and `tag`. */
  text?: string;
  /** Whether an argument is to be completed next. */
  continues?: boolean;
}

/** Suggestions, best first, and the typed text that they replace. */
export interface Completion {
  span: Span;
  suggestions: Suggestion[];
}

function labelNames({ labels, kinds }: Profile, group: string): string[] {
  if (group === 'label') return EXTRA_LABELS;
  const known = namesIn(labels.known.keys(), group);
  return group === 'kind' ? [...new Set([...kinds, ...known])] : known;
}

function commands({ profile }: Description): Suggestion[] {
  const isUseful = (name: string, family: string): boolean =>
    family === 'label'
      ? profile.labels.source === 'repository' || labelNames(profile, name).length > 0
      : family !== 'inert' && family !== 'other';
  return [...COMMANDS]
    .filter(([name, { family }]) => isUseful(name, family))
    .map(([name, { purpose, argument, family }]) => ({
      label: `/${name}`,
      kind: 'command',
      detail: purpose,
      text: argument === undefined && family !== 'people' ? `/${name}` : `/${name} `,
      continues: family === 'label' || name === 'label',
    }));
}

function labels({ profile }: Description, group: string, taken: readonly string[]): Suggestion[] {
  return labelNames(profile, group)
    .filter((name) => !taken.includes(name))
    .map((name) => ({ label: name, kind: 'label', detail: profile.labels.known.get(`${group}/${name}`) }));
}

function headings({ draft, profile }: Description, line: Span, typed: string): Suggestion[] {
  const present = new Set(draft.sections.filter(({ heading }) => !touches(line, heading.start)).map(({ id }) => id));
  return profile.sections
    .filter(({ id, title }) => !present.has(id) && ` ${plainWords(title)}`.includes(` ${plainWords(typed)}`))
    .map(({ heading, role }) => ({ label: heading, kind: 'heading', detail: role && ROLES[role].purpose }));
}

function fenceTags({ draft, profile }: Description, line: Span): Suggestion[] {
  const block = findCovering(draft.codeBlocks, line.start);
  if (block?.start !== line.start) return [];
  // The fence just typed pairs with any later bare one, which is its own only if no other block starts between.
  const body = draft.text.slice(line.end, block.end);
  const isClosed = body.trimEnd().endsWith('```') && !/^(?:```\w|#{1,6} )/m.test(body);
  const tag = (name: string, detail: string): Suggestion => ({
    label: `\`\`\`${name}`,
    kind: 'tag',
    detail,
    text: `\`\`\`${name}${isClosed ? '' : '\n$0\n```'}`,
  });
  const hasNote = draft.noteBlocks.some(({ opening }) => opening.place === 'body' && !touches(line, opening.start));
  return [
    ...(profile.wantsNote && !hasNote ? [tag(profile.dialect.noteTag, 'The release note')] : []),
    ...(profile.dialect.generator && !draft.text.includes('```docs') ? [tag('docs', 'Links to documentation')] : []),
  ];
}

function noteOpenings({ profile }: Description, isBlank: boolean): Suggestion[] {
  const { dialect } = profile;
  const categories = Object.entries(dialect.categories).map(([name, detail]): Suggestion => ({
    label: `[${name}]`,
    kind: 'word',
    detail,
    text: `[${name}] `,
  }));
  if (!isBlank) return categories;
  const whole: (Suggestion | false)[] = [
    dialect.hasNone && { label: 'NONE', kind: 'word', detail: 'Users cannot notice this change.' },
    { label: 'note', kind: 'snippet', detail: 'A release note', text: noteSnippet(profile) },
    dialect.prow && { label: 'ACTION REQUIRED', kind: 'snippet', detail: 'Upgraders must act.', text: ACTION_SNIPPET },
  ];
  return [...categories, ...whole.filter((suggestion) => suggestion !== false)];
}

/** What can be written at an offset, from the draft and the profile alone. In running prose, nothing. */
export function complete(description: Description, offset: number): Completion {
  const { draft, profile } = description;
  const line = lineAt(draft.lines, offset);
  const typed = draft.text.slice(line.start, offset);
  const fromLineStart = (suggestions: Suggestion[], extra = 0): Completion => ({
    span: { start: line.start, end: offset + extra },
    suggestions,
  });
  const startingSo = (suggestions: Suggestion[]): Suggestion[] =>
    suggestions.filter(({ label }) => label.toLowerCase().startsWith(typed.toLowerCase()));

  if (typed.length > 200 || findCovering(draft.comments, line.start)) return fromLineStart([]);
  if (/^```[\w-]*$/.test(typed)) return fromLineStart(fenceTags(description, line));
  const { note } = draft;
  if (note && line.start > note.start && line.end < (note.closing ?? note).end) {
    // The editor closes a bracket as it is typed.
    const closer = typed.startsWith('[') && draft.text[offset] === ']' ? 1 : 0;
    return fromLineStart(startingSo(noteOpenings(description, note.text === typed)), closer);
  }
  if (findCovering(draft.codeBlocks, line.start)) return fromLineStart([]);
  if (/^(?:#{1,6}(?: .*)?|\*\*.*)$/.test(typed)) return fromLineStart(headings(description, line, typed));
  if (profile.dialect.prow && /^\/[\w-]*$/.test(typed)) return fromLineStart(commands(description));
  const [command = '', ...words] = typed.split(' ');
  const [group, word] = [command.slice(1), words.pop()];
  if (
    profile.dialect.prow &&
    typed.startsWith('/') &&
    word !== undefined &&
    (isLabelGroup(group) || group === 'label')
  ) {
    return { span: spanAt(offset - word.length, word.length), suggestions: labels(description, group, words) };
  }
  if (!/^[\w-]*$/.test(typed) || offset < line.end) return fromLineStart([]);
  const snippets = snippetsFor(description).map(({ name, description: detail, body }): Suggestion => ({
    label: name,
    kind: 'snippet',
    detail,
    text: body,
  }));
  // Their names are in lower case, so the capital that starts a sentence brings none up.
  return fromLineStart(snippets.filter(({ label }) => label.startsWith(typed)));
}

/** The `#` and the number or word being typed after it, where an issue can be named. */
export function issueQueryAt({ draft }: Description, offset: number): (Span & { query: string }) | undefined {
  const { start } = lineAt(draft.lines, offset);
  const typed = draft.prose.slice(Math.max(start, offset - 60), offset);
  const query = /(?:^|[\s(,])#([\p{L}\p{N}_-]*)$/u.exec(typed)?.[1];
  // Alone on its line, `#` starts a heading.
  if (query === undefined || typed === '#') return undefined;
  return { start: offset - query.length - 1, end: offset, query };
}
