/** Asks GitHub what the rules want to know, and turns the answers into plain data for them. */
import type { Failure, GitHubReader, IssueAddress, Label, Priority } from '../../../common/github/types';
import type { Analysis } from '../analysis/analysis';
import { issueKey, type Context, type IssueFact } from '../analysis/context';
import { LABEL_GROUPS } from '../profile/commands';
import { namesIn, runs, type Profile } from '../profile/profile';

export interface LiveFacts {
  issues: ReadonlyMap<string, IssueFact>;
  labels?: Label[];
}

/** A pasted log could otherwise use up the hour's requests. */
const MOST_ISSUES = 20;

function wantedIssues({ descriptions, context }: Analysis): [string, IssueAddress][] {
  const wanted = new Map<string, IssueAddress>();
  const parents = descriptions.flatMap(({ draft }) => draft.cherryPick?.parents ?? []);
  const named = descriptions.flatMap(({ closing }) => closing);
  for (const reference of [...parents.map((number) => ({ number, repository: undefined })), ...named]) {
    const repository = reference.repository ?? context.repository;
    if (repository !== undefined) wanted.set(issueKey(context, reference), { repository, number: reference.number });
  }
  return [...wanted].slice(0, MOST_ISSUES);
}

/** `failures` say why some facts are missing. A missing fact is never a finding. */
export async function fetchFacts(
  github: GitHubReader,
  analysis: Analysis,
  priority: Priority,
): Promise<LiveFacts & { failures: Failure[] }> {
  const { repository, profile } = analysis.context;
  const issues = new Map<string, IssueFact>();
  const failures: Failure[] = [];
  const asked = wantedIssues(analysis).map(async ([key, address]) => {
    const reply = await github.issue(address, priority);
    if (reply.ok) issues.set(key, reply.value);
    else if (reply.failure.absent === true || reply.failure.kind === 'deleted') issues.set(key, 'absent');
    else failures.push(reply.failure);
  });
  const labels =
    repository !== undefined && runs(profile, 'prow-commands') ? await github.labels(repository, priority) : undefined;
  await Promise.all(asked);
  if (labels?.ok === false) failures.push(labels.failure);
  return { issues, labels: labels?.ok ? labels.value : undefined, failures };
}

function withLabels(profile: Profile, labels: readonly Label[]): Profile {
  const known = new Map(labels.map(({ name, description }) => [name.toLowerCase(), description]));
  for (const [name, ownWords] of profile.labels.known)
    if (known.has(name) && ownWords !== '') known.set(name, ownWords);
  const kinds = profile.kinds.filter((kind) => known.has(`kind/${kind}`));
  return {
    ...profile,
    kinds: kinds.length > 0 ? kinds : namesIn(known.keys(), 'kind'),
    labels: { ...profile.labels, known, completeGroups: LABEL_GROUPS, source: 'github' },
  };
}

export function withFacts(context: Context, { issues, labels }: LiveFacts): Context {
  if (!labels) return { ...context, issues };
  const profile = withLabels(context.profile, labels);
  // Prow sets no label that the repository lacks, whatever an OWNERS file says.
  const existing = context.owners?.labels.filter(({ label }) => profile.labels.known.has(label)) ?? [];
  return { ...context, issues, profile, owners: context.owners && { ...context.owners, labels: existing } };
}
