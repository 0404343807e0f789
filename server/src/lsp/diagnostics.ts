import { setTimeout as delay } from 'node:timers/promises';
import { DiagnosticSeverity, Range, type Diagnostic } from 'vscode-languageserver/node';
import { URI } from 'vscode-uri';
import { TOO_LARGE } from '../../../common/draft-files';
import { JudgedNotification } from '../../../common/protocol';
import { diagnosticOf, findingsThatWait, isDraft, kindOf, problemsOf, type Checked } from '../service';
import type { FileProblem } from '../workspace/repository-files';
import { SEVERITIES, toDiagnostic } from './capabilities';
import type { Editor } from './editor';
import type { OpenDocument } from './open-document';

const source = 'relnote';
/** The other files of a release wait for a pause in the typing. */
const PAUSE_MS = 250;
const END_OF_LINE = 1000;
const REFUSAL: Diagnostic = {
  source,
  severity: SEVERITIES.error,
  range: Range.create(0, 0, 0, 0),
  message: `This draft is not checked because ${TOO_LARGE}.`,
};

function problemAsDiagnostic({ file, line, message }: FileProblem): Diagnostic {
  const severity = kindOf(file, '') === 'config' ? SEVERITIES.error : SEVERITIES.warning;
  return { source, message, severity, range: Range.create(line - 1, 0, line - 1, END_OF_LINE) };
}

const pathOf = (uri: string): string => URI.parse(uri).fsPath;

/** Pushes the findings of open documents, and the mistakes in the repositories' files that drafts rest on. */
export class DiagnosticsPublisher {
  private readonly waiting = new Map<string, OpenDocument>();
  private readonly problemsByDraft = new Map<string, readonly FileProblem[]>();
  /** The files whose findings come from their open text, which is newer than what drafts have read from disk. */
  private readonly checkedOpen = new Set<string>();
  /** What was last sent for each of the others, as JSON. */
  private readonly sentForFile = new Map<string, string>();

  private round = 0;

  constructor(private readonly editor: Editor) {}

  /** Of edits that arrive together, only the last is checked. */
  schedule(document: OpenDocument): void {
    const { uri } = document.document;
    const isScheduled = this.waiting.has(uri);
    this.waiting.set(uri, document);
    if (!isScheduled) this.publish(uri).catch((error: unknown) => this.reportFailure(document, error));
  }

  /** One at a time, so that a keystroke never waits for more than one of them. A later call takes over. */
  async scheduleLater(documents: readonly OpenDocument[]): Promise<void> {
    const round = ++this.round;
    await delay(PAUSE_MS);
    for (const document of documents) {
      if (round !== this.round) return;
      if (!document.isClosed) this.schedule(document);
      await this.editor.backlog.drained();
    }
  }

  clear(uri: string): void {
    this.waiting.delete(uri);
    this.checkedOpen.delete(pathOf(uri));
    this.problemsByDraft.delete(uri);
    this.sentForFile.delete(pathOf(uri));
    this.send(uri, []);
    this.publishFileProblems();
  }

  private async publish(uri: string): Promise<void> {
    await this.editor.backlog.drained();
    const document = this.waiting.get(uri);
    if (!document) return;
    this.waiting.delete(uri);
    const checked = await document.check();
    const { kind } = document;
    const { version } = document.document;
    if (document.isClosed || (checked && checked.version !== version)) return;
    if (kind !== 'draft' && kind !== 'template') this.checkedOpen.add(pathOf(uri));
    else this.sentForFile.delete(pathOf(uri));
    const diagnostics = checked ? this.diagnosticsIn(checked) : [];
    this.send(uri, document.isTooLarge ? [REFUSAL] : diagnostics, version);
    if (checked?.project) this.problemsByDraft.set(uri, problemsOf(checked.project));
    this.publishFileProblems();
    if (this.editor.isRelnoteClient) await this.editor.connection.sendNotification(JudgedNotification, { uri });
  }

  /** Relnote's own client shows a form's open questions as fields, so there they need no squiggle. */
  private diagnosticsIn(checked: Checked): Diagnostic[] {
    const { capabilities, isRelnoteClient } = this.editor;
    const waiting = isRelnoteClient && isDraft(checked) ? findingsThatWait(checked) : undefined;
    return checked.findings.map((finding) => {
      const diagnostic = toDiagnostic(capabilities, diagnosticOf(checked, finding));
      return waiting?.has(finding) ? { ...diagnostic, severity: DiagnosticSeverity.Hint } : diagnostic;
    });
  }

  /** Without a word, no findings would look like no problems. */
  private reportFailure({ path }: OpenDocument, error: unknown): void {
    this.editor.log('checking')(error);
    if (error instanceof Error) this.editor.warn(`${path} is not checked: ${error.message}.`);
  }

  private publishFileProblems(): void {
    const lists = [...this.problemsByDraft.values()];
    for (const file of new Set([...this.sentForFile.keys(), ...lists.flat().map((it) => it.file)])) {
      if (this.checkedOpen.has(file)) continue;
      // Drafts that share a file found the same in it.
      const found = lists.map((list) => list.filter((it) => it.file === file)).find((list) => list.length > 0) ?? [];
      const summary = JSON.stringify(found);
      if (summary !== this.sentForFile.get(file)) this.send(URI.file(file).toString(), found.map(problemAsDiagnostic));
      this.sentForFile.set(file, summary);
    }
  }

  private send(uri: string, diagnostics: Diagnostic[], version?: number): void {
    const hasVersions = this.editor.capabilities.textDocument?.publishDiagnostics?.versionSupport;
    this.editor.connection
      .sendDiagnostics({ uri, version: hasVersions ? version : undefined, diagnostics })
      .catch(this.editor.log('sending diagnostics'));
  }
}
