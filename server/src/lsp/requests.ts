/** What the VS Code client asks beyond the protocol: about a draft, its repository, and a release. */
import {
  LSPErrorCodes,
  ResponseError,
  type CancellationToken,
  type RequestType,
  type TextDocumentPositionParams,
} from 'vscode-languageserver/node';
import * as protocol from '../../../common/protocol';
import * as review from '../../../common/review-protocol';
import * as features from '../service';
import type { Project } from '../workspace/project';
import type { Documents } from './documents';
import type { Editor } from './editor';
import type { Version } from './open-document';

type Request<Params, Result> = RequestType<Params, Result, void>;

export function answerRequests(editor: Editor, documents: Documents): void {
  const { connection, service } = editor;

  function atPosition<Result>(
    type: Request<TextDocumentPositionParams, Result | null>,
    answer: (checked: features.Checked, position: TextDocumentPositionParams['position']) => Result | undefined,
  ): void {
    connection.onRequest(type.method, async (params: TextDocumentPositionParams, token: CancellationToken) => {
      const checked = await documents.checked(params.textDocument.uri, token);
      return (checked && answer(checked, params.position)) ?? null;
    });
  }

  function atCursor<Result>(
    type: Request<TextDocumentPositionParams, Result | null>,
    answer: (cursor: features.Cursor) => Result,
  ): void {
    atPosition(type, (checked, position) => {
      const cursor = features.nearestCursor(checked, position);
      return cursor && answer(cursor);
    });
  }

  function onDraft<Params extends { uri: string }, Result>(
    type: Request<Params, Result | null>,
    answer: (draft: features.CheckedDraft & Version, params: Params) => Result | null,
  ): void {
    connection.onRequest(type.method, async (params: Params) => {
      const draft = await documents.draft(params.uri);
      return draft ? answer(draft, params) : null;
    });
  }

  atCursor(protocol.ReportRequest, features.reportAt);
  atCursor(protocol.SnippetsRequest, features.snippetsAt);
  atCursor(protocol.NotePlaceRequest, features.notePlaceAt);
  atPosition(protocol.ReferenceRequest, features.referenceAt);
  atPosition(protocol.PolishRequest, (checked, position) => features.fixAllEdits(checked, 'style', position)[0]);
  onDraft(protocol.FormViewRequest, (draft) => features.formViewOf(draft, draft.version));
  onDraft(protocol.FormKeyRequest, features.afterFormKey);
  onDraft(protocol.SubmissionRequest, (draft, { uri, title, pull }) =>
    features.submissionOf(service, draft, documents.get(uri)?.document.getText() ?? '', title, pull),
  );

  async function projectOf({ uri, home, trusted }: protocol.HomeAndTrust & { uri?: string }): Promise<Project> {
    const { query } = await editor.queryFor({ home, trusted }, uri);
    const project = await features.loadProject(service, { ...query, ...documents.get(uri ?? '')?.clues });
    editor.warnOfGit(project);
    return project;
  }
  connection.onRequest(protocol.RecogniseRequest, async ({ text, ...place }) =>
    features.isDescription(service, text, (await editor.queryFor(place)).query),
  );
  connection.onRequest(protocol.TemplateFitRequest, ({ home, text }) => features.templateFitOf(service, home, text));
  connection.onRequest(protocol.StatusRequest, async (params) => features.statusOf(await projectOf(params)));
  connection.onRequest(protocol.GuideRequest, async (params) => features.guideOf(await projectOf(params)));
  connection.onRequest(protocol.CheckTextRequest, async ({ text, title, ...place }) => {
    const project = await projectOf(place);
    const checked = features.checkDraft(service, text, project, features.contextOf(project, { title }));
    const notices = features.noticesOf(project).map(({ message }) => message);
    return { diagnostics: features.diagnosticsOf(checked).map(features.asData), notices };
  });
  connection.onRequest(protocol.BranchRequest, async (params) =>
    features.branchDraft(service, await projectOf(params)),
  );

  const onProgress = (message: string): void =>
    void connection.sendNotification(review.GatheringNotification, { message });

  /** The library would put the request's name before a reason that is meant for the user. */
  function onRelease<Params, Result>(
    type: Request<Params, Result>,
    answer: (service: features.Service, params: Params, watcher: features.Watcher) => Promise<Result>,
  ): void {
    connection.onRequest(type.method, (params: Params, token: CancellationToken) =>
      answer(service, params, { onProgress, isCancelled: () => token.isCancellationRequested }).catch(
        (error: unknown) => {
          if (!(error instanceof Error)) throw error;
          const causes = error instanceof AggregateError ? (error.errors as Error[]).slice(0, 1) : [];
          const message = [error, ...causes].map((it) => it.message).join(': ');
          const data = error instanceof features.GitHubFailure ? review.GITHUB_FAILED : undefined;
          throw new ResponseError(LSPErrorCodes.RequestFailed, message, data);
        },
      ),
    );
  }
  onRelease(review.ReviewRequest, features.listReview);
  onRelease(review.ItemRequest, features.reviewItem);
  onRelease(review.StepRequest, features.takeStep);
  onRelease(review.UndoRequest, features.undoStep);
  onRelease(review.ChangelogRequest, features.previewRelease);
  onRelease(review.DraftPlanRequest, features.planDraft);
  onRelease(review.DraftRequest, features.draftChangelog);
  onRelease(review.LookRequest, features.describeLook);
  onRelease(review.SyncRequest, async (_, params) =>
    features.syncRelease(service, await features.openRelease(service, params.folder), params),
  );
}
