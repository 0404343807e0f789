import { describe, expect, it } from 'vitest';
import { answersIssue, readSlot } from '../../../server/src/template/slots';
import {
  asksForDescription,
  asksForIssue,
  asksForWords,
  isPlaceMark,
  removalAskedBy,
  soundsOptional,
  titleAsksForDescription,
  titleAsksForIssue,
} from '../../../server/src/template/wording';

describe("a template's wording", () => {
  it.each([
    ['If this fixes a bug, please describe it.', true],
    ['Link to the issues that this closes.', true],
    ['A clear and concise description.', true],
    ['Summary of the change.', true],
    ['A few words will do.', true],
    ['The summary goes here.', true],
    ['Your text here.', true],
    ['Yes/No', true],
    ['Add tests for your changes.', false],
    ['Describe it in the commit message.', false],
    ['Thank you for contributing.', false],
  ])('%j asks for words: %s', (text, expected) => {
    expect(asksForWords(text)).toBe(expected);
  });

  it.each([
    ['[your words]', true],
    ['> _<link>_', true],
    ['...', true],
    ['[guide](https://example.com)', false],
    ['<details>', false],
    ['<https://example.com>', false],
  ])('%j marks the place of an answer: %s', (text, expected) => {
    expect(isPlaceMark(text)).toBe(expected);
  });

  it.each([
    ['Replace this text with yours.', 'itself'],
    ['Delete these instructions before you submit.', 'all-above'],
    ['Remove this section if it does not apply.', 'section'],
    ["Don't delete this section.", undefined],
  ])('%j asks to delete: %s', (text, expected) => {
    expect(removalAskedBy(text)).toBe(expected);
  });

  it.each([
    ['Screenshots', '', true],
    ['Screenshots', 'Required. Show the page.', false],
    ['Pictures', 'If it changes the UI, add a picture.', true],
    ['Pictures', 'Add a picture if applicable.', true],
    ['Pictures', 'Add a picture.', false],
  ])('%j with the guidance %j is optional: %s', (title, guidance, expected) => {
    expect(soundsOptional(title, guidance)).toBe(expected);
  });

  it.each([
    ['Related issue(s)', true],
    ['Issue number', true],
    ['Does this close any open issues?', true],
    ['Which issue does this fix?', true],
    ['Is there a related issue?', true],
    ['Closes', true],
    ['Known issues', false],
  ])('the title %j asks for an issue: %s', (title, expected) => {
    expect(titleAsksForIssue(title)).toBe(expected);
  });

  it.each([
    ['Description and related issues', true],
    ['What changed?', true],
    ['Describe your tests', false],
    ['Breaking changes', false],
  ])('the title %j asks for the description: %s', (title, expected) => {
    expect(titleAsksForDescription(title)).toBe(expected);
  });

  it('tells what a comment asks for', () => {
    expect(asksForIssue('Please add a link to the issue.')).toBe(true);
    expect(asksForIssue('Please add a link to the design.')).toBe(false);
    expect(asksForDescription('Thanks! Explain the reason for this change.')).toBe(true);
    expect(asksForDescription('Summarise the change in the title.')).toBe(false);
  });
});

describe('a line of a template', () => {
  it.each([
    ['- [ ] Closes #xxx', 'issue', '- [ ] ', 'Closes #xxx', ''],
    ['This PR fixes <issue>.', 'issue', 'This PR ', 'fixes <issue>', '.'],
    ['Related issue: #', 'issue', 'Related issue: ', '#', ''],
    ['| Bug fix? | yes/no |', 'text', '| Bug fix? |', 'yes/no', '|'],
    ['* Ticket: <link>', 'text', '* Ticket:', '<link>', ''],
    ['Issue: N/A', 'issue', 'Issue:', '', ''],
  ])('%j is a slot', (line, kind, lead, sample, tail) => {
    expect(readSlot(line)).toMatchObject({ kind, sample, place: { lead, tail } });
  });

  it.each(['Build: #', 'Licence: MIT', 'Before you ask for a review make sure of this:'])('%j is no slot', (line) => {
    expect(readSlot(line)).toBeUndefined();
  });
});

it.each([
  ['Fixes #12', true],
  ['Follow-up to #12', true],
  ['12, 13', true],
  ['No related issue.', true],
  ['Fixes a leak in the cache.', false],
])('the line %j only names an issue: %s', (line, expected) => {
  expect(answersIssue(line)).toBe(expected);
});
