/** What the VS Code client asks about notes that are kept in files. */
import { LSPErrorCodes, ResponseError } from 'vscode-languageserver/node';
import { momentNow } from '../../../common/moment';
import {
  AddNoteRequest,
  HoldsNotesRequest,
  type AddNoteParams,
  type AddNoteResult,
} from '../../../common/note-protocol';
import { holdsNotes, loadProject, startNote } from '../service';
import type { Editor } from './editor';

async function addNote(editor: Editor, params: AddNoteParams): Promise<AddNoteResult> {
  // The note goes into the checkout, whatever GitHub has of the branch.
  const home = { ...params.home, pull: undefined };
  const { query } = await editor.queryFor({ ...params, home });

  try {
    const project = await loadProject(editor.service, query);
    return await startNote(editor.service, project, params, momentNow());
  } catch (error) {
    if (!(error instanceof Error)) {
      throw error;
    }
    // The protocol library would put the request's name before the message of a plain error.
    const sentence = error.message.endsWith('.') ? error.message : `${error.message}.`;
    throw new ResponseError(LSPErrorCodes.RequestFailed, sentence);
  }
}

export function answerNoteRequests(editor: Editor): void {
  const { connection, service } = editor;
  connection.onRequest(HoldsNotesRequest, ({ path }) => holdsNotes(service, path));
  connection.onRequest(AddNoteRequest, (params) => addNote(editor, params));
}
