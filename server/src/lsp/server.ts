import { setFlagsFromString } from 'node:v8';
import {
  createConnection,
  DidChangeConfigurationNotification,
  TextDocumentSyncKind,
  type ClientCapabilities,
  type ServerCapabilities,
} from 'vscode-languageserver/node';
import { RefreshNotification, SERVER_COMMANDS } from '../../../common/protocol';
import { version } from '../../../package.json';
import { nodeSystem } from '../node/system';
import { ACTION_KINDS, TRIGGER_CHARACTERS } from '../service';
import { Backlog } from './backlog';
import { takesCodeActions } from './capabilities';
import { provideCommands } from './commands';
import { answerDescriptionRequests } from './description-requests';
import { Documents } from './documents';
import { Editor } from './editor';
import { provideFeatures } from './features';
import { answerNoteRequests } from './note-requests';
import { answerProjectRequests } from './project-requests';
import { answerReleaseRequests } from './release-requests';

/**
 * Without inlining, a keystroke's 95th percentile is a sixth lower. With a heap that grows more
 * slowly, the peak of memory is a quarter lower.
 */
function tuneV8(): void {
  // Electron may have frozen its flags. There the client limits the heap.
  if (!process.versions.electron) {
    setFlagsFromString('--no-turbo-inlining --heap-growing-percent=30');
  }
}

function serverCapabilities(client: ClientCapabilities): ServerCapabilities {
  const codeActionKinds = Object.values(ACTION_KINDS);
  return {
    textDocumentSync: TextDocumentSyncKind.Incremental,
    codeActionProvider: takesCodeActions(client) && { codeActionKinds },
    codeLensProvider: {},
    completionProvider: { triggerCharacters: TRIGGER_CHARACTERS },
    documentLinkProvider: {},
    documentSymbolProvider: true,
    executeCommandProvider: { commands: Object.values(SERVER_COMMANDS) },
    foldingRangeProvider: true,
    hoverProvider: true,
  };
}

/** Reloads every open document when the settings change. */
function followSettings(editor: Editor, documents: Documents): void {
  const { connection } = editor;
  connection.onInitialized(() => {
    if (!editor.capabilities.workspace?.didChangeConfiguration?.dynamicRegistration) {
      return;
    }
    connection.client
      .register(DidChangeConfigurationNotification.type, { section: 'relnote' })
      .catch(editor.log('following the settings'));
  });

  connection.onDidChangeConfiguration((params) => {
    const settings = params.settings as { relnote?: unknown } | null;
    editor.sentSettings = settings?.relnote ?? editor.sentSettings;
    documents.reloadAll();
  });
}

/** Serves one editor over standard input and output, until it says to exit. */
export function startServer(): void {
  tuneV8();
  const backlog = new Backlog();
  const connection = createConnection(process.stdin, process.stdout, { messageStrategy: backlog });
  const editor = new Editor(connection, backlog, nodeSystem());
  const documents = new Documents(editor);

  connection.onInitialize((params) => {
    editor.initialize(params);
    return {
      serverInfo: { name: 'relnote', version },
      capabilities: serverCapabilities(params.capabilities),
    };
  });
  connection.onNotification(RefreshNotification, () => documents.reloadAll());
  followSettings(editor, documents);
  provideFeatures(editor, documents);
  provideCommands(editor, documents);
  answerDescriptionRequests(editor, documents);
  answerProjectRequests(editor, documents);
  answerNoteRequests(editor);
  answerReleaseRequests(editor);

  connection.listen();
}
