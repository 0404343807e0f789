/** Asks GitHub what the rules want to know, and turns the answers into plain data for them. */
import type {
  Failure,
  GitHubReader,
  IssueAddress,
  Label,
  Priority,
  Reply,
} from '../../../common/github/types';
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

/** The pull requests that are cherry-picked, and the issues that may be closed, each with its key. */
function wantedIssues(analysis: Analysis): [string, IssueAddress][] {
  const { descriptions, context } = analysis;
  const references: { repository?: string; number: number }[] = [];
  for (const { draft } of descriptions) {
    for (const number of draft.cherryPick?.parents ?? []) {
      references.push({ number });
    }
  }
  for (const { closing } of descriptions) {
    for (const reference of closing) {
      references.push(reference);
    }
  }

  const wanted = new Map<string, IssueAddress>();
  for (const reference of references) {
    const repository = reference.repository ?? context.repository;
    if (repository !== undefined) {
      wanted.set(issueKey(context, reference), { repository, number: reference.number });
    }
  }
  return [...wanted].slice(0, MOST_ISSUES);
}

/** The repository's labels matter only where Prow's commands set them. */
async function fetchLabels(
  github: GitHubReader,
  context: Context,
  priority: Priority,
): Promise<Reply<Label[]> | undefined> {
  if (context.repository === undefined || !runs(context.profile, 'prow-commands')) {
    return undefined;
  }
  return github.labels(context.repository, priority);
}

/** `failures` say why some facts are missing. A missing fact is never a finding. */
export async function fetchFacts(
  github: GitHubReader,
  analysis: Analysis,
  priority: Priority,
): Promise<LiveFacts & { failures: Failure[] }> {
  const issues = new Map<string, IssueFact>();
  const failures: Failure[] = [];
  const issueRequests = wantedIssues(analysis).map(async ([key, address]) => {
    const reply = await github.issue(address, priority);
    if (reply.ok) {
      issues.set(key, reply.value);
    } else if (reply.failure.absent === true || reply.failure.kind === 'deleted') {
      issues.set(key, 'absent');
    } else {
      failures.push(reply.failure);
    }
  });
  const labels = await fetchLabels(github, analysis.context, priority);
  await Promise.all(issueRequests);

  if (labels?.ok === false) {
    failures.push(labels.failure);
  }
  return { issues, labels: labels?.ok ? labels.value : undefined, failures };
}

/** GitHub's labels take the place of the profile's, but a description that the profile has is kept. */
function withLabels(profile: Profile, labels: readonly Label[]): Profile {
  const known = new Map(labels.map(({ name, description }) => [name.toLowerCase(), description]));
  for (const [name, description] of profile.labels.known) {
    if (known.has(name) && description !== '') {
      known.set(name, description);
    }
  }

  const kinds = profile.kinds.filter((kind) => known.has(`kind/${kind}`));
  return {
    ...profile,
    kinds: kinds.length > 0 ? kinds : namesIn(known.keys(), 'kind'),
    labels: { ...profile.labels, known, completeGroups: LABEL_GROUPS, source: 'github' },
  };
}

export function withFacts(context: Context, facts: LiveFacts): Context {
  const { issues, labels } = facts;
  if (!labels) {
    return { ...context, issues };
  }

  const profile = withLabels(context.profile, labels);
  if (!context.owners) {
    return { ...context, issues, profile };
  }

  // Prow sets no label that the repository lacks, whatever an OWNERS file says.
  const existing = context.owners.labels.filter(({ label }) => profile.labels.known.has(label));
  return { ...context, issues, profile, owners: { ...context.owners, labels: existing } };
}
