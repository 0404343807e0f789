/** `.relnote.yaml` as the rules' subject. */
import { splitLines } from '../text/lines';
import { spanAt, trimmed } from '../text/span';
import type { Rule, SubjectKind } from './rule';

export interface ConfigFile {
  text: string;
  /** What the config's reader found wrong. Lines count from 1. */
  mistakes: readonly { line: number; message: string }[];
}

export const configInvalid: Rule<ConfigFile> = {
  id: 'config-invalid',
  group: 'config',
  scope: 'all',
  severity: 'error',
  summary:
    '[`.relnote.yaml`](configuration.md#relnoteyaml) does not load, or one of its entries is wrong.',
  why: 'What is wrong is ignored, so a check that the team relies on may be off.',
  source: '[the format of the file](configuration.md#relnoteyaml)',
  examples: [{ file: '.relnote.yaml', wrong: 'dialekt: prow', right: 'dialect: prow' }],
  check({ text, mistakes }) {
    const lines = splitLines(text);
    return mistakes.map(({ line, message }) => ({
      span: trimmed(text, lines[line - 1] ?? spanAt(text.length)),
      message,
    }));
  },
};

/**
 * A mistake here makes the command line fail, so it cannot be silenced, and no fix guesses what was
 * meant.
 */
export const CONFIG_FILES: SubjectKind<ConfigFile> = {
  rulesFor: () => [configInvalid],
  textOf: ({ text }) => text,
  severitiesOf: () => ({}),
  suppressionsIn: () => [],
  withText: (_, text) => ({ text, mistakes: [] }),
  isHarmless: () => false,
};
