/** Turns Markdown into plain text, for editors that cannot show it. */
import MarkdownIt, { type Token } from 'markdown-it';

const parser = new MarkdownIt();

function textOfToken(token: Token): string {
  if (token.children) {
    return token.children.map(textOfToken).join('');
  }

  switch (token.type) {
    case 'list_item_open':
      return '- ';
    case 'td_close':
    case 'th_close':
      return '  ';
    case 'softbreak':
    case 'hardbreak':
    case 'tr_close':
    case 'bullet_list_close':
    case 'ordered_list_close':
      return '\n';
    case 'paragraph_close':
    case 'heading_close':
      // markdown-it hides the paragraphs of a list that has no blank lines between its items.
      return token.hidden ? '\n' : '\n\n';
    case 'fence':
    case 'code_block':
      return `${token.content}\n`;
    default:
      return token.content;
  }
}

export function plainText(markdown: string): string {
  const tokens = parser.parse(markdown, {});
  return tokens.map(textOfToken).join('').trim();
}
