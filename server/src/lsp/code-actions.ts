import { CodeActionKind, type CodeAction } from 'vscode-languageserver/node';
import { SERVER_COMMANDS } from '../../../common/protocol';
import { descriptionAt, type Description } from '../analysis/analysis';
import { silencingFixes } from '../assist/suppress';
import type { FixScope } from '../rules/fix-all';
import type { Fix } from '../rules/rule';
import { fixInFile } from '../rules/descriptions';
import { bySeverity, everyFixOf, isPolishable, type Finding } from '../rules/finding';
import type { Edit } from '../text/edits';
import { offsetInExcerpt } from '../text/excerpt';
import { offsetOf } from '../text/lines';
import { touches } from '../text/span';
import { toDiagnostic } from './diagnostics';
import { isJudged, type Documents } from './documents';
import type { Editor } from './editor';
import { editElsewhere, fixAllEdits, fixOtherEdits, toWorkspaceEdit } from './edits';
import type { CheckedVersion, JudgedVersion, OpenDocument } from './open-document';

const FIX_ALL = `${CodeActionKind.SourceFixAll}.relnote`;
const POLISH = `${CodeActionKind.RefactorRewrite}.polish`;
export const CODE_ACTION_KINDS = [CodeActionKind.QuickFix, FIX_ALL, POLISH];
const FIX_ALL_TITLE = 'Fix all that is safe to fix';
export const POLISH_TITLE = 'Polish release note';

/** Each comment is tried out before it is offered, which is too slow for a whole selection of findings. */
const MOST_SILENCED = 3;
const INHERITABLE = ['note-missing', 'note-empty', 'kind-missing'];

const toAction = (editor: Editor, checked: CheckedVersion, finding: Finding, fix: Fix): CodeAction => ({
  title: fix.title,
  kind: CodeActionKind.QuickFix,
  diagnostics: [toDiagnostic(checked, finding)],
  isPreferred: fix.auto === true || (finding.fixes().length === 1 && fix.title === finding.fixes()[0]?.title),
  edit: toWorkspaceEdit(editor, checked, fix.edits),
});

const ownFixes = (editor: Editor, checked: CheckedVersion, findings: readonly Finding[]): CodeAction[] =>
  findings.flatMap((finding) => everyFixOf(finding).map((fix) => toAction(editor, checked, finding, fix)));

/** A fix in a release may change another of its files. */
const fixesAcrossFiles = (
  editor: Editor,
  document: OpenDocument,
  checked: CheckedVersion,
  findings: readonly Finding[],
): CodeAction[] =>
  findings.flatMap((finding) =>
    everyFixOf(finding).flatMap((fix) => {
      const action = toAction(editor, checked, finding, fix);
      const edit = fix.elsewhere?.[0] ? editElsewhere(editor, document, fix.elsewhere[0]) : action.edit;
      return edit ? { ...action, edit } : [];
    }),
  );

const asAction = (
  editor: Editor,
  checked: CheckedVersion,
  title: string,
  kind: string,
  edits: readonly Edit[],
): CodeAction[] => (edits.length > 0 ? [{ title, kind, edit: toWorkspaceEdit(editor, checked, edits) }] : []);

function quickFixes(editor: Editor, judged: JudgedVersion, findings: readonly Finding[]): CodeAction[] {
  const { analysis, uri } = judged;
  const holderOf = ({ span }: Finding): Description | undefined =>
    descriptionAt(analysis, span.start) ?? analysis.descriptions[0];
  const orphan = findings.find((finding) => INHERITABLE.includes(finding.rule) && holderOf(finding)?.draft.cherryPick);
  const title = "Bring in the parents' notes and kinds";
  const command = { title, command: SERVER_COMMANDS.inheritNotes, arguments: [uri] };
  const canInherit = orphan && judged.project.query.isOnline && analysis.context.repository !== undefined;
  return [
    ...(canInherit
      ? [
          {
            title,
            kind: CodeActionKind.QuickFix,
            diagnostics: [toDiagnostic(judged, orphan)],
            isPreferred: true,
            command,
          },
        ]
      : []),
    ...ownFixes(editor, judged, findings),
    ...findings.slice(0, MOST_SILENCED).flatMap((finding) => {
      const description = holderOf(finding);
      if (!description) return [];
      const fixes = silencingFixes(description, finding.rule, offsetInExcerpt(description.excerpt, finding.span.start));
      return fixes.map((fix) => toAction(editor, judged, finding, fixInFile(fix, description)));
    }),
  ];
}

export function provideCodeActions(editor: Editor, documents: Documents): void {
  editor.connection.onCodeAction(async ({ textDocument, range, context: { only } }, token) => {
    const judged = await documents.checked(textDocument.uri, token);
    if (!judged) return [];
    const { lines, findings } = judged;
    const [start, end] = [offsetOf(lines, range.start), offsetOf(lines, range.end)];
    const isAsked = (kind: string): boolean => only?.some((asked) => `${kind}.`.startsWith(`${asked}.`)) ?? false;
    const here = findings.filter(({ span }) => span.start <= end && start <= span.end).sort(bySeverity);
    const wantsQuickFixes = !only || isAsked(CodeActionKind.QuickFix);
    const canPolish = findings.some(isPolishable);
    if (!isJudged(judged)) {
      const document = documents.get(judged.uri);
      if (!document) return [];
      const mended = async (title: string, kind: string, scope: FixScope): Promise<CodeAction[]> =>
        asAction(editor, judged, title, kind, await fixOtherEdits(editor, document, judged, scope));
      const wantsPolish = only ? isAsked(POLISH) : here.some(isPolishable);
      return [
        ...(wantsQuickFixes ? fixesAcrossFiles(editor, document, judged, here) : []),
        ...(canPolish && wantsPolish ? await mended(POLISH_TITLE, POLISH, 'style') : []),
        ...(isAsked(FIX_ALL) ? await mended(FIX_ALL_TITLE, FIX_ALL, 'conventions') : []),
      ];
    }
    const whole = (title: string, kind: string, scope: FixScope, message?: Description): CodeAction[] =>
      asAction(editor, judged, title, kind, fixAllEdits(editor, judged, scope, message));
    const description = descriptionAt(judged.analysis, start);
    const isInNote =
      description?.draft.notes.some(({ holder }) => touches(holder, offsetInExcerpt(description.excerpt, start))) ===
      true;
    return [
      ...(wantsQuickFixes ? quickFixes(editor, judged, here) : []),
      ...(canPolish && (only ? isAsked(POLISH) : isInNote) ? whole(POLISH_TITLE, POLISH, 'style', description) : []),
      ...(isAsked(FIX_ALL) ? whole(FIX_ALL_TITLE, FIX_ALL, 'conventions') : []),
    ];
  });
}
