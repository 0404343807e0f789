import { structureRule } from '../rule';

const HEADING = '#### Special notes for your reviewer:';

export const sectionDuplicate = structureRule({
  id: 'section-duplicate',
  severity: 'warning',
  scope: 'template',
  summary: 'A section appears twice.',
  why: 'It usually means that the template was pasted twice, and readers miss one of the two answers.',
  examples: [
    {
      wrong: `${HEADING}\n\nStart with the tests.\n\n${HEADING}\n\nThe rest is generated.`,
      right: `${HEADING}\n\nStart with the tests. The rest is generated.`,
    },
  ],
  *check({ draft: { sections }, profile }) {
    const seen = new Map<string, number>();
    for (const { id, heading } of sections) {
      const count = (seen.get(id) ?? 0) + 1;
      seen.set(id, count);
      // A template may repeat a heading itself.
      const countInTemplate = profile.sections.filter((spec) => spec.id === id).length;
      if (count === 1 || count <= countInTemplate) {
        continue;
      }
      yield { span: heading, message: 'Readers will meet this section twice. Merge the two.' };
    }
  },
});
