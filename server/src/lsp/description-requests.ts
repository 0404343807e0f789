/** What the VS Code client asks about an open description, beyond the standard protocol. */
import type { CancellationToken, TextDocumentPositionParams } from 'vscode-languageserver/node';
import {
  FormKeyRequest,
  FormViewRequest,
  NotePlaceRequest,
  PolishRequest,
  ReferenceRequest,
  ReportRequest,
  SnippetsRequest,
  SubmissionRequest,
} from '../../../common/protocol';
import {
  afterFormKey,
  fixAllEdits,
  formViewOf,
  nearestCursor,
  notePlaceAt,
  referenceAt,
  reportAt,
  snippetsAt,
  submissionOf,
  type DescriptionCursor,
} from '../service';
import type { Documents } from './documents';
import type { Editor } from './editor';

async function cursorFor(
  documents: Documents,
  params: TextDocumentPositionParams,
  token: CancellationToken,
): Promise<DescriptionCursor | null> {
  const checked = await documents.checked(params.textDocument.uri, token);
  if (!checked) {
    return null;
  }
  return nearestCursor(checked, params.position) ?? null;
}

function answerAtPositions({ connection }: Editor, documents: Documents): void {
  connection.onRequest(ReportRequest, async (params, token) => {
    const cursor = await cursorFor(documents, params, token);
    return cursor && reportAt(cursor);
  });

  connection.onRequest(SnippetsRequest, async (params, token) => {
    const cursor = await cursorFor(documents, params, token);
    return cursor && snippetsAt(cursor);
  });

  connection.onRequest(NotePlaceRequest, async (params, token) => {
    const cursor = await cursorFor(documents, params, token);
    return cursor && notePlaceAt(cursor);
  });

  connection.onRequest(ReferenceRequest, async ({ textDocument, position }, token) => {
    const checked = await documents.checked(textDocument.uri, token);
    const reference = checked && referenceAt(checked, position);
    return reference ?? null;
  });

  connection.onRequest(PolishRequest, async ({ textDocument, position }, token) => {
    const checked = await documents.checked(textDocument.uri, token);
    const edits = checked && fixAllEdits(checked, 'style', position);
    return edits?.[0] ?? null;
  });
}

export function answerDescriptionRequests(editor: Editor, documents: Documents): void {
  const { connection, service } = editor;
  answerAtPositions(editor, documents);

  connection.onRequest(FormViewRequest, async ({ uri }) => {
    const draft = await documents.draft(uri);
    return draft ? formViewOf(draft, draft.version) : null;
  });

  connection.onRequest(FormKeyRequest, async (keyPress) => {
    const draft = await documents.draft(keyPress.uri);
    return draft ? afterFormKey(draft, keyPress) : null;
  });

  connection.onRequest(SubmissionRequest, async ({ uri, title, pull }) => {
    const draft = await documents.draft(uri);
    if (!draft) {
      return null;
    }
    const text = documents.get(uri)?.document.getText() ?? '';
    return submissionOf(service, draft, text, title, pull);
  });
}
