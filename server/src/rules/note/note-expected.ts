import { inBlock, SOURCES, type Rule } from '../rule';

export const noteExpected: Rule = {
  id: 'note-expected',
  severity: 'info',
  scope: 'prow',
  summary: 'A feature or an API change has `NONE` for a note.',
  why: 'Users can usually see such a change, and then it needs a note.',
  source: SOURCES.guide,
  examples: [
    { wrong: `/kind feature\n\n${inBlock('NONE')}`, right: `/kind feature\n\n${inBlock('Added a gadget cache.')}` },
  ],
  *check({ draft: { note }, outcome, profile }) {
    const kind = profile.userFacingKinds.find((name) => outcome.labels.includes(`kind/${name}`));
    if (!note || kind === undefined || outcome.noteLabel !== 'release-note-none') return;
    yield {
      span: note.content,
      message: `The changelog will not mention this \`kind/${kind}\` change. If users can see it, write a note.`,
    };
  },
};
