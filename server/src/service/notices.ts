/** What the user is told beside a result, where a project could not be read whole. */
import type { Failure } from '../../../common/github/types';
import { problemsOf, type Project } from '../workspace/project';

export interface Notice {
  message: string;
  /** The result is not the one that was asked for, so a command must fail. */
  isFailure?: boolean;
  /** Why GitHub did not answer, if that is what the notice is about. */
  github?: Failure;
}

export function skippedBecause(failure: Failure): Notice {
  return { message: `some checks were skipped: ${failure.message}`, github: failure };
}

export function gitNoticeOf({ gitFailure }: Project): Notice | undefined {
  if (!gitFailure) {
    return undefined;
  }
  return {
    message: `the branch's commits are not known, because ${gitFailure.message}`,
    // A checkout without git, as in a small container, is still good for its template and config.
    isFailure: gitFailure.code !== 'not installed',
  };
}

/** Lists the problems in the project's files and with git, and leaves those with GitHub out. */
export function localNoticesOf(project: Project): Notice[] {
  const notices: Notice[] = problemsOf(project).map(({ file, line, message, isIgnored }) => ({
    message: `${file}:${line}: ${message}`,
    isFailure: isIgnored,
  }));
  const gitNotice = gitNoticeOf(project);
  if (gitNotice) {
    notices.push(gitNotice);
  }
  return notices;
}

export function noticesOf(project: Project): Notice[] {
  return [...localNoticesOf(project), ...project.failures.map(skippedBecause)];
}
