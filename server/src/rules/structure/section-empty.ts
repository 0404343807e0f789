import type { Draft } from '../../draft/draft';
import type { Section } from '../../draft/sections';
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

function isEmpty(draft: Draft, section: Section): boolean {
  if (section.end > draft.unclosedAt) return false;
  // The template's subheadings divide the section; they do not end it.
  const next = draft.sections.find(
    ({ start, role, heading }) =>
      start > section.start &&
      ((role !== undefined && role !== section.role) || heading.level <= section.heading.level),
  );
  const body = { start: section.body.start, end: next?.start ?? draft.text.length };
  return authorLines(draft, body).next().done === true && !(section.role === 'description' && isDescribedEarly(draft));
}

const HEADING = '#### What this PR does / why we need it:';

export const sectionEmpty = structureRule({
  id: 'section-empty',
  severity: 'warning',
  summary: 'The description is empty or only the template, or a section that needs an answer has none.',
  why: 'Reviewers, and whoever reads the history later, need to know what changes and why. Text above the first heading counts.',
  examples: [{ wrong: `${HEADING}\n\n<!-- Explain. -->`, right: `${HEADING}\n\nFrees idle gadgets, which leaked.` }],
  *check(description) {
    const { draft, profile } = description;
    if (draft.cherryPick) return;
    const empty = requiredSections(profile)
      .filter(({ role, required }) => role === 'description' || (required === 'config' && role === undefined))
      .flatMap(({ id }) => draft.sections.find((it) => it.id === id) ?? [])
      .filter((section) => isEmpty(draft, section));
    for (const { heading, role } of empty) {
      const message = role
        ? 'Reviewers will find no description here. Say what changes and why.'
        : 'Reviewers will find no answer here. This repository requires one.';
      yield { span: heading, message };
    }
    if (empty.length > 0 || isExempt(description) || !isUntouched(description)) return;
    // With sections to ask for, `section-missing` tells of an empty description.
    if (isBlank(draft) && askedSections(profile).length > 0) return;
    const state = isBlank(draft) ? 'The description is empty' : 'Nothing is added to the template';
    yield { span: openingLine(draft), message: `${state}, so reviewers will not know what changes and why. Say that.` };
  },
});
