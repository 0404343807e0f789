/** The form with the server's real answers, in an editor whose delays the test decides. */
import { describe, expect, it } from 'vitest';
import { applyEdits, rebasedEdits } from '../../client/form/edits';
import { crlf, described, findings } from '../support/drafts';
import { answersIn, OWN_ANSWERS, randomKeys, ROWS } from '../support/form-keys';
import { contextWith, HOMES } from '../support/profiles';
import { kubernetesTemplate, TEMPLATES } from '../support/templates';
import { seeded, Typist } from '../support/typist';

const kubernetes = (slot: string) =>
  contextWith({ repository: 'kubernetes/kubernetes', template: kubernetesTemplate(slot) });

describe.each(['', 'Fixes #'])("on Kubernetes' template with %j under its question on issues", (slot) => {
  const typed = async (keys: string, pace?: () => number) => new Typist(await kubernetes(slot)).type(keys, pace);

  it.each(ROWS)('%s', async (_name, keys, expected) => {
    for (const pace of [undefined, () => 0, () => 3])
      expect(answersIn((await typed(keys, pace)).text)).toMatchObject(expected);
  });

  it.each([
    ['310, 311', 'Fixes #310, Fixes #311'],
    ['Fixes 310', 'Fixes #310'],
    ['closes #310', 'closes #310'],
    ['Related to #310', 'Related to #310'],
    ['Follow-up to #310', 'Follow-up to #310'],
    ['Fixes example/gadgets#8', 'Fixes example/gadgets#8'],
    ['Fixes #N/A', 'N/A'],
    ['none', 'N/A'],
    ['310\n', 'Fixes #310'],
    ['Fixes #310\n311', 'Fixes #310\nFixes #311'],
    ['⇥⇤310', 'Fixes #310'],
    ['Fixes #eviction', 'Fixes #eviction'],
  ])('%j at the issue gives %j', async (keys, issue) => {
    expect(answersIn((await typed(`⇥⇥⇥⇥${keys}⇥Done.`)).text)).toMatchObject({ issue, note: 'Done.' });
  });

  it.each([
    ['⇥kind/bug⇥machinery⇥', { kind: '/kind bug', sig: '/sig api-machinery' }],
    ['⇥Bug\n⇥zzz⇥', { kind: '/kind bug', sig: '/sig zzz' }],
    ['⇥fe\n/kind clea⇥', { kind: '/kind feature', sig: '/kind cleanup\n/sig' }],
    ['⇥fe⎋⇥', { kind: '/kind fe' }],
    ['⇥fx⌫e⇥nox⌫⇥', { kind: '/kind feature', sig: '/sig node' }],
    ['PR title: Mend it\n⇥bug', { title: 'Mend it', kind: '/kind bug' }],
    ['⇥⇥⇥⇥⇥TBD⇥', { note: 'TBD' }],
    ['⇥⇥⇥⇥⇥act⇥Renamed it.⇥Rename yours.⇥', { note: 'ACTION REQUIRED: Renamed it. Rename yours.' }],
    ['⇥⇥⇥Frees all gadgets↶↶↷', { description: 'Frees all' }],
  ])('%j gives %j', async (keys, expected) => {
    for (const pace of [undefined, () => 0]) expect(answersIn((await typed(keys, pace)).text)).toMatchObject(expected);
  });

  it("puts no answer in another's place, and gives the same text at any speed", { timeout: 120_000 }, async () => {
    const context = await kubernetes(slot);
    for (let seed = 1; seed <= 150; seed++) {
      const [keys, random] = [randomKeys(seed), seeded(seed)];
      const patient = await new Typist(context).type(keys);
      for (const [stop, answer] of Object.entries(answersIn(patient.text)))
        expect(answer, keys).toMatch(OWN_ANSWERS[stop as keyof typeof OWN_ANSWERS]);
      const hasty = await new Typist(context).type(keys, () => random(1 + (seed % 9)));
      expect(hasty.marked, keys).toBe(patient.marked);
    }
  });
});

it('checks the title where it stands, and keeps it out of the description', async () => {
  const context = await kubernetes('');
  const { text } = await new Typist(context).type('Mend it, fixes #77');
  const { title, draft } = described(text, context);
  expect([title?.text, draft.text.startsWith('<!--')]).toEqual(['Mend it, fixes #77', true]);
  expect(findings(text, context).find(({ rule }) => rule === 'title-closes-issue')?.marked).toBe('fixes #77');
});

it("takes a first line that is the template's own, or GitHub's, for part of the description", async () => {
  const template = 'PR title: must be short\n\n## Summary\n';
  const context = await contextWith({ template });
  expect(described(template, context).title).toBeUndefined();
  expect(described(new Typist(context).text, context).draft.text).toContain('PR title: must be short');
});

it("offers the labels that a template lists, and goes through a note's categories", async () => {
  const context = await contextWith({ repository: 'gardener/gardener', template: TEMPLATES.gardener });
  const { text } = await new Typist(context).type('⇥con⇥ta⇥Frees.⇥77⇥bug⇥⇥Mended.⇥', () => 0);
  expect(text).toMatch(/\/area control-plane\n\/kind task\n[^]*Fixes #77\n[^]*```bugfix operator\nMended\.\n```/);
});

it("keeps a draft's line ends", async () => {
  const [context, keys] = [await kubernetes(''), '⇥fe⇥no⇥Frees.⇥310⇥no⇥'];
  const { text } = await new Typist(context, crlf).type(keys, () => 0);
  expect(text).toBe(crlf((await new Typist(context).type(keys)).text));
});

it.each(HOMES)('reaches the end by Tab alone in the $dialect.id dialect', async ({ repository }) => {
  const { form } = await new Typist(await contextWith({ repository })).type('⇥'.repeat(14));
  expect(form.sheet.after).toBe('finished');
});

it("brings another base's title and text into a draft, around what the author has written", () => {
  const before = 'Title: Fix\n\n/kind \n\n- Theirs\n- Mine\n\nFixes #900\n';
  const after = 'Title: Mine\n\n/kind \n\nMine\n\n\n';
  const rebased = (text: string) => {
    const { edits, isWhole } = rebasedEdits(text, before, after);
    return [applyEdits(text, edits), isWhole];
  };
  expect(rebased(before.replace('/kind ', '/kind bug'))).toEqual([after.replace('/kind ', '/kind bug'), true]);
  expect(rebased(before.replace('Fix\n', 'Own\n'))).toEqual([after.replace('Mine', 'Own'), false]);
});
