import { OPT_OUT } from '../../outcome/changelog-text';
import { matchesOf, matchSpan } from '../../text/span';
import { removeWithLines } from '../placement';
import { inBlock, noteRule, SOURCES } from '../rule';
import { realNotes } from './meaning';
import { noteFence } from './note-fence';

const OPT_OUTS = new RegExp(OPT_OUT, 'g');

export const noteDropped = noteRule({
  id: 'note-dropped',
  severity: 'error',
  scope: 'generator',
  summary: '`/release-note-none` stands somewhere in a description that has a real note.',
  why: 'The changelog generator skips any pull request whose description contains that text, even in a comment or a sentence, while Prow still labels it as having a note.',
  source: SOURCES.generator,
  fix: 'Offered: remove it.',
  supersedes: [noteFence],
  examples: [
    {
      wrong: `/release-note-none\n\n${inBlock('Added a gadget cache.')}`,
      right: inBlock('Added a gadget cache.'),
    },
  ],
  *check(description) {
    const { draft } = description;
    const spans = matchesOf(OPT_OUTS, draft.text).map((match) => matchSpan(match));
    const [first] = spans;
    if (!first || realNotes(description).length === 0) {
      return;
    }

    const edits = spans.map((span) => removeWithLines(draft, span));
    yield {
      span: first,
      message: `The changelog will skip the note because the description contains \`${OPT_OUT}\`. Remove it.`,
      fixes: [{ title: `Remove ${OPT_OUT}`, edits }],
    };
  },
});
