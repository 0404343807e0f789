/** Small releases for tests, as files by their paths from the release's folder. */
import { DRAFT_JSON, DRAFT_MARKDOWN } from '../../common/release-files';
import { DEFAULT_CONTEXT } from '../../server/src/analysis/context';
import { differencesIn, planSync, type NewerSide } from '../../server/src/formats/krel/differences';
import { endingFor, wordsFor } from '../../server/src/formats/krel/entry-line';
import { changeOf, type KrelRecord } from '../../server/src/formats/krel/record';
import { readReleaseFile, releaseOf, textAfter } from '../../server/src/formats/krel/release';
import { renderJson } from '../../server/src/formats/krel/write-json';
import { renderMarkdown } from '../../server/src/formats/krel/write-markdown';
import { creditOf } from '../../server/src/notes/note';
import { layoutOf } from '../../server/src/outcome/changelog';
import { everyFixOf, limitFindings } from '../../server/src/rules/finding';
import { fixAll, type FixScope } from '../../server/src/rules/fix-all';
import { RELEASE_FILES } from '../../server/src/rules/releases';
import { findingsIn } from '../../server/src/rules/runner';
import { applyEdits } from '../../server/src/text/edits';
import type { FileEdits } from '../../server/src/text/fix';

export type Files = Record<string, string>;

export const { profile: PROFILE } = DEFAULT_CONTEXT;
export const LAYOUT = layoutOf(PROFILE);

export function note(pull: number, text: string, fields: Partial<KrelRecord> = {}): KrelRecord {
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
  return { markdown: wordsFor(text) + creditOf(changeOf(facts)) + endingFor(facts.sigs), ...facts };
}

export const credit = (pull: number) => creditOf(changeOf(note(pull, '')));

export const drafts = (...notes: KrelRecord[]): Files => ({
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
    .map((name) => readReleaseFile(name, files[name] ?? ''));
  return releaseOf(read, PROFILE);
}

/** `newer` is what git would say of every difference. */
export const planOf = (files: Files, newer?: NewerSide) => planSync(differencesIn(release(files)), () => newer);

export const edited = (changes: readonly FileEdits[] = []): Files =>
  Object.fromEntries(changes.map((change) => [change.name, textAfter(change)]));

export function findings(files: Files) {
  const whole = release(files);
  return whole.files.flatMap((file) =>
    limitFindings(findingsIn(RELEASE_FILES, { file, release: whole })).map((it) => ({
      ...it,
      file: file.name,
      marked: file.text.slice(it.span.start, it.span.end),
    })),
  );
}

/** The files after each of a finding's fixes. */
export const afterFixes = (files: Files, finding: ReturnType<typeof findings>[number]): Files[] =>
  everyFixOf(finding).map(({ edits, elsewhere }) => ({
    ...files,
    [finding.file]: applyEdits(files[finding.file] ?? '', edits),
    ...edited(elsewhere),
  }));

export function fixed(text: string, scope: FixScope = 'all') {
  const whole = release({ [mapName(7)]: text });
  return whole.files.map((file) => fixAll(RELEASE_FILES, { file, release: whole }, scope)).join('');
}
