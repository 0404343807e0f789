/** What is at a place in a document: an issue or a pull request, or something to explain. */
import type { DocumentLink } from 'vscode-languageserver-types';
import { issueUrl } from '../../../common/github/site';
import type { IssueAddress } from '../../../common/github/types';
import type { ReferenceAt } from '../../../common/protocol';
import { issueKey, type Context } from '../analysis/context';
import { explainAt } from '../assist/hover';
import { explainInNoteFile, issueInNoteFile } from '../assist/note-file';
import { citedPullAt, explainInMap, pullAt } from '../assist/release-hover';
import { offsetOf, rangeOf, type Position, type Range } from '../text/lines';
import { textOf, touches, type Span } from '../text/span';
import { cursorAt, rangeIn, type Checked, type CheckedDraft } from './documents';

const SIGN_IN_HINT = 'Set GH_TOKEN to see private repositories and get a higher rate limit.';

function addressOf(context: Context, target: { number: number; repository?: string }): IssueAddress | undefined {
  const { number, repository = context.repository } = target;
  return repository === undefined ? undefined : { repository, number };
}

type Citation = Span & { context: Context; number: number; repository?: string };

/** The issue or pull request that a document other than a description names at an offset. */
function citationAt(checked: Checked, offset: number): Citation | undefined {
  if (checked.kind === 'note') {
    const issue = issueInNoteFile(checked.file, offset, checked.context.host);
    return issue && { ...issue, context: checked.context };
  }
  if (checked.kind === 'release') {
    const found = pullAt(checked.inRelease.file, offset);
    return found && { ...found.span, number: found.pull, context: checked.inRelease.context };
  }
  if (checked.kind !== 'changelog') return undefined;
  const found = citedPullAt(checked.changelog.file, offset);
  return found && { ...found.span, number: found.pull, context: checked.changelog.context };
}

function explanationAt(checked: Checked, offset: number): { span: Span; paragraphs: string[] } | undefined {
  if (checked.kind === 'note') return explainInNoteFile(checked.file, offset);
  return checked.kind === 'release' ? explainInMap(checked.inRelease, offset) : undefined;
}

export function referenceAt(checked: Checked, position: Position): ReferenceAt | undefined {
  const cited = citationAt(checked, offsetOf(checked.lines, position));
  if (cited) return { range: rangeOf(checked.lines, cited), address: addressOf(cited.context, cited) };
  const cursor = cursorAt(checked, position);
  const reference = cursor?.description.draft.references.find((candidate) => touches(candidate, cursor.offset));
  if (!cursor || !reference) return undefined;
  const { context, closing } = cursor.description;
  // A keyword elsewhere in the draft closes it just the same.
  const closes = closing.some((other) => issueKey(context, other) === issueKey(context, reference));
  return { range: cursor.range(reference), address: addressOf(context, reference), closes };
}

/** Without `hasCards` an issue gets no hover, for a client that shows its own. */
export async function hoverAt(
  checked: Checked,
  position: Position,
  hasCards: boolean,
): Promise<{ markdown: string; range: Range } | undefined> {
  const { project, lines } = checked;
  const reference = referenceAt(checked, position);
  if (reference) {
    if (!hasCards || !project) return undefined;
    const { github, host } = project.query;
    const { fetchCard } = await import('../../../common/github/issue-card');
    const markdown = await fetchCard(github, reference, { host, signInHint: SIGN_IN_HINT, icons: false });
    return { markdown, range: reference.range };
  }
  const cursor = cursorAt(checked, position);
  const explanation = cursor
    ? explainAt(cursor.description, cursor.offset)
    : explanationAt(checked, offsetOf(lines, position));
  if (!explanation) return undefined;
  const paragraphs = explanation.paragraphs.map((paragraph) => paragraph.trim()).filter((it) => it !== '');
  const range = cursor?.range(explanation.span) ?? rangeOf(lines, explanation.span);
  return { markdown: paragraphs.join('\n\n'), range };
}

export const linksIn = (checked: CheckedDraft): DocumentLink[] =>
  checked.analysis.descriptions.flatMap((description) =>
    description.draft.references.flatMap((reference) => {
      const { context, draft } = description;
      const address = addressOf(context, reference);
      // A URL may lead to a comment, so it is kept as written.
      const url = /https?:\/\/[^)]+/.exec(textOf(draft.text, reference))?.[0];
      const range = rangeIn(checked, description, reference);
      return address ? { range, target: url ?? issueUrl(context.host, address) } : [];
    }),
  );
