/** What the stand-in for GitHub knows, and the ways a test changes it. */
import type { IssueAddress, IssueState, Label } from '../../../common/github/types';

export interface IssueFields {
  title: string;
  body: string | null;
  state: IssueState;
  author: string | null;
  labels: string[];
  createdAt: string;
}

export interface PullFields extends IssueFields {
  /** `owner:branch`. */
  head: string;
  baseBranch: string;
  /** The hashes that a merge by rebase gave its commits. */
  commits?: string[];
  /** The files that it adds or changes, by path. */
  files?: Record<string, string>;
}

export interface RepositorySettings {
  private: boolean;
  defaultBranch: string;
  /** Logins that may see the repository when it is private. Writers may too. */
  readers: string[];
  /** Logins that may push. */
  writers: string[];
}

export type StoredIssue = (IssueFields | PullFields) & { number: number };
export type StoredPull = PullFields & { number: number };

export interface StoredRepository extends RepositorySettings {
  id: number;
  name: string;
  formerNames: string[];
  labels: Label[];
  /** The default branch's files, by path. */
  files: Record<string, string>;
  /** Least recently updated first. */
  issues: Map<number, StoredIssue>;
  /** Where an issue went. */
  departed: Map<number, IssueAddress | 'deleted'>;
}

type Seed<Fields> = Partial<Fields> & { number: number };

const ISSUE_DEFAULTS: IssueFields = {
  title: 'An example title',
  body: 'An example description.',
  state: 'open',
  author: 'example-author',
  labels: [],
  createdAt: '2024-03-05T12:00:00Z',
};

export function isPull(issue: StoredIssue): issue is StoredPull {
  return 'head' in issue;
}

/** Any method that names an unknown repository creates it, as a public one. */
export class Store {
  readonly repositories: StoredRepository[] = [];
  readonly loginsByToken = new Map<string, string>();

  /** Any other token is answered with 401. */
  addUser(login: string, token: string): void {
    this.loginsByToken.set(token, login);
  }

  /** Also changes the settings of one that exists. */
  addRepository(name: string, settings: Partial<RepositorySettings> = {}): StoredRepository {
    const known = this.findRepository(name);
    if (known) return Object.assign(known, settings);
    const repository: StoredRepository = {
      id: this.repositories.length + 1,
      name,
      formerNames: [],
      private: false,
      defaultBranch: 'main',
      readers: [],
      writers: [],
      labels: [],
      files: {},
      issues: new Map(),
      departed: new Map(),
      ...settings,
    };
    this.repositories.push(repository);
    return repository;
  }

  findRepository(name: string): StoredRepository | undefined {
    const matches = (candidate: string): boolean => candidate.toLowerCase() === name.toLowerCase();
    return this.repositories.find((repository) => [repository.name, ...repository.formerNames].some(matches));
  }

  renameRepository(from: string, to: string): void {
    const repository = this.addRepository(from);
    repository.formerNames.push(repository.name);
    repository.name = to;
  }

  addLabels(repository: string, labels: (string | Label)[]): void {
    const described = labels.map((label) => (typeof label === 'string' ? { name: label, description: '' } : label));
    this.addRepository(repository).labels.push(...described);
  }

  addFiles(repository: string, files: Record<string, string>): void {
    Object.assign(this.addRepository(repository).files, files);
  }

  /** Replaces an issue of the same number. */
  addIssue(repository: string, issue: Seed<IssueFields>): IssueAddress {
    return this.put(repository, { ...ISSUE_DEFAULTS, ...issue });
  }

  addPull(repository: string, pull: Seed<PullFields>): IssueAddress {
    const baseBranch = this.addRepository(repository).defaultBranch;
    return this.put(repository, { ...ISSUE_DEFAULTS, head: 'example-author:topic', baseBranch, ...pull });
  }

  /** An edit that does not come through the API, as someone else's would not. */
  edit(address: IssueAddress, changes: Partial<PullFields>): void {
    this.put(address.repository, { ...this.get(address), ...changes });
  }

  get(address: IssueAddress): StoredIssue {
    const issue = this.findRepository(address.repository)?.issues.get(address.number);
    if (!issue) throw new Error(`The test has not added ${address.repository}#${address.number}.`);
    return issue;
  }

  moveIssue(from: IssueAddress, to: IssueAddress): void {
    this.put(to.repository, { ...this.get(from), number: to.number });
    this.remove(from, to);
  }

  deleteIssue(address: IssueAddress): void {
    this.remove(address, 'deleted');
  }

  private put(repository: string, issue: StoredIssue): IssueAddress {
    const { issues } = this.addRepository(repository);
    // Setting a key again would keep its old place in the order.
    issues.delete(issue.number);
    issues.set(issue.number, issue);
    return { repository, number: issue.number };
  }

  private remove(address: IssueAddress, fate: IssueAddress | 'deleted'): void {
    const repository = this.addRepository(address.repository);
    repository.issues.delete(address.number);
    repository.departed.set(address.number, fate);
  }
}
