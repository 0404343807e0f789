/** Completion in descriptions and in note files. */
import {
  CompletionItemKind,
  InsertTextFormat,
  type Command,
  type CompletionItem,
  type CompletionList,
} from 'vscode-languageserver-types';
import { complete } from '../assist/completion/complete';
import { issueQueryAt, type IssueQuery } from '../assist/completion/issues';
import { issueRows } from '../assist/completion/issue-rows';
import { withFirstStopOnly, withoutStops } from '../assist/snippets/syntax';
import type { Completion, Suggestion } from '../assist/completion/suggestion';
import { lineAt, offsetOf, rangeOf, type Position } from '../text/lines';
import { textOf } from '../text/span';
import type { CheckedNoteFile } from './checked';
import type { DescriptionCursor } from './cursor';
import { changedFilesOf } from './note-files';

/** What completion must know of the editor that asks for it. */
export interface CompletionClient {
  isRelnoteClient: boolean;
  hasSnippets: boolean;
  triggerCharacter?: string;
  /** Waits, and answers whether nothing more was typed meanwhile. */
  hasPaused(typed: IssueQuery): Promise<boolean>;
}

/** Digits are among them, because the list of issues for `#1` does not hold for `#12`. */
export const TRIGGER_CHARACTERS = '/ #@`[:0123456789'.split('');

const ITEM_KINDS: Record<Suggestion['kind'], CompletionItemKind> = {
  command: CompletionItemKind.Function,
  label: CompletionItemKind.EnumMember,
  person: CompletionItemKind.Value,
  heading: CompletionItemKind.Struct,
  tag: CompletionItemKind.Keyword,
  snippet: CompletionItemKind.Snippet,
  word: CompletionItemKind.Constant,
};

/** The kinds of suggestion that an editor's fuzzy filter would match against ordinary prose. */
const LOOSE_KINDS: readonly Suggestion['kind'][] = ['snippet', 'heading', 'tag'];

/**
 * Matches a command, heading or bold label that has a second word, as in `/kind bug` or `## Why`.
 */
