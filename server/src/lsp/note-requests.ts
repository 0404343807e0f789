/** What the VS Code client asks about notes that are kept in files. */
import { LSPErrorCodes, ResponseError } from 'vscode-languageserver/node';
import { momentNow } from '../../../common/moment';
import { AddNoteRequest, HoldsNotesRequest } from '../../../common/note-protocol';
import { holdsNotes, loadProject, startNote } from '../service';
import type { Editor } from './editor';

export function answerNoteRequests(editor: Editor): void {
  const { connection, service } = editor;
  connection.onRequest(HoldsNotesRequest, ({ path }) => holdsNotes(service, path));
  connection.onRequest(AddNoteRequest, async (params) => {
    // The note goes into the checkout, whatever GitHub has of the branch.
    const { query } = await editor.queryFor({ ...params, home: { ...params.home, pull: undefined } });
    try {
      return await startNote(service, await loadProject(service, query), params, momentNow());
    } catch (error) {
      // The library would put the request's name before a reason that is meant for the user.
      if (error instanceof Error)
        throw new ResponseError(LSPErrorCodes.RequestFailed, `${error.message.replace(/\.$/, '')}.`);
      throw error;
    }
  });
}
