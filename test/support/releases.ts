/** Small releases for tests, as files by their paths from the release's folder. */
import { DRAFT_JSON, DRAFT_MARKDOWN, releaseFileKind } from '../../common/release-files';
import { DEFAULT_CONTEXT } from '../../server/src/analysis/context';
import { checkFile, fixFile } from '../../server/src/release/check';
import { renderJson } from '../../server/src/release/drafts/write-json';
import { renderMarkdown } from '../../server/src/release/drafts/write-markdown';
import { layoutOf } from '../../server/src/release/layout';
import { creditFor, endingFor, wordsFor, type ReleaseNote } from '../../server/src/release/note';
import { readReleaseFile, releaseOf, textAfter } from '../../server/src/release/release';
import type { Finding } from '../../server/src/rules/finding';
import type { FixScope } from '../../server/src/rules/fix-all';
import { applyEdits } from '../../server/src/text/edits';

export type Files = Record<string, string>;

export const { profile: PROFILE } = DEFAULT_CONTEXT;
export const LAYOUT = layoutOf(PROFILE);

export function note(pull: number, text: string, fields: Partial<ReleaseNote> = {}): ReleaseNote {
  const facts = {
    commit: 'c0ffee',
    text,
    author: 'example-author',
    author_url: 'https://github.com/example-author',
    pr_url: `https://github.com/kubernetes/kubernetes/pull/${pull}`,
    pr_number: pull,
    kinds: ['feature'],
    ...fields,
  };
  return { markdown: wordsFor(text) + creditFor(facts) + endingFor(facts.sigs), ...facts };
}

export const credit = (pull: number) => creditFor(note(pull, ''));

export const drafts = (...notes: ReleaseNote[]): Files => ({
  [DRAFT_JSON]: renderJson(notes),
  [DRAFT_MARKDOWN]: renderMarkdown(notes, LAYOUT),
});

export const mapName = (pull: number) => `maps/pr-${pull}-map.yaml`;

export const map = (pull: number, text: string, rest = ''): Files => ({
  [mapName(pull)]: `pr: ${pull}\nreleasenote:\n  text: ${text}\n${rest}`,
});

export function release(files: Files) {
  const read = Object.keys(files)
    .sort()
    .map((name) => readReleaseFile(releaseFileKind(name, files[name] ?? '') ?? 'map', name, files[name] ?? ''));
  return releaseOf(read, PROFILE);
}

export function findings(files: Files): (Finding & { file: string; marked: string })[] {
  const whole = release(files);
  return whole.files.flatMap((file) =>
    checkFile(file, whole).map((it) => ({
      ...it,
      file: file.name,
      marked: file.text.slice(it.span.start, it.span.end),
    })),
  );
}

/** The files after each of a finding's fixes. */
export const afterFixes = (files: Files, { file, fixes, choices }: ReturnType<typeof findings>[number]): Files[] =>
  [...fixes(), ...(choices?.() ?? [])].map(({ edits, elsewhere }) => ({
    ...files,
    [file]: applyEdits(files[file] ?? '', edits),
    ...Object.fromEntries((elsewhere ?? []).map((it) => [it.name, textAfter(it)])),
  }));

export function fixed(text: string, scope: FixScope = 'all') {
  const whole = release({ [mapName(7)]: text });
  return whole.files.map((file) => fixFile(file, whole, scope)).join('');
}
