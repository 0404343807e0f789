import {
  CompletionItemKind,
  InsertTextFormat,
  type Command,
  type CompletionItem,
  type CompletionList,
} from 'vscode-languageserver-types';
import { complete } from '../assist/completion';
import { issueQueryAt, type IssueQuery } from '../assist/issue-completion';
import { issueRows } from '../assist/issue-rows';
import { withFirstStopOnly, withoutStops } from '../assist/snippet-syntax';
import type { Completion, Suggestion } from '../assist/suggestion';
import { lineAt } from '../text/lines';
import { textOf } from '../text/span';
import type { Cursor } from './documents';

/** What the completions depend on besides the text. */
export interface Completer {
  isRelnoteClient: boolean;
  hasSnippets: boolean;
  triggerCharacter?: string;
  /** Waits, and answers whether nothing more was typed meanwhile. */
  hasPaused(typed: IssueQuery): Promise<boolean>;
}

/** Digits too, since a list of issues holds for one number only. */
export const TRIGGER_CHARACTERS = '/ #@`[:0123456789'.split('');

const KINDS: Record<Suggestion['kind'], CompletionItemKind> = {
  command: CompletionItemKind.Function,
  label: CompletionItemKind.EnumMember,
  person: CompletionItemKind.Value,
  heading: CompletionItemKind.Struct,
  tag: CompletionItemKind.Keyword,
  snippet: CompletionItemKind.Snippet,
  word: CompletionItemKind.Constant,
};

const inOrder = (items: CompletionItem[]): CompletionItem[] =>
  items.map((item, index) => ({ ...item, sortText: String(index).padStart(4, '0') }));

/** As if typing had brought the list up, so that no row is chosen and no message shows where there is none. */
const OPEN_LIST: Command = { title: 'Suggest', command: 'editor.action.triggerSuggest', arguments: [{ auto: true }] };

/** In Relnote's own client, Tab is the form's. An editor without tab stops gets plain text. */
function snippetFor(editor: Completer, snippet: string): string {
  if (!editor.hasSnippets) return withoutStops(snippet);
  return editor.isRelnoteClient ? withFirstStopOnly(snippet) : snippet;
}

function toItem(editor: Completer, cursor: Cursor, completion: Completion, suggestion: Suggestion): CompletionItem {
  const { label, kind, detail, text = label, also, next } = suggestion;
  const { span, isUnfiltered } = completion;
  const isSnippet = kind === 'snippet' || kind === 'tag';
  // The editor matches from the start of a word, and to it `@` does not part words.
  const ownFilter = kind === 'person' ? `${label.slice(1)} ${label}` : undefined;
  return {
    label,
    kind: KINDS[kind],
    detail,
    labelDetails: detail && kind !== 'heading' ? { description: detail } : undefined,
    filterText: isUnfiltered ? textOf(cursor.description.draft.text, span) : ownFilter,
    insertTextFormat: isSnippet && editor.hasSnippets ? InsertTextFormat.Snippet : InsertTextFormat.PlainText,
    textEdit: { range: cursor.range(span), newText: isSnippet ? snippetFor(editor, text) : text },
    additionalTextEdits: also && [{ range: cursor.range(also), newText: also.text }],
    command: editor.isRelnoteClient && (next === 'suggest' || kind === 'tag') ? OPEN_LIST : undefined,
  };
}

async function completeIssue(editor: Completer, cursor: Cursor): Promise<CompletionList | undefined> {
  const { checked, description, offset, range } = cursor;
  const typed = issueQueryAt(description, offset);
  if (!typed) return undefined;
  const { isOnline, github } = checked.project.query;
  const { query, repository = description.context.repository } = typed;
  const isWords = /\D/.test(query);
  // Relnote's own client asks again by itself, since an incomplete list would stay on screen while it is out of date.
  const isIncomplete = isWords && !editor.isRelnoteClient;
  const canAsk = isOnline && repository !== undefined;
  if (canAsk && isWords && !(await editor.hasPaused(typed))) return { isIncomplete, items: [] };
  const reply = canAsk ? await github.findIssues(repository, query) : undefined;
  const matches = reply?.ok ? reply.value : { issues: [], failure: reply?.failure };
  const items = issueRows(description, typed, matches).map(({ label, detail, filter, edit }): CompletionItem => ({
    label,
    kind: CompletionItemKind.Reference,
    labelDetails: { description: detail },
    filterText: filter,
    textEdit: { range: range(edit), newText: edit.text },
  }));
  return canAsk || items.length > 0 ? { isIncomplete, items: inOrder(items) } : undefined;
}

export async function completeAt(cursor: Cursor, editor: Completer): Promise<CompletionList | undefined> {
  const completion = complete(cursor.description, cursor.offset);
  const { span, suggestions } = completion;
  if (suggestions.length === 0) return cursor.offset < 0 ? undefined : completeIssue(editor, cursor);
  // After a finished label or heading, a space should not bring up another.
  const { text, lines } = cursor.description.draft;
  const typed = text.slice(lineAt(lines, cursor.offset).start, cursor.offset);
  if (editor.triggerCharacter === ' ' && /^(?:[/#]|\*\*)\S* \S/.test(typed)) return undefined;
  // The editor filters a complete list at once, so a quick Tab takes what was typed. It must ask again for snippets
  // and headings, or it would match prose loosely against them.
  const isLoose = ({ kind }: Suggestion): boolean => kind === 'snippet' || kind === 'heading' || kind === 'tag';
  const items = suggestions.map((it) => toItem(editor, cursor, completion, it));
  const isIncomplete = suggestions.every(isLoose) && span.start === cursor.offset - typed.length;
  return { isIncomplete, items: inOrder(items) };
}
