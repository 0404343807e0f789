import { describe, expect, it } from 'vitest';
import { block, findings, fixed } from '../../support/drafts';
import { contextWith } from '../../support/profiles';

const at = (repository: string) => contextWith({ repository, hasCheckout: false, sample: '' });
const fence = (header: string, text: string) => `\`\`\`${header}\n${text}\n\`\`\`\n`;
const aboutNotes = (text: string, context: object) =>
  findings(text, context).filter(({ group, severity }) => group === 'note' && severity !== 'info');

/** The text after the first fix of each finding in turn, which must leave nothing to report. */
function mended(text: string, context: object, left = 3): string {
  const [finding] = aboutNotes(text, context);
  if (!finding) return text;
  const [result] = finding.results;
  if (result === undefined || left === 0) throw new Error(`${finding.message} in ${JSON.stringify(text)}`);
  return mended(result, context, left - 1);
}

describe('a typed fence', async () => {
  const context = await at('GoogleCloudPlatform/magic-modules');
  const NOTE = 'dns: fixed a leak in `google_dns_gadget`';

  it.each([
    [`\`\`\`release-note:bug ${NOTE}\n\`\`\`\n`, 'bug'],
    [`\`\`\`release-note:bug: ${NOTE}\n\`\`\`\n`, 'bug'],
    [`\`\`\`release-note bug ${NOTE}\n\`\`\`\n`, 'bug'],
    [`\`\`\`release-note:bug\n${NOTE}\`\`\`\n`, 'bug'],
    [`\`\`\`release-note:bug ${NOTE}\`\`\`\n`, 'bug'],
    [fence('release-note enhancement', NOTE), 'enhancement'],
    [fence('release-note=bug', NOTE), 'bug'],
    [fence('release-note-bug', NOTE), 'bug'],
    [fence('release-note(bug)', NOTE), 'bug'],
    [fence('release-note_bug', NOTE), 'bug'],
    [fence('release-note :bug', NOTE), 'bug'],
    [fence('release-notes/new-resource', NOTE), 'new-resource'],
  ])('is mended on save: %j', (text, type) => {
    expect(fixed(text, 'conventions', context)).toBe(fence(`release-note:${type}`, NOTE));
  });

  it.each([
    ['release-note:breaking change', 'breaking-change'],
    ['release-note breaking change', 'breaking-change'],
    ['release-note:bug fix', 'bug'],
    ['release-note bugfix', 'bug'],
  ])('is mended as a header: %s', (header, type) => {
    expect(mended(fence(header, NOTE), context)).toBe(fence(`release-note:${type}`, NOTE));
  });

  it.each([
    ['breaking change', 'breaking-change'],
    ['deprecaton', 'deprecation'],
  ])('keeps %s out of a note on its line', (written, type) => {
    expect(mended(`\`\`\`release-note:${written} Dropped a flag\n\`\`\`\n`, context)).toBe(
      fence(`release-note:${type}`, 'Dropped a flag'),
    );
  });

  it('keeps the type of a block on one line', () => {
    expect(fixed('```release-note:none```\n', 'all', context)).toBe('```release-note:none\n```\n');
  });

  it('takes no service for a type, and never offers `none` for a written note', () => {
    const moved = fixed(`\`\`\`release-note:${NOTE}\n\`\`\`\n`, 'conventions', context);
    expect(moved).toBe(fence('release-note', NOTE));
    const titles = aboutNotes(moved, context).flatMap(({ fixes }) => fixes.map(({ title }) => title));
    expect([titles.includes('Write bug'), titles.includes('Write none')]).toEqual([true, false]);
  });
});

describe('a header of two words', async () => {
  const context = await at('gardener/gardener');

  it.each([
    ['bug operators', 'bugfix operator'],
    ['bug users', 'bugfix user'],
    ['bugfix/operator', 'bugfix operator'],
    ['bugfix-operator', 'bugfix operator'],
    ['feature, user', 'feature user'],
    ['bug fix operator', 'bugfix operator'],
    ['breaking change developer', 'breaking developer'],
    ['release-note bugfix operator', 'bugfix operator'],
    ['docs users example.com/gadgets', 'doc user example.com/gadgets'],
  ])('%s becomes %s', (wrong, right) => {
    expect(mended(fence(wrong, 'Gadgets no longer leak.'), context)).toBe(fence(right, 'Gadgets no longer leak.'));
  });

  it.each(['docker', 'doc/gadgets.md', 'objective-c'])('is not seen in the sample %s', (info) => {
    expect(aboutNotes(fence(info, 'a b'), context)).toEqual([]);
  });
});

