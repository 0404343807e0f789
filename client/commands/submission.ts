import type { TextDocument } from 'vscode';
import type { Pull } from '../../common/github/types';
import { SubmissionRequest, type Submission } from '../../common/protocol';
import { messageAsPlainText } from '../../common/markdown-text';
import type { Session } from '../session';
import { choose, revealLine } from '../ui';

export async function submissionOf(
  session: Session,
  document: TextDocument,
  known: { title?: string; pull?: Pull } = {},
): Promise<Submission> {
  await session.forms.settled(document);
  const submission = await (
    await session.server()
  ).sendRequest(SubmissionRequest, { uri: document.uri.toString(), ...known });
  if (!submission)
    throw new Error('This file is not one description: it is a template, a log of several, or too large.');
  return submission;
}

/** Shows the draft's errors, if it has any, and answers whether to go on. */
export async function acceptErrors(document: TextDocument, { errors }: Submission, goOn: string): Promise<boolean> {
  if (errors.length === 0) return true;
  const items = [
    ...errors.map(({ message, line }) => ({
      label: `$(error) Line ${line + 1}`,
      detail: messageAsPlainText(message),
      line,
    })),
    { label: `$(arrow-right) ${goOn}`, line: undefined },
  ];
  const picked = await choose('This description has errors', 'Pick one to go to it', items);
  if (picked?.line !== undefined) await revealLine(document, picked.line);
  return picked !== undefined && picked.line === undefined;
}
