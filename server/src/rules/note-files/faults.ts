/**
 * The rules on note files. Each tool finds its own faults, and each rule reports one kind of them.
 */
import type { NoteFault } from '../../note-files/store';
import type { Declaration, Example, Rule } from '../rule';
import type { NoteDocument } from './subject';

function faultRule(
  kind: NoteFault['kind'],
  declaration: Omit<Declaration<NoteDocument>, 'check'>,
): Rule<NoteDocument> {
  return {
    group: 'note-file',
    scope: 'all',
    source: '[the tool that reads the file](note-files.md#what-each-tool-refuses-or-drops)',
    ...declaration,
    check: ({ faults }) => faults.filter((fault) => fault.kind === kind),
  };
}

const WITH_CHANGESETS: Example['given'] = {
  text: 'changesets and a package `@example/pool`',
  files: {
    '.changeset/config.json': '{}',
    'package.json': '{ "name": "@example/pool", "version": "1.0.0" }',
  },
};

const WITH_CHANGIE: Example['given'] = {
  text: 'changie',
  files: { '.changie.yaml': 'changesDir: .changes\nunreleasedDir: unreleased\n' },
};

const CHANGESET = '.changeset/idle-gadgets.md';
const NOTE = 'Idle gadgets are closed.';
const changeset = (release: string, note = NOTE): string => `---\n${release}\n---\n\n${note}\n`;
const SOUND = changeset('"@example/pool": patch');

const RELEASED = '## 1.0.0 - 2026-01-02\n\n- Pools exist.\n';

export const NOTE_FILE_RULES: readonly Rule<NoteDocument>[] = [
  faultRule('name', {
    id: 'note-file-name',
    severity: 'error',
    summary:
      "A note file's name or folder is not one that its tool reads, or clashes with another's.",
    why: 'Most tools pass such a file over without a word, and its note is never published.',
    fix: 'Offered: rename or move the file.',
    examples: [
      {
        file: 'news/310.fix.rst',
        rightFile: 'news/310.bugfix.rst',
        wrong: NOTE,
        right: NOTE,
        given: {
          text: 'towncrier',
          files: { 'towncrier.toml': '[tool.towncrier]\ndirectory = "news"\n' },
        },
      },
    ],
  }),
  faultRule('syntax', {
    id: 'note-file-invalid',
    severity: 'error',
    summary: 'A note file does not load: its YAML, its front matter or its block is broken.',
    why: 'The tool fails when the release is made, long after the merge.',
    fix: 'Quotes the text or the name where that is all that is wrong. Anything else is offered.',
    examples: [
      {
        file: CHANGESET,
        wrong: changeset('@example/pool: patch'),
        right: SOUND,
        given: WITH_CHANGESETS,
      },
    ],
  }),
  faultRule('value', {
    id: 'note-file-value',
    severity: 'error',
    summary:
      "A package, bump, kind, section, component or other field is missing, or is not in the project's settings.",
    why: 'One mistyped package stops a whole release. It is a warning where the tool goes on and only the entry suffers.',
    fix: 'Offered: the likely name, then the others. None is ever chosen for you.',
    examples: [
      {
        file: CHANGESET,
        wrong: changeset('"@example/pool": pach'),
        right: SOUND,
        given: WITH_CHANGESETS,
      },
    ],
  }),
  faultRule('lost', {
    id: 'note-file-lost',
    severity: 'error',
    summary: 'The tool accepts the file, and drops some or all of its text.',
    why: 'YAML ends an unquoted text at ` #`, and the tools ignore unknown keys and text outside its place.',
    fix: 'Quotes a text that is cut at an issue number. Anything else is offered.',
    examples: [
      {
        file: '.changes/unreleased/idle-gadgets.yaml',
        wrong: 'body: Fixed the leak in #310 for good.',
        right: 'body: "Fixed the leak in #310 for good."',
        given: WITH_CHANGIE,
      },
    ],
  }),
  faultRule('empty', {
    id: 'note-file-empty',
    severity: 'error',
    summary: "A note has no text, or only its template's instructions.",
    why: 'The changelog gets an empty entry, or the tool fails.',
    examples: [
      {
        file: CHANGESET,
        wrong: changeset('"@example/pool": patch', ''),
        right: SOUND,
        given: WITH_CHANGESETS,
      },
    ],
  }),
  faultRule('released', {
    id: 'note-already-released',
    severity: 'warning',
    summary:
      'The branch adds a line to a section of the changelog that is released, or a merge may put it there.',
    why: 'When a release is cut, the line of an open branch merges cleanly under the old version, and no check notices.',
    source: "the branch's changes against its base",
    fix: 'Offered: move the line under "Unreleased".',
    examples: [
      {
        file: 'CHANGELOG.md',
        wrong: `## Unreleased\n\n${RELEASED}- ${NOTE}\n`,
        right: `## Unreleased\n\n- ${NOTE}\n\n${RELEASED}`,
        given: {
          text: 'a branch that adds the line on gadgets',
          files: {
            '.relnote.yaml': 'noteFiles: { changelog: CHANGELOG.md }',
            'CHANGELOG.md': `## Unreleased\n\n${RELEASED}`,
          },
        },
      },
    ],
  }),
];
