import { setFlagsFromString } from 'node:v8';
import {
  createConnection,
  DidChangeConfigurationNotification,
  TextDocumentSyncKind,
} from 'vscode-languageserver/node';
import { RefreshNotification, SERVER_COMMANDS } from '../../../common/protocol';
import { version } from '../../../package.json';
import { nodeSystem } from '../node/system';
import { ACTION_KINDS, TRIGGER_CHARACTERS } from '../service';
import { Backlog } from './backlog';
import { takesCodeActions } from './capabilities';
import { provideCommands } from './commands';
import { Documents } from './documents';
import { Editor } from './editor';
import { provideFeatures } from './features';
import { answerNoteRequests } from './note-requests';
import { answerRequests } from './requests';

/** Serves one editor over standard input and output, until it says to exit. */
export function startServer(): void {
  // The first lowers a keystroke's 95th percentile by a sixth, and the second the peak of memory by a quarter.
  // Electron may have frozen its flags; there the client limits the heap.
  if (!process.versions.electron) {
    setFlagsFromString('--no-turbo-inlining --heap-growing-percent=30');
  }
  const backlog = new Backlog();
  const connection = createConnection(process.stdin, process.stdout, { messageStrategy: backlog });
  const editor = new Editor(connection, backlog, nodeSystem());
  const documents = new Documents(editor);

  connection.onInitialize((params) => {
    editor.initialize(params);
    return {
      serverInfo: { name: 'relnote', version },
      capabilities: {
        textDocumentSync: TextDocumentSyncKind.Incremental,
        codeActionProvider: takesCodeActions(params.capabilities) && {
          codeActionKinds: Object.values(ACTION_KINDS),
        },
        codeLensProvider: {},
        completionProvider: { triggerCharacters: TRIGGER_CHARACTERS },
        documentLinkProvider: {},
        documentSymbolProvider: true,
        executeCommandProvider: { commands: Object.values(SERVER_COMMANDS) },
        foldingRangeProvider: true,
        hoverProvider: true,
      },
    };
  });
  connection.onInitialized(() => {
    if (!editor.capabilities.workspace?.didChangeConfiguration?.dynamicRegistration) {
      return;
    }
    connection.client
      .register(DidChangeConfigurationNotification.type, { section: 'relnote' })
      .catch(editor.log('following the settings'));
  });
  connection.onDidChangeConfiguration(({ settings }) => {
    editor.sentSettings =
      (settings as { relnote?: unknown } | null)?.relnote ?? editor.sentSettings;
    documents.reloadAll();
  });
  connection.onNotification(RefreshNotification, () => documents.reloadAll());
  for (const provide of [provideFeatures, provideCommands, answerRequests, answerNoteRequests]) {
    provide(editor, documents);
  }
  connection.listen();
}
