/** The entry point. It runs for every Markdown file, so it only recognises drafts and loads the rest on demand. */
import { tmpdir } from 'node:os';
import { commands, languages, window, workspace, type ExtensionContext, type TextDocument } from 'vscode';
import { withoutLinks } from '../common/markdown-text';
import { COMMAND_NAMES } from './commands/names';
import { isGhDraft, LANGUAGE } from './recognise';
import type { Session } from './session';

let session: Promise<Session> | undefined;

function showFailure(error: unknown): void {
  void window.showErrorMessage(withoutLinks(`Relnote: ${error instanceof Error ? error.message : String(error)}`));
}

export function activate(context: ExtensionContext): void {
  const load = (): Promise<Session> => (session ??= import('./session').then(({ Session }) => new Session(context)));
  // Each buffer is claimed once, so that the user can give it back to Markdown.
  const claimed = new Set<string>();

  async function inspect(document: TextDocument): Promise<void> {
    const { languageId, uri } = document;
    if (languageId === LANGUAGE) {
      await (await load()).server();
    } else if (
      languageId === 'markdown' &&
      !claimed.has(uri.path) &&
      isGhDraft(uri.fsPath, tmpdir(), () => document.getText())
    ) {
      claimed.add(uri.path);
      await languages.setTextDocumentLanguage(document, LANGUAGE);
    }
  }

  context.subscriptions.push(
    workspace.onDidOpenTextDocument((document) => inspect(document).catch(showFailure)),
    // A change of language is announced as a close too, but leaves the document open.
    workspace.onDidCloseTextDocument(({ isClosed, uri }) => isClosed && claimed.delete(uri.path)),
    ...COMMAND_NAMES.map((name) =>
      commands.registerCommand(`relnote.${name}`, (argument?: unknown) =>
        load()
          .then((loaded) => loaded.run(name, argument))
          .catch(showFailure),
      ),
    ),
  );
  for (const document of workspace.textDocuments) inspect(document).catch(showFailure);
}

export async function deactivate(): Promise<void> {
  await (await session)?.stop();
}
