import { lineAt, type Line } from '../text/lines';
import { findCovering, textOf, type Span } from '../text/span';

/** Findings of these rules that start within the span are not reported. No rules means all of them. */
export interface Suppression extends Span {
  rules: string[];
  /** In a bot's text, only what blocks the merge or loses the note concerns the author. */
  keepsErrors?: boolean;
  /** The rules whose errors are reported all the same, because they block the merge. */
  blockingRules?: readonly string[];
}

export const DISABLE = 'relnote-disable';
export const DISABLE_NEXT_LINE = `${DISABLE}-next-line`;

/** In a Markdown or a YAML comment. */
const DIRECTIVE = new RegExp(String.raw`^(?:<!--|#)\s*(${DISABLE_NEXT_LINE}|${DISABLE})(?![\w-])`);

interface Source {
  text: string;
  lines: readonly Line[];
  comments: readonly Span[];
  codeBlocks: readonly Span[];
}

/** The next line with text, past further directives. A block counts as one line, since no comment fits inside it. */
function nextLine({ text, lines, comments, codeBlocks }: Source, offset: number): Span {
  const start = offset + Math.max(0, text.slice(offset).search(/\S/));
  const block = findCovering(codeBlocks, start) ?? findCovering(comments, start);
  return { start, end: lineAt(lines, block?.end ?? start).end };
}

export function findSuppressions(source: Source): Suppression[] {
  const { text, comments } = source;
  const suppressions: Suppression[] = [];
  let later: { start: number; target: Span } | undefined;
  // Backwards, so that stacked directives share one target.
  for (const comment of comments.toReversed()) {
    const directive = DIRECTIVE.exec(textOf(text, comment));
    if (!directive) continue;
    const [list = ''] = textOf(text, comment).slice(directive[0].length).split(/--|:/);
    const rules = list.match(/[\w-]+/g) ?? [];
    if (directive[1] === DISABLE) {
      suppressions.push({ start: 0, end: text.length, rules });
      continue;
    }
    const next = nextLine(source, comment.end);
    later = { start: comment.start, target: later?.start === next.start ? later.target : next };
    suppressions.push({ start: later.target.start, end: later.target.end, rules });
  }
  return suppressions;
}
