import type { Draft } from '../../draft/draft';
import { guidanceKey, isPlaceholderIn } from '../../profile/profile';
import { oncePer } from '../../text/lazy';
import { lineAt } from '../../text/lines';
import { findCovering, matchesOf, matchSpan, textOf, trimmed, type Span } from '../../text/span';
import { quote } from '../../text/words';
import { removeWithLines } from '../placement';
import { promptsLeftIn } from '../prompts';
import { offer, structureRule } from '../rule';

/** The `docs` block is code, but it is read. */
const isRead = (draft: Draft, offset: number): boolean =>
  draft.authored[offset] === '<' || findCovering(draft.codeBlocks, offset)?.info === 'docs';

/** The placeholder's line, if the rest of it is only a label such as `- [KEP]:` or `Fixes #`. */
function slotLine({ text, lines }: Draft, span: Span): Span | undefined {
  const line = lineAt(lines, span.start);
  const isSlot = span.start - line.start < 24 && textOf(text, { start: span.end, end: line.end }).trim() === '';
  return isSlot && /(?:^|[:#])\s*$/.test(text.slice(line.start, span.start)) ? line : undefined;
}

/** A line of a template that stands where the answer will, unlike one that instructs and may stay. */
const SAMPLE_LINE =
  /^(?:[-*] )?(?:(?:\.{3}|…) ?\p{L}.*|[[(_*]?(?:[Dd]escribe|[Ee]xplain|[Ii]nsert|[Ww]rite|[Ee]nter|[Yy]our) [^.,:]{1,60} here[.\])_*]{0,4}|PLACEHOLDER)$/u;

const hasSampleLine = oncePer((template: string) => template.split('\n').some((line) => SAMPLE_LINE.test(line.trim())));

export const templateLeftover = structureRule({
  id: 'template-leftover',
  severity: 'warning',
  summary: 'A placeholder of the template, such as `<link>` or a sample line, or of a Relnote snippet is still there.',
  why: 'GitHub hides it as an unknown HTML tag, which leaves a label with nothing after it. The words of a snippet only stand for an answer, so they are an error.',
  fix: "Offered: remove the template's placeholder.",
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
    for (const line of hasSampleLine(profile.template) ? draft.lines : []) {
      const span = trimmed(draft.prose, line);
      const words = textOf(draft.prose, span);
      if (!SAMPLE_LINE.test(words) || !profile.guidance.has(guidanceKey(words))) continue;
      const message = `${quote(words)} is the template's sample, and tells readers nothing. Replace or remove it.`;
      yield { span, message, fixes: [offer('Remove the line', removeWithLines(draft, span))] };
    }
    for (const match of matchesOf(/<[^<>\r\n]{1,60}>/g, draft.text)) {
      if (!isPlaceholderIn(profile, match[0]) || !isRead(draft, match.index)) continue;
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
