/**
 * The entry point. It runs for every text file, so it only recognises drafts and loads the rest on
 * demand.
 */
import {
  commands,
  languages,
  lm,
  window,
  workspace,
  type Disposable,
  type ExtensionContext,
  type TextDocument,
} from 'vscode';
import type { ToolInput, ToolName } from './agent/tools';
import { COMMAND_NAMES, type CommandName } from './commands/names';
import { SERVED_DOCUMENTS } from './drafts/recognise';
import { Recogniser } from './drafts/recogniser';
import { showFailure } from './editor/ui';
import { mayBeNoteDocument } from './notes/note-signs';
import { PREVIEW_TYPE } from './preview/messages';
import { isReleaseDocument, watchReleases } from './review/finder';
import type { Session } from './session';

type CommandHandler = (session: Session, ...args: unknown[]) => Promise<void>;

let extensionContext: ExtensionContext;
let recogniser: Recogniser;
let startedSession: Session | undefined;

async function loadSession(): Promise<Session> {
  const { Session } = await import('./session');
  startedSession ??= new Session(extensionContext, recogniser);
  return startedSession;
}

async function isGhDescription(document: TextDocument): Promise<boolean> {
  const project = await import('./drafts/project');
  return project.isGhDescription(await loadSession(), document);
}

/** Recognises a draft, and starts the server if the document is one that it checks. */
async function inspect(document: TextDocument): Promise<void> {
  await recogniser.opened(document);

  if (languages.match(SERVED_DOCUMENTS, document) > 0 || isReleaseDocument(document)) {
    const session = await loadSession();
    await session.server.client();
  }
  if (mayBeNoteDocument(document)) {
    const session = await loadSession();
    await session.notes.offer(document);
  }
}

async function offerReleases(folders: string[]): Promise<void> {
  const session = await loadSession();
  const reviewer = await session.reviewer();
  await reviewer.offer(folders);
}

/** Lets VS Code bring the preview back after the window is reloaded. */
function registerPreviewSerializer(): Disposable {
  return window.registerWebviewPanelSerializer(PREVIEW_TYPE, {
    async deserializeWebviewPanel(panel, state) {
      const session = await loadSession();
      await session.preview.restore(panel, state);
    },
  });
}

function registerAgentTool(name: ToolName): Disposable {
  return lm.registerTool<ToolInput>(`relnote_${name}`, {
    async invoke({ input }) {
      const { runTool } = await import('./agent/tools');
      return runTool(await loadSession(), name, input);
    },
  });
}

function registerCommand(name: CommandName): Disposable {
  return commands.registerCommand(`relnote.${name}`, async (...args: unknown[]) => {
    try {
      const handlers: Record<CommandName, CommandHandler> = await import('./commands/index');
      await handlers[name](await loadSession(), ...args);
    } catch (error) {
      showFailure(error);
    }
  });
}

export function activate(context: ExtensionContext): void {
  extensionContext = context;
  recogniser = new Recogniser(context.globalState, isGhDescription);

  context.subscriptions.push(
    workspace.onDidOpenTextDocument((document) => inspect(document).catch(showFailure)),
    workspace.onDidCloseTextDocument((document) => recogniser.closed(document)),
    watchReleases((folders) => void offerReleases(folders).catch(showFailure)),
    registerPreviewSerializer(),
    registerAgentTool('guide'),
    registerAgentTool('check'),
    ...COMMAND_NAMES.map(registerCommand),
  );
  for (const document of workspace.textDocuments) {
    inspect(document).catch(showFailure);
  }
}

export async function deactivate(): Promise<void> {
  await startedSession?.server.stop();
}
