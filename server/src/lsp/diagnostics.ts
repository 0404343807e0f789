import { DiagnosticSeverity, Range, type Diagnostic } from 'vscode-languageserver/node';
import { URI } from 'vscode-uri';
import { TOO_LARGE } from '../../../common/draft-files';
import { JudgedNotification } from '../../../common/protocol';
import type { Finding } from '../rules/finding';
import { rangeOf } from '../text/lines';
import type { FileProblem } from '../workspace/repository-files';
import type { Editor } from './editor';
import type { Judged, OpenDraft } from './open-draft';
import { linkToRule } from './rule-links';

const source = 'relnote';
const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
};
const END_OF_LINE = 1000;
const REFUSAL: Diagnostic = {
  source,
  severity: DiagnosticSeverity.Error,
  range: Range.create(0, 0, 0, 0),
  message: `This draft is not checked because ${TOO_LARGE}.`,
};

export function toDiagnostic({ analysis }: Judged, { rule, severity, message, span }: Finding): Diagnostic {
  const href = linkToRule(rule);
  const range = rangeOf(analysis.lines, span);
  return {
    source,
    code: rule,
    codeDescription: href === undefined ? undefined : { href },
    severity: SEVERITIES[severity],
    range,
    message,
  };
}

/** Pushes the findings of drafts, and the mistakes in their repositories' own files. */
export class DiagnosticsPublisher {
  private readonly waiting = new Map<string, OpenDraft>();
  private readonly problemsByDraft = new Map<string, readonly FileProblem[]>();
  private filesWithProblems: string[] = [];

  constructor(private readonly editor: Editor) {}

  /** Edits that arrive together are judged once. */
  schedule(draft: OpenDraft): void {
    const { uri } = draft.document;
    if (!this.waiting.has(uri)) setImmediate(() => void this.publish(uri).catch(this.editor.log('checking')));
    this.waiting.set(uri, draft);
  }

  clear(uri: string): void {
    this.waiting.delete(uri);
    this.send(uri, []);
    this.publishFileProblems(uri, []);
  }

  private async publish(uri: string): Promise<void> {
    const draft = this.waiting.get(uri);
    if (!draft) return;
    this.waiting.delete(uri);
    const judged = await draft.judge();
    const diagnostics = judged?.findings.map((finding) => toDiagnostic(judged, finding)) ?? [];
    this.send(uri, draft.isTooLarge ? [REFUSAL] : diagnostics, draft.document.version);
    this.publishFileProblems(uri, draft.surroundings?.project.problems ?? []);
    if (this.editor.isRelnoteClient) await this.editor.connection.sendNotification(JudgedNotification, { uri });
  }

  private publishFileProblems(draftUri: string, problems: readonly FileProblem[]): void {
    const known = this.problemsByDraft.get(draftUri);
    if (known === problems || (!known && problems.length === 0)) return;
    if (problems.length > 0) this.problemsByDraft.set(draftUri, problems);
    else this.problemsByDraft.delete(draftUri);
    const lists = [...this.problemsByDraft.values()];
    const files = [...new Set(lists.flat().map(({ file }) => file))];
    for (const file of new Set([...this.filesWithProblems, ...files])) {
      // Drafts that share a file found the same in it.
      const found =
        [problems, ...lists].map((list) => list.filter((it) => it.file === file)).find((list) => list.length > 0) ?? [];
      const diagnostics = found.map(({ line, message }) => {
        return {
          source,
          message,
          severity: DiagnosticSeverity.Warning,
          range: Range.create(line - 1, 0, line - 1, END_OF_LINE),
        };
      });
      this.send(URI.file(file).toString(), diagnostics);
    }
    this.filesWithProblems = files;
  }

  private send(uri: string, diagnostics: Diagnostic[], version?: number): void {
    this.editor.connection.sendDiagnostics({ uri, version, diagnostics }).catch(this.editor.log('sending diagnostics'));
  }
}
