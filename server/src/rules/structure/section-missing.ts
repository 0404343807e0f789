import type { Description } from '../../analysis/analysis';
import { isGiven } from '../../draft/command-lines';
import type { Draft } from '../../draft/draft';
import type { SectionSpec } from '../../profile/profile';
import { templateOf } from '../../template/template';
import { applyEdits, insert, remove, type Edit } from '../../text/edits';
import { lineAt } from '../../text/lines';
import { covers, indexBefore, spanAt } from '../../text/span';
import { listOf } from '../../text/words';
import { appendParagraph, openingLine } from '../placement';
import { structureRule } from '../rule';
import { askedSections, isBlank, isDescribedEarly, isDiscarded, isExempt, requiredSections } from './authorship';

/** Where the `/kind` command stands, if it does so without its heading. */
function lineOfKind({ draft, trace }: Description): number | undefined {
  const kind = trace.labelCommands.find(({ group, start }) => group === 'kind' && draft.prose[start] === '/');
  return kind && lineAt(draft.lines, kind.start).start;
}

/** A section with its guidance and its boxes, but without a label or a note that would answer it for the author. */
function unansweredText({ profile }: Description, spec: SectionSpec): string {
  const { draft: template, sections } = templateOf(profile);
  const section = sections.find(({ id }) => id === spec.id);
  if (!section) return spec.heading;
  const notes = template.notes.filter(({ text }) => text !== '').map(({ content }) => remove(content));
  const labels = template.commands.filter(isGiven).map(({ line }) => remove({ start: line.start, end: line.next }));
  const answers = [...notes, ...labels].filter(({ start }) => covers(section, start));
  return applyEdits(template.text.slice(0, section.end), answers).slice(section.start).trim();
}

/** Each section goes before whatever follows it in the template. A `/kind` command that is there only gets its heading. */
function insertions(description: Description, missing: readonly SectionSpec[]): Edit[] {
  const { draft, profile } = description;
  const note = draft.notes.find(({ holder }) => (holder.block?.opening.place ?? 'body') === 'body');
  const texts = new Map<number | undefined, string[]>();
  let next: number | undefined;
  for (const spec of profile.sections.toReversed()) {
    const present = draft.sections.find(({ id }) => id === spec.id);
    const kindLine = spec.role === 'kind' ? lineOfKind(description) : undefined;
    const content = present ?? (spec.role === 'release-note' ? note?.holder : undefined);
    next = content ? startWithComment(draft, content.start) : (kindLine ?? next);
    if (!missing.includes(spec)) continue;
    const text = kindLine === undefined ? unansweredText(description, spec) : spec.heading;
    texts.set(next, [text, ...(texts.get(next) ?? [])]);
  }
  return [...texts].map(([offset, sections]) => {
    if (offset === undefined) return appendParagraph(draft, spanAt(0, draft.text.length), sections.join('\n\n'));
    return insert(offset, `${sections.join('\n\n')}\n\n`);
  });
}

/** The start of an offset's line, or of a comment that stands directly above that line and after a blank one. */
function startWithComment({ text, lines, comments }: Draft, offset: number): number {
  const { start } = lineAt(lines, offset);
  const comment = comments[indexBefore(comments, start - 1)];
  const isAttached = comment && /^\r?\n$/.test(text.slice(comment.end, start));
  return isAttached && /(?:^|\n\r?\n)$/.test(text.slice(Math.max(0, comment.start - 3), comment.start))
    ? comment.start
    : start;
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
  fix: 'Offered: insert the sections in order, with their guidance and boxes, and unanswered.',
  examples: [{ wrong: HEADINGS.toSpliced(2, 1).join('\n\n'), right: HEADINGS.join('\n\n') }],
  *check(description) {
    const { draft, profile } = description;
    if (isExempt(description) || draft.unclosedAt < Infinity) return;
    const isIgnored = isBlank(draft) || isDiscarded(description);
    const required = requiredSections(profile);
    const expected = isIgnored && required.length === 0 ? askedSections(profile) : required;
    // Programs find a note wherever it stands, so one that is there needs no heading.
    const isPresent = ({ id, role }: SectionSpec): boolean =>
      draft.sections.some((section) => section.id === id) || (role === 'release-note' && draft.notes.length > 0);
    const missing = expected.filter((spec) => !isPresent(spec));
    // Whoever kept the note in its form knew the template, and need not keep the heading above the text.
    const keepsNote = draft.notes.some(({ holder }) => holder.isInForm);
    const needsHeading = ({ role }: SectionSpec): boolean => isIgnored && !(keepsNote && role === 'description');
    const unanswered = missing.filter((spec) => needsHeading(spec) || !isAnswered(description, spec));
    // In place of a template that was discarded, the fix brings all of it, with its checklists.
    const inserted = isIgnored
      ? profile.sections.filter((spec) => !isPresent(spec))
      : missing.filter((spec) => spec.role === 'kind' || unanswered.includes(spec));
    if (unanswered.length === 0) return;
    const titles = listOf(unanswered.map(({ title }) => `"${title.replace(/:$/, '')}"`));
    yield {
      span: openingLine(draft),
      severity: isIgnored ? 'warning' : 'info',
      message: `${isBlank(draft) ? 'The description is empty. ' : isIgnored ? "This is not the repository's template. " : ''}Reviewers will look for ${titles}. Add ${unanswered.length === 1 ? 'that section' : 'those sections'}.`,
      fixes: [{ title: 'Insert the missing sections', edits: insertions(description, inserted) }],
    };
  },
});
