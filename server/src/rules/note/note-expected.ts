import { inBlock, SOURCES, type Rule } from '../rule';

/** Work on tests and tooling is often labelled a feature, and rightly has no note. */
const INTERNAL_WORK =
  /\b(?:test(?:s|ing)?|e2es?|benchmarks?|conformance|lint(?:ers?|ing)?|refactor(?:s|ing)?|internal|tooling|ci)\b/i;

export const noteExpected: Rule = {
  id: 'note-expected',
  group: 'note',
  severity: 'info',
  scope: 'noteLabels',
  summary: 'A feature or an API change has `NONE` for a note.',
  why: 'Users can usually see such a change, and then it needs a note. A description that speaks of tests, tooling or internals is left alone.',
  source: SOURCES.guide,
  examples: [
    { wrong: `/kind feature\n\n${inBlock('NONE')}`, right: `/kind feature\n\n${inBlock('Added a gadget cache.')}` },
  ],
  *check({ draft, outcome, profile }) {
    const [note] = draft.notes;
    const kind = profile.userFacingKinds.find((name) => outcome.labels.includes(`kind/${name}`));
    if (!note || kind === undefined || outcome.noteLabel !== 'release-note-none') return;
    if (INTERNAL_WORK.test(draft.authored)) return;
    yield {
      span: note.content,
      message: `The changelog will not mention this \`kind/${kind}\` change. If users can see it, write a note.`,
    };
  },
};