describe('a category where the project has none', () => {
  it.each(['=bug', ':bug', ' bug', '/bug', '(bug)', ' [bug]', ' {type=bug, area=node}'])(
    'is only offered for removal: %s',
    (tail) => {
      const text = fence(`release-note${tail}`, 'Fixed a leak.');
      expect(fixed(text)).toBe(text);
      expect(aboutNotes(text, {})).toMatchObject([
        {
          fixes: [{ title: `Remove "${tail.trim()}" from the fence` }],
          results: [fence('release-note', 'Fixed a leak.')],
        },
      ]);
    },
  );

  it.each([':bug', ':Bug', ' feature', ':breaking change'])('does not start a note on its line: %s', (tail) => {
    const text = `\`\`\`release-note${tail} Fixed a leak.\n\`\`\`\n`;
    expect([fixed(text), mended(text, {})]).toEqual([text, fence('release-note', 'Fixed a leak.')]);
  });
});

describe('a prefixed line', async () => {
  const [electron, teleport] = [await at('electron/electron'), await at('gravitational/teleport')];

  it.each([
    ['#### Release Notes\n\nFixed a leak.\n', '#### Release Notes\n\nNotes: Fixed a leak.\n'],
    ['#### Release Notes\n\nnone\n', '#### Release Notes\n\nNotes: none\n'],
    ['**Release Notes**\n\nFixed a leak.\n', '**Release Notes**\n\nNotes: Fixed a leak.\n'],
    ['#### Release Notes\n\n- Fixed a.\n- Added b.\n', '#### Release Notes\n\nNotes:\n* Fixed a.\n* Added b.\n'],
    ['#### Release Notes\n\nNotes - Fixed a leak.\n', '#### Release Notes\n\nNotes: Fixed a leak.\n'],
    ['Notes - Fixed a leak.\n', 'Notes: Fixed a leak.\n'],
    ['**Notes: Fixed a leak.**\n', 'Notes: Fixed a leak.\n'],
    ['Notes: <!-- One line. -->\nFixed a leak.\n', '<!-- One line. -->\nNotes: Fixed a leak.\n'],
    [`${block('Fixed a leak.')}\n`, 'Notes: Fixed a leak.\n'],
    [
      `#### Release Notes\n\n${block('Fixed a leak\nin gadgets.')}\n`,
      '#### Release Notes\n\nNotes: Fixed a leak in gadgets.\n',
    ],
    [`${block('NONE')}\n`, 'Notes: none\n'],
    [`Notes:\n\n${block('Fixed a leak.')}\n`, 'Notes: Fixed a leak.\n\n'],
  ])('is made of %j', (text, right) => {
    expect(mended(text, electron)).toBe(right);
  });

  it('is not offered as "none" over a written note', () => {
    const results = aboutNotes(`${block('Fixed a leak.')}\n`, electron).flatMap((it) => it.results);
    expect(results.filter((it) => it.includes('none'))).toEqual([]);
  });

  it.each(['**Breaking** Dropped a runtime.', '_Breaking:_ Dropped a runtime.', '*Really* faster.'])(
    'keeps the emphasis that opens %j',
    (note) => {
      expect(fixed(`changelog:${note}\n`, 'all', teleport)).toBe(`changelog: ${note}\n`);
      expect(fixed(`**changelog:** ${note}\n`, 'all', teleport)).toBe(`changelog: ${note}\n`);
    },
  );
});

it.each([
  ['zed-industries/zed', '**Release Notes:** <!-- One. --> Fixed a.', 'Release Notes: <!-- One. --> \n\n- Fixed a.'],
  ['zed-industries/zed', 'Release Notes:\n\n1. Fixed a.\n2. Added b.', 'Release Notes:\n\n- Fixed a.\n- Added b.'],
  [
    'prometheus/prometheus',
    fence('release-notes', '**[PERF]** Draw less.'),
    fence('release-notes', '[PERF] Draw less.'),
  ],
  ['prometheus/prometheus', fence('release-notes', '[PERF]\nDraw less.'), fence('release-notes', '[PERF] Draw less.')],
  ['prometheus/prometheus', fence('release-notes [PERF]', 'Draw less.'), fence('release-notes', '[PERF] Draw less.')],
])('%s mends what stands before the note in %j', async (repository, text, right) => {
  expect(mended(text, await at(repository))).toBe(right);
});

