import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { NoteForm } from '../../server/src/dialects/dialect';
import { categoryLists, writeNote } from '../../server/src/profile/note-form';
import { described, findings, fixed } from '../support/drafts';
import { FUZZ, FUZZ_TIME_LIMIT_MS } from '../support/fuzz';
import { contextWith, HOMES } from '../support/profiles';

/** Every note says "quokka", and no other text does. */
const NOTES = [
  'Fixed the quokka cache.',
  'dns: fixed the quokka in `idle_pool`',
  '**Breaking** Dropped the quokka cache.',
  '_Fixed_ the [quokka](https://example.com/q) cache.',
  '`idle_pool` no longer holds a quokka.',
];
const ABOVE = [
  '',
  'Frees **idle** wombats.\n\n',
  '#### Release Notes\n\n',
  '#### Release Notes\n<!-- One wombat. -->\n',
];
const BELOW = [
  '',
  '\n\n## Summary of wombats\n\n- prevent stale reads in wombatCache',
  '\n\n---\n* a wombat in wombatCache',
];

type Slip = (written: string, note: string) => string;

const onFirstLine =
  (from: RegExp, to: string): Slip =>
  (written) =>
    written.replace(/^.*/, (line) => line.replace(from, to));

/** The ways in which authors miss a form. */
const SLIPS: Slip[] = [
  (written) => written,
  (_, note) => note,
  (_, note) => `\`\`\`release-note\n${note}\n\`\`\``,
  (_, note) => `\`\`\`release-note:bug\n${note}\n\`\`\``,
  (written) => (written.startsWith('#') ? written : written.replace(/\n+/, ' ')),
  (written) => written.replace(/\n```$/, '```'),
  (written, note) => written.replace(` ${note}`, `\n${note}`),
  (written) => written.replaceAll('```', '~~~'),
  (written) => written.replace(/^/gm, '  '),
  (written) => written.replace(/^[-*] /m, ''),
  (written) => written.replace(/^[-*] /m, '+ '),
  ...[' ', '=', '-', '/', ': '].map((joint) => onFirstLine(/(?<=^`.*):/, joint)),
  ...['/', ':', ', ', ' fix '].map((joint) => onFirstLine(/(?<=^`+\w+) (?=\w+$)/, joint)),
  ...['s', '=bug', ':bug', ' bug', '(bug)'].map((tail) => onFirstLine(/(?<=^`+[\w: -]+)$/, tail)),
  ...[':', ' - ', ':\n', ': <!-- A wombat. -->\n'].map((joint) => onFirstLine(/(?<=^\w+): /, joint)),
  onFirstLine(/^([\w ]+:)/, '**$1**'),
  onFirstLine(/^([\w ]+):\s*/, '## $1\n\n'),
  onFirstLine(/^[\w ]+:/, 'Release note:'),
  (written) => written.replace(/^.*/, (line) => (line.includes('quokka') ? line : line.toUpperCase())),
];

const categorySets = (form: NoteForm) =>
  fc.tuple(
    ...categoryLists(form).map((list) => fc.constantFrom(...list.filter((it) => !it.none).map((it) => it.name))),
  );

/** What no fix of a convention may change. */
const exactly = (text: string) => text.replace(/\s+/g, ' ').trim();
/** Style may change a word's ending, its case and the backticks around it, and drop or add a final period. */
const roughly = (text: string) =>
  exactly(text)
    .toLowerCase()
    .replace(/[`.]|ped\b|ed\b/g, '');

describe.each(HOMES.filter(({ dialect }) => dialect.note))('in $dialect.id', async ({ repository, dialect }) => {
  const context = await contextWith({ repository, hasCheckout: false, sample: `${dialect.examples.right}\n` });
  const form = context.profile.note;
  if (!form) throw new Error('each of these has a form of note');
  const cases = fc.record({
    above: fc.constantFrom(...ABOVE),
    below: fc.constantFrom(...BELOW),
    // Where a prefix is the category, a service would be one.
    note: fc.constantFrom(...NOTES.filter((note) => form.categoriesIn !== 'prefix' || !note.startsWith('dns:'))),
    categories: categorySets(form),
    slips: fc.array(fc.constantFrom(...SLIPS), { minLength: 1, maxLength: 2 }),
    lineEnd: fc.constantFrom('\n', '\r\n'),
  });

  it(
    "no fix changes a note's words, takes it for none, or drops other text, unless its title says so",
    () =>
      fc.assert(
        fc.property(cases, ({ above, below, note, categories, slips, lineEnd }) => {
          const written = slips.reduce((it, slip) => slip(it, note), writeNote(form, { text: note, categories }));
          fc.pre(written.includes(note));
          const text = `${above}${written}${below}\n`.replaceAll('\n', lineEnd);
          // Where a heading holds the notes, one with the same words is that heading, miswritten.
          const kept = (above + below)
            .split('\n')
            .filter((line) => form.syntax !== 'section' || !line.includes('Release Notes'));
          const notesIn = (body: string) => described(body, context).draft.notes;
          const wordsIn = (body: string) => notesIn(body).flatMap((it) => (it.text.includes('quokka') ? it.text : []));
          const results = [
            { title: 'on save', isStyle: false, result: fixed(text, 'conventions', context) },
            { title: '--fix', isStyle: true, result: fixed(text, 'all', context) },
            ...findings(text, context).flatMap(({ group, fixes, results }) =>
              fixes.map(({ title }, at) => ({ title, isStyle: group === 'style', result: results[at] ?? '' })),
            ),
          ];
          for (const { title, isStyle, result } of results) {
            const label = `${title}: ${JSON.stringify(text)} became ${JSON.stringify(result)}`;
            const essence = isStyle ? roughly : exactly;
            if (/^(?:Remove|Delete) (?:this|the first|the) (?:block|line|section)/.test(title)) continue;
            for (const line of kept) expect(result, label).toContain(line);
            expect(essence(result), label).toContain(essence(note));
            // Until its fence is mended, a note may be read with what stands beside it.
            const wasRight = wordsIn(text).every((words) => exactly(words) === note);
            const isMended = !findings(result, context).some(({ rule }) =>
              /^note-(?:fence|marker|category)$/.test(rule),
            );
            if (wasRight || isMended)
              for (const words of wordsIn(result)) expect(essence(words), label).toBe(essence(note));
            if (wordsIn(text).length > 0) expect(wordsIn(result), label).not.toEqual([]);
            if (above.includes('Release Notes') || wordsIn(text).length > 0)
              expect(
                notesIn(result).filter(({ saysNone }) => saysNone),
                label,
              ).toEqual([]);
          }
        }),
        { ...FUZZ, numRuns: Math.ceil(FUZZ.numRuns / 4), endOnFailure: true },
      ),
    FUZZ_TIME_LIMIT_MS,
  );
});
