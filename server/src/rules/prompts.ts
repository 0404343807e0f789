import type { Description } from '../analysis/analysis';
import type { Draft } from '../draft/draft';
import { memoizeLatest } from '../text/lazy';
import { findCovering, matchesOf, matchSpan, spanAt, textOf, type Span } from '../text/span';

/**
 * The words that Relnote's own snippets put where an answer goes. The rules report any that are
 * left.
 */
export const PROMPTS = {
  /** Drafts that earlier releases started have it in place of the description. */
  description: 'What changes, and why.',
  change: 'What changed.',
  afterScope: 'what-changed',
  action: 'What to do before upgrading.',
  parent: 'parent-number',
  version: 'X.Y',
  link: 'link-to-the-page',
};

/** The prompt for a note's scope, such as `resource-name`. */
export const scopePrompt = (scope: string): string => `${scope}-name`;

/** The words that are offered to start a note. */
export const VERBS = {
  past: ['Added', 'Changed', 'Fixed', 'Deprecated', 'Removed', 'Graduated'],
  imperative: ['Add', 'Fix', 'Improve', 'Update', 'Deprecate', 'Remove'],
};

/**
 * A prompt that could be ordinary words counts only after the text that its snippet puts `before`.
 */
const PROMPT_PATTERNS = [
  { words: PROMPTS.description },
  { words: PROMPTS.change, before: /ACTION REQUIRED: $/ },
  { words: PROMPTS.afterScope, before: /: $/ },
  { words: PROMPTS.action },
  { words: PROMPTS.parent, before: /pick of #$/ },
  { words: PROMPTS.version, before: /pick of #\S+ on release-$/ },
  { words: PROMPTS.link, before: /\]: $/ },
].map(({ words, before }) => ({ pattern: new RegExp(words.replaceAll('.', '\\.'), 'g'), before }));
const LONGEST_BEFORE = 48;

const OPENING_VERBS = new Set([...VERBS.past, ...VERBS.imperative]);

function findPrompts(text: string): Span[] {
  const spans: Span[] = [];
  for (const { pattern, before } of PROMPT_PATTERNS) {
    for (const match of matchesOf(pattern, text)) {
      const textBefore = text.slice(Math.max(0, match.index - LONGEST_BEFORE), match.index);
      if (!before || before.test(textBefore)) {
        spans.push(matchSpan(match));
      }
    }
  }
  return spans;
}

/** Whether a span is in a note, in the `docs` block, or in the author's visible prose. */
function isRead(draft: Draft, span: Span): boolean {
  if (findCovering(draft.notes, span.start)) {
    return true;
  }
  if (findCovering(draft.codeBlocks, span.start)?.info === 'docs') {
    return true;
  }
  return textOf(draft.authored, span) === textOf(draft.text, span);
}

/** The notes that start with a scope's prompt, or that are only an offered verb such as "Fixed". */
function unfinishedOpenings({ draft, profile }: Description): Span[] {
  const scopePrompts: string[] = [];
  for (const { scope } of profile.note?.categories ?? []) {
    if (scope !== undefined) {
      scopePrompts.push(scopePrompt(scope));
    }
  }

  const spans: Span[] = [];
  for (const { content } of draft.notes) {
    const words = textOf(draft.text, content);
    const prompt = scopePrompts.find((candidate) => words.startsWith(`${candidate}:`));
    if (prompt !== undefined) {
      spans.push(spanAt(content.start, prompt.length));
    } else if (OPENING_VERBS.has(words)) {
      spans.push(content);
    }
  }
  return spans;
}

/** Where the words of Relnote's own snippets still stand in place of an answer, in text order. */
export const promptsLeftIn = memoizeLatest((description: Description): Span[] => {
  const { draft } = description;
  const prompts = findPrompts(draft.text).filter((span) => isRead(draft, span));
  return [...prompts, ...unfinishedOpenings(description)].sort((a, b) => a.start - b.start);
});
