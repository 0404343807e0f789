import { excessOfTitle } from '../../outcome/github-limits';
import { countOf } from '../../text/words';
import { openingLine } from '../placement';
import { SOURCES, structureRule } from '../rule';

export const titleTooLong = structureRule({
  id: 'title-too-long',
  severity: 'error',
  summary: 'The title is longer than 256 characters.',
  why: 'GitHub refuses to save it.',
  source: SOURCES.api,
  explains: 'title-length',
  examples: [
    { wrong: `PR title: ${'Cap the pools. '.repeat(18).trim()}`, right: 'PR title: Cap the pools' },
  ],
  *check({ draft, title }) {
    const excess = excessOfTitle(title?.text ?? '');
    if (excess === '' || draft.isMergeMessage) {
      return;
    }
    const end = title?.span?.end;
    const count = countOf(Array.from(excess).length, 'character');
    yield {
      span: end === undefined ? openingLine(draft) : { start: end - excess.length, end },
      message: `GitHub will refuse this title because it is ${count} over the limit. Move the details into the description.`,
    };
  },
});
