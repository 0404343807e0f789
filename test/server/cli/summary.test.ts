import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { describe, expect, it } from 'vitest';
import { summaryPart } from '../../../server/src/cli/summary';
import type { Finding } from '../../../server/src/rules/finding';
import { splitLines } from '../../../server/src/text/lines';
import { relnote } from '../../support/cli';
import { block, draft } from '../../support/drafts';
import { folderWith } from '../../support/repositories';

const renderer = new MarkdownIt({ html: true, linkify: true });
const OWN_TAGS = /<\/?(h2|h3|p|ul|li|strong|code|pre)>/g;

async function summaryOf(files: Record<string, string>, names = Object.keys(files)) {
  const cwd = folderWith({ ...files, summary: 'Earlier.\n\n' });
  const { code } = await relnote(['check', '--summary', 'summary', ...names], { cwd });
  const markdown = readFileSync(join(cwd, 'summary'), 'utf8');
  const html = renderer.render(markdown);
  return { code, markdown, html, shown: html.replace(OWN_TAGS, '').split('\n').filter(Boolean) };
}

describe('relnote check --summary', () => {
  it('appends the outcome and the findings', async () => {
    const { shown } = await summaryOf({ 'a.md': draft({ issues: 'Fixes #77, #78' }) });
    expect(shown).toEqual([
      'Earlier.',
      'Relnote',
      '1 warning.',
      'a.md',
      expect.stringMatching(/^✅ /),
      expect.stringMatching(/^Labels: .*kind\/bug/),
      'Closes: #77',
      'Changelog: under Bug or Regression',
      expect.stringContaining('Fixed a leak in the gadget cache.'),
      expect.stringMatching(/^Warning, line 12: #78 will stay open .* issue-list$/),
    ]);
  });

  it("keeps the author's text as text", async () => {
    const text = '<img src=x> [a](https://example.com) www.example.com ![b](c) | *d*';
    const note = block(`Fixed ${text}\n~~~\n# e\n</pre><script>`);
    const { html } = await summaryOf({ '<b>`.md': draft({ commands: `/kind bug\n/sig node \`${text}`, note }) });
    expect(html.replace(OWN_TAGS, '')).not.toContain('<');
    expect(html).toContain(renderer.utils.escapeHtml(text));
  });

  it('makes no element of any message, and loses none of its words', () => {
    const pieces = [
      '`',
      '``',
      '\\',
      ' ',
      '\n',
      '*',
      '_',
      '<b>',
      '[a](b)',
      '# ',
      '- ',
      '1.',
      '&lt;',
      'http://a.bc',
      'x',
    ];
    const messages = fc.array(fc.constantFrom(...pieces), { maxLength: 10 }).map((parts) => parts.join(''));
    const bare = (text: string) => text.replace(/[`\s]/g, '');
    const property = fc.property(messages, (message) => {
      const finding: Finding = {
        rule: 'r',
        group: 'note',
        severity: 'error',
        message,
        span: { start: 0, end: 0 },
        fixes: () => [],
      };
      const part = summaryPart('f', {
        kind: 'plain',
        text: '',
        lines: splitLines(''),
        findings: [finding],
        fixedText: () => '',
      });
      const html = renderer.render(part).replace('<strong>Error</strong>', '');
      expect(bare(html.replace(/<\/?(h3|ul|li|code)>/g, ''))).toBe(
        `f,line1:${bare(renderer.utils.escapeHtml(message))}r`,
      );
    });
    fc.assert(property, { numRuns: 2000 });
  });

  it('does not say "No findings" of a file that it could not read', async () => {
    const { code, shown } = await summaryOf({}, ['gone.md']);
    expect([code, shown.at(-1)]).toEqual([2, 'Something could not be checked, and the log says why.']);
  });

  it('stays within the size that GitHub shows', async () => {
    const long = draft({ note: block(`Fixed ${'池 '.repeat(15_000)}`) });
    const { markdown } = await summaryOf(Object.fromEntries(Array.from({ length: 20 }, (_, name) => [name, long])));
    expect(Buffer.byteLength(markdown)).toBeLessThan(2 ** 20);
    expect(markdown).toMatch(/The rest is left out.*\n\n$/);
  });

  it('names the cause if it cannot be written', async () => {
    expect(await relnote(['check', '--summary', '.'], { input: draft() })).toMatchObject({
      code: 2,
      stderr: 'relnote: cannot write the summary to .: it is a folder\n',
    });
  });
});

it.each([
  ['never', [0, 0, 0, 0]],
  ['error', [1, 0, 0, 0]],
  ['warning', [1, 1, 0, 0]],
  ['info', [1, 1, 1, 0]],
])('relnote check --fail-on %s ends with %j for an error, a warning, a suggestion and none', async (level, codes) => {
  const drafts = [
    draft({ note: '' }),
    draft({ issues: 'Fixes #7, #8' }),
    draft({ note: block('Fixed it up') }),
    draft(),
  ];
  const results = await Promise.all(drafts.map((input) => relnote(['check', '--fail-on', level], { input })));
  expect(results.map(({ code }) => code)).toEqual(codes);
});
