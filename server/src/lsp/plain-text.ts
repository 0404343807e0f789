/** For editors that show no Markdown. */
import MarkdownIt, { type Token } from 'markdown-it';

const parser = new MarkdownIt();

function wordsOf({ type, content, children, hidden }: Token): string {
  if (children) return children.map(wordsOf).join('');
  if (type === 'list_item_open') return '- ';
  if (type === 'td_close' || type === 'th_close') return '  ';
  if (type.endsWith('break') || type === 'tr_close' || type.endsWith('_list_close')) return '\n';
  if (type === 'paragraph_close' || type === 'heading_close') return hidden ? '\n' : '\n\n';
  return type === 'fence' || type === 'code_block' ? `${content}\n` : content;
}

export const plainText = (markdown: string): string => parser.parse(markdown, {}).map(wordsOf).join('').trim();
