import type { Description } from '../analysis/analysis';
import { oncePer } from '../text/lazy';
import { findCovering, matchesOf, matchSpan, spanAt, textOf, type Span } from '../text/span';

/** The words that Relnote's own snippets put where an answer goes. The rules report any that are left. */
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

export const scopePrompt = (scope: string): string => `${scope}-name`;

/** The words that are offered to start a note. */
export const VERBS = {
  past: ['Added', 'Changed', 'Fixed', 'Deprecated', 'Removed', 'Graduated'],
  imperative: ['Add', 'Fix', 'Improve', 'Update', 'Deprecate', 'Remove'],
};

/** Some of the prompts are ordinary words, so they count only after the text that the snippet puts before them. */
const SHAPES = [
  { words: PROMPTS.description },
  { words: PROMPTS.change, before: /ACTION REQUIRED: $/ },
  { words: PROMPTS.afterScope, before: /: $/ },
  { words: PROMPTS.action },
  { words: PROMPTS.parent, before: /pick of #$/ },
  { words: PROMPTS.version, before: /pick of #\S+ on release-$/ },
  { words: PROMPTS.link, before: /\]: $/ },
].map(({ words, before }) => ({ pattern: new RegExp(words.replaceAll('.', '\\.'), 'g'), before }));
const REACH = 48;

const shapesIn = (text: string): Span[] =>
  SHAPES.flatMap(({ pattern, before }) =>
    matchesOf(pattern, text)
      .filter(({ index }) => before?.test(text.slice(Math.max(0, index - REACH), index)) ?? true)
      .map((match) => matchSpan(match)),
  );

const OPENING_VERBS = new Set([...VERBS.past, ...VERBS.imperative]);

/** Where the words of Relnote's own snippets still stand in place of an answer, in text order. */
export const promptsLeftIn = oncePer(({ draft, profile }: Description): Span[] => {
  const { text, notes, authored, codeBlocks } = draft;
  const isRead = ({ start, end }: Span): boolean => {
    if (findCovering(notes, start) ?? findCovering(codeBlocks, start)?.info === 'docs') return true;
    return authored.slice(start, end) === text.slice(start, end);
  };
  const scopes = profile.note?.categories?.flatMap(({ scope }) => (scope === undefined ? [] : scopePrompt(scope)));
  const openings = notes.flatMap(({ content }) => {
    const words = textOf(text, content);
    const scope = scopes?.find((it) => words.startsWith(`${it}:`));
    return scope === undefined ? (OPENING_VERBS.has(words) ? [content] : []) : [spanAt(content.start, scope.length)];
  });
  return [...shapesIn(text).filter(isRead), ...openings].sort((a, b) => a.start - b.start);
});
