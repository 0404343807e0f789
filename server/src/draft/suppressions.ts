import { scanInline } from '../text/inline';
import { lineAt, splitLines, type Line } from '../text/lines';
import { findCovering, matchesOf, matchSpan, textOf, trimmed, type Span } from '../text/span';

/** The findings of some rules that start within this span are not reported. */
export interface Suppression extends Span {
  /** An empty list stands for all rules. */
  rules: string[];
  /** In a bot's text, only what blocks the merge or loses the note concerns the author. */
  keepsErrors?: boolean;
  /** The rules whose errors are reported all the same, because they block the merge. */
  blockingRules?: readonly string[];
}

export const DISABLE = 'relnote-disable';
export const DISABLE_NEXT_LINE = `${DISABLE}-next-line`;

/** The start of a Markdown or a YAML comment that silences rules. */
const DIRECTIVE = new RegExp(
  String.raw`^(?:<!--|#)\s*(?<name>${DISABLE_NEXT_LINE}|${DISABLE})(?![\w-])`,
);

interface CommentedText {
  text: string;
  lines: readonly Line[];
  comments: readonly Span[];
  codeBlocks: readonly Span[];
}

/** Reads `<!-- relnote-disable rule-a, rule-b: a reason -->`. */
function readDirective(comment: string): { name?: string; rules: string[] } | undefined {
  const match = DIRECTIVE.exec(comment);
  if (!match) {
    return undefined;
  }

  const [list = ''] = comment.slice(match[0].length).split(/--|:/);
  return { name: match.groups?.name, rules: list.match(/[\w-]+/g) ?? [] };
}

/** The next line with text. A code block or a comment counts as one, as no directive fits in it. */
function nextLine(source: CommentedText, offset: number): Span {
  const gap = Math.max(0, source.text.slice(offset).search(/\S/));
  const start = offset + gap;
  const block = findCovering(source.codeBlocks, start) ?? findCovering(source.comments, start);
  return { start, end: lineAt(source.lines, block?.end ?? start).end };
}

export function findSuppressions(source: CommentedText): Suppression[] {
  const { text, comments } = source;
  const suppressions: Suppression[] = [];
  const targetsByDirective = new Map<number, Span>();

  // The comments are read backwards, so that a directive above another can take over its target.
  for (const comment of comments.toReversed()) {
    const directive = readDirective(textOf(text, comment));
    if (!directive) {
      continue;
    }

    let target: Span = { start: 0, end: text.length };
    if (directive.name === DISABLE_NEXT_LINE) {
      const next = nextLine(source, comment.end);
      target = targetsByDirective.get(next.start) ?? next;
      targetsByDirective.set(comment.start, target);
    }
    suppressions.push({ start: target.start, end: target.end, rules: directive.rules });
  }
  return suppressions;
}

export function suppressionsInMarkdown(text: string): Suppression[] {
  if (!text.includes(DISABLE)) {
    return [];
  }
  const { comments } = scanInline(text);
  return findSuppressions({ text, lines: splitLines(text), comments, codeBlocks: [] });
}

/** The YAML comments that have a line to themselves. */
export function yamlCommentsIn(text: string): Span[] {
  return matchesOf(/^ *#.*/gm, text).map((match) => trimmed(text, matchSpan(match)));
}
