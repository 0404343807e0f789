import type { Description } from '../../analysis/analysis';
import type { SectionSpec } from '../../profile/profile';
import { insert, type Edit } from '../../text/edits';
import { lineAt } from '../../text/lines';
import { spanAt } from '../../text/span';
import { listOf } from '../../text/words';
import { appendParagraph, openingLine } from '../placement';
import { structureRule } from '../rule';
import { askedSections, isBlank, isDescribedEarly, isDiscarded, isExempt, requiredSections } from './authorship';

/** Where a section's content already stands without its heading. */
function orphanOf({ draft, trace }: Description, { role }: SectionSpec): number | undefined {
  const kind = trace.labelCommands.find(({ group, start }) => group === 'kind' && draft.prose[start] === '/');
  const note = draft.notes.find(({ holder }) => (holder.block?.opening.place ?? 'body') === 'body')?.holder;
  const start = role === 'kind' ? kind?.start : role === 'release-note' ? note?.start : undefined;
  return start === undefined ? undefined : lineAt(draft.lines, start).start;
}

/** Each heading goes above its content if that is there, else before whatever follows it in the template. */
function insertions(description: Description, missing: readonly SectionSpec[]): Edit[] {
  const { draft, profile } = description;
  const headings = new Map<number | undefined, string[]>();
  let next: number | undefined;
  for (const spec of profile.sections.toReversed()) {
    const present = draft.sections.find(({ id }) => id === spec.id);
    next = present ? lineAt(draft.lines, present.start).start : (orphanOf(description, spec) ?? next);
    if (missing.includes(spec)) headings.set(next, [spec.heading, ...(headings.get(next) ?? [])]);
  }
  return [...headings].map(([offset, lines]) =>
    offset === undefined
      ? appendParagraph(draft, spanAt(0, draft.text.length), lines.join('\n\n'))
      : insert(offset, `${lines.join('\n\n')}\n\n`),
  );
}

/** Whether the heading alone is absent. The kind and the note have rules of their own for their answers. */
function isAnswered({ draft }: Description, { role }: SectionSpec): boolean {
  if (role === 'description') return isDescribedEarly(draft);
  return role === 'issues' ? draft.references.length > 0 : role === 'kind' || role === 'release-note';
}

const HEADINGS = [
  '#### What type of PR is this?\n\n/kind cleanup',
  '#### What this PR does / why we need it:\n\nDrops an unused helper.',
  '#### Which issue(s) this PR is related to:\n\nN/A',
  '#### Does this PR introduce a user-facing change?\n\n```release-note\nNONE\n```',
];

export const sectionMissing = structureRule({
  id: 'section-missing',
  severity: 'info',
  summary: "Sections that the repository's template expects are absent.",
  why: "No bot needs the headings, but reviewers look for their answers there. It is a warning if the description is empty, or has headings of its own and none of the template's. Single sections are expected only in projects with notes or bots, or with `requiredSections`, and not if their answer stands elsewhere. Optional sections, checklists, cherry-picks, merge messages and bots' pull requests are exempt.",
  fix: 'Offered: insert the headings in order.',
  examples: [{ wrong: HEADINGS.toSpliced(2, 1).join('\n\n'), right: HEADINGS.join('\n\n') }],
  *check(description) {
    const { draft, profile } = description;
    if (isExempt(description) || draft.unclosedAt < Infinity) return;
    const isIgnored = isBlank(draft) || isDiscarded(description);
    const required = requiredSections(profile);
    const expected = isIgnored && required.length === 0 ? askedSections(profile) : required;
    const missing = expected.filter(({ id }) => !draft.sections.some((section) => section.id === id));
    // Whoever kept the note in its form knew the template, and need not keep the headings above it and the text.
    const keepsNote = draft.notes.some(({ holder }) => holder.isInForm);
    const needsHeading = ({ role }: SectionSpec): boolean =>
      isIgnored && !(keepsNote && (role === 'release-note' || role === 'description'));
    const unanswered = missing.filter((spec) => needsHeading(spec) || !isAnswered(description, spec));
    if (unanswered.length === 0) return;
    const titles = listOf(unanswered.map(({ title }) => `"${title.replace(/:$/, '')}"`));
    yield {
      span: openingLine(draft),
      severity: isIgnored ? 'warning' : 'info',
      message: `${isBlank(draft) ? 'The description is empty. ' : isIgnored ? "This is not the repository's template. " : ''}Reviewers will look for ${titles}. Add ${unanswered.length === 1 ? 'that section' : 'those sections'}.`,
      fixes: [{ title: 'Insert the missing sections', edits: insertions(description, missing) }],
    };
  },
});
