import fc from 'fast-check';
import { expect, it, onTestFinished } from 'vitest';
import { changelogIn, changelogOf } from '../support/changelogs';
import { FUZZ } from '../support/fuzz';
import { GeneratedHistory, step } from '../support/generated-history';
import { startGitHub } from '../support/github/server';
import { PROJECT, projectWith } from '../support/histories';
import { git } from '../support/repositories';

/** Each run makes a repository and writes its changelog several times, so there are fewer than of the other properties. */
const RUNS = Math.ceil(FUZZ.numRuns / 20);

const OLD = '## 1.0.0\n\n### Added\n\n- Add pools (#9000)\n';
const NOTES = 'note: { syntax: fence, marker: release-note, none: NONE, required: true }';

const steps = fc.array(step, { minLength: 4, maxLength: 16, size: 'max' });

it('lists each change once, and gives each commit a state, over all runs together', { timeout: 0 }, async () => {
  const github = await startGitHub();
  onTestFinished(() => github.close());

  const property = fc.asyncProperty(steps, fc.boolean(), async (list, hasNotes) => {
    github.reset();
    github.addRepository(PROJECT);
    const files = { 'CHANGELOG.md': OLD, ...(hasNotes && { '.relnote.yaml': NOTES }) };
    const root = projectWith(['tag:v1.0.0 Add pools (#9000)'], files);
    const history = new GeneratedHistory(root, github, hasNotes);
    const ever = new Set<string>();

    async function run(isOnline: boolean, release?: string) {
      history.publish();
      const made = await changelogOf(root, { write: true, why: true, release }, isOnline ? github.url : undefined);
      // The only refusal is that of a release with nothing to list.
      const hasNews = history.merged.some(({ isReverted }) => !isReverted);
      const refusals = made.notices.filter(({ isFailure }) => isFailure);
      expect(refusals.filter(({ message }) => hasNews || !message.includes('would have no entry'))).toEqual([]);
      const lines = made.text.split('\n').filter((line) => line !== '');
      const commits = git(root, 'log', '--format=%H', 'v1.0.0..main').split('\n').filter(Boolean);
      expect(lines.map((line) => line.slice(0, 7)).sort()).toEqual(commits.map((id) => id.slice(0, 7)).sort());
      for (const line of lines) expect(line).toMatch(/^\w{7} {2}(?:listed|part|left out|waiting) +\w.*: /);
      // What was listed before it was reverted stays listed.
      for (const { word, isReverted } of history.merged) {
        if (!isReverted && changelogIn(root).includes(word)) ever.add(word);
      }
    }

    for (const it of list) {
      if (it === 'mergeDevelop') history.mergeDevelop();
      else if ('isOnline' in it) await run(it.isOnline, it.release);
      else history.add(it.way, it.onDevelop ? 'develop' : 'main');
    }
    history.mergeDevelop();
    await run(true, 'v1.1.0');

    const text = changelogIn(root);
    const entries = text.split('\n').filter((line) => line.startsWith('- ') && !/^- revert/i.test(line));
    for (const { word, isReverted, isRebased } of history.merged) {
      const count = entries.filter((entry) => entry.includes(word)).length;
      if (!isReverted || ever.has(word)) expect(count, `${word} in\n${text}`).toBe(1);
      else expect(count, `${word} in\n${text}`).toBeLessThanOrEqual(isRebased ? 1 : 0);
    }
    expect(entries.filter((entry) => /wip|address review|update changelog|merge/i.test(entry))).toEqual([]);
    await run(true, 'v1.1.0');
    expect(changelogIn(root)).toBe(text);
  });
  await fc.assert(property, { numRuns: RUNS, seed: FUZZ.seed });
});
