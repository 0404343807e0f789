import { findTitleLine, withTitle } from '../../../../common/title-line';
import { insert, remove } from '../../text/edits';
import { textOf } from '../../text/span';
import { offer, SOURCES, structureRule } from '../rule';

/** Further down, such a line is likelier to be about some other pull request. */
const LINES_SEARCHED = 10;

export const titleMisplaced = structureRule({
  id: 'title-misplaced',
  severity: 'error',
  summary: 'Something stands above the line that starts with `PR title:`.',
  why: 'Only the first line gives the title. Anywhere else it is sent as a part of the description, and the pull request gets another title.',
  source: SOURCES.conventions,
  fix: 'Offered: move the line to the top.',
  examples: [
    {
      wrong: 'Caps the pools.\nPR title: Cap the pools',
      right: 'PR title: Cap the pools\n\nCaps the pools.',
    },
  ],
  *check({ draft, title, profile, context }) {
    if (title?.span || draft.isMergeMessage) {
      return;
    }
    const isTitleLine = (text: string): boolean => findTitleLine(text) !== undefined;
    // The template may ask for such a line, and a description that is on GitHub has been sent
    // already.
    const origin = context.pull?.body ?? profile.template;
    if (origin.split('\n').some(isTitleLine)) {
      return;
    }

    const topLines = draft.lines.slice(0, LINES_SEARCHED);
    const line = topLines.find((candidate) => isTitleLine(textOf(draft.prose, candidate)));
    if (!line) {
      return;
    }
    const written = findTitleLine(textOf(draft.text, line));
    if (!written) {
      return;
    }

    const addAtTop = insert(0, withTitle(written.title, ''));
    const removeLine = remove({ start: line.start, end: line.next });
    yield {
      span: line,
      message:
        'This line will be sent in the description, and not as the title, because it is not the first. Move it to the top.',
      fixes: [offer('Move it to the top', addAtTop, removeLine)],
    };
  },
});
