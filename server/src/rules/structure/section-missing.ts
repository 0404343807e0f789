import type { Description } from '../../analysis/analysis';
import { isGiven } from '../../draft/command-lines';
import type { Draft } from '../../draft/draft';
import type { Profile, SectionSpec } from '../../profile/profile';
import { templateOf } from '../../template/template';
import { applyEdits, insert, remove, type Edit } from '../../text/edits';
import { lineAt } from '../../text/lines';
import { covers, indexBefore, spanAt } from '../../text/span';
import { listOf } from '../../text/words';
import { appendParagraph, openingLine } from '../placement';
import { structureRule } from '../rule';
import {
  askedSections,
  isBlank,
  isDescribedEarly,
  isDiscarded,
  isExempt,
  requiredSections,
} from './authorship';

/** The start of a text, or a blank line at its end. */
const ENDS_IN_BLANK_LINE = /(?:^|\n\r?\n)$/;

/** Where the line of the first visible `/kind` command starts. */
function startOfKindLine({ draft, trace }: Description): number | undefined {
  const kind = trace.labelCommands.find(
    ({ group, start }) => group === 'kind' && draft.prose[start] === '/',
  );
  return kind && lineAt(draft.lines, kind.start).start;
}

/** Where an offset's line starts, or the comment just above it, if a blank line is above that. */
function startWithComment({ text, lines, comments }: Draft, offset: number): number {
  const { start } = lineAt(lines, offset);
  const comment = comments[indexBefore(comments, start - 1)];
  if (!comment) {
    return start;
  }

  const isJustAbove = /^\r?\n$/.test(text.slice(comment.end, start));
  const beforeComment = text.slice(Math.max(0, comment.start - 3), comment.start);
  return isJustAbove && ENDS_IN_BLANK_LINE.test(beforeComment) ? comment.start : start;
}

/** Where a section starts in the draft. A note without its heading stands for its section. */
function startInDraft(draft: Draft, spec: SectionSpec): number | undefined {
  const section = draft.sections.find(({ id }) => id === spec.id);
  if (section) {
    return startWithComment(draft, section.start);
  }
  if (spec.role !== 'release-note') {
    return undefined;
  }

  const note = draft.notes.find(
    ({ holder }) => !holder.block || holder.block.opening.place === 'body',
  );
  return note && startWithComment(draft, note.holder.start);
}

/** A section as the template has it, without a label or a note that would answer for the author. */
function unansweredText(profile: Profile, spec: SectionSpec): string {
  const { draft: template, sections } = templateOf(profile);
  const section = sections.find(({ id }) => id === spec.id);
  if (!section) {
    return spec.heading;
  }

  const notes = template.notes.filter(({ text }) => text !== '').map(({ content }) => content);
  const commandLines = template.commands
    .filter(isGiven)
    .map(({ line }) => ({ start: line.start, end: line.next }));
  const answers = [...notes, ...commandLines].filter(({ start }) => covers(section, start));

  const upToSectionEnd = template.text.slice(0, section.end);
  const unanswered = applyEdits(
    upToSectionEnd,
    answers.map((answer) => remove(answer)),
  );
  return unanswered.slice(section.start).trim();
}

/** Inserts each missing section before whatever follows it in the template, or else at the end. */
function insertions(description: Description, missing: readonly SectionSpec[]): Edit[] {
  const { draft, profile } = description;
  const textsByOffset = new Map<number | 'end', string[]>();

  // The walk goes backwards, so that `offset` is the start of the nearest section below.
  let offset: number | 'end' = 'end';
  for (const spec of profile.sections.toReversed()) {
    const kindLine = spec.role === 'kind' ? startOfKindLine(description) : undefined;
    offset = startInDraft(draft, spec) ?? kindLine ?? offset;
    if (!missing.includes(spec)) {
      continue;
    }

    // A `/kind` command that is there already needs only its heading.
    const text = kindLine === undefined ? unansweredText(profile, spec) : spec.heading;
    const textsBelow = textsByOffset.get(offset) ?? [];
    textsByOffset.set(offset, [text, ...textsBelow]);
  }

  return [...textsByOffset].map(([place, texts]) => {
    const text = texts.join('\n\n');
    if (place === 'end') {
      return appendParagraph(draft, spanAt(0, draft.text.length), text);
    }
    return insert(place, `${text}\n\n`);
  });
}

function isAbsent(draft: Draft, { id, role }: SectionSpec): boolean {
  // Programs find a note wherever it stands, so one that is there needs no heading.
  if (role === 'release-note' && draft.notes.length > 0) {
    return false;
  }
  return !draft.sections.some((section) => section.id === id);
}

/** Whether the answer to a section is there, without its heading. */
function isAnsweredElsewhere(draft: Draft, { role }: SectionSpec): boolean {
  if (role === 'description') {
    return isDescribedEarly(draft);
  }
  if (role === 'issues') {
    return draft.references.length > 0;
  }
  // Other rules report a missing kind or note.
  return role === 'kind' || role === 'release-note';
}

/** The sections that the message names, and those that the fix inserts. */
interface MissingSections {
  named: SectionSpec[];
  inserted: SectionSpec[];
}

/** What is missing where the author follows the template. */
function missingFromTemplate({ draft, profile }: Description): MissingSections {
  const absent = requiredSections(profile).filter((spec) => isAbsent(draft, spec));
  const named = absent.filter((spec) => !isAnsweredElsewhere(draft, spec));
  const inserted = absent.filter((spec) => spec.role === 'kind' || named.includes(spec));
  return { named, inserted };
}

/** What is missing where the description is empty, or has replaced the template. */
function missingWithoutTemplate({ draft, profile }: Description): MissingSections {
  const required = requiredSections(profile);
  const expected = required.length > 0 ? required : askedSections(profile);

  // Whoever wrote the note in its form knew the template, and needs no heading above their text.
  const keepsNoteForm = draft.notes.some(({ holder }) => holder.isInForm);
  const isExcused = (spec: SectionSpec): boolean =>
    keepsNoteForm && spec.role === 'description' && isDescribedEarly(draft);
  return {
    named: expected.filter((spec) => isAbsent(draft, spec) && !isExcused(spec)),
    // The fix brings the whole template back, with its checklists.
    inserted: profile.sections.filter((spec) => isAbsent(draft, spec)),
  };
}

function messageFor(draft: Draft, named: readonly SectionSpec[], lacksTemplate: boolean): string {
  const titles = listOf(named.map(({ title }) => `"${title.replace(/:$/, '')}"`));
  const sections = named.length === 1 ? 'that section' : 'those sections';
  const advice = `Reviewers will look for ${titles}. Add ${sections}.`;
  if (isBlank(draft)) {
    return `The description is empty. ${advice}`;
  }
  if (lacksTemplate) {
    return `This is not the repository's template. ${advice}`;
  }
  return advice;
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
    const { draft } = description;
    if (isExempt(description) || draft.unclosedAt < Infinity) {
      return;
    }

    const lacksTemplate = isBlank(draft) || isDiscarded(description);
    const { named, inserted } = lacksTemplate
      ? missingWithoutTemplate(description)
      : missingFromTemplate(description);
    if (named.length === 0) {
      return;
    }

    yield {
      span: openingLine(draft),
      severity: lacksTemplate ? 'warning' : 'info',
      message: messageFor(draft, named, lacksTemplate),
      fixes: [{ title: 'Insert the missing sections', edits: insertions(description, inserted) }],
    };
  },
});
