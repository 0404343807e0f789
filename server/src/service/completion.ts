import {
  CompletionItemKind,
  InsertTextFormat,
  type Command,
  type CompletionItem,
  type CompletionList,
} from 'vscode-languageserver-types';
import type { GitHubReader, Issue } from '../../../common/github/types';
import { singleLine } from '../../../common/markdown-text';
import { complete } from '../assist/completion';
import { issueQueryAt } from '../assist/issue-completion';
import { withoutStops } from '../assist/snippet-syntax';
import type { Completion, Suggestion } from '../assist/suggestion';
import { lineAt } from '../text/lines';
import { textOf } from '../text/span';
import type { Cursor } from './documents';

/** What the completions depend on besides the text. */
export interface Completer {
  isRelnoteClient: boolean;
  hasSnippets: boolean;
  triggerCharacter?: string;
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

const NEXT_COMMANDS = {
  suggest: { title: 'Suggest', command: 'editor.action.triggerSuggest' },
  // Outside a snippet it does nothing.
  stop: { title: 'Next', command: 'jumpToNextSnippetPlaceholder' },
};

const commandFor = (editor: Completer, next: Suggestion['next']): Command | undefined =>
  next && editor.isRelnoteClient ? NEXT_COMMANDS[next] : undefined;

function toItem(editor: Completer, cursor: Cursor, completion: Completion, suggestion: Suggestion): CompletionItem {
  const { label, kind, detail, text = label, also, next } = suggestion;
  const { span, isUnfiltered } = completion;
  const isSnippet = kind === 'snippet' || kind === 'tag';
  // The editor matches from the start of a word, and to it `@` does not part words.
  const ownFilter = kind === 'person' ? `${label.slice(1)} ${label}` : undefined;
  const hasStops = editor.hasSnippets;
  return {
    label,
    kind: KINDS[kind],
    detail,
    labelDetails: detail && kind !== 'heading' ? { description: detail } : undefined,
    filterText: isUnfiltered ? textOf(cursor.description.draft.text, span) : ownFilter,
    insertTextFormat: isSnippet && hasStops ? InsertTextFormat.Snippet : InsertTextFormat.PlainText,
    textEdit: { range: cursor.range(span), newText: isSnippet && !hasStops ? withoutStops(text) : text },
    additionalTextEdits: also && [{ range: cursor.range(also), newText: also.text }],
    command: commandFor(editor, next),
  };
}

/** A further word is looked up only while those before it match, so that a sentence after `#word` goes nowhere. */
async function issuesFor(github: GitHubReader, repository: string, query: string): Promise<Issue[]> {
  const words = query.trim().split(' ');
  let issues: Issue[] = [];
  for (let count = 1; count <= words.length && (count === 1 || issues.length > 0); count++) {
    const reply = await github.findIssues(repository, words.slice(0, count).join(' '));
    issues = reply.ok ? reply.value : [];
  }
  return issues;
}

async function completeIssue(editor: Completer, cursor: Cursor): Promise<CompletionList | undefined> {
  const { checked, description, offset, range } = cursor;
  const typed = issueQueryAt(description, offset);
  const repository = typed?.repository ?? description.context.repository;
  if (!typed || repository === undefined || !checked.project.query.isOnline) return undefined;
  const { query } = typed;
  const issues = await issuesFor(checked.project.query.github, repository, query);
  const isNumber = /^\d+$/.test(query);
  const item = (number: string, title: string, description: string): CompletionItem => ({
    label: `#${number} ${title}`.trim(),
    kind: CompletionItemKind.Reference,
    labelDetails: { description },
    // The gateway has matched them already, by words that the editor's filter would not find.
    filterText: query === '' ? `#${title.replace(/\d/g, '')}` : `#${query}`,
    textEdit: { range: range(typed), newText: `#${number}` },
    command: commandFor(editor, typed.isAnswer ? 'stop' : undefined),
  });
  const itemOf = ({ number, title, state, isPull }: Issue): CompletionItem =>
    item(String(number), singleLine(title), `${state} ${isPull ? 'pull request' : 'issue'}`);
  const exact = issues.find(({ number }) => String(number) === query);
  const asTyped = isNumber && issues.length > 0 ? [exact ? itemOf(exact) : item(query, '', 'as typed')] : [];
  // An incomplete list stays on screen until its successor arrives, and Tab would take from it a number that was not
  // typed. These are complete, and no further digit matches their filter texts.
  return {
    isIncomplete: query !== '' && !isNumber,
    items: inOrder([...asTyped, ...issues.filter((issue) => issue !== exact).map(itemOf)]),
  };
}

export async function completeAt(cursor: Cursor, editor: Completer): Promise<CompletionList | undefined> {
  const completion = complete(cursor.description, cursor.offset);
  const { span, suggestions } = completion;
  if (suggestions.length === 0) return completeIssue(editor, cursor);
  // After a finished label or heading, a space should not bring up another.
  const { text, lines } = cursor.description.draft;
  const typed = text.slice(lineAt(lines, cursor.offset).start, cursor.offset);
  if (editor.triggerCharacter === ' ' && /^(?:[/#]|\*\*)\S* \S/.test(typed)) return undefined;
  // The editor filters a complete list at once, so a quick Tab takes what was typed. It must ask again for snippets
  // and headings, or it would match prose loosely against them.
  const isLoose = ({ kind }: Suggestion): boolean => kind === 'snippet' || kind === 'heading' || kind === 'tag';
  const items = suggestions.map((it) => toItem(editor, cursor, completion, it));
  return {
    isIncomplete: suggestions.every(isLoose) && span.start === cursor.offset - typed.length,
    items: inOrder(items),
  };
}
