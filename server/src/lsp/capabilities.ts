/** Turns the service's answers into what this editor has said that it understands, and nothing more. */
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
  type WorkspaceEdit,
} from 'vscode-languageserver/node';
import { URI } from 'vscode-uri';
import { SERVER_COMMANDS } from '../../../common/protocol';
import type { Action, Diagnostic, FileChange } from '../service';
import type { Editor } from './editor';
import type { Version } from './open-document';
import { plainText } from './plain-text';
import { RULE_LINKS } from './rule-links';

export const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
};

export function toDiagnostic(
  { textDocument }: ClientCapabilities,
  found: Diagnostic,
): LspDiagnostic {
  const { rule, severity, range, message } = found;
  const href = textDocument?.publishDiagnostics?.codeDescriptionSupport
    ? RULE_LINKS.get(rule)
    : undefined;
  const codeDescription = href === undefined ? undefined : { href };
  return {
    source: 'relnote',
    code: rule,
    codeDescription,
    severity: SEVERITIES[severity],
    range,
    message,
  };
}

/**
 * Versioned where the editor allows it, so that an edit never lands on a text that has changed since. Nothing if a file
 * must be created or renamed, and the editor cannot.
 */
export function toWorkspaceEdit(
  { capabilities, openTexts }: Editor,
  document: Version,
  changes: readonly FileChange[],
  confirmAs?: string,
): WorkspaceEdit | undefined {
  const support = capabilities.workspace?.workspaceEdit;
  const renames = changes.flatMap(({ renameTo }) =>
    renameTo === undefined
      ? []
      : { kind: 'rename' as const, oldUri: document.uri, newUri: URI.file(renameTo).toString() },
  );
  const canRename = support?.documentChanges && support.resourceOperations?.includes('rename');
  if (renames.length > 0) {
    return canRename ? { documentChanges: renames } : undefined;
  }
  const files = changes.map(({ path, isNew, edits }) => {
    const { uri, version } =
      path === undefined
        ? document
        : (openTexts.get(path) ?? { uri: URI.file(path).toString(), version: null });
    return { uri, version, isNew, edits };
  });
  const canCreate = support?.documentChanges && support.resourceOperations?.includes('create');
  if (!canCreate && files.some(({ isNew }) => isNew)) {
    return undefined;
  }
  if (!support?.documentChanges) {
    return { changes: Object.fromEntries(files.map(({ uri, edits }) => [uri, edits])) };
  }
  const label = support.changeAnnotationSupport ? confirmAs : undefined;
  return {
    documentChanges: files.flatMap(({ uri, version, isNew, edits }) => [
      ...(isNew ? [{ kind: 'create' as const, uri }] : []),
      {
        textDocument: { uri, version },
        edits: label ? edits.map((it) => ({ ...it, annotationId: 'preview' })) : edits,
      },
    ]),
    changeAnnotations: label ? { preview: { label, needsConfirmation: true } } : undefined,
  };
}

/** Gives nothing if the editor could not carry the action out. */
export function toCodeAction(
  editor: Editor,
  document: Version,
  action: Action,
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

/** An editor that lists no kinds knows only those of the protocol's first version. */
export function toCompletionItem(
  { textDocument }: ClientCapabilities,
  item: CompletionItem,
): CompletionItem {
  const { completionItem, completionItemKind } = textDocument?.completion ?? {};
  const isKnown =
    completionItemKind?.valueSet !== undefined || (item.kind ?? 0) <= CompletionItemKind.Reference;
  const { labelDetails, ...plain } = {
    ...item,
    kind: isKnown ? item.kind : CompletionItemKind.Value,
  };
  if (completionItem?.labelDetailsSupport) {
    return { ...plain, labelDetails };
  }
  return { ...plain, detail: plain.detail ?? labelDetails?.description };
}

export function toSymbols(
  { textDocument }: ClientCapabilities,
  uri: string,
  symbols: readonly DocumentSymbol[],
): DocumentSymbol[] | SymbolInformation[] {
  const { symbolKind, hierarchicalDocumentSymbolSupport } = textDocument?.documentSymbol ?? {};
  const known = (symbol: DocumentSymbol): DocumentSymbol => ({
    ...symbol,
    kind:
      symbolKind?.valueSet !== undefined || symbol.kind <= SymbolKind.Array
        ? symbol.kind
        : SymbolKind.Field,
    children: symbol.children?.map(known),
  });
  const flattened = (
    list: readonly DocumentSymbol[],
    containerName?: string,
  ): SymbolInformation[] =>
    list.flatMap(({ name, kind, range, children = [] }) => [
      { name, kind, location: { uri, range }, containerName },
      ...flattened(children, name),
    ]);
  return hierarchicalDocumentSymbolSupport ? symbols.map(known) : flattened(symbols.map(known));
}

export const toMarkup = ({ textDocument }: ClientCapabilities, markdown: string): MarkupContent =>
  textDocument?.hover?.contentFormat?.includes(MarkupKind.Markdown)
    ? { kind: MarkupKind.Markdown, value: markdown }
    : { kind: MarkupKind.PlainText, value: plainText(markdown) };
