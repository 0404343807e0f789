import type { Description } from '../../analysis/analysis';
import type { Draft } from '../../draft/draft';
import type { DescriptionSection } from '../../draft/sections';
import { openingLine } from '../placement';
import { structureRule } from '../rule';
import {
  askedSections,
  authorLines,
  isBlank,
  isDescribedEarly,
  isExempt,
  isUntouched,
  requiredSections,
} from './authorship';

/** Where a section ends. A subheading only divides it, unless it has a role of its own. */
function endOfSection(draft: Draft, section: DescriptionSection): number {
  const next = draft.sections.find((other) => {
    const hasOtherRole = other.role !== undefined && other.role !== section.role;
    const isSubheading = other.heading.level > section.heading.level;
    return other.start > section.start && (hasOtherRole || !isSubheading);
  });
  return next?.start ?? draft.text.length;
}

function isEmpty(draft: Draft, section: DescriptionSection): boolean {
  // An unclosed comment or code block may hide the answer, and has a rule of its own.
  if (section.end > draft.unclosedAt) {
    return false;
  }

  const body = { start: section.body.start, end: endOfSection(draft, section) };
  const [firstLine] = authorLines(draft, body);
  if (firstLine !== undefined) {
    return false;
  }
  return section.role !== 'description' || !isDescribedEarly(draft);
}

/** The empty sections among the description and those of the project's own that it requires. */
function emptySections({ draft, profile }: Description): DescriptionSection[] {
  const empty: DescriptionSection[] = [];
  for (const { id, role, required } of requiredSections(profile)) {
    const needsAnswer = role === 'description' || (required === 'config' && role === undefined);
    const section = draft.sections.find((candidate) => candidate.id === id);
    if (needsAnswer && section && isEmpty(draft, section)) {
      empty.push(section);
    }
  }
  return empty;
}

const HEADING = '#### What this PR does / why we need it:';

export const sectionEmpty = structureRule({
  id: 'section-empty',
  severity: 'warning',
  summary:
    'The description is empty or only the template, or a section that needs an answer has none.',
  why: 'Reviewers, and whoever reads the history later, need to know what changes and why. Text above the first heading counts.',
  examples: [
    {
      wrong: `${HEADING}\n\n<!-- Explain. -->`,
      right: `${HEADING}\n\nFrees idle gadgets, which leaked.`,
    },
  ],
  *check(description) {
    const { draft, profile } = description;
    if (draft.cherryPick) {
      return;
    }

    const empty = emptySections(description);
    for (const { heading, role } of empty) {
      const message = role
        ? 'Reviewers will find no description here. Say what changes and why.'
        : 'Reviewers will find no answer here. This repository requires one.';
      yield { span: heading, message };
    }

    if (empty.length > 0 || isExempt(description) || !isUntouched(description)) {
      return;
    }
    // With sections to ask for, `section-missing` tells of an empty description.
    if (isBlank(draft) && askedSections(profile).length > 0) {
      return;
    }
    const state = isBlank(draft) ? 'The description is empty' : 'Nothing is added to the template';
    yield {
      span: openingLine(draft),
      message: `${state}, so reviewers will not know what changes and why. Say that.`,
    };
  },
});
