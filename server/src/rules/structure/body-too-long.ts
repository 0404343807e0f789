import { startOfExcess } from '../../outcome/github-limits';
import { lineAt } from '../../text/lines';
import { SOURCES, structureRule } from '../rule';

export const bodyTooLong = structureRule({
  id: 'body-too-long',
  severity: 'error',
  summary: 'The description is longer than 65,536 characters.',
  why: 'GitHub refuses to save it.',
  source: SOURCES.api,
  explains: 'length',
  examples: [{ wrong: 'A line of a long log.\n'.repeat(3000), right: 'The full log is attached.' }],
  *check({ draft: { text, lines } }) {
    const start = startOfExcess(text);
    if (start === undefined) {
      return;
    }
    const excess = Array.from(text.slice(start)).length;
    const line = lineAt(lines, start);
    yield {
      span: { start: Math.min(start, line.end), end: line.end },
      message: `GitHub will refuse this description because it is ${excess} characters over the limit, which is here. Attach long logs as files.`,
    };
  },
});
