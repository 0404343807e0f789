import { lineAt } from '../../text/lines';
import { SOURCES, type Rule } from '../rule';

const LIMIT = 65_536;

/** GitHub counts characters, and an emoji takes two places in a string. */
export const isTooLong = (text: string): boolean => text.length > LIMIT && Array.from(text).length > LIMIT;

export const bodyTooLong: Rule = {
  id: 'body-too-long',
  severity: 'error',
  scope: 'all',
  summary: 'The description is longer than 65,536 characters.',
  why: 'GitHub refuses to save it.',
  source: SOURCES.api,
  examples: [{ wrong: 'A line of a long log.\n'.repeat(3000), right: 'The full log is attached.' }],
  *check({ draft: { text, lines } }) {
    if (!isTooLong(text)) return;
    const characters = Array.from(text);
    const start = characters.slice(0, LIMIT).join('').length;
    const line = lineAt(lines, start);
    yield {
      span: { start: Math.min(start, line.end), end: line.end },
      message: `GitHub will refuse this description because it is ${characters.length - LIMIT} characters over the limit, which is here. Attach long logs as files.`,
    };
  },
};
