/** Repositories with a template and no release notes. */
import { describe, expect, it } from 'vitest';
import type { Pull } from '../../../common/github/types';
import { block, crlf, findings, rulesIn } from '../../support/drafts';
import { contextWith } from '../../support/profiles';

const TEMPLATE = [
  '## What\n\n<!-- What changes? -->',
  '## Why',
  '## Related issues\n\nCloses #',
  '## Screenshots (optional)',
  '## Checklist\n\n- [ ] Ran the tests\n',
].join('\n\n');

const project = (template?: string, config = {}) => contextWith({ repository: 'example/pools', template, config });
const shown = async (text: string, template?: string, config = {}) =>
  findings(text, await project(template, config)).map(({ rule, severity }) => `${severity} ${rule}`);

describe('a description and its template', () => {
  it.each([
    ['empty', ' \n', ['warning section-missing']],
    ['discarded', '## Summary\n\nCaps pools.\n\n## Test plan\n\nRan it.', ['warning section-missing']],
    ['plain prose', 'Caps pools, which grew.', []],
    ['shortened', '## What\n\nCaps pools.', []],
    ['answered in part', '## What\n\nCaps pools.\n\n## Why\n\n## Checklist\n\n- [ ] Ran the tests', []],
  ])('%s', async (_name, text, expected) => {
    expect(await shown(text, TEMPLATE)).toEqual(expected);
  });

  it('warns of an untouched template, whatever its line ends', async () => {
    for (const text of [TEMPLATE, crlf(TEMPLATE)])
      expect(await shown(text, TEMPLATE)).toContain('warning section-empty');
  });

  it('asks for no optional section and no checklist', async () => {
    const [finding] = findings('', await project(TEMPLATE));
    expect(finding?.message).toContain('"What", "Why" and "Related issues"');
    expect(finding?.results.map((text) => text.replaceAll('\n', ''))).toEqual([TEMPLATE.replaceAll('\n', '')]);
    expect(finding?.message).not.toMatch(/Screenshots|Checklist/);
    expect(await shown('## Summary\n\nCaps pools.', '## Checklist\n\n- [ ] Ran the tests\n')).toEqual([]);
  });

  it('warns of an empty description where there is no template', async () => {
    expect([await shown(''), await shown('## Summary\n\nCaps pools.')]).toEqual([['warning section-empty'], []]);
  });

  it("holds a bot's pull request to nothing", async () => {
    const pull = { author: 'renovate[bot]', labels: [], title: 'Update', state: 'open' } as unknown as Pull;
    for (const text of ['', '### Configuration\n\nWeekly.'])
      expect(rulesIn(text, { ...(await project(TEMPLATE)), pull })).toEqual([]);
  });

  it('requires what the config names, with an answer', async () => {
    const config = { requiredSections: ['What', 'Why'] };
    expect(await shown('## What\n\nCaps pools.', TEMPLATE, config)).toEqual(['info section-missing']);
    expect(await shown('## What\n\nCaps pools.\n\n## Why\n', TEMPLATE, config)).toEqual(['warning section-empty']);
    expect(await shown('## What\n\nCaps pools.\n\n## Why\n\nThey grew.', TEMPLATE, config)).toEqual([]);
  });
});

describe('body-escaped', () => {
  const RIGHT = `/kind bug\n/sig node\n\nCaps pools, which grew without end.\n\nN/A\n\n${block()}`;

  it.each([
    ['line ends', RIGHT.replaceAll('\n', '\\n')],
    ['Windows line ends', RIGHT.replaceAll('\n', '\\r\\n')],
    ['backticks', RIGHT.replaceAll('`', '\\`')],
    ['both', RIGHT.replaceAll('`', '\\`').replaceAll('\n', '\\n')],
  ])('is the one error for escaped %s, and its fix gives the text that was meant', (_name, text) => {
    const found = findings(text).filter(({ severity }) => severity !== 'info');
    expect(found).toMatchObject([{ rule: 'body-escaped', severity: 'error', fixable: false, results: [RIGHT] }]);
  });

  it('leaves what its fix would not mend', () => {
    expect(rulesIn('/sig node\\n\\nCaps pools.\\n\\n```release-note\\nNONE\\n```')).toContain('kind-missing');
  });

  it('is a warning where nothing is hidden', async () => {
    expect(await shown('## Summary\\n\\nCaps pools.\\n- One\\n- Two')).toEqual(['warning body-escaped']);
  });

  it.each([
    'The parser takes `a\\n\\nb` as text.',
    'It printed "one\\n\\ntwo" before.',
    'Splits on \\n and on \\r\\n now.',
    'Reads C:\\new\\notes as a path.',
    'The log:\n\n```\nfailed\\n\\nagain\\n- twice\n```\n\nIt is gone.',
    'The log:\n\n```\nfailed\\n\\nagain\\n- twice\n```',
    'It printed failed\\n\\nagain before.',
    'The reply was {"error":"Bad request.\\n\\nTry again.\\n- Later"}.',
    '> Failed.\\n\\nTry again.',
    '| in | out |\n| - | - |\n| a.\\n\\nB | c |',
    'The log:\n\n<pre>\nFailed.\\n\\nTry again.\n</pre>',
    'Write \\`\\`\\` for a fence.',
  ])('is quiet on %j', async (text) => {
    expect(await shown(text)).toEqual([]);
  });
});
