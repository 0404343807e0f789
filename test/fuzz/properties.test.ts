import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { renderReport } from '../../client/preview/render';
import { closedIssues } from '../../server/src/analysis/analysis';
import { complete } from '../../server/src/assist/completion/complete';
import { fillTemplate } from '../../server/src/assist/form/fill-template';
import { explainAt } from '../../server/src/assist/report/hover';
import { placeForNote } from '../../server/src/assist/snippets/insert-note';
import { foldsOf, outlineOf, type OutlineEntry } from '../../server/src/assist/navigation/outline';
import { reportOn } from '../../server/src/assist/report/report';
import { silencingFixes } from '../../server/src/assist/fixes/silence';
import { NOTE_NEEDED } from '../../server/src/outcome/prow-note';
import { checkDescriptions } from '../../server/src/rules/descriptions';
import { applyEdits, difference, type Edit } from '../../server/src/text/edits';
import { offsetOf, rangeOf } from '../../server/src/text/lines';
import type { Span } from '../../server/src/text/span';
import { deriveProfile } from '../../server/src/workspace/conventions/derive-profile';
import { analysed, described, findings, fixed } from '../support/drafts';
import { FUZZ, FUZZ_TIME_LIMIT_MS } from '../support/fuzz';
import { contextWith, HOMES } from '../support/profiles';
import { noise, plausibleDraft, runOf, SURROUNDINGS, TOKENS } from './drafts';

const anyText = fc.oneof(plausibleDraft, noise);
const anyDialect = fc.constantFrom(
  ...(await Promise.all(HOMES.map(({ repository }) => contextWith({ repository })))).map(({ profile }) => profile),
);

function holds<T extends unknown[]>(
  name: string,
  inputs: { [K in keyof T]: fc.Arbitrary<T[K]> },
  property: (...args: T) => void,
) {
  it(
    name,
    () =>
      fc.assert(
        fc.property(fc.tuple<T>(...inputs), (args) => property(...args)),
        FUZZ,
      ),
    FUZZ_TIME_LIMIT_MS,
  );
}

const isInside = ({ start, end }: Span, outer: Span) => outer.start <= start && start <= end && end <= outer.end;

/** Where an offset is after some edits. */
const moved = (offset: number, edits: Edit[]) =>
  edits.reduce(
    (at, edit) => (edit.end <= offset && edit.start < offset ? at + edit.text.length - (edit.end - edit.start) : at),
    offset,
  );

describe('for any text, in any dialect', () => {
  holds(
    'every range lies inside the text, and survives the trip through lines and columns',
    [anyText, anyDialect],
    (text, dialect) => {
      const analysis = analysed(text, { profile: dialect });
      for (const { rule, span, fixes } of checkDescriptions(analysis)) {
        for (const part of [span, ...fixes().flatMap(({ edits }) => edits)]) {
          expect(isInside(part, { start: 0, end: text.length }), rule).toBe(true);
          const { start, end } = rangeOf(analysis.lines, part);
          expect([offsetOf(analysis.lines, start), offsetOf(analysis.lines, end)], rule).toEqual([
            part.start,
            part.end,
          ]);
        }
      }
    },
  );

  holds('every editor feature answers', [anyText, anyDialect, fc.nat()], (text, dialect, position) => {
    const analysis = analysed(text, { profile: dialect });
    for (const description of analysis.descriptions) {
      const whole = { start: 0, end: description.draft.text.length };
      const offset = position % (whole.end + 1);
      const spans = [
        complete(description, offset).span,
        explainAt(description, offset)?.span ?? whole,
        placeForNote(description).span,
      ];
      expect([...spans, ...foldsOf(description)].every((span) => isInside(span, whole))).toBe(true);
      const isNested = (entry: OutlineEntry): boolean =>
        isInside(entry.head, entry.span) && entry.children.every(isNested);
      expect(outlineOf(description).every(isNested)).toBe(true);
      expect(
        Object.values(renderReport(reportOn(analysis, description, checkDescriptions(analysis)), text, [])).join(),
      ).not.toMatch(/<(script|img|a>)/);
    }
  });

  holds(
    'any text serves as a template and as a commit message',
    [anyText, anyDialect, anyText],
    (template, dialect, message) => {
      const profile = deriveProfile(template, dialect);
      const filled = fillTemplate({ profile, host: 'github.com' }, [`A subject\n\n${message}`]);
      expect(checkDescriptions(analysed(filled, { profile })).length).toBeLessThanOrEqual(500);
    },
  );

  holds('fixing all settles in one run', [anyText, anyDialect], (text, dialect) => {
    const context = { profile: dialect };
    const once = fixed(text, 'all', context);
    expect(fixed(once, 'all', context)).toBe(once);
    expect(findings(once, context).filter((it) => it.fixable)).toEqual([]);
    expect(applyEdits(text, [difference(text, once)])).toBe(once);
  });
});

