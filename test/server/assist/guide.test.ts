import { afterAll, expect, it } from 'vitest';
import { exampleNote, guideFor } from '../../../server/src/assist/guide/guide';
import { relnote } from '../../support/cli';
import { described, findings } from '../../support/drafts';
import { contextWith, HOMES } from '../../support/profiles';
import { removeFolders, repositoryWith } from '../../support/repositories';

afterAll(removeFolders);

it.each(HOMES)("shows a note that $dialect.name's own rules accept", async (home) => {
  const context = await contextWith(home);
  const { note, style } = context.profile;
  const guide = guideFor({ profile: context.profile });
  expect(guide.length).toBeLessThan(4000);
  expect(guide.includes('## Release note')).toBe(note !== undefined);
  if (!note) return;
  const example = exampleNote(note, style);
  expect(guide).toContain(example);
  expect(findings(example, context).filter(({ group }) => group === 'note' || group === 'style')).toEqual([]);
  expect(described(example, context).outcome.notes).toHaveLength(1);
});

it('stays under 4,000 characters however much a repository declares', async () => {
  const many = Array.from({ length: 300 }, (_, index) => `a-rather-long-name-${index}`);
  const template = many.map((name) => `## ${name}\n`).join('\n');
  const { profile } = await contextWith({ template, config: { title: { types: many, scopes: many } } });
  expect(guideFor({ profile }).length).toBeLessThan(4000);
  expect(guideFor({ profile })).toMatch(/and \d+ more/);
});

it("prints the repository's own sections and rule for titles", async () => {
  const cwd = repositoryWith({
    '.github/pull_request_template.md': '## Motive\n\n## Pictures (optional)\n',
    '.relnote.yaml': 'title: { types: [add, mend], scopes: [api], requireScope: true }\n',
  });
  const { code, stdout } = await relnote(['guide'], { cwd });
  expect(code).toBe(0);
  for (const part of ['## Motive', '`add` or `mend`', '`add(api): close', 'relnote check'])
    expect(stdout).toContain(part);
});
