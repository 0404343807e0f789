import { describe, expect, it } from 'vitest';
import { complete } from '../../../server/src/assist/completion/complete';
import { explainAt } from '../../../server/src/assist/report/hover';
import { issueQueryAt } from '../../../server/src/assist/completion/issues';
import { reportOn } from '../../../server/src/assist/report/report';
import { snippetsFor } from '../../../server/src/assist/snippets/snippets';
import { KUBERNETES } from '../../../server/src/profile/built-in';
import { checkDescriptions } from '../../../server/src/rules/descriptions';
import { analysed, block, described, draft } from '../../support/drafts';

/** `‸` marks the cursor. */
const at = (marked: string) => [described(marked.replace('‸', '')), marked.indexOf('‸')] as const;
const offered = (marked: string) => complete(...at(marked)).suggestions.map(({ label }) => label);

describe('completion', () => {
  it('offers commands that work in a description, and then their labels', () => {
    expect(offered('/‸')).toEqual(expect.arrayContaining(['/kind', '/sig', '/assign', '/hold']));
    expect(offered('/‸')).not.toContain('/lgtm');
    expect(offered('/kind bug ‸').slice(0, 2)).toEqual(['feature', 'cleanup']);
    const kinds = complete(...at('/kind fl‸')).suggestions;
    expect(kinds.map(({ label }) => label)).toContain('flake');
    expect(kinds.filter(({ detail }) => !detail)).toEqual([]);
  });

  it('offers only the headings that are missing', () => {
    expect(offered(`${draft()}\n##‸`)).toEqual(
      KUBERNETES.sections.filter(({ required }) => !required).map(({ heading }) => heading),
    );
  });

  it('offers a tag on an opening fence only, and closes the block if need be', () => {
    expect(complete(...at('```re‸\n\n```docs\n\n```')).suggestions.map(({ text }) => text)).toEqual([
      '```release-note\n${1}$0\n```',
    ]);
    expect(complete(...at('```‸\nNONE\n```')).suggestions[0]?.text).toBe('```release-note');
    expect(offered('```\nlog\n```‸')).toEqual([]);
    expect(offered(`${block()}\n\`\`\`‸`)).toEqual(['```docs']);
  });

  it('offers NONE in an empty note, and never a second block', () => {
    expect(offered(block('N‸'))).toEqual(['NONE']);
    expect(offered('‸')).toEqual([
      'template',
      'release-note',
      'none',
      'action-required',
      'cherry-pick',
      'docs',
      'fixes',
    ]);
    expect(offered(`${draft()}‸`)).toEqual(['docs', 'fixes']);
  });

  it.each(['Frees the ‸', 'The‸', 'None‸', '### Testing‸', 'see /ki‸', '<!--\n/ki‸\n-->', '```sh\n/ki‸\n```'])(
    'is quiet in %j',
    (marked) => {
      expect(offered(marked)).toEqual([]);
    },
  );

  it.each([
    ['Fixes #‸', ''],
    ['(#12‸', '12'],
    ['See #leak‸', 'leak'],
    ['See #idle gadgets le‸', 'idle gadgets le'],
    ['Fixes example/gadgets#‸', ''],
    ['Fixes #12 and‸', undefined],
    ['#Idle gadgets‸', undefined],
    ['https://example.com/a/b#‸', undefined],
    ['#‸', undefined],
    ['`a #1‸`', undefined],
  ])('looks up issues in %j by %j', (marked, query) => {
    expect(issueQueryAt(...at(marked))?.query).toBe(query);
  });

  it('has a tab stop in each expected section of the template', () => {
    const body = snippetsFor(described(''))[0]?.body;
    expect(body).toMatch(
      /this\?\n\n\/kind \$\{1\}\n\/sig \$\{2\}[^]*need it:\n\n\$\{3\}\n[^]*related to:\n\n\$\{4\}\n[^]*release-note\n\$\{6\}\n/,
    );
  });
});

it.each([
  ['/ki‸nd bug', /what type of change[^]*will set `kind\/bug`/],
  ['/kind bu‸gg', /will reject `kind\/bugg`/],
  ['/area ne‸w', /if the repository has it/],
  [' /ho‸ld', /will ignore this line/],
  ['/c‸c a b', /add `@a` and `@b` as reviewers/],
  ['#### Which is‸sue(s) this PR fixes:\nFixes #5', /Expected section[^]*close `#5`/],
  [`/kind bug\n${block('a‸ leak')}`, /\*\*Bug or Regression\*\*[^]*- A leak \(#NNN, @you\)/],
])('the hover on %j says what will happen', (marked, expected) => {
  expect(explainAt(...at(marked))?.paragraphs.join('\n')).toMatch(expected);
});

describe('the report', () => {
  const report = (text: string, title?: string) => {
    const analysis = analysed(text, { title });
    return reportOn(analysis, described(text, { title }), checkDescriptions(analysis));
  };

  it('gives each blocker its line', () => {
    const { verdict, blockers } = report(draft({ commands: '/hold', note: block('') }), '[WIP] Free gadgets');
    expect([verdict, blockers.map(({ line }) => line)]).toEqual(['blocked', [0, 0, 2, 14]]);
  });

  it('still shows a blocker whose rule is silenced', () => {
    expect(report(`<!-- relnote-disable -->\n${block()}`).blockers).toEqual([
      { message: 'No kind will be set.', line: 1 },
    ]);
  });

  it('tells a lost note from a blocked merge', () => {
    expect(report(draft({ after: '/release-note-none' }))).toMatchObject({
      verdict: 'flawed',
      blockers: [],
      flaws: [{ line: 18 }],
    });
    expect(report(draft())).toMatchObject({
      verdict: 'clear',
      changelog: { section: 'Bug or Regression', entry: '- Fixed a leak in the gadget cache. (#NNN, @you) [SIG Node]' },
    });
  });
});
