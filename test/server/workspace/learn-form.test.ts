import { describe, expect, it } from 'vitest';
import { learnForm, learnFromSample } from '../../../server/src/workspace/conventions/learn-form';

const section = (body: string) => `## Release notes\n\n${body}\n`;
const remarked = (remark: string) => learnForm(section(`<!-- ${remark} -->`));

describe("the remarks on a template's note", () => {
  it.each([
    'Leave this blank for a refactoring.',
    'Delete this section for a refactoring.',
    'Optional.',
    'Describe the change, if applicable.',
    'If the change is user-facing, describe it.',
    'Write "none" or leave it empty.',
  ])('make it optional: %s', (remark) => {
    expect(remarked(remark)?.required).toBe(false);
  });

  it.each([
    ['If nothing needs a note, write none.', ['none']],
    ['Otherwise `n/a` will do.', ['n/a']],
    ['Otherwise NONE.', ['NONE']],
    ['Use none of the jargon.', []],
  ])('leave it required, and name its word for none: %s', (remark, none) => {
    expect(remarked(remark)).toMatchObject({ required: true, none });
  });

  it('may stand well above it', () => {
    expect(learnForm(`Release notes aren't required for tests.\n\n${section('')}`)?.required).toBe(false);
  });

  it('name categories only if there are three', () => {
    expect(remarked('Start with [NEW], [FIX] or [GONE].')?.categoriesIn).toBe('brackets');
    expect(remarked('Start with [NEW] or [FIX].')?.categoriesIn).toBeUndefined();
  });
});

describe("a template's note", () => {
  it.each([
    ['```changelog\n```', { syntax: 'fence', marker: 'changelog', none: [] }],
    [section('```entry\n```'), { syntax: 'fence', marker: 'entry' }],
    ['Changelog: <what changed>', { syntax: 'line', marker: 'Changelog:', required: true }],
    ['NOTES: <what>\n\nOr NOTES[NEW]: <what>', undefined],
    ['Changelog: <what>\n\nOr Changelog[new]: <what>', { syntax: 'line', required: false }],
    [section('- [ ] Feature:\n- [ ] Fix:'), { categoriesIn: 'boxes', required: false }],
    [section('### Added\n\n### Fixed'), { categoriesIn: 'subheading', required: false }],
    [section('### Server\n\n### Client'), undefined],
    [section('Did you update the changelog?'), undefined],
    [section('- [ ] Done'), undefined],
    [section('```yaml\nkind: fix\n```'), undefined],
    ['Testing:\nRelease notes:\nDocs:', undefined],
  ])('is learnt from %j', (template, form) => {
    expect(learnForm(template)).toEqual(form && expect.objectContaining(form));
  });

  it('is learnt from a description only if that has a release-note block', () => {
    expect(learnFromSample('```release-note\nFixed a leak.\n```')?.marker).toBe('release-note');
    expect(learnFromSample('```changelog\nFixed a leak.\n```')).toBeUndefined();
  });
});
