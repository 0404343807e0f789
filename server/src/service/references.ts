/**
 * Hovers and links: the issue or pull request at a place in a document, or an explanation of it.
 */
import type { DocumentLink } from 'vscode-languageserver-types';
import { issueUrl } from '../../../common/github/site';
import type { IssueAddress } from '../../../common/github/types';
import type { ReferenceAt } from '../../../common/protocol';
import { issueKey, type Context } from '../analysis/context';
import { explainAt } from '../assist/report/hover';
import { explainInNoteFile, issueInNoteFile } from '../assist/note-files/hover';
import { citedPullAt, explainInMap, pullAt } from '../assist/release/hover';
import { offsetOf, rangeOf, type Position, type TextRange } from '../text/lines';
import { textOf, touches, type Span } from '../text/span';
import type { Checked, CheckedDraft } from './checked';
import { cursorAt, rangeIn, type DescriptionCursor } from './cursor';

const SIGN_IN_HINT = 'Set GH_TOKEN to see private repositories and get a higher rate limit.';

/**
 * Matches the address in a reference, which a parenthesis ends in
 * `[#12](https://github.com/a/b/pull/12)`.
 */
const WRITTEN_URL = /https?:\/\/[^)]+/;

interface MarkdownHover {
  markdown: string;
  range: TextRange;
}

/** An issue or pull request that a note file, a release's file or a changelog names. */
interface CitedIssue extends Span {
  context: Context;
  number: number;
  repository?: string;
}

/** A bare `#12` is of the context's repository, so it has no address if that is not known. */
function addressOf(
  context: Context,
  issue: { number: number; repository?: string },
): IssueAddress | undefined {
  const repository = issue.repository ?? context.repository;
  if (repository === undefined) {
    return undefined;
  }
  return { repository, number: issue.number };
}

function citedIssueAt(checked: Checked, offset: number): CitedIssue | undefined {
  switch (checked.kind) {
    case 'note': {
      const issue = issueInNoteFile(checked.file, offset, checked.context.host);
      return issue && { ...issue, context: checked.context };
    }
    case 'release': {
      const cited = pullAt(checked.inRelease.file, offset);
      return cited && { ...cited.span, number: cited.pull, context: checked.inRelease.context };
    }
    case 'changelog': {
      const cited = citedPullAt(checked.changelog.file, offset);
      return cited && { ...cited.span, number: cited.pull, context: checked.changelog.context };
    }
    default:
      return undefined;
  }
}

function referenceInDescription(cursor: DescriptionCursor): ReferenceAt | undefined {
  const { draft, context, closing } = cursor.description;
  const reference = draft.references.find((candidate) => touches(candidate, cursor.offset));
  if (!reference) {
    return undefined;
  }

  // The issue is closed just the same if "Fixes" stands before another mention of it.
  const closes = closing.some((other) => issueKey(context, other) === issueKey(context, reference));
  return { range: cursor.range(reference), address: addressOf(context, reference), closes };
}

/** Finds the issue or pull request that is named at a position, in a document of any kind. */
export function referenceAt(checked: Checked, position: Position): ReferenceAt | undefined {
  const cursor = cursorAt(checked, position);
  if (cursor) {
    return referenceInDescription(cursor);
  }

  const cited = citedIssueAt(checked, offsetOf(checked.lines, position));
  if (!cited) {
    return undefined;
  }
  return { range: rangeOf(checked.lines, cited), address: addressOf(cited.context, cited) };
}

async function issueCardHover(
  { project }: Checked,
  reference: ReferenceAt,
): Promise<MarkdownHover | undefined> {
  if (!project) {
    return undefined;
  }
  const { github, host } = project.query;
  const { fetchCard } = await import('../../../common/github/issue-card');
  const markdown = await fetchCard(github, reference, {
    host,
    signInHint: SIGN_IN_HINT,
    icons: false,
  });
  return { markdown, range: reference.range };
}

function hoverOf(paragraphs: readonly string[], range: TextRange): MarkdownHover {
  const trimmed = paragraphs.map((paragraph) => paragraph.trim());
  return { markdown: trimmed.filter((paragraph) => paragraph !== '').join('\n\n'), range };
}

function explanationInFile(
  checked: Checked,
  offset: number,
): { span: Span; paragraphs: string[] } | undefined {
  if (checked.kind === 'note') {
    return explainInNoteFile(checked.file, offset);
  }
  if (checked.kind === 'release') {
    return explainInMap(checked.inRelease, offset);
  }
  return undefined;
}

/** Without `wantsIssueCards` an issue gets no hover, for a client that shows its own. */
export async function hoverAt(
  checked: Checked,
  position: Position,
  wantsIssueCards: boolean,
): Promise<MarkdownHover | undefined> {
  const reference = referenceAt(checked, position);
  if (reference) {
    return wantsIssueCards ? issueCardHover(checked, reference) : undefined;
  }

  const cursor = cursorAt(checked, position);
  if (cursor) {
    const explanation = explainAt(cursor.description, cursor.offset);
    return explanation && hoverOf(explanation.paragraphs, cursor.range(explanation.span));
  }

  const explanation = explanationInFile(checked, offsetOf(checked.lines, position));
  return explanation && hoverOf(explanation.paragraphs, rangeOf(checked.lines, explanation.span));
}

/** Links each reference to an issue or pull request to its page on GitHub. */
export function linksIn(checked: CheckedDraft): DocumentLink[] {
  const links: DocumentLink[] = [];
  for (const description of checked.analysis.descriptions) {
    const { context, draft } = description;
    for (const reference of draft.references) {
      const address = addressOf(context, reference);
      if (!address) {
        continue;
      }
      // A URL may lead to a comment, so it is kept as written.
      const writtenUrl = WRITTEN_URL.exec(textOf(draft.text, reference))?.[0];
      links.push({
        range: rangeIn(checked, description, reference),
        target: writtenUrl ?? issueUrl(context.host, address),
      });
    }
  }
  return links;
}
