import { OPT_OUT } from '../../outcome/changelog-text';
import { spanAt } from '../../text/span';
import { removeWithLines } from '../placement';
import { inBlock, offer, SOURCES, type Rule } from '../rule';
import { realNote } from './meaning';

export const noteDropped: Rule = {
  id: 'note-dropped',
  severity: 'error',
  scope: 'kubernetes',
  summary: '`/release-note-none` stands somewhere in a description that has a real note.',
  why: 'The changelog generator skips any pull request whose description contains that text, even in a comment or a sentence, while Prow still labels it as having a note.',
  source: SOURCES.generator,
  fix: 'Offered: remove it.',
  examples: [
    { wrong: `/release-note-none\n\n${inBlock('Added a gadget cache.')}`, right: inBlock('Added a gadget cache.') },
  ],
  *check(description) {
    const { draft } = description;
    if (!draft.text.includes(OPT_OUT) || !realNote(description)) return;
    for (const { index } of draft.text.matchAll(new RegExp(OPT_OUT, 'g'))) {
      const span = spanAt(index, OPT_OUT.length);
      yield {
        span,
        message: `The changelog will skip the note because the description contains \`${OPT_OUT}\`. Remove it.`,
        fixes: [offer(`Remove ${OPT_OUT}`, removeWithLines(draft, span))],
      };
    }
  },
};
