import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { expect, it } from 'vitest';
import { readChangelog, sectionNamed } from '../../../server/src/formats/changelog/document';
import { entryFor } from '../../../server/src/formats/changelog/entries';
import { learnForm, samplesOf } from '../../../server/src/formats/changelog/learn-form';
import { defaultLook } from '../../../server/src/formats/changelog/look';
import { updateChangelog } from '../../../server/src/formats/changelog/update';

const BLOCKS = [
  'Some words.',
  '### Added',
  '### Fixed',
  'FEATURES:',
  '- Add pools (#1)',
  '* Fix a crash ([#2])\n  that was wrapped\n  - and nested',
  '- Run this:\n\n  ```sh\n  ## 7.0.0\n  ```',
  '```md\n## 8.0.0\n- sample\n```',
  '<!--\n## 9.0.0\n-->',
  '> Released on 2025-03-01',
  '[#2]: https://example.com/pull/2',
  '---',
];
const NOTES = [
  'Added a tap.',
  'Fixed:\n- one\n- two',
  '- one\n- two',
  '```sh\ngadgets up\n```',
  'Fixed a leak:\n```sh\nnever closed',
  'Added\n\n## 3.0.0\n\nas a heading',
  'Fixed <!-- never closed',
  'Added a <details> tag',
];

const body = fc.array(fc.constantFrom(...BLOCKS), { maxLength: 5 });
const markdown = new MarkdownIt({ html: true });

it('only adds lines, and leaves the releases below as they are shown and read', () => {
  let refused = 0;
  const property = fc.property(
    fc.tuple(body, fc.option(body), body, body),
    fc.constantFrom('\n', '\r\n'),
    fc.constantFrom('', '\n'),
    fc.array(fc.constantFrom(...NOTES), { minLength: 1, maxLength: 3 }),
    fc.constantFrom(undefined, { version: '2.0.0', tag: 'v2.0.0', date: '2025-06-03' }),
    ([preamble, unreleased, last, first], lineEnd, ending, notes, release) => {
      const top = ['# Changes', ...preamble, ...(unreleased ? ['## Unreleased', ...unreleased] : [])];
      const blocks = [...top, '## 1.1.0', ...last, '## 1.0.0', ...first];
      const file = readChangelog((blocks.join('\n\n') + ending).replaceAll('\n', lineEnd));
      const earlier = file.sections.filter(({ version }) => version);
      const look = { ...defaultLook(), ...learnForm(file, earlier, samplesOf(file, earlier)) };
      const entries = notes.map((text) =>
        entryFor(
          {
            text,
            categories: [],
            requiresAction: false,
            isWithheld: false,
            change: { labels: [], pull: { number: 5 } },
          },
          look,
        ),
      );
      const version = release?.version;
      const sources = [sectionNamed(file, version)].filter((section) => section !== undefined);
      const marker = { commit: 'abcdef1', waiting: [] };
      const updated = updateChangelog(file, { version, release, sources, entries, look, marker });
      if (updated.fault !== undefined) {
        refused++;
        return;
      }
      const { text } = updated.file;

      const old = file.text.split(lineEnd);
      for (const line of text.split(lineEnd)) if (line === old[0]) old.shift();
      expect(old).toEqual([]);
      expect(text.replaceAll(lineEnd, '')).not.toMatch(/[\r\n]/);
      const [before, after] = [file.text, text].map((it) => markdown.render(it).split('<h2>1.1.0</h2>')[1]);
      expect(after).toBe(before);
      const versions = readChangelog(text).sections.flatMap(({ version }) => version ?? []);
      expect(versions).toEqual([...(release ? ['2.0.0'] : []), '1.1.0', '1.0.0']);
    },
  );
  fc.assert(property, { numRuns: 2000, seed: 1 });
  expect(refused).toBeLessThan(200);
});
