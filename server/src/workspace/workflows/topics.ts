/** Tells what a step judges a pull request by, from its text alone. No script is ever run. */
import type { Step } from './workflow';

export const TOPICS = ['title', 'description', 'labels', 'changelog'] as const;

export type Topic = (typeof TOPICS)[number];

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'), 'i');

/** The ways in which an expression or a script gets at a field of the pull request. */
function readingOf(field: string): RegExp {
  const pull = String.raw`\b(?:pull_?request|pr|pull)(?:_?(?:data|info))?`;
  const name = String.raw`\b${field}\b`;
  const ways = [
    // github.event.pull_request.title, pr.data.title, event["pull_request"]["title"]
    String.raw`${pull}(?:["']\])?(?:\.data)?(?:\??\.|\[["']|\.get\(["'])${name}`,
    // const { title } = context.payload.pull_request
    String.raw`\{[\w\s,:]{0,80}${name}[\w\s,:]{0,80}\} ?= ?[\w.]{0,40}${pull}\b(?!\.)`,
    // gh pr view 7 --json title,body
    String.raw`\bgh pr view\b.{0,200}--json[ =]["']?[\w,]{0,200}${name}`,
    // gh api repos/o/r/pulls/7 --jq .title
    String.raw`/pulls/.{0,200}(?:\bjq|-q)\b.{0,20}\.${name}`,
  ];
  return new RegExp(ways.join('|'), 'i');
}

const READS_TITLE = readingOf('title');
const READS_BODY = readingOf('(?:body|closingIssuesReferences)');
const READS_LABELS = anyOf(readingOf('labels'), /\bevent\.\*\.labels\b/, /\blistLabelsOnIssue\b/);

const NAMES_CHANGELOG = anyOf(
  /change[-_ ]?log|\bchlog/,
  /release[-_ ]?notes?\b|news[-_ ]?(?:fragment|entry|file)/,
  /\b(?:changes|news|history)\.(?:md|rst|txt)\b/,
  // A folder of notes, as in `grep ^news/` or `-- .changes`.
  /(?<![\w/.-])(?:\.\/)?(?:(?:changes|news)(?:\.d)?\/|\.changes\b)/,
  /\b(?:towncrier|changie|changesets?|reno|scriv)\b/,
);

