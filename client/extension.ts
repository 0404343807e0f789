/** The entry point. It runs for every text file, so it only recognises drafts and loads the rest on demand. */
import { commands, languages, lm, window, workspace, type ExtensionContext, type TextDocument } from 'vscode';
import type { ToolInput } from './agent-tools';
import { COMMAND_NAMES } from './commands/names';
import { PREVIEW_TYPE } from './preview/messages';
import { mayBeNoteDocument } from './note-signs';
import { SERVED_DOCUMENTS } from './recognise';
import { Recogniser } from './recogniser';
import { isReleaseDocument, watchReleases } from './review/finder';
import type { Session } from './session';
import { showFailure } from './ui';

let session: Session | undefined;

export function activate(context: ExtensionContext): void {
  const load = async (): Promise<typeof import('./on-demand') & { session: Session }> => {
    const code = await import('./on-demand');
    return { ...code, session: (session ??= new code.Session(context, recogniser)) };
  };
  const recogniser = new Recogniser(context.globalState, async (document) => {
    const { isGhDescription, session } = await load();
    return isGhDescription(session, document);
  });

  async function inspect(document: TextDocument): Promise<void> {
    await recogniser.opened(document);
    if (languages.match(SERVED_DOCUMENTS, document) > 0 || isReleaseDocument(document))
      await (await load()).session.server.client();
    if (mayBeNoteDocument(document)) await (await load()).session.notes.offer(document);
  }

  context.subscriptions.push(
    workspace.onDidOpenTextDocument((document) => inspect(document).catch(showFailure)),
    workspace.onDidCloseTextDocument((document) => recogniser.closed(document)),
    watchReleases(
      (folders) =>
        void load()
          .then(async ({ session }) => (await session.reviewer()).offer(folders))
          .catch(showFailure),
    ),
    window.registerWebviewPanelSerializer(PREVIEW_TYPE, {
      deserializeWebviewPanel: async (panel, state) => (await load()).session.preview.restore(panel, state),
    }),
    ...(['guide', 'check'] as const).map((name) =>
      lm.registerTool<ToolInput>(`relnote_${name}`, {
        async invoke({ input }) {
          const { runTool, session } = await load();
          return runTool(session, name, input);
        },
      }),
    ),
    ...COMMAND_NAMES.map((name) =>
      commands.registerCommand(`relnote.${name}`, (...args: unknown[]) =>
        load()
          .then(({ COMMANDS, session }) => COMMANDS[name](session, ...args))
          .catch(showFailure),
      ),
    ),
  );
  for (const document of workspace.textDocuments) inspect(document).catch(showFailure);
}

export async function deactivate(): Promise<void> {
  await session?.server.stop();
}
