import type { TitleForm } from './title-form';
import { fenced, NOTE_BLOCK, type Dialect } from './dialect';

const PROW = ['prow-commands', 'prow-release-note'] as const;
const TESTS = 'Tests <!-- At least one of them must be included. -->\n\n- [x] Unit test';
const NOTE = `${TESTS}\n\n${fenced('release-note', 'Fix the issue that idle gadgets leak')}`;

/** A title such as `planner: free idle gadgets`. */
const PREFIXED = /^(.{1,40}): (.{1,320})$/u;
const TITLE: TitleForm = {
  prefixName: 'package',
  header: {
    pattern: { source: PREFIXED.source, exec: (title) => PREFIXED.exec(title) ?? undefined },
    groups: ['type', 'subject'],
  },
  checkedBy: "TiDB's format check",
};

export const tidb: Dialect = {
  id: 'tidb',
  name: 'TiDB',
  places: [
    { repositories: ['pingcap/tidb', 'pingcap/tiflow', 'tikv/tikv'], inertGroups: ['kind'] },
    { repositories: ['pingcap/*', 'tikv/*'], ifNoteIsShown: true },
    {
      repositories: ['pingcap/tiflow', 'pingcap/tiflash', 'pingcap/ticdc', 'tikv/tikv', 'tikv/pd'],
      programs: [...PROW, 'linked-issue-check'],
    },
    {
      repositories: ['pingcap/tidb-tools', 'pingcap/tidb-binlog'],
      programs: ['prow-commands', 'linked-issue-check'],
    },
    {
      repositories: ['pingcap/tidb'],
      programs: [...PROW, 'linked-issue-check', 'tidb-format-check'],
      title: TITLE,
    },
  ],
  note: { ...NOTE_BLOCK, none: ['None'] },
  programs: PROW,
  style: { tense: 'imperative' },
  verified: 'source',
  about:
    'Prow, with notes in the imperative. On `master` of the main repositories, an `Issue Number:` line must link one of their own issues. pingcap/tidb also checks the title, and that a box under "Tests" is ticked (ti-community-infra/configs).',
  examples: {
    right: `Issue Number: close #77\n\n${NOTE}`,
    wrong: `Issue Number: close #xxx\n\n${NOTE}`,
  },
};
