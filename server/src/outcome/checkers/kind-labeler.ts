import type { Checker } from '../../profile/program';
import { FENCE } from '../go-text';
import { withoutComments } from '../without-comments';
import { absence, blocksAfter, foundAt, noteChecker, refusing } from './raw-notes';

export const kindLabeler: Checker = {
  ...noteChecker("kgateway's labeler", {
    ignoresComments: true,
    read(body, { marker }) {
      const { text, inBody } = withoutComments(body);
      const [block] = blocksAfter(text, FENCE + marker);
      const note = block && foundAt(text, block);
      if (!note || note.text === '') {
        return refusing(absence('release note'));
      }
      return {
        found: [{ ...note, ...inBody(note), isNone: /^none$/i.test(note.text) }],
        refusals: [],
      };
    },
  }),
  labelGroups: ['kind'],
};
