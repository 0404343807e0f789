import { setTimeout as delay } from 'node:timers/promises';
import { DiagnosticSeverity, Range, type Diagnostic } from 'vscode-languageserver/node';
import { URI } from 'vscode-uri';
import { TOO_LARGE } from '../../../common/draft-files';
import { JudgedNotification } from '../../../common/protocol';
import {
  diagnosticOf,
  findingsOnOpenQuestions,
  isDraft,
  kindOf,
  problemsOf,
  type Checked,
} from '../service';
import type { FileProblem } from '../workspace/repository-files';
import { SEVERITIES, toDiagnostic } from './capabilities';
import type { Editor } from './editor';
import type { OpenDocument } from './open-document';

/** While one file of a release is typed in, the others are checked only after a pause this long. */
const PAUSE_MS = 250;
/** Editors cut a range off at the end of its line, so a large column marks the whole line. */
const END_OF_LINE = 1000;

const TOO_LARGE_DIAGNOSTIC: Diagnostic = {
  source: 'relnote',
  severity: SEVERITIES.error,
  range: Range.create(0, 0, 0, 0),
  message: `This draft is not checked because ${TOO_LARGE}.`,
};

function problemAsDiagnostic({ file, line, message }: FileProblem): Diagnostic {
  const isInConfig = kindOf(file, '') === 'config';
  return {
    source: 'relnote',
    message,
    severity: isInConfig ? SEVERITIES.error : SEVERITIES.warning,
    range: Range.create(line - 1, 0, line - 1, END_OF_LINE),
  };
}

/**
 * Sends the editor the findings in open documents. It also sends the problems in the files that
 * those documents depend on, such as a template or a config file, even if these are not open.
 */
export class DiagnosticsPublisher {
  /** The documents that wait to be checked, by URI. */
  private readonly scheduled = new Map<string, OpenDocument>();
  /** The problems in the files that each open document depends on, by the document's URI. */
  private readonly problemsByDocument = new Map<string, readonly FileProblem[]>();
  /** The files whose findings come from their open text, which is newer than the disk. */
  private readonly pathsCheckedInEditor = new Set<string>();
  /** The problems that were last sent for each other file, as JSON. */
  private readonly sentProblemsByPath = new Map<string, string>();
  /** Counts the calls of `scheduleLater`, so that an earlier one can tell that it is outdated. */
  private latestRound = 0;

  constructor(private readonly editor: Editor) {}

  /**
   * Checks a document once the queued messages are handled, so that a run of edits costs one check.
   */
  schedule(document: OpenDocument): void {
    const { uri } = document.document;
    const wasScheduled = this.scheduled.has(uri);
    this.scheduled.set(uri, document);
    if (!wasScheduled) {
      this.publish(uri).catch((error: unknown) => this.reportFailure(document, error));
    }
  }

  /**
   * Checks documents after a pause and one at a time, so that a keystroke never waits for more
   * than one of them. A later call cancels what is left of an earlier one.
   */
  async scheduleLater(documents: readonly OpenDocument[]): Promise<void> {
    this.latestRound++;
    const round = this.latestRound;
    await delay(PAUSE_MS);

    for (const document of documents) {
      if (round !== this.latestRound) {
        return;
      }
      if (!document.isClosed) {
        this.schedule(document);
      }
      await this.editor.backlog.drained();
    }
  }

  /** Takes back the diagnostics of a document that was closed. */
  clear(uri: string): void {
    const path = URI.parse(uri).fsPath;
    this.scheduled.delete(uri);
    this.problemsByDocument.delete(uri);
    this.pathsCheckedInEditor.delete(path);
    this.sentProblemsByPath.delete(path);

    this.send(uri, []);
    this.publishFileProblems();
  }

  private async publish(uri: string): Promise<void> {
    await this.editor.backlog.drained();
    const document = this.scheduled.get(uri);
    if (!document) {
      return;
    }
    this.scheduled.delete(uri);

    const checked = await document.check();
    const { version } = document.document;
    const isOutdated = checked !== undefined && checked.version !== version;
    if (document.isClosed || isOutdated) {
      return;
    }

    this.send(uri, this.diagnosticsFor(document, checked), version);
    this.recordPublished(document, checked);
    this.publishFileProblems();
    if (this.editor.isRelnoteClient) {
      await this.editor.connection.sendNotification(JudgedNotification, { uri });
    }
  }

  private diagnosticsFor(document: OpenDocument, checked: Checked | undefined): Diagnostic[] {
    if (document.isTooLarge) {
      return [TOO_LARGE_DIAGNOSTIC];
    }
    if (!checked) {
      return [];
    }

    // Relnote's own client shows a form's open questions as fields, so they need no squiggle there.
    const { capabilities, isRelnoteClient } = this.editor;
    const showsForm = isRelnoteClient && isDraft(checked);
    const shownAsFields = showsForm ? findingsOnOpenQuestions(checked) : undefined;

    return checked.findings.map((finding) => {
      const diagnostic = toDiagnostic(capabilities, diagnosticOf(checked, finding));
      if (shownAsFields?.has(finding)) {
        diagnostic.severity = DiagnosticSeverity.Hint;
      }
      return diagnostic;
    });
  }

  /** Keeps what `publishFileProblems` must know of a document whose diagnostics were just sent. */
  private recordPublished(document: OpenDocument, checked: Checked | undefined): void {
    const { kind, path } = document;
    if (kind === 'draft' || kind === 'template') {
      // A template has no findings of its own, so the problems that were just replaced are sent
      // again.
      this.sentProblemsByPath.delete(path);
    } else {
      this.pathsCheckedInEditor.add(path);
    }
    if (checked?.project) {
      this.problemsByDocument.set(document.document.uri, problemsOf(checked.project));
    }
  }

  /** The user is told of a check that failed, since no findings would look like no problems. */
  private reportFailure(document: OpenDocument, error: unknown): void {
    this.editor.log('checking')(error);
    if (error instanceof Error) {
      this.editor.warn(`${document.path} is not checked: ${error.message}.`);
    }
  }

  /** Sends the problems of each file that open documents depend on, where those have changed. */
  private publishFileProblems(): void {
    const allProblems = [...this.problemsByDocument.values()].flat();
    const paths = new Set([
      ...this.sentProblemsByPath.keys(),
      ...allProblems.map(({ file }) => file),
    ]);

    for (const path of paths) {
      if (this.pathsCheckedInEditor.has(path)) {
        continue;
      }
      const problems = this.problemsIn(path);
      const json = JSON.stringify(problems);
      if (json !== this.sentProblemsByPath.get(path)) {
        this.send(URI.file(path).toString(), problems.map(problemAsDiagnostic));
        this.sentProblemsByPath.set(path, json);
      }
    }
  }

  /** Documents that depend on one file find the same problems in it, so the first one's serve. */
  private problemsIn(path: string): FileProblem[] {
    for (const problems of this.problemsByDocument.values()) {
      const inFile = problems.filter(({ file }) => file === path);
      if (inFile.length > 0) {
        return inFile;
      }
    }
    return [];
  }

  private send(uri: string, diagnostics: Diagnostic[], version?: number): void {
    const { capabilities, connection } = this.editor;
    const takesVersions = capabilities.textDocument?.publishDiagnostics?.versionSupport;
    connection
      .sendDiagnostics({ uri, version: takesVersions ? version : undefined, diagnostics })
      .catch(this.editor.log('sending diagnostics'));
  }
}