describe('for a plausible draft in LF, CRLF or both', () => {
  holds('every fix clears its own finding', [plausibleDraft], (text) => {
    const before = findings(text);
    for (const { rule, span, message, marked, fixes, results } of before) {
      const same = (it: typeof before) => it.filter((other) => other.rule === rule && other.message === message);
      const onSameText = (it: typeof before) => it.filter((other) => other.rule === rule && other.marked === marked);
      for (const [index, { edits, title }] of fixes.slice(0, 3).entries()) {
        const after = findings(results[index] ?? '');
        const isStillThere = same(after).some((other) => other.span.start === moved(span.start, edits));
        const isDeleted = edits.some((edit) => edit.text === '' && edit.start <= span.start && span.end <= edit.end);
        // A twin may move into its place, but then there is one fewer, or it was held back as a second note error.
        // One that follows a deleted finding may also take over its wording.
        const isOneFewer =
          same(after).length < same(before).length ||
          (isDeleted && onSameText(after).length < onSameText(before).length);
        expect(isStillThere && !isOneFewer && rule !== 'note-duplicate', `${rule}: ${title}`).toBe(false);
      }
    }
  });

  holds('an automatic fix changes nothing outside its finding but white space', [plausibleDraft], (text) => {
    for (const { rule, span, fixes } of findings(text)) {
      for (const edit of fixes.filter(({ auto }) => auto).flatMap(({ edits }) => edits)) {
        const between = [text.slice(edit.start, span.start), text.slice(span.end, edit.end)];
        expect(between.join('').trim(), rule).toBe('');
      }
    }
  });

  holds(
    'fixing all keeps labels, closed issues and line ends, and leaves a draft without fixes as it is',
    [plausibleDraft],
    (text) => {
      const result = fixed(text);
      const [before, after] = [described(text), described(result)];
      expect(closedIssues(after)).toEqual(closedIssues(before));
      expect(after.outcome.labels).toEqual(expect.arrayContaining(before.outcome.labels));
      if (!text.includes('\r')) expect(result).not.toContain('\r');
      if (!/(?<!\r)\n/.test(text) && text.includes('\n')) expect(result).not.toMatch(/(?<!\r)\n/);
      if (!findings(text).some((it) => it.fixable)) expect(result).toBe(text);
    },
  );

  holds('a blocked or lost note is reported, with at most one error', [plausibleDraft], (text) => {
    const { noteLabel, changelog } = described(text).outcome;
    const notes = findings(text).filter(({ rule, severity }) => rule.startsWith('note-') && severity !== 'info');
    const errors = notes.filter(({ severity }) => severity === 'error');
    expect(errors.length).toBeLessThanOrEqual(1);
    if (noteLabel === NOTE_NEEDED) expect(errors).toHaveLength(1);
    else if (noteLabel !== 'release-note-none' && !changelog) expect(notes).not.toEqual([]);
  });

  holds('a silencing comment never changes the outcome', [plausibleDraft], (text) => {
    const description = described(text);
    for (const { rule, span } of findings(text).slice(0, 2)) {
      for (const { edits } of silencingFixes(description, rule, span.start)) {
        const after = described(applyEdits(text, edits));
        expect([after.outcome, closedIssues(after)]).toEqual([description.outcome, closedIssues(description)]);
      }
    }
  });
});

describe('a long run of one token', () => {
  it.each(Object.entries(SURROUNDINGS))(
    'is checked %s',
    (_place, surround) => {
      for (const token of TOKENS) {
        const text = surround(runOf(token, 65_536));
        expect(
          checkDescriptions(analysed(text)).every(({ span }) => span.end <= text.length),
          JSON.stringify(token),
        ).toBe(true);
      }
    },
    120_000,
  );
});