it.each([
  ['prometheus/prometheus', fence('release-notes', '[PERF]\n[BUGFIX] Fix a leak.')],
  ['prestodb/presto', fence('', '== RELEASE NOTES ==\n\nSPI Changes\n* N/A\n* Fix a leak.')],
  ['prestodb/presto', fence('', '== RELEASE NOTES ==\n\nSPI Changes\nFix a leak.')],
  ['prestodb/presto', fence('', '== RELEASE NOTES ==\n\nFix a leak.')],
])('%s never says "none" over the other note in %j', async (repository, text) => {
  const results = aboutNotes(text, await at(repository)).flatMap((it) => it.results);
  expect(results.filter((it) => !it.includes('Fix a leak.'))).toEqual([]);
});

describe('a note that wraps where one line is read', () => {
  it.each([
    ['electron/electron', 'Notes: Fixed a leak in idle windows|when the last one closed.\n'],
    ['electron/electron', 'Notes: Fixed a leak in|Windows builds.\n'],
    ['electron/electron', 'A.\nNotes:\n* Fixed a leak in idle windows|when the last one closed.\n'],
    ['gravitational/teleport', 'changelog: Fixed a leak in idle sessions,|Kubernetes ones too.\n'],
    ['prometheus/prometheus', fence('release-notes', '[BUGFIX] TSDB: Close idle files|when a block is dropped.')],
  ])('is reported, and gets no period in its middle: %s %j', async (repository, shape) => {
    const [context, text] = [await at(repository), shape.replace('|', '\n')];
    expect(fixed(text, 'all', context)).toContain(text.slice(0, shape.indexOf('|') + 1));
    expect(aboutNotes(text, context).map(({ results }) => results[0])).toEqual([shape.replace('|', ' ')]);
  });

  it.each(['Closes #77', 'cc @example-one', 'Signed-off-by: A <a@example.com>', '- a remark', '<!-- A hint. -->'])(
    'does not go on with %j',
    async (line) => {
      const context = await at('electron/electron');
      expect(aboutNotes(`Notes: Fixed a leak\n${line}\n`, context)).toEqual([]);
      expect(fixed(`Notes: Fixed a leak\n${line}\n`, 'all', context)).toBe(`Notes: Fixed a leak.\n${line}\n`);
    },
  );

  it('is only offered a period where the next line may go on with it', async () => {
    const text = 'Notes: Fixed a leak when closing\nGadgetWindow objects.\n';
    expect(fixed(text, 'all', await at('electron/electron'))).toBe(text);
  });
});

describe("a section of notes does not run on into someone else's text", () => {
  const BOT = '* Prevent stale reads in gadgetCache\n';

  it.each([
    ['prestodb/presto', '== RELEASE NOTES ==\n\nSPI Changes\n* Add a limit.\n\n## Summary\n\nOther Changes\n'],
    ['prestodb/presto', '== RELEASE NOTES ==\n\nSPI Changes\n* Add a limit.\n\nBug Fixes:\n'],
    ['redpanda-data/redpanda', '**Release Notes**\n\n### Features\n\n* Add a limit.\n\n## Summary\n\n'],
    ['redpanda-data/redpanda', '## Release Notes\n\n### Features\n\n* Add a limit.\n\n---\n\n'],
    ['redpanda-data/redpanda', '## Release Notes\n\n### Features\n\n* Add a limit.\n\n**Summary by a bot**\n\n'],
    ['zed-industries/zed', 'Release Notes:\n\n- Added a limit.\n---\n'],
  ])('%s: %j', async (repository, text) => {
    expect(fixed(text + BOT, 'all', await at(repository))).toContain(BOT);
  });
});

describe('a template that asks for a commit prefix', () => {
  const GUIDE = 'See https://example.com/contributors/guide/release-notes.md';
  const text = `## Release note\n\n${block('fix(cache): retry a failed load')}\n`;
  const under = (hint: string) =>
    contextWith({ repository: 'example/gadgets', template: `## Release note\n\n<!-- ${hint} -->\n\n${block('')}\n` });

  it.each(['Begin with `type(scope):`.', 'Follow Conventional Commits.', 'For example, feat(cache): add a limit.'])(
    'keeps it, and the wording that goes with it: %s',
    async (hint) => {
      expect(fixed(text, 'all', await under(`${hint} ${GUIDE}`))).toBe(text);
    },
  );

  it('keeps it in the past tense too, where that is asked for', async () => {
    expect(fixed(text, 'all', await under('Begin with `type(scope):`, in the past tense.'))).toContain(
      'fix(cache): retried a failed load\n',
    );
  });

  it('differs from one that only links the guide', async () => {
    expect(fixed(text, 'all', await under(GUIDE))).toContain('cache: Retried a failed load.');
  });
});
