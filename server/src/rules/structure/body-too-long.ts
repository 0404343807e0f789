import { lineAt } from '../../text/lines';
import { SOURCES, type Rule } from '../rule';

const LIMIT = 65_536;

export const bodyTooLong: Rule = {
  id: 'body-too-long',
  severity: 'error',
  scope: 'all',
  summary: 'The description is longer than 65,536 characters.',
  why: 'GitHub refuses to save it.',
  source: SOURCES.api,
  examples: [{ wrong: 'A line of a long log.\n'.repeat(3000), right: 'The full log is attached.' }],
  *check({ draft: { text, lines } }) {
    if (text.length <= LIMIT) return;
    // GitHub counts characters, and an emoji takes two places in a string.
    const characters = Array.from(text);
    if (characters.length <= LIMIT) return;
    const start = characters.slice(0, LIMIT).join('').length;
    const line = lineAt(lines, start);
    yield {
      span: { start: Math.min(start, line.end), end: line.end },
      message: `GitHub will refuse this description because it is ${characters.length - LIMIT} characters over the limit, which is here. Attach long logs as files.`,
    };
  },
};
