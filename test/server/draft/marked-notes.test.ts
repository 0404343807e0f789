import { describe, expect, it } from 'vitest';
import type { MarkedForm } from '../../../server/src/dialects/dialect';
import { parseDraft } from '../../../server/src/draft/draft';
import { KUBERNETES } from '../../../server/src/profile/built-in';

const categories = [{ name: 'Fixes' }, { name: 'Features' }, { name: 'Internal', none: true }];
const LINE: MarkedForm = { syntax: 'line', marker: 'Notes:', bullet: '*', required: true };
const SECTION: MarkedForm = { syntax: 'section', marker: '## Changes', required: true };
const LOOSE: MarkedForm = { ...SECTION, loose: true };
const BOXES: MarkedForm = { ...SECTION, categoriesIn: 'boxes', categories };
const SUBHEADINGS: MarkedForm = { ...SECTION, categoriesIn: 'subheading', categories };
const LISTED: MarkedForm = { ...SECTION, categoriesIn: 'list', categoryHeading: '## Kind', categories };
const FENCED: MarkedForm = { ...SUBHEADINGS, marker: '== NOTES ==', fenced: true, none: ['== NO NOTE =='] };

const notesIn = (form: MarkedForm, text: string) =>
  parseDraft(text, { ...KUBERNETES, note: form, sections: [] }, 'github.com').notes;

/** Each note as `category: text`, or only its text. */
const read = (form: MarkedForm, text: string) =>
  notesIn(form, text).map((note) => [...note.categories, note.text].join(': '));

describe('a marker', () => {
  it.each([
    ['Notes: Fix a.', true],
    ['Notes:\n* Fix a.', true],
    ['Notes:\nFix a.', false],
    ['Notes:Fix a.', false],
    ['**Notes:** Fix a.', false],
    ['**Notes**: Fix a.', false],
    ['Notes (for users): Fix a.', false],
    ['Release note - Fix a.', false],
  ])('is found in %j, and is in form: %s', (text, isInForm) => {
    expect(notesIn(LINE, text)).toMatchObject([{ text: 'Fix a.', holder: { isInForm } }]);
  });

  it.each(['#### Changes:', 'Changes\n-------'])('is in form as the heading %j', (heading) => {
    expect(notesIn(SECTION, `${heading}\n\nFix a.`)).toMatchObject([{ text: 'Fix a.', holder: { isInForm: true } }]);
  });

  it('needs no colon after an emoji, in either style', () => {
    expect(read({ ...LINE, marker: '\u270f' }, '\u270f\ufe0f Fix a.')).toEqual(['Fix a.']);
  });

  it('is not read in a comment', () => {
    expect(read(FENCED, '<!--\n== NOTES ==\n-->')).toEqual([]);
  });

  it('has its empty note below the comment that asks for it', () => {
    const text = '## Changes\n<!-- Write it here. -->';
    expect(notesIn(SECTION, text)).toMatchObject([{ text: '', start: text.length }]);
  });
});

describe('among several markers', () => {
  it('a miswritten one gives way to one in form, unless several are read', () => {
    const text = '**Notes:** Fix a.\n\nNotes: Fix b.';
    expect(read(LINE, text)).toEqual(['Fix b.']);
    expect(read({ ...LINE, several: true }, text)).toEqual(['Fix a.', 'Fix b.']);
  });

  it('a list with another bullet is a remark to reviewers', () => {
    expect(read(LINE, 'Notes:\n- Start with the tests.\n\nNotes: Fix a.')).toEqual(['Fix a.']);
  });

  it('a similar one below a bare marker starts the note', () => {
    expect(read(LINE, '## Notes\nNote: Fix a.')).toEqual(['Fix a.']);
  });
});

describe('a loose form', () => {
  it('takes a common marker, and passes over its own empty one', () => {
    expect(read(LOOSE, 'Changelog: Fix a.\n\n## Changes')).toEqual(['Fix a.']);
  });

  it('has an empty note only under its own marker', () => {
    expect(read(LOOSE, '## Changes')).toEqual(['']);
    expect(read(LOOSE, '## Changelog')).toEqual([]);
  });

  it.each(['release notes\nFix a.', '- Changelog: Fix a.', '> ## Changelog\n> Fix a.'])('finds none in %j', (text) => {
    expect(read(LOOSE, text)).toEqual([]);
  });

  it('reads a quoted note without its quote mark', () => {
    expect(read(LOOSE, '## Changes\n> Fix a.')).toEqual(['Fix a.']);
  });
});

describe('the lines under a marker', () => {
  it('start a note at each bullet, and otherwise go on with it', () => {
    expect(read(SECTION, '## Changes\n- Fix a\nand b.\n- Fix c.')).toEqual(['Fix a\nand b.', 'Fix c.']);
  });

  it.each([
    ['brackets', '[Fixes] a\n[Features] b'],
    ['prefix', 'Fixes: a\nFeatures: b'],
  ] as const)('start a note at each category in %s', (categoriesIn, lines) => {
    expect(read({ ...SECTION, categoriesIn, categories }, `## Changes\n${lines}`)).toEqual(['Fixes: a', 'Features: b']);
  });

  it.each([
    ['beside a ticked box', '- [ ] Features: a\n- [x] Fixes: b', ['Fixes: b']],
    ['on the line below a box', '- [x] Fixes:\n  a', ['Fixes: a']],
    ['in a list below a box', '- [x] Fixes:\n  - a\n  - b', ['Fixes: a', 'Fixes: b']],
    ['only beside a box with a label', '- [x] I ran the tests\n- twice\n- [x] Fixes: a', ['Fixes: a']],
  ])('have a note %s', (_, lines, notes) => {
    expect(read(BOXES, `## Changes\n${lines}`)).toEqual(notes);
  });

  it('have a note in the first paragraph under each known subheading', () => {
    const text = '## Changes\n### Fixes\na\n### Features\nb\n### Testing\nc';
    expect(read(SUBHEADINGS, text)).toEqual(['Fixes: a', 'Features: b']);
  });

  it('have no note in a later paragraph or its list, until the next subheading', () => {
    const text = '## Changes\n### Fixes\n- a\n\nTested with:\n- b\n### Features\n- c';
    expect(read(SUBHEADINGS, text)).toEqual(['Fixes: a', 'Features: c']);
  });
});

describe('a section in a code block', () => {
  const inBlock = (lines: string) => `\`\`\`\n== NOTES ==\n\n${lines}\n\`\`\``;

  it('has a subheading straight below a note only if that is a title', () => {
    expect(read(FENCED, inBlock('Fixes\n* a\nand b\nFeatures\n* c'))).toEqual(['Fixes: a\nand b', 'Features: c']);
  });

  it('has a note straight below a subheading, even without its bullet', () => {
    expect(read(FENCED, inBlock('Fixes\nFix a.'))).toEqual(['Fixes: Fix a.']);
  });

  it('says that there is no note in a block of its own', () => {
    expect(notesIn(FENCED, '```\n== NO NOTE ==\n```')).toMatchObject([{ saysNone: true }]);
  });
});

describe('categories under a heading of their own', () => {
  it('are those that are left, and not unticked', () => {
    expect(read(LISTED, '## Kind\n- [ ] Features\n- [x] Fixes\n\n## Changes\na')).toEqual(['Fixes: a']);
  });

  it("can say that there is no note without the note's heading", () => {
    expect(notesIn(LISTED, '## Kind\n- Internal')).toMatchObject([{ saysNone: true }]);
    expect(notesIn(LISTED, '## Kind\n- Fixes')).toEqual([]);
  });
});
