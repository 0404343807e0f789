/** Histories with every way of merging, made from a list of steps, with the pull requests that GitHub would know of. */
import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import type { FakeGitHub } from './github/server';
import { PROJECT } from './histories';
import { cleanEnvironment } from './repositories';

const WAYS = [
  'squash',
  'merge',
  'rebase',
  'direct',
  'octopus',
  'issue',
  'sameWords',
  'revert',
  'chore',
  'wip',
] as const;

export const step = fc.oneof(
  { weight: 8, arbitrary: fc.record({ way: fc.constantFrom(...WAYS), onDevelop: fc.boolean() }) },
  { weight: 1, arbitrary: fc.constant('mergeDevelop' as const) },
  {
    weight: 2,
    arbitrary: fc.record({ isOnline: fc.boolean(), release: fc.constantFrom(undefined, 'v1.1.0', 'v2.0.0') }),
  },
);

type Way = (typeof WAYS)[number];

/** A change that users should hear of. Its word is in no other change. */
export interface News {
  word: string;
  commit: string;
  subject: string;
  isReverted?: boolean;
  /** Its pull request has another commit too, so reverting this one does not undo it all. */
  isRebased: boolean;
}

/** The number of an issue that several commits cite, and that is no pull request. */
const ISSUE = 9000;

export class GeneratedHistory {
  readonly news: News[] = [];
  private readonly tips = { main: '', develop: '' };
  private readonly unmerged = new Set<News>();
  private readonly tree: string;
  private count = 0;
  private time = 0;

  /** With `hasNotes`, descriptions have release notes, which only GitHub has. */
  constructor(
    private readonly root: string,
    private readonly github: FakeGitHub,
    private readonly hasNotes: boolean,
  ) {
    this.tips.main = this.tips.develop = this.git('rev-parse', 'HEAD');
    this.tree = this.git('rev-parse', 'HEAD^{tree}');
  }

  /** What has reached `main`. */
  get merged() {
    return this.news.filter((it) => !this.unmerged.has(it));
  }

  publish() {
    this.git('update-ref', 'refs/heads/main', this.tips.main);
  }

  mergeDevelop() {
    if (this.git('rev-list', '--count', `${this.tips.main}..${this.tips.develop}`) === '0') return;
    const number = ++this.count;
    const subjects = [
      `Merge pull request #${number} from example/develop\n\nNext`,
      `Release 1.1.0 (#${number})`,
      "Merge branch 'develop'",
    ];
    this.github.addPull(PROJECT, { number, state: 'merged', title: 'Next' });
    this.tips.main = this.commit(subjects[number % 3] ?? '', this.tips.main, this.tips.develop);
    this.unmerged.clear();
  }

  add(way: Way, branch: 'main' | 'develop') {
    const first = this.news.length;
    this.tips[branch] = this.tipAfter(way, this.tips[branch], branch);
    if (branch === 'develop') for (const it of this.news.slice(first)) this.unmerged.add(it);
  }

  private tipAfter(way: Way, tip: string, branch: string): string {
    const number = ++this.count;
    const word = `gadget${number}x`;
    const title = way === 'sameWords' ? `fix(${word}): handle empty input` : `feat: add ${word}`;
    const note = `\n\n\`\`\`release-note\nAdded ${word}.\n\`\`\``;
    const record = (subject: string, commit: string) => {
      this.news.push({ word, commit, subject, isRebased: way === 'rebase' });
      return commit;
    };
    const addPull = (fields = {}) =>
      this.github.addPull(PROJECT, { number, state: 'merged', title, body: note, ...fields });
    const ownNote = this.hasNotes ? note : '';
    switch (way) {
      case 'squash':
      case 'sameWords':
        addPull();
        return record(`${title} (#${number})`, this.commit(`${title} (#${number})`, tip));
      case 'merge': {
        addPull();
        const topic = this.commit('address review', this.commit(`wip (#${ISSUE})`, tip));
        return record(title, this.commit(`Merge pull request #${number} from someone/topic\n\n${title}`, tip, topic));
      }
      case 'rebase': {
        const start = record(title, this.commit(title, tip));
        const end = this.commit('address review', start);
        addPull({ commits: [start, end] });
        return end;
      }
      case 'direct':
        return record(title, this.commit(title + ownNote, tip));
      case 'issue':
        return record(`${title} (#${ISSUE})`, this.commit(`${title} (#${ISSUE})${ownNote}`, tip));
      case 'octopus': {
        const arms = [this.tipAfter('direct', tip, branch), this.tipAfter('squash', tip, branch)];
        return this.commit("Merge branches 'a' and 'b'", tip, ...arms);
      }
      case 'revert': {
        const target = this.merged.findLast((it) => !it.isReverted);
        if (!target || branch !== 'main') return tip;
        target.isReverted = true;
        return this.commit(`Revert "${target.subject}"\n\nThis reverts commit ${target.commit}.`, tip);
      }
      case 'chore':
        return this.commit('Update changelog', tip);
      case 'wip':
        return this.commit('wip', tip);
    }
  }

  private commit(message: string, ...parents: string[]) {
    return this.git('commit-tree', this.tree, '-m', message, ...parents.flatMap((parent) => ['-p', parent]));
  }

  private git(...args: string[]) {
    // Each commit has its own second, so that none is the twin of another.
    const date = `${1_750_000_000 + this.time++} +0000`;
    const identity = ['-c', 'user.name=Example', '-c', 'user.email=author@example.com'];
    const env = cleanEnvironment({ GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date });
    return execFileSync('git', ['-C', this.root, ...identity, ...args], { encoding: 'utf8', env }).trim();
  }
}
