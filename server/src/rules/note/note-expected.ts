import { inBlock, noteRule, SOURCES } from '../rule';

const USER_FACING_KINDS = ['feature', 'api-change'];

/** Work on tests and tooling is often labelled a feature, and rightly has no note. */
const INTERNAL_WORDS = [
  'test(?:s|ing)?|e2es?|benchmarks?|conformance',
  'lint(?:ers?|ing)?|refactor(?:s|ing)?|internal|tooling|ci',
];
const INTERNAL_WORK = new RegExp(String.raw`\b(?:${INTERNAL_WORDS.join('|')})\b`, 'i');

export const noteExpected = noteRule({
  id: 'note-expected',
  severity: 'info',
  scope: 'noteLabels',
  summary: 'A feature or an API change has `NONE` for a note.',
  why: 'Users can usually see such a change, and then it needs a note. A description that speaks of tests, tooling or internals is left alone.',
  source: SOURCES.guide,
  examples: [
    {
      wrong: `/kind feature\n\n${inBlock('NONE')}`,
      right: `/kind feature\n\n${inBlock('Added a gadget cache.')}`,
    },
  ],
  *check({ draft, outcome }) {
    const [note] = draft.notes;
    const kind = USER_FACING_KINDS.find((name) => outcome.labels.includes(`kind/${name}`));
    if (!note || kind === undefined || outcome.noteLabel !== 'release-note-none') {
      return;
    }
    if (INTERNAL_WORK.test(draft.authored)) {
      return;
    }
    yield {
      span: note.content,
      message: `The changelog will not mention this \`kind/${kind}\` change. If users can see it, write a note.`,
    };
  },
});
