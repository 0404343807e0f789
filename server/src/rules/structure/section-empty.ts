import { sectionOf } from '../../draft/draft';
import { SOURCES, type Rule } from '../rule';
import { isDescribedEarly, authorLines } from './author-text';

const HEADING = '#### What this PR does / why we need it:';

export const sectionEmpty: Rule = {
  id: 'section-empty',
  group: 'structure',
  severity: 'warning',
  scope: 'template',
  summary: 'The section that describes the change has no text.',
  why: 'Reviewers, and whoever reads the history later, need to know what changes and why. Text above the first heading counts.',
  source: SOURCES.template,
  examples: [{ wrong: `${HEADING}\n\n<!-- Explain. -->`, right: `${HEADING}\n\nFrees idle gadgets, which leaked.` }],
  *check({ draft, profile }) {
    const section = sectionOf(draft, 'description');
    const isRequired = profile.sections.some(({ role, required }) => role === 'description' && required);
    if (!section || !isRequired || draft.cherryPick || section.end > draft.unclosedAt) return;
    // The template's subheadings divide the section; they do not end it.
    const next = draft.sections.find(
      ({ start, role, heading }) =>
        start > section.start && (role !== undefined || heading.level <= section.heading.level),
    );
    const body = { start: section.body.start, end: next?.start ?? draft.text.length };
    if (!authorLines(draft, body).next().done || isDescribedEarly(draft)) return;
    yield { span: section.heading, message: 'Reviewers will find no description here. Say what changes and why.' };
  },
};
