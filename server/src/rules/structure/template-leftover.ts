import type { Description } from '../../analysis/analysis';
import type { Draft } from '../../draft/draft';
import { isPlaceholderIn } from '../../profile/profile';
import type { Question } from '../../template/model';
import { templateOf } from '../../template/template';
import { lineAt } from '../../text/lines';
import { findCovering, matchesOf, matchSpan, textOf, type Span } from '../../text/span';
import { quote } from '../../text/words';
import { removeWithLines } from '../placement';
import { promptsLeftIn } from '../prompts';
import { offer, structureRule, type Fix, type Problem } from '../rule';
import { answersOf } from './authorship';

/** Words in angle brackets, such as `<link>`. */
const IN_ANGLE_BRACKETS = /<[^<>\r\n]{1,60}>/g;
/** Nothing, or a label such as `- [KEP]: ` or `Fixes #`. */
const LABEL = /(?:^|[:#])\s*$/;
const LONGEST_LABEL = 23;

/** The words of Relnote's snippets that are left outside the notes, which have their own rule. */
function* leftoverPrompts(description: Description): Generator<Problem> {
  const { draft, profile } = description;
  for (const span of promptsLeftIn(description)) {
    if (profile.note && findCovering(draft.notes, span.start)) {
      continue;
    }
    const message = `${quote(textOf(draft.text, span))} is left from a snippet, and tells readers nothing. Write your own answer.`;
    yield { span, severity: 'error', message };
  }
}

/** Commands that still have the template's placeholder, such as `/kind TODO`. */
function* unfilledCommands({ draft, profile }: Description): Generator<Problem> {
  for (const { rest, place, end, line } of draft.commands) {
    const word = rest.trim();
    if (place !== 'prose' || !/^[A-Z]+$/.test(word) || !isPlaceholderIn(profile, word)) {
      continue;
    }
    yield {
      span: { start: end - word.length, end },
      message: `${quote(word)} is the template's placeholder, and sets no label. Replace or remove it.`,
      fixes: [offer('Remove the line', removeWithLines(draft, line))],
    };
  }
}

/** Whether this rule reports a question's sample answer when the author leaves it in place. */
function isSampleReported({ kind, place, sample }: Question): boolean {
  if (sample === '') {
    return false;
  }
  if (kind !== 'issue' || typeof place === 'string') {
    return true;
  }
  // `issue-empty` reports `Fixes #xxx`. But `Fixes #123` names a real issue.
  return !sample.includes('#') || /#[1-9]/.test(sample);
}

/** The template's sample answers and instructions, such as "Describe your change here". */
function samplesLeftIn(description: Description): Span[] {
  const { draft, profile } = description;
  if (draft.isMergeMessage || !templateOf(profile).questions.some(isSampleReported)) {
    return [];
  }

  const answers = answersOf(description).filter(({ question }) => isSampleReported(question));
  const samples = answers.flatMap(({ leftovers }) => leftovers);
  // Below an unclosed comment or code block, nothing is known to be in view.
  const inView = samples.filter((span) => span.end <= draft.unclosedAt);
  return inView.filter((span) => !isPlaceholderIn(profile, textOf(draft.text, span)));
}

/** Whether the `<` at an offset is read: it is in the author's prose, or in the `docs` block. */
function isRead(draft: Draft, offset: number): boolean {
  return draft.authored[offset] === '<' || findCovering(draft.codeBlocks, offset)?.info === 'docs';
}

/** Removes a placeholder, or its whole line if the rest of that is only a label. */
function removePlaceholder(draft: Draft, span: Span): Fix {
  const line = lineAt(draft.lines, span.start);
  const before = draft.text.slice(line.start, span.start);
  const after = draft.text.slice(span.end, line.end);
  const hasOnlyLabel = before.length <= LONGEST_LABEL && LABEL.test(before) && after.trim() === '';
  if (hasOnlyLabel) {
    return offer('Remove the line', removeWithLines(draft, line));
  }
  return offer('Remove the placeholder', removeWithLines(draft, span));
}

/** Placeholders such as `<link>`, apart from those within the `samples`, which are reported. */
function* leftoverPlaceholders(
  { draft, profile }: Description,
  samples: readonly Span[],
): Generator<Problem> {
  for (const match of matchesOf(IN_ANGLE_BRACKETS, draft.text)) {
    const [placeholder] = match;
    if (!isPlaceholderIn(profile, placeholder) || !isRead(draft, match.index)) {
      continue;
    }
    if (findCovering(samples, match.index)) {
      continue;
    }

    const span = matchSpan(match);
    yield {
      span,
      message: `${quote(placeholder)} is the template's placeholder, and tells readers nothing. Replace or remove it.`,
      fixes: [removePlaceholder(draft, span)],
    };
  }
}

export const templateLeftover = structureRule({
  id: 'template-leftover',
  severity: 'warning',
  summary:
    'An instruction or a placeholder of the template, or the prompt of a Relnote snippet, is still there.',
  why: 'A visible instruction, such as "Describe your change here", stands where the answer belongs. A line that is meant to stay, such as a box or a licence statement, is not reported. GitHub hides a placeholder such as `<link>` as an unknown HTML tag, which leaves a label with nothing after it. The words of a snippet only stand for an answer, so they are an error.',
  fix: "Offered: remove the template's text.",
  examples: [{ wrong: 'KEP: <link>', right: 'KEP: https://kep.k8s.io/1234' }],
  *check(description) {
    const { draft } = description;
    yield* leftoverPrompts(description);
    yield* unfilledCommands(description);

    const samples = samplesLeftIn(description);
    for (const span of samples) {
      const message = `${quote(textOf(draft.text, span))} is the template's own text, and tells readers nothing. Replace it with your answer, or remove it.`;
      yield { span, message, fixes: [offer('Remove it', removeWithLines(draft, span))] };
    }
    yield* leftoverPlaceholders(description, samples);
  },
});
