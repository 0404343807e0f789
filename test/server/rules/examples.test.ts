import { describe, expect, it } from 'vitest';
import { RULES } from '../../../server/src/rules/index';
import { crlf, findingsOf } from '../../support/drafts';

describe.each(RULES)('$id', ({ id, examples, fix }) => {
  it.each(examples)('reports its wrong example %#, and not the right one', ({ wrong, right, given }) => {
    expect(findingsOf(id, wrong, given?.context)).not.toEqual([]);
    expect(findingsOf(id, right, given?.context)).toEqual([]);
  });

  it('documents a fix exactly if it has one', () => {
    const hasFix = examples.some(({ wrong, given }) =>
      findingsOf(id, wrong, given?.context).some(({ fixes }) => fixes.length > 0),
    );
    expect(hasFix).toBe(fix !== undefined);
  });

  it.each(examples.filter(({ wrong }) => !wrong.includes('\r')))(
    'reports the same in CRLF for example %#',
    ({ wrong, given }) => {
      const results = (text: string) => findingsOf(id, text, given?.context).flatMap((finding) => finding.results);
      expect(results(crlf(`${wrong}\n`))).toEqual(results(`${wrong}\n`).map(crlf));
    },
  );
});
