import { describe, expect, it } from 'vitest';
import { block, draft, findings, findingsOf, rulesIn } from '../../support/drafts';

describe('sections', () => {
  it.each([
    (heading: string) => `**${heading.replace(/:$/, '')}**:`,
    (heading: string) => `## ${heading.toUpperCase()}`,
    (heading: string) => `### ${heading} *(optional, see the guide)*:`,
    (heading: string) => heading,
  ])('are known by role in form %#', (form) => {
    const text = draft({ issues: 'N/A', description: '' }).replace(/^#### (.*)/gm, (_, heading: string) =>
      form(heading),
    );
    expect(rulesIn(text)).toEqual(['section-empty']);
  });

  it.each([
    'What this PR does:\n- Frees them.',
    '### What this PR does\nFrees them.',
    '#### What this PR does not do\nSort.',
    '**Release note** wording changes.',
    'Additional documentation for the flag: examples.',
  ])('are not seen in %j', (description) => expect(rulesIn(draft({ description }))).toEqual([]));

  it('are inserted in order, around what is there', () => {
    const [finding] = findingsOf('section-missing', `/kind bug\n/sig node\n\n${block()}\n`);
    const expected = draft({ description: '', issues: '' }).replace(/\n{3,}/g, '\n\n');
    // The note's block is there, so it needs no heading.
    expect(finding?.results[0]).toBe(expected.replace('#### Does this PR introduce a user-facing change?\n\n', ''));
  });

  it('are not asked for when their answers stand elsewhere', () => {
    expect(rulesIn(`Frees gadgets when their owner goes away. Fixes #77\n\n/kind bug\n/sig node\n${block()}`)).toEqual(
      [],
    );
  });

  it('may have their answer on the same line, in code, or above the template', () => {
    const empty = draft({ description: '' });
    const answered = [
      empty.replace('need it:', 'need it: Frees them.'),
      draft({ description: '```\nlog\n```' }),
      `Frees gadgets when they are idle.\n\n${empty}`,
    ];
    expect(answered.flatMap((text) => rulesIn(text))).toEqual([]);
  });
});

describe('an unclosed comment', () => {
  it('is the only finding about what it hides', () => {
    expect(rulesIn(draft({ description: 'Frees them.\n\n<!-- later' }))).toEqual(['comment-unclosed']);
  });

  it("is found when it borrows the next comment's end", () => {
    expect(rulesIn(draft({ description: 'Frees them.\n\n<!-- later', issues: '<!-- a -->\nFixes #77' }))).toContain(
      'comment-unclosed',
    );
  });

  it('hides nothing inside a sentence or code', () => {
    expect(rulesIn(draft({ description: 'Comments start with <!-- or `<!--`.' }))).toEqual([]);
  });
});

describe('the docs block', () => {
  const marked = (lines: string, after = '') =>
    findings(draft({ after: `\n\`\`\`docs\n${lines}\n\`\`\`\n${after}` })).map((it) => [it.rule, it.marked]);

  it.each([
    ['- [KEP]: https://github.com/a/b/tree/main/c', 'docs-link', 'main'],
    ['- [Usage]: https://example.com/a (draft)', 'docs-link', 'https://example.com/a (draft)'],
    ['- [Usage]: example.com/a', 'docs-link', '- [Usage]: example.com/a'],
    ['- [Usage]: <link>', 'template-leftover', '<link>'],
  ])('%j is reported', (line, rule, text) => expect(marked(line)).toEqual([[rule, text]]));

  it.each(['NONE', '- [KEP]: https://github.com/a/b/blob/0123abc/c', '- [KEP]: https://github.com/a/b/tree/v1.2.3/c'])(
    '%j is fine',
    (line) => {
      expect(marked(line)).toEqual([]);
    },
  );

  it('swallows a link in a later code block', () => {
    expect(marked('', '```sh\ncurl http://localhost/\n```\n')).toEqual([['docs-link', 'curl http://localhost/']]);
  });
});

it('counts characters, not UTF-16 units, against the limit', () => {
  expect(findingsOf('body-too-long', '🐳'.repeat(65_536))).toEqual([]);
  expect(findingsOf('body-too-long', '🐳'.repeat(65_537))).toMatchObject([{ marked: '🐳' }]);
});
