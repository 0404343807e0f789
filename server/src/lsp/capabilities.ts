/**
 * Turns the service's answers into what this editor has said that it understands, and nothing more.
 */
import {
  CompletionItemKind,
  DiagnosticSeverity,
  MarkupKind,
  SymbolKind,
  type ClientCapabilities,
  type CodeAction,
  type CompletionItem,
  type Diagnostic as LspDiagnostic,
  type DocumentSymbol,
  type MarkupContent,
  type SymbolInformation,
} from 'vscode-languageserver/node';
import { SERVER_COMMANDS } from '../../../common/protocol';
import type { Diagnostic, OfferedAction } from '../service';
import type { Editor } from './editor';
import type { DocumentVersion } from './open-document';
import { plainText } from './plain-text';
import { RULE_LINKS } from './rule-links';
import { toWorkspaceEdit } from './workspace-edit';

export const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
};

export function toDiagnostic(
  capabilities: ClientCapabilities,
  diagnostic: Diagnostic,
): LspDiagnostic {
  const { rule, severity, range, message } = diagnostic;
  const showsLinks = capabilities.textDocument?.publishDiagnostics?.codeDescriptionSupport;
  const href = RULE_LINKS.get(rule);
  return {
    source: 'relnote',
    code: rule,
    codeDescription: showsLinks && href ? { href } : undefined,
    severity: SEVERITIES[severity],
    range,
    message,
  };
}

/** Gives nothing if the editor could not carry the action out. */
export function toCodeAction(
  editor: Editor,
  document: DocumentVersion,
  action: OfferedAction,
): CodeAction | undefined {
  const { capabilities } = editor;
  const { title, kind, diagnostic, changes } = action;
  const diagnostics = diagnostic && [toDiagnostic(capabilities, diagnostic)];

  if (changes === 'open-note') {
    if (!editor.isRelnoteClient) {
      return undefined;
    }
    const command = { title, command: 'relnote.addReleaseNote' };
    return { title, kind, diagnostics, isPreferred: true, command };
  }

  const canPrefer = capabilities.textDocument?.codeAction?.isPreferredSupport;
  const isPreferred = canPrefer ? action.isPreferred : undefined;
  if (changes === 'inherit') {
    if (!capabilities.workspace?.applyEdit) {
      return undefined;
    }
    const command = { title, command: SERVER_COMMANDS.inheritNotes, arguments: [document.uri] };
    return { title, kind, diagnostics, isPreferred, command };
  }

  const edit = toWorkspaceEdit(editor, document, changes);
  return edit && { title, kind, diagnostics, isPreferred, edit };
}

/** An editor that takes only bare commands as code actions is offered none. */
export function takesCodeActions(capabilities: ClientCapabilities): boolean {
  return Boolean(capabilities.textDocument?.codeAction?.codeActionLiteralSupport);
}

export function toCompletionItem(
  capabilities: ClientCapabilities,
  item: CompletionItem,
): CompletionItem {
  const support = capabilities.textDocument?.completion;
  const converted = { ...item };

  // An editor that lists no kinds knows only those of the protocol's first version.
  const listsKinds = support?.completionItemKind?.valueSet !== undefined;
  const isLaterKind = (item.kind ?? 0) > CompletionItemKind.Reference;
  if (isLaterKind && !listsKinds) {
    converted.kind = CompletionItemKind.Value;
  }

  if (!support?.completionItem?.labelDetailsSupport) {
    converted.detail ??= item.labelDetails?.description;
    delete converted.labelDetails;
  }
  return converted;
}

/**
 * Replaces the kinds that came after the protocol's first version, in a symbol and its children.
 */
function withFirstVersionKinds(symbol: DocumentSymbol): DocumentSymbol {
  return {
    ...symbol,
    kind: symbol.kind <= SymbolKind.Array ? symbol.kind : SymbolKind.Field,
    children: symbol.children?.map(withFirstVersionKinds),
  };
}

function flattenSymbols(
  uri: string,
  symbols: DocumentSymbol[],
  containerName?: string,
): SymbolInformation[] {
  return symbols.flatMap(({ name, kind, range, children = [] }) => {
    const symbol = { name, kind, location: { uri, range }, containerName };
    return [symbol, ...flattenSymbols(uri, children, name)];
  });
}

export function toSymbols(
  capabilities: ClientCapabilities,
  uri: string,
  symbols: DocumentSymbol[],
): DocumentSymbol[] | SymbolInformation[] {
  const support = capabilities.textDocument?.documentSymbol;
  const listsKinds = support?.symbolKind?.valueSet !== undefined;
  const tree = listsKinds ? symbols : symbols.map(withFirstVersionKinds);
  if (support?.hierarchicalDocumentSymbolSupport) {
    return tree;
  }
  return flattenSymbols(uri, tree);
}

export function toMarkup(capabilities: ClientCapabilities, markdown: string): MarkupContent {
  const formats = capabilities.textDocument?.hover?.contentFormat;
  if (formats?.includes(MarkupKind.Markdown)) {
    return { kind: MarkupKind.Markdown, value: markdown };
  }
  return { kind: MarkupKind.PlainText, value: plainText(markdown) };
}
