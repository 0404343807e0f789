/** What the editor's agent can ask. Both tools only read. */
import { resolve } from 'node:path';
import { LanguageModelTextPart, LanguageModelToolResult, Uri, workspace } from 'vscode';
import { CheckTextRequest, GuideRequest, type HomeAndTrust } from '../../common/protocol';
import { openFolders } from '../editor/ui';
import type { Session } from '../session';

export interface ToolInput {
  folder?: string;
  title?: string;
  description?: string;
}

export type ToolName = 'guide' | 'check';

/**
 * The folder that a call is about. An agent gets to see no repository that the user has not opened.
 */
function allowedFolder(input: ToolInput): string {
  const folders = openFolders();
  const onlyFolder = folders.length === 1 ? folders[0] : undefined;
  const folder = input.folder ?? onlyFolder;
  if (folder !== undefined) {
    const path = resolve(folder);
    if (workspace.getWorkspaceFolder(Uri.file(path))) {
      return path;
    }
  }

  if (folders.length === 0) {
    throw new Error('No folder is open.');
  }
  throw new Error(`Give "folder" as one of: ${folders.join(', ')}`);
}

async function answerOf(session: Session, name: ToolName, input: ToolInput): Promise<string> {
  const project: HomeAndTrust = {
    home: { folder: allowedFolder(input) },
    trusted: workspace.isTrusted,
  };
  if (name === 'guide') {
    return session.server.ask(GuideRequest, project);
  }

  const { description: text = '', title } = input;
  const result = await session.server.ask(CheckTextRequest, { ...project, text, title });
  return JSON.stringify(result);
}

export async function runTool(
  session: Session,
  name: ToolName,
  input: ToolInput,
): Promise<LanguageModelToolResult> {
  const answer = await answerOf(session, name, input);
  return new LanguageModelToolResult([new LanguageModelTextPart(answer)]);
}
