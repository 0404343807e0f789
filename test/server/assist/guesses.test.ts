/** What a Conventional subject gives a new draft. */
import { expect, it } from 'vitest';
import type { Context } from '../../../server/src/analysis/context';
import { complete } from '../../../server/src/assist/completion/complete';
import { fillTemplate } from '../../../server/src/assist/form/fill-template';
import { block, described } from '../../support/drafts';
import { contextWith } from '../../support/profiles';
import { kubernetesTemplate } from '../../support/templates';
import { draftFor, Typist, withCommits } from '../../support/typist';

const kubernetes = () => contextWith({ repository: 'kubernetes/kubernetes', template: kubernetesTemplate() });

/** What is offered at the bar. */
function offered(marked: string, context: Context) {
  const description = described(marked.replace('|', ''), context);
  return complete(description, marked.indexOf('|') - description.excerpt.start).suggestions.map(
    (it) => it.text ?? it.label,
  );
}

it.each([
  ['fix(kubelet): cap the size', 'bug'],
  ['feat: cap the size', 'feature'],
  ['docs: explain the cap', 'documentation'],
  ['refactor: split the pool', 'cleanup'],
  ['test: cover the cap', 'cleanup'],
])('takes the kind from %j, and keeps it a stop', async (title, kind) => {
  const context = await kubernetes();
  const text = draftFor(withCommits(context, `${title}\n\nPools grew.`), title);
  expect(described(text, context).outcome.labels).toEqual([`kind/${kind}`]);
  expect((await new Typist(context, text).type('⇥')).line).toBe(`/kind «${kind}»`);
  expect([text.split(title).length, text.includes('Pools grew.')]).toEqual([2, true]);
});

it.each([[['kubelet: cap the size']], [['fix: one', 'feat: two']], [['fix: cap\n\n/kind regression']]])(
  'guesses no kind for %j',
  async (messages) => {
    const context = await kubernetes();
    expect(described(fillTemplate(context, messages), context).outcome.labels).not.toContain('kind/bug');
  },
);

it('offers the subject in the house style first, unless users cannot notice the change', async () => {
  const context = await kubernetes();
  const first = (title: string, typed = '') => offered(`PR title: ${title}\n\n${block(`${typed}|`)}`, context)[0];
  expect(first('fix(kubelet): remove the size limit')).toBe('Removed the size limit.');
  expect([first('chore: tidy'), first('Remove the limit'), first('fix: remove it', 'Re')]).toEqual([
    'NONE',
    'NONE',
    'Removed ',
  ]);
});

it("offers the type's category first", async () => {
  const context = await contextWith({ repository: 'prometheus/prometheus' });
  const first = (title: string) => offered(`PR title: ${title}\n\n\`\`\`release-notes\n[|\n\`\`\``, context)[0];
  expect([first('fix: cap pools'), first('perf: cap pools')]).toEqual(['[BUGFIX] ', '[PERF] ']);
});

it("completes a title's types and scopes, and nothing in its words", async () => {
  const context = await contextWith({ config: { title: { scopes: ['api', 'ui'] } } });
  const at = (title: string) => offered(`PR title: ${title}\n\nCaps pools.`, context);
  expect([at('f|'), at('f|: cap'), at('fix(|'), at('fix(api, u|): cap'), at('fix: f|')]).toEqual([
    ['feat: ', 'fix: '],
    ['feat', 'fix'],
    ['api): ', 'ui): '],
    ['ui'],
    [],
  ]);
});
