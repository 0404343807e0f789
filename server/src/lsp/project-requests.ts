/** What the VS Code client asks about a repository or a branch, beyond the standard protocol. */
import {
  BranchRequest,
  CheckTextRequest,
  GuideRequest,
  RecogniseRequest,
  StatusRequest,
  TemplateFitRequest,
  type HomeAndTrust,
} from '../../../common/protocol';
import {
  branchDraft,
  checkDraft,
  contextOf,
  diagnosticAsData,
  diagnosticsOf,
  guideOf,
  isDescription,
  loadProject,
  noticesOf,
  statusOf,
  templateFitOf,
} from '../service';
import type { Project } from '../workspace/project';
import type { Documents } from './documents';
import type { Editor } from './editor';

/** Loads a home's project afresh. If the request names an open document, its text is a clue too. */
async function projectFor(
  editor: Editor,
  documents: Documents,
  params: HomeAndTrust & { uri?: string },
): Promise<Project> {
  const { query } = await editor.queryFor(params, params.uri);
  const clues = documents.get(params.uri ?? '')?.clues;
  const project = await loadProject(editor.service, { ...query, ...clues });
  editor.warnIfGitFailed(project);
  return project;
}

export function answerProjectRequests(editor: Editor, documents: Documents): void {
  const { connection, service } = editor;

  connection.onRequest(RecogniseRequest, async (params) => {
    const { query } = await editor.queryFor(params);
    return isDescription(service, params.text, query);
  });

  connection.onRequest(TemplateFitRequest, ({ home, text }) => templateFitOf(service, home, text));

  connection.onRequest(StatusRequest, async (params) => {
    return statusOf(await projectFor(editor, documents, params));
  });

  connection.onRequest(GuideRequest, async (params) => {
    return guideOf(await projectFor(editor, documents, params));
  });

  connection.onRequest(BranchRequest, async (params) => {
    return branchDraft(service, await projectFor(editor, documents, params));
  });

  connection.onRequest(CheckTextRequest, async (params) => {
    const project = await projectFor(editor, documents, params);
    const context = contextOf(project, { title: params.title });
    const checked = checkDraft(service, params.text, project, context);
    return {
      diagnostics: diagnosticsOf(checked).map(diagnosticAsData),
      notices: noticesOf(project).map(({ message }) => message),
    };
  });
}
