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
import { offer, structureRule } from '../rule';
import { answersOf } from './authorship';

/** The `docs` block is code, but it is read. */
const isRead = (draft: Draft, offset: number): boolean =>
  draft.authored[offset] === '<' || findCovering(draft.codeBlocks, offset)?.info === 'docs';

/** The placeholder's line, if the rest of it is only a label such as `- [KEP]:` or `Fixes #`. */
function slotLine({ text, lines }: Draft, span: Span): Span | undefined {
  const line = lineAt(lines, span.start);
  const isSlot = span.start - line.start < 24 && textOf(text, { start: span.end, end: line.end }).trim() === '';
  return isSlot && /(?:^|[:#])\s*$/.test(text.slice(line.start, span.start)) ? line : undefined;
}

/** An unfilled `Fixes #xxx` has a rule of its own. A sample number, as in `Fixes #123`, names a real issue. */
function isReported({ kind, place, sample }: Question): boolean {
  if (sample === '') return false;
  return kind !== 'issue' || typeof place === 'string' || /#[1-9]/.test(sample) || !sample.includes('#');
}

function samplesLeftIn(description: Description): Span[] {
  const { draft, profile } = description;
  if (draft.isMergeMessage || !templateOf(profile).questions.some(isReported)) return [];
  const spans = answersOf(description).flatMap(({ question, leftovers }) => (isReported(question) ? leftovers : []));
  // Below an unclosed comment or code block, nothing is known to be in view.
  return spans.filter((span) => span.end <= draft.unclosedAt && !isPlaceholderIn(profile, textOf(draft.text, span)));
}

export const templateLeftover = structureRule({
  id: 'template-leftover',
  severity: 'warning',
  summary: 'An instruction or a placeholder of the template, or the prompt of a Relnote snippet, is still there.',
  why: 'A visible instruction, such as "Describe your change here", stands where the answer belongs. A line that is meant to stay, such as a box or a licence statement, is not reported. GitHub hides a placeholder such as `<link>` as an unknown HTML tag, which leaves a label with nothing after it. The words of a snippet only stand for an answer, so they are an error.',
  fix: "Offered: remove the template's text.",
  examples: [{ wrong: 'KEP: <link>', right: 'KEP: https://kep.k8s.io/1234' }],
  *check(description) {
    const { draft, profile } = description;
    for (const span of promptsLeftIn(description)) {
      if (profile.note && findCovering(draft.notes, span.start)) continue;
      const message = `${quote(textOf(draft.text, span))} is left from a snippet, and tells readers nothing. Write your own answer.`;
      yield { span, severity: 'error', message };
    }
    for (const { rest, place, end, line } of draft.commands) {
      const word = rest.trim();
      if (place !== 'prose' || !/^[A-Z]+$/.test(word) || !isPlaceholderIn(profile, word)) continue;
      yield {
        span: { start: end - word.length, end },
        message: `${quote(word)} is the template's placeholder, and sets no label. Replace or remove it.`,
        fixes: [offer('Remove the line', removeWithLines(draft, line))],
      };
    }
    const samples = samplesLeftIn(description);
    for (const span of samples) {
      const message = `${quote(textOf(draft.text, span))} is the template's own text, and tells readers nothing. Replace it with your answer, or remove it.`;
      yield { span, message, fixes: [offer('Remove it', removeWithLines(draft, span))] };
    }
    for (const match of matchesOf(/<[^<>\r\n]{1,60}>/g, draft.text)) {
      if (!isPlaceholderIn(profile, match[0]) || !isRead(draft, match.index)) continue;
      if (findCovering(samples, match.index)) continue;
      const span = matchSpan(match);
      const line = slotLine(draft, span);
      yield {
        span,
        message: `${quote(match[0])} is the template's placeholder, and tells readers nothing. Replace or remove it.`,
        fixes: [offer(line ? 'Remove the line' : 'Remove the placeholder', removeWithLines(draft, line ?? span))],
      };
    }
  },
});
