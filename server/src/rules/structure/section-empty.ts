import { sectionOf, type Draft } from '../../draft/draft';
import { mask } from '../../draft/inline';
import { textOf, type Span } from '../../text/span';
import { SOURCES, type Rule } from '../rule';

const HEADING = '#### What this PR does / why we need it:';
/** So many words elsewhere are the description, put in another place. */
const ENOUGH_WORDS = 4;

/** The author's own text: no template, commands or note. Other code counts. */
function ownText(draft: Draft): string {
  const commands = draft.commands.filter(({ lead }) => lead === '');
  return mask(mask(draft.authored, commands, ' '), draft.noteBlocks, ' ');
}

const wordCount = (text: string, span: Span): number => textOf(text, span).match(/\p{L}{2,}/gu)?.length ?? 0;

export const sectionEmpty: Rule = {
  id: 'section-empty',
  severity: 'warning',
  scope: 'template',
  summary: 'The section that describes the change has no text.',
  why: 'Reviewers, and whoever reads the history later, need to know what changes and why. Text above the first heading counts.',
  source: SOURCES.template,
  examples: [{ wrong: `${HEADING}\n\n<!-- Explain. -->`, right: `${HEADING}\n\nFrees idle gadgets, which leaked.` }],
  *check({ draft, profile }) {
    const section = sectionOf(draft, 'description');
    const isRequired = profile.sections.some(({ role, required }) => role === 'description' && required);
    if (!section || !isRequired || draft.cherryPick || section.end > draft.derailedAt) return;
    // The template's subheadings divide the section; they do not end it.
    const next = draft.sections.find(
      ({ start, role, heading }) =>
        start > section.start && (role !== undefined || heading.level <= section.heading.level),
    );
    const text = ownText(draft);
    if (text.slice(section.body.start, next?.start).trim() !== '') return;
    const preamble = {
      start: draft.isMergeMessage ? (draft.lines[2]?.start ?? 0) : 0,
      end: draft.sections[0]?.start ?? 0,
    };
    if (wordCount(text, preamble) >= ENOUGH_WORDS) return;
    yield { span: section.heading, message: 'Reviewers will find no description here. Say what changes and why.' };
  },
};