const FINISHED_LINE = /^(?:[/#]|\*\*)\S* \S/;

const SUGGEST_AGAIN: Command = { title: 'Suggest', command: 'editor.action.triggerSuggest' };
/** Opens the list as typing would: no row is chosen, and an empty list shows no message. */
const SUGGEST_QUIETLY: Command = { ...SUGGEST_AGAIN, arguments: [{ auto: true }] };

/** Makes the editor keep the items in their order, where it would sort them by label. */
function inOrder(items: CompletionItem[]): CompletionItem[] {
  return items.map((item, index) => ({ ...item, sortText: String(index).padStart(4, '0') }));
}

function snippetFor(client: CompletionClient, snippet: string): string {
  if (!client.hasSnippets) {
    return withoutStops(snippet);
  }
  // In Relnote's own client, Tab moves through the form and not through a snippet.
  if (client.isRelnoteClient) {
    return withFirstStopOnly(snippet);
  }
  return snippet;
}

/** Gives the text that the editor matches the typing against, where the label would not do. */
function filterTextFor(
  cursor: DescriptionCursor,
  completion: Completion,
  suggestion: Suggestion,
): string | undefined {
  if (completion.isUnfiltered) {
    return textOf(cursor.description.draft.text, completion.span);
  }
  // The editor matches from the start of a word, so "oc" would not find "@octocat".
  if (suggestion.kind === 'person') {
    return `${suggestion.label.slice(1)} ${suggestion.label}`;
  }
  return undefined;
}

function toItem(
  client: CompletionClient,
  cursor: DescriptionCursor,
  completion: Completion,
  suggestion: Suggestion,
): CompletionItem {
  const { label, kind, detail, text = label, also, next } = suggestion;
  const isSnippet = kind === 'snippet' || kind === 'tag';
  const newText = isSnippet ? snippetFor(client, text) : text;
  const hasTabStops = isSnippet && client.hasSnippets;
  const leadsToMore = next === 'suggest' || kind === 'tag';
  return {
    label,
    kind: ITEM_KINDS[kind],
    detail,
    labelDetails: detail && kind !== 'heading' ? { description: detail } : undefined,
    filterText: filterTextFor(cursor, completion, suggestion),
    insertTextFormat: hasTabStops ? InsertTextFormat.Snippet : InsertTextFormat.PlainText,
    textEdit: { range: cursor.range(completion.span), newText },
    additionalTextEdits: also && [{ range: cursor.range(also), newText: also.text }],
    command: client.isRelnoteClient && leadsToMore ? SUGGEST_QUIETLY : undefined,
  };
}

function issueItems(
  cursor: DescriptionCursor,
  typed: IssueQuery,
  matches: Parameters<typeof issueRows>[2],
): CompletionItem[] {
  const items = issueRows(cursor.description, typed, matches).map((row) => ({
    label: row.label,
    kind: CompletionItemKind.Reference,
    labelDetails: { description: row.detail },
    filterText: row.filter,
    textEdit: { range: cursor.range(row.edit), newText: row.edit.text },
  }));
  return inOrder(items);
}

/** Completes a reference to an issue by its number, as in `#12`, or by words, as in `#leak`. */
async function completeIssue(
  client: CompletionClient,
  cursor: DescriptionCursor,
): Promise<CompletionList | undefined> {
  const typed = issueQueryAt(cursor.description, cursor.offset);
  if (!typed) {
    return undefined;
  }
  const { isOnline, github } = cursor.checked.project.query;
  const repository = typed.repository ?? cursor.description.context.repository;
  const isSearch = /\D/.test(typed.query);
  // Relnote's own client asks again by itself, since an incomplete list would stay on screen while
  // it is out of date.
  const isIncomplete = isSearch && !client.isRelnoteClient;

  if (!isOnline || repository === undefined) {
    const items = issueItems(cursor, typed, { issues: [] });
    return items.length > 0 ? { isIncomplete, items } : undefined;
  }

  if (isSearch && !(await client.hasPaused(typed))) {
    return { isIncomplete, items: [] };
  }
  const reply = await github.findIssues(repository, typed.query);
  const matches = reply.ok ? reply.value : { issues: [], failure: reply.failure };
  return { isIncomplete, items: issueItems(cursor, typed, matches) };
}

/** Completes in a description or its title. */
export async function completeAt(
  cursor: DescriptionCursor,
  client: CompletionClient,
): Promise<CompletionList | undefined> {
  const completion = complete(cursor.description, cursor.offset);
  const { span, suggestions } = completion;
  if (suggestions.length === 0) {
    const isInTitle = cursor.offset < 0;
    return isInTitle ? undefined : completeIssue(client, cursor);
  }

  // After a finished label or heading, a space should not bring up another.
  const { text, lines } = cursor.description.draft;
  const typed = text.slice(lineAt(lines, cursor.offset).start, cursor.offset);
  if (client.triggerCharacter === ' ' && FINISHED_LINE.test(typed)) {
    return undefined;
  }

  // The editor filters a complete list at once, so that a quick Tab takes what was typed. For
  // snippets and headings it must ask again, or they would pop up while prose is typed.
  const startsLine = span.start === cursor.offset - typed.length;
  const isIncomplete = startsLine && suggestions.every(({ kind }) => LOOSE_KINDS.includes(kind));
  const items = suggestions.map((suggestion) => toItem(client, cursor, completion, suggestion));
  return { isIncomplete, items: inOrder(items) };
}

export function completeInNoteFile(
  checked: CheckedNoteFile,
  position: Position,
  isRelnoteClient: boolean,
): CompletionList | undefined {
  const { file, lines, text, project } = checked;
  const offset = offsetOf(lines, position);
  const completion = file.store.complete?.(text, offset, changedFilesOf(project.notes));
  if (!completion) {
    return undefined;
  }

  // The editor filters by all that is typed, which may start with a quotation mark.
  const typed = textOf(text, completion.span);
  const quote = ['"', "'"].find((mark) => typed.startsWith(mark)) ?? '';
  const range = rangeOf(lines, completion.span);
  const items = completion.choices.map((choice) => ({
    label: choice.label,
    kind: CompletionItemKind.EnumMember,
    labelDetails: choice.detail === undefined ? undefined : { description: choice.detail },
    filterText: quote + choice.label,
    textEdit: { range, newText: choice.text ?? choice.label },
    command: choice.isFollowedByMore && isRelnoteClient ? SUGGEST_AGAIN : undefined,
  }));
  return { isIncomplete: false, items: inOrder(items) };
}
