import { expect, it } from 'vitest';
import type { Issue } from '../../../common/github/types';
import { inheritFromParents, parentsWithoutNote } from '../../../server/src/assist/fixes/inherit-notes';
import { block, described } from '../../support/drafts';
import { contextWith } from '../../support/profiles';

const PICK = 'This is an automated cherry-pick of #5\n';
const fence = (header: string, text: string) => `\`\`\`${header}\n${text}\n\`\`\`\n`;

const parent = (body: string): Issue => ({
  repository: 'example/gadgets',
  number: 5,
  isPull: true,
  title: 'Free gadgets',
  state: 'merged',
  author: 'example-author',
  createdAt: '2024-03-05T12:00:00Z',
  labels: [],
  body,
});

const GARDENER = [fence('bugfix user', 'Freed gadgets.'), fence('breaking operator', 'Removed the cap.')];

it.each([
  ['gardener/gardener', '', [GARDENER.join('\n')]],
  ['gardener/gardener', `\n${fence('other operator', '')}`, GARDENER],
  [
    'GoogleCloudPlatform/magic-modules',
    `\n${fence('release-note:TODO', '')}`,
    [fence('release-note:bug', 'dns: fixed a leak') + fence('release-note:note', 'dns: moved it')],
  ],
  ['prometheus/prometheus', '', [fence('release-notes', '[BUGFIX] Fix a leak.\n[CHANGE] Drop the cap.')]],
  ['gravitational/teleport', '', ['changelog: Freed gadgets.\nchangelog: Removed the cap.\n']],
  ['zed-industries/zed', '', ['Release Notes:\n\n- Freed gadgets.\n- Removed the cap.\n']],
  [
    'redpanda-data/redpanda',
    '',
    ['## Release Notes\n\n### Bug Fixes\n\n* Freed gadgets.\n* Freed pools.\n\n### Features\n\n* Added a cap.\n'],
  ],
])('brings every note of the parents with its categories in %s, below %j', async (repository, own, bodies) => {
  const context = await contextWith({ repository });
  const notesIn = (text: string) => described(text, context).outcome.notes;
  const wanted = bodies.flatMap(notesIn);
  expect(wanted.length).toBeGreaterThan(1);
  const twice = [...bodies, ...bodies].map(parent);
  expect(notesIn(inheritFromParents(described(PICK + own, context), twice))).toEqual(wanted);
});

it('joins the notes where one block is read', () => {
  const parents = [block('Freed gadgets.'), block('NONE'), block('Removed the cap.')].map(parent);
  expect(inheritFromParents(described(PICK), parents)).toBe(`${PICK}\n${block('Freed gadgets.\nRemoved the cap.')}\n`);
});

it("says in the project's own way that there is no note, only if every parent says so", async () => {
  const pick = described(PICK, await contextWith({ repository: 'GoogleCloudPlatform/magic-modules' }));
  const none = parent(fence('release-note:none', ''));
  const silent = parent('Frees gadgets.');
  expect(inheritFromParents(pick, [none])).toBe(`${PICK}\n${none.body}`);
  expect(inheritFromParents(pick, [none, silent])).toBe(PICK);
  expect(parentsWithoutNote(pick, [none, silent])).toEqual([silent]);
});