/** Commands that pack, publish or only print a file's name, as a build does with the changelog. */
const HANDLES_FILES = /^(?:sudo )?(?:cp|mv|rm|ln|install|tar|zip|gzip|7z|mkdir|echo|printf|git add|gh release)\b[^|]*$/;
/** A name alone on its line, in a list of the files that a package must have. */
const LISTED_FILE = /^(["'])\S+\1,?$/;
/** Commands whose result depends on what a file holds, or on whether it has changed. */
const INSPECTS = /\b(?:diff|grep|test|status|dry-run)\b|^(?:if )?\[/;
/** In a step's name, these say that it makes or ships the changelog. */
const PRODUCES = /\b(?:generat|creat|updat|preview|render|build|publish|upload|extract|commit|don't)/i;
const VERIFIES = /check|verif|valid|lint|requir|enforc|ensur|exist/i;

const FAILS_ON_PURPOSE = /\bexit[ (]+[1-9]|\bsetFailed\b|\bthrow new\b|::error\b|^[ \t]*false\s*?$/m;
/** A line of a script that does nothing but complain or fail. */
const COMPLAINT = /^(?:echo|printf|exit|false|core\.setFailed|throw)\b|^\w+=["']/;

/** Actions that pass a text on, or move files, and judge nothing. */
const MESSENGER = anyOf(
  /slack|discord|telegram|teams|notif|webhook|backport|cherry-pick/,
  /comment|create-pull-request|add-to-project|labeler$/,
  /^actions\/(?!github-script)|gh-release|create-release|release-drafter|^changesets\/action$/,
);

/** Actions that fetch the pull request themselves, so that only their names tell what they judge. */
const ACTION_NAMES: Record<Topic, RegExp> = {
  title: /title|semantic-(?:pull|pr)|conventional-(?:pull|pr)|\bpr-?lint|pull-request-name|\bwip\b/i,
  description: anyOf(
    /task-?list|task-completed|checklist|checkbox|linked-issue/,
    /\b(?:pr|pull-request)-(?:body|description|template|compliance)|validate-pr\b|\bdanger\b/,
  ),
  labels: /(?:requir|enforc|check|verif|match)[\w-]{0,20}label|labels?-(?:requir|enforc|check|verif)/i,
  changelog: NAMES_CHANGELOG,
};

/** Danger runs the project's own rules on the whole pull request. */
const RUNS_DANGER = /\bdanger(?:-\w+)? ci\b|\bexec danger\b/;

/** Without comments and blank lines, and with continued lines joined. */
const linesOf = (script: string): string[] =>
  script
    .replace(/\\\r?\n/g, ' ')
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line !== '' && !line.startsWith('#') && !line.startsWith('//'));

/** The shell script, or the JavaScript of actions/github-script. */
export const codeOf = (step: Step): string => step.script || (step.inputs.script ?? '');

/** Whether the name of a step, a job or a workflow says that it judges the changelog. */
export function isNamedForChangelog(name: string): boolean {
  return NAMES_CHANGELOG.test(name) && !PRODUCES.test(name);
}

function fieldsReadIn(text: string): Topic[] {
  const topics: Topic[] = [];
  if (READS_TITLE.test(text)) topics.push('title');
  if (READS_BODY.test(text)) topics.push('description');
  return topics;
}

/** For a script of the repository's that a step runs. It may do much else, so only plain signs count. */
export function topicsOfFile(script: string): Topic[] {
  const lines = linesOf(script);
  const comparesChangelog = lines.some((line) => /\bgit diff\b/.test(line) && NAMES_CHANGELOG.test(line));
  return [...fieldsReadIn(lines.join('\n')), ...(comparesChangelog ? (['changelog'] as const) : [])];
}

/** A step that only fails, as in `if: contains(title, 'WIP')` with `run: exit 1`, judges by its conditions. */
function topicsOfConditions(step: Step, lines: readonly string[]): Topic[] {
  const onlyFails = FAILS_ON_PURPOSE.test(codeOf(step)) && lines.every((line) => COMPLAINT.test(line));
  if (!onlyFails) return [];
  const conditions = step.conditions.join('\n');
  const topics = fieldsReadIn(conditions);
  if (READS_LABELS.test(conditions)) topics.push('labels');
  if (NAMES_CHANGELOG.test(conditions)) topics.push('changelog');
  return topics;
}

function looksAtChangelog(step: Step, lines: readonly string[]): boolean {
  if (PRODUCES.test(step.name) && !VERIFIES.test(step.name)) return false;
  if (isNamedForChangelog(step.name)) return true;
  const naming = lines.filter(
    (line) => NAMES_CHANGELOG.test(line) && !HANDLES_FILES.test(line) && !LISTED_FILE.test(line),
  );
  if (naming.length === 0) return false;
  if (FAILS_ON_PURPOSE.test(codeOf(step))) return true;
  // A shell script fails with any of its commands, and JavaScript only on purpose.
  return step.script !== '' && naming.some((line) => INSPECTS.test(line) || VERIFIES.test(line));
}

function topicsOfAction({ action }: Step): Topic[] {
  if (PRODUCES.test(action) && !VERIFIES.test(action)) return [];
  return TOPICS.filter((topic) => ACTION_NAMES[topic].test(action));
}

export function topicsOf(step: Step): Topic[] {
  if (MESSENGER.test(step.action) && !VERIFIES.test(step.action.replace('checkout', ''))) return [];
  const lines = linesOf(codeOf(step));
  const code = lines.join('\n');
  const given = [code, ...Object.values(step.inputs), ...Object.values(step.env)].join('\n');
  const topics = [...fieldsReadIn(given), ...topicsOfAction(step), ...topicsOfConditions(step, lines)];
  // Builds read labels too, to choose what to run.
  if (READS_LABELS.test(given) && FAILS_ON_PURPOSE.test(code)) topics.push('labels');
  if (RUNS_DANGER.test(code)) topics.push('description');
  if (looksAtChangelog(step, lines)) topics.push('changelog');
  return topics;
}
