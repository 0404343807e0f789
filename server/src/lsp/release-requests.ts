/** What the VS Code client asks in order to draft, review and sync a release's notes. */
import {
  LSPErrorCodes,
  ResponseError,
  type CancellationToken,
  type RequestType,
} from 'vscode-languageserver/node';
import {
  ChangelogRequest,
  DraftPlanRequest,
  DraftRequest,
  GatheringNotification,
  GITHUB_FAILED,
  ItemRequest,
  LookRequest,
  ReviewRequest,
  StepRequest,
  SyncRequest,
  UndoRequest,
} from '../../../common/review-protocol';
import {
  describeLook,
  draftChangelog,
  GitHubFailure,
  listReview,
  openRelease,
  planDraft,
  previewRelease,
  reviewItem,
  syncRelease,
  takeStep,
  undoStep,
  type Service,
  type Watcher,
} from '../service';
import type { Editor } from './editor';

/** The protocol library would put the request's name before the message of a plain error. */
function toResponseError(error: Error): ResponseError<unknown> {
  let { message } = error;
  if (error instanceof AggregateError) {
    const [firstCause] = error.errors as Error[];
    if (firstCause) {
      message += `: ${firstCause.message}`;
    }
  }
  const data = error instanceof GitHubFailure ? GITHUB_FAILED : undefined;
  return new ResponseError(LSPErrorCodes.RequestFailed, message, data);
}

/** Answers a request with a function of the service, which may report progress and be cancelled. */
function answer<Params, Result>(
  { connection, service }: Editor,
  type: RequestType<Params, Result, void>,
  feature: (service: Service, params: Params, watcher: Watcher) => Promise<Result>,
): void {
  connection.onRequest(type.method, async (params: Params, token: CancellationToken) => {
    const watcher: Watcher = {
      onProgress: (message) => void connection.sendNotification(GatheringNotification, { message }),
      isCancelled: () => token.isCancellationRequested,
    };
    try {
      return await feature(service, params, watcher);
    } catch (error) {
      throw error instanceof Error ? toResponseError(error) : error;
    }
  });
}

export function answerReleaseRequests(editor: Editor): void {
  answer(editor, ReviewRequest, listReview);
  answer(editor, ItemRequest, reviewItem);
  answer(editor, StepRequest, takeStep);
  answer(editor, UndoRequest, undoStep);
  answer(editor, ChangelogRequest, previewRelease);
  answer(editor, DraftPlanRequest, planDraft);
  answer(editor, DraftRequest, draftChangelog);
  answer(editor, LookRequest, describeLook);
  answer(editor, SyncRequest, async (service, params) => {
    const release = await openRelease(service, params.folder);
    return syncRelease(service, release, params);
  });
}
