import type { MarkdownIt, StateBlock } from 'markdown-it';

const MOST_LAZY_LINES = 16;

/** A block rule that matches no block, and only answers when the parser probes whether a line ends a quote. */
function endsQuote(state: StateBlock, line: number, _end: number, isProbe: boolean): boolean {
  return isProbe && line - state.line > MOST_LAZY_LINES;
}

/**
 * A markdown-it plugin. For each quote the parser looks ahead over every line that might continue it without a `>`,
 * which takes quadratic time on some texts. This ends a quote at such a line once it is far from the quote's start.
 */
export function shortQuotes(markdown: MarkdownIt): void {
  markdown.block.ruler.push('short_quotes', endsQuote, { alt: ['blockquote'] });
}
