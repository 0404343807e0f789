import { describe, expect, it } from 'vitest';
import { nextPending, tally } from '../../../client/review/progress';
import { renderPage } from '../../../client/review/render';
import { DRAFT_MARKDOWN } from '../../../common/release-files';
import { DEFAULT_CONTEXT } from '../../../server/src/analysis/context';
import { acceptText, reviewNote, reviewOf } from '../../../server/src/assist/release/review-krel';
import { pullsInSession } from '../../../server/src/formats/krel/release';
import { block } from '../../support/drafts';
import { drafts, edited, map, mapName, note, planOf, release, type Files } from '../../support/releases';

const underReview = (files: Files, ...seen: number[]) => ({
  release: release(files),
  context: DEFAULT_CONTEXT,
  plan: planOf(files),
  seen: new Set(seen),
});
const BASE = drafts(
  ...[1, 2, 3, 4].map((pull) => note(pull, 'add a gadget')),
  note(5, 'Hidden.', { do_not_publish: true }),
  note(6, 'Act.', { action_required: true }),
);

describe('the list', () => {
  const files = { ...BASE, ...map(1, 'Added a gasket.'), ...map(4, '`a` broke.'), ...map(9, 'Added a gizmo.') };
  const review = reviewOf(underReview(files, 2));

  it('has problems first, then what is not reviewed, and no withheld note', () => {
    expect(review.sections.map(({ title, items }) => [title, items.map(({ pull }) => pull)])).toEqual([
      ['Urgent Upgrade Notes', [6]],
      ['Feature', [4, 3, 1, 2]],
    ]);
    expect([tally(review), review.awaitingSync]).toEqual(['3 of 5 left, 1 with problems', 1]);
    expect(review.problems).toMatchObject([{ file: mapName(9), line: 0 }]);
  });

  it('goes round to the next note that is left', () => {
    const items = review.sections.flatMap((section) => section.items);
    const after = (pull: number, ...passed: number[]) => nextPending(items, { passed }, String(pull));
    expect([after(6), after(6, 4), after(3), after(3, 3, 4, 6)]).toEqual(['4', '3', '6', undefined]);
  });

  it("reads krel's sessions, and passes over a broken one", () => {
    const pulls = ['{"prs":[{"nr":1},{"nr":"x"}]}', '{"prs":null}', '{'].map((text) => pullsInSession(() => text));
    expect(pulls).toEqual([[1], [], []]);
  });
});

describe('a note', () => {
  const shown = (files: Files, body?: string) => reviewNote(underReview(files), 1, body && block(body));

  it("is proposed polished, from the team's latest wording", () => {
    expect(shown(BASE)).toMatchObject({ original: 'add a gadget', proposed: 'Added a gadget.' });
    const markdown = (BASE[DRAFT_MARKDOWN] ?? '').replace('Add a gadget', 'Add a gasket');
    expect(shown({ ...BASE, ...map(1, 'Added a gizmo.'), [DRAFT_MARKDOWN]: markdown })?.proposed).toBe(
      'Added a gasket.',
    );
  });

  it("does not pass a map's wording off as the author's", () => {
    const files = { ...drafts(note(1, 'Added a gizmo.')), ...map(1, 'Added a gizmo.') };
    expect([shown(files)?.original, shown(files, 'add gizmo')?.original]).toEqual([undefined, 'add gizmo']);
  });

  it('stays text on the page', () => {
    const markup = '<img src=x>';
    const files = {
      ...drafts(note(1, markup, { author: markup, kinds: [markup] })),
      ...map(1, 'A.', `${markup}: 1\n`),
    };
    const reviewed = shown(files);
    const overview = {
      progress: { done: 0, total: 1, label: markup },
      place: 'In the draft',
      end: { title: '', text: '' },
      hasPassed: false,
      rows: reviewed && [{ item: reviewed, section: markup, isNew: true }],
      notices: [markup],
    };
    const html = Object.values(renderPage(overview, reviewed)).join('');
    expect([html.includes('&lt;img'), html.includes('<img')]).toEqual([true, false]);
  });
});

describe('accepting', () => {
  function accepted(files: Files, text: string) {
    const change = acceptText(release({ ...BASE, ...files }), 1, text);
    return typeof change === 'string' ? change : edited(change.filter(({ name }) => name.startsWith('maps/')));
  }

  it('writes the map and both drafts', () => {
    const changes = acceptText(release(drafts(note(1, 'add a gadget', { is_mapped: true }))), 1, 'Added a gadget.');
    expect(typeof changes === 'string' ? changes : edited(changes)).toEqual({
      ...map(1, '|-\n    Added a gadget.'),
      ...drafts(note(1, 'Added a gadget.', { is_mapped: true })),
    });
  });

  it('edits the map that has the last word, wherever it is', () => {
    const later = (scalar: string) => ({
      'maps/z.yaml': `# ours\npr: 1\nreleasenote:\n  text: ${scalar}\n  sigs: []\n`,
    });
    expect(accepted({ ...map(1, 'A.'), ...later('B.') }, ' Added: a gadget.\r\n')).toEqual(
      later('|-\n    Added: a gadget.'),
    );
  });

  it("adds to a file of that name which holds another note's map", () => {
    const other = 'pr: 2\nreleasenote:\n  text: B.';
    expect(accepted({ [mapName(1)]: other }, 'A.')).toEqual({
      [mapName(1)]: `${other}\n---\n${map(1, '|-\n    A.')[mapName(1)] ?? ''}`,
    });
  });

  it.each([
    [{}, ' ', 'is empty'],
    [{}, 'Added a gadget', 'must end with'],
    [map(1, '`a` broke.'), 'A.', 'does not load'],
  ])('refuses %j with %j', (files, text, reason) => {
    expect(accepted(files, text)).toContain(reason);
  });
});
