/** What the editor's agent can ask. Both tools only read. */
import { resolve } from 'node:path';
import { LanguageModelTextPart, LanguageModelToolResult, Uri, workspace } from 'vscode';
import { CheckTextRequest, GuideRequest, type HomeAndTrust } from '../common/protocol';
import type { Session } from './session';
import { openFolders } from './ui';

export interface ToolInput {
  folder?: string;
  title?: string;
  description?: string;
}

/** An agent gets to see no repository that the user has not opened. */
function placeOf({ folder }: ToolInput): HomeAndTrust {
  const open = openFolders();
  const chosen = folder ?? (open.length === 1 ? open[0] : undefined);
  if (chosen === undefined || !workspace.getWorkspaceFolder(Uri.file(resolve(chosen))))
    throw new Error(open.length > 0 ? `Give "folder" as one of: ${open.join(', ')}` : 'No folder is open.');
  return { home: { folder: resolve(chosen) }, trusted: workspace.isTrusted };
}

export async function runTool(
  session: Session,
  name: 'guide' | 'check',
  input: ToolInput,
): Promise<LanguageModelToolResult> {
  const { description: text = '', title } = input;
  const answer =
    name === 'guide'
      ? await session.server.ask(GuideRequest, placeOf(input))
      : JSON.stringify(await session.server.ask(CheckTextRequest, { ...placeOf(input), text, title }));
  return new LanguageModelToolResult([new LanguageModelTextPart(answer)]);
}
