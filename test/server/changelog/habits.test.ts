import { expect, it } from 'vitest';
import { DEFAULT_CONTEXT } from '../../../server/src/analysis/context';
import { readChangelog } from '../../../server/src/formats/changelog/document';
import { learnLook } from '../../../server/src/formats/changelog/learn';
import { mergeOf } from '../../../server/src/notes/merges';

/** One release, from lines such as `Fixed <- fix: a leak`. A title with no group was left out, and `bot` marks a bot's. */
function lookFrom(...lines: string[]) {
  const changes = ['Added <- feat: pools', ...lines].map((line, index) => {
    const [, group, bot, title = ''] = /^(?:(\w+) <- )?(bot )?(.*)$/.exec(line) ?? [];
    const commit = { id: '', message: `${title} (#${index + 1})`, authorName: bot ? 'renovate[bot]' : 'Example' };
    return { group, merge: mergeOf(commit), entry: `- Something (#${index + 1})` };
  });
  const groups = [...new Set(changes.flatMap(({ group }) => group ?? []))].map((title) => {
    const entries = changes.filter(({ group }) => group === title).map(({ entry }) => entry);
    return `### ${title}\n\n${entries.join('\n')}\n`;
  });
  const file = readChangelog(`## 1.0.0\n\n${groups.join('\n')}`);
  const past = { tags: { prefix: 'v', tags: [], rivals: [] }, merges: changes.map(({ merge }) => merge) };
  const { sections, omit, scope } = learnLook({ file, profile: DEFAULT_CONTEXT.profile }, undefined, past);
  const groupOf = (key: string) => sections.find(({ kinds }) => kinds.includes(key))?.title;
  return { groupOf, omit, scope };
}

const times = (count: number, line: string) => Array<string>(count).fill(line);

it('puts a kind where it was listed', () => {
  expect(lookFrom('Fixed <- perf: a', 'Fixed <- fix: b').groupOf('perf')).toBe('Fixed');
});

it('needs several changes to overrule a group that is named for their kind', () => {
  const fixes = (count: number) => lookFrom('Fixed <- perf: a', ...times(count, 'Added <- fix: b')).groupOf('fix');
  expect([fixes(2), fixes(3)]).toEqual(['Fixed', 'Added']);
});

it('leaves out housekeeping that was left out, and never a fix', () => {
  const { omit } = lookFrom('ci: a', 'fix: b', 'Documentation <- docs: c');
  expect(['ci', 'fix', 'docs'].filter((kind) => omit.includes(kind))).toEqual(['ci']);
});

it('leaves out housekeeping that has not come up, unless a group takes anything', () => {
  expect(lookFrom('ci: a').omit).toContain('test');
  expect(lookFrom('Other <- chore: a').omit).not.toContain('test');
});

it('learns a scope that is treated otherwise than its kind, from two changes', () => {
  const withUpdates = (count: number) => lookFrom(...times(3, 'Chores <- chore: a'), ...times(count, 'chore(deps): b'));
  expect(withUpdates(1).omit).not.toContain('chore(deps)');
  expect(withUpdates(2).omit).toContain('chore(deps)');
});

it("leaves out bots' updates, unless their types explain which were", () => {
  expect(lookFrom('bot Bump a from 1 to 2').omit).toContain('bots');
  expect(lookFrom('chore: a', ...times(3, 'bot chore(deps): b'), 'Fixed <- bot fix(deps): c').omit).not.toContain(
    'bots',
  );
});

it("puts bots' updates with the dependencies", () => {
  expect(lookFrom('Dependencies <- bot Bump a from 1 to 2').groupOf('bots')).toBe('Dependencies');
});

it('drops scopes where no entry shows one', () => {
  expect(lookFrom('Fixed <- fix(pool): a', 'Fixed <- fix(tap): b').scope).toBe('');
});
