/** The form with the server's real answers, in an editor whose delays the test decides. */
import { describe, expect, it } from 'vitest';
import { applyEdits } from '../../common/edits';
import { rebasedEdits } from '../../client/editor/text-edits';
import { crlf, described, findings } from '../support/drafts';
import { answersIn, FORMS, misplacedIn, ROWS, TO_ISSUE, typeAtRandom, type Form } from '../support/form-keys';
import { contextWith, HOMES } from '../support/profiles';
import { kubernetesTemplate, TEMPLATES } from '../support/templates';
import { draftFor, seeded, Typist, withCommits } from '../support/typist';

const kubernetes = (slot: string) =>
  contextWith({ repository: 'kubernetes/kubernetes', template: kubernetesTemplate(slot) });

describe.each(['', 'Fixes #'])("on Kubernetes' template with %j under its question on issues", (slot) => {
  const typed = async (keys: string, pace?: () => number) => new Typist(await kubernetes(slot)).type(keys, pace);

  it.each(ROWS)('%s', async (_name, keys, expected) => {
    for (const pace of [undefined, () => 0, () => 3])
      expect(answersIn((await typed(keys, pace)).text)).toMatchObject(expected);
  });

  it.each([
    ['', slot],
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
    expect(answersIn((await typed(`⇥⇥⇥⇥${keys}⇥⇥Done.`)).text)).toMatchObject({ issue, note: 'Done.' });
  });

  it.each([
    ['⇥kind/bug⇥machinery⇥', { kind: '/kind bug', sig: '/sig api-machinery' }],
    ['⇥Bug\n⇥zzz⇥', { kind: '/kind bug', sig: '/sig zzz' }],
    ['⇥fe\n/kind clea⇥', { kind: '/kind feature', sig: '/kind cleanup\n/sig' }],
    ['⇥fe⎋⇥', { kind: '/kind fe' }],
    ['⇥fx⌫e⇥nox⌫⇥', { kind: '/kind feature', sig: '/sig node' }],
    ['PR title: Mend it\n⇥bug', { title: 'Mend it', kind: '/kind bug' }],
    ['⇥⇥⇥⇥⇥⇥TBD⇥', { note: 'TBD' }],
    ['⇥⇥⇥⇥⇥⇥Done.\n⇥', { note: 'Done.' }],
    ['⇥⇥⇥⇥⇥⇥act⇥Renamed it.⇥Rename yours.⇥', { note: 'ACTION REQUIRED: Renamed it. Rename yours.' }],
  ])('%j gives %j', async (keys, expected) => {
    for (const pace of [undefined, () => 0]) expect(answersIn((await typed(keys, pace)).text)).toMatchObject(expected);
  });

  it('replaces what the commits gave, and adds to what the author wrote', async () => {
    const context = withCommits(await kubernetes(slot), 'Free gadgets\n\nThey leaked.\n\nFixes #77');
    const typist = await new Typist(context).type('⇥bug⇥node⇥');
    expect(typist.line).toBe('«Free gadgets\n\nThey leaked.»');
    await typist.type('My own words.⇥310⇥⇥Fixed a crash.⇤⇤⇤ And more.');
    const expected = { description: 'My own words. And more.', issue: 'Fixes #310', note: 'Fixed a crash.' };
    expect(answersIn(typist.text)).toMatchObject(expected);
  });
});

describe.each(Object.entries(FORMS))('under a template with the shape %s', (_, form) => {
  const log: string[] = [];
  const COMMIT = 'Free gadgets\n\nThey leaked.\n\nFixes #77';

  async function typedWith(seed: number, moves: string, { repository, template }: Form, pace?: () => number) {
    const context = await contextWith({ repository, template });
    let typist = new Typist(seed % 2 ? withCommits(context, COMMIT) : context);
    typist.pace = pace;
    log.length = 0;
    const keyboard = {
      hurry: (keys: string) => (log.push(keys), typist.hurry(keys)),
      click: (words: string) => (log.push(`☞${words}`), typist.click(words)),
      undo: async () => (await (await typist.wait()).hurry('↶')).wait(),
      reload: async () => (typist = await typist.reloaded()),
    };
    await typeAtRandom(keyboard, form, seeded(seed), moves);
    return typist.wait();
  }

  it("puts no answer in another's place, and gives the same text at any speed", { timeout: 120_000 }, async () => {
    for (let seed = 1; seed <= 60; seed++) {
      const moves = '✎✎✎✎⇥⇥⇥⇤☞⟳';
      const random = seeded(seed);
      const patient = await typedWith(seed, moves, form);
      expect(misplacedIn(patient.text, form), `${seed} ${JSON.stringify(log)}\n${patient.marked}`).toEqual([]);
      const hasty = await typedWith(seed, moves, form, () => random(1 + (seed % 9)));
      expect(hasty.marked, `${seed} ${JSON.stringify(log)}`).toBe(patient.marked);
    }
  });

  it("puts none in another's place after Undo", { timeout: 120_000 }, async () => {
    for (let seed = 1; seed <= 60; seed++) {
      const typist = await typedWith(seed, '✎✎✎✎⇥⇥⇥⇤☞⟳↶↶', form);
      expect(misplacedIn(typist.text, form), `${seed} ${JSON.stringify(log)}\n${typist.marked}`).toEqual([]);
    }
  });
});

describe('while the editor is behind', () => {
  it('keeps the keys that were typed before a click', async () => {
    const typist = new Typist(await kubernetes(''));
    typist.pace = () => 0;
    await typist.hurry(`${TO_ISSUE}310⇥`);
    await typist.click('```release-note\n');
    await typist.type('Done.');
    const expected = { kind: '/kind bug', description: 'Frees gadgets.', issue: 'Fixes #310', note: 'Done.' };
    expect(answersIn(typist.text)).toMatchObject({ title: 'Free gadgets', ...expected });
  });

  it('moves the letters that an Undo has left', async () => {
    const { text } = await new Typist(await kubernetes('')).type('⇥fe⇥no⇥Frees all↶', () => 0);
    expect(answersIn(text)).toMatchObject({ title: 'Free gadgets', kind: '/kind feature', description: 'Frees' });
  });

  it('lets one Undo take back both the stray letters and their move', async () => {
    const context = await kubernetes('');
    const typist = await new Typist(context).type('⇥fe⇥no', () => 0);
    expect((await typist.type('↶')).text).toBe(draftFor(context));
  });
});

it('comes back to the first text by Undo, whatever was typed outside the stops', async () => {
  const context = await kubernetes('');
  const typist = await new Typist(context).type('⇥fe⇥');
  await typist.click('Special notes');
  await typist.type(' (mine)⇥Start here.');
  expect((await typist.type('↶'.repeat(8))).text).toBe(draftFor(context));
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
  const context = await kubernetes('');
  const keys = '⇥fe⇥no⇥Frees.⇥310⇥⇥no⇥';
  for (const start of [draftFor(context), `PR title: Mend\n\n${kubernetesTemplate()}`]) {
    const { text } = await new Typist(context, crlf(start)).type(keys, () => 0);
    expect(text).toBe(crlf((await new Typist(context, start).type(keys)).text));
  }
});

it.each(HOMES)('writes nothing on Tab alone in the $dialect.id dialect', async ({ repository }) => {
  const context = await contextWith({ repository });
  expect((await new Typist(context).type('⇥'.repeat(14))).text).toBe(draftFor(context));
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
