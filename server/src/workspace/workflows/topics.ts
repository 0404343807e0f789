/** Tells what a step judges a pull request by, from its text alone. No script is ever run. */
import { splitAndTrim } from '../lists';
import { anyOf, sequenceOf } from '../../text/patterns';
import type { Step } from './workflow';

export const TOPICS = ['title', 'description', 'labels', 'changelog'] as const;

export type Topic = (typeof TOPICS)[number];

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
const READS_LABELS = anyOf(
  [readingOf('labels'), /\bevent\.\*\.labels\b/, /\blistLabelsOnIssue\b/],
  'i',
);

const NAMES_CHANGELOG = anyOf(
  [
    /change[-_ ]?log|\bchlog/,
    /release[-_ ]?notes?\b|news[-_ ]?(?:fragment|entry|file)/,
    /\b(?:changes|news|history)\.(?:md|rst|txt)\b/,
    // A folder of notes, as in `grep ^news/` or `-- .changes`.
    /(?<![\w/.-])(?:\.\/)?(?:(?:changes|news)(?:\.d)?\/|\.changes\b)/,
    /\b(?:towncrier|changie|changesets?|reno|scriv)\b/,
  ],
  'i',
);

/** A command that packs, publishes or only prints a file's name, such as `cp CHANGELOG.md dist/`. */
const HANDLES_FILES = sequenceOf([
  /^(?:sudo )?/,
  /cp|mv|rm|ln|install|tar|zip|gzip|7z|mkdir|echo|printf|git add|gh release/,
  // Its output is not piped on.
  /\b[^|]*$/,
]);
/** A name in quotes alone on its line, as in a list of the files that a package must have. */
const LISTED_FILE = /^(["'])\S+\1,?$/;
/** Commands whose result depends on what a file holds, or on whether it has changed. */
const INSPECTS = /\b(?:diff|grep|test|status|dry-run)\b|^(?:if )?\[/;
/** In a step's name, these stems say that the step makes or ships the changelog. */
const PRODUCES = anyOf(
  [/\b(?:generat|creat|updat|preview|render|build)/, /\b(?:publish|upload|extract|commit|don't)/],
  'i',
);
const VERIFIES = /check|verif|valid|lint|requir|enforc|ensur|exist/i;

const FAILS_ON_PURPOSE = anyOf(
  [
    // In a shell script: `exit 1`, `echo "::error::…"` or `false`.
    /\bexit[ (]+[1-9]|::error\b|^[ \t]*false\s*?$/,
    // In JavaScript: `core.setFailed(…)` or `throw new Error(…)`.
    /\bsetFailed\b|\bthrow new\b/,
  ],
  'm',
);
/** A line of a script that does nothing but complain or fail, or sets a message such as `text="…"`. */
const COMPLAINT = /^(?:echo|printf|exit|false|core\.setFailed|throw)\b|^\w+=["']/;

/** Actions that pass a text on, or move files, and judge nothing. */
const MESSENGER = anyOf(
  [
    /slack|discord|telegram|teams|notif|webhook|backport|cherry-pick/,
    /comment|create-pull-request|add-to-project|labeler$/,
    /gh-release|create-release|release-drafter|^changesets\/action$/,
    /^actions\/(?!github-script)/,
  ],
  'i',
);

/** Actions that fetch the pull request themselves, so that only their names tell what they judge. */
const ACTION_NAMES: Record<Topic, RegExp> = {
  title: anyOf(
    [/title|pull-request-name/, /(?:semantic|conventional)-(?:pull|pr)/, /\bpr-?lint|\bwip\b/],
    'i',
  ),
  description: anyOf(
    [
      /task-?list|task-completed|checklist|checkbox|linked-issue/,
      /\b(?:pr|pull-request)-(?:body|description|template|compliance)/,
      /validate-pr\b|\bdanger\b/,
    ],
    'i',
  ),
  labels: anyOf(
    [
      // action-required-labels
      /(?:requir|enforc|check|verif|match)[\w-]{0,20}label/,
      // label-checker
      /labels?-(?:requir|enforc|check|verif)/,
    ],
    'i',
  ),
  changelog: NAMES_CHANGELOG,
};

/** Danger runs the project's own rules on the whole pull request. */
const RUNS_DANGER = /\bdanger(?:-\w+)? ci\b|\bexec danger\b/;

/** A script's lines without comments and blank ones, and with continued lines joined. */
function linesOf(script: string): string[] {
  const joined = script.replace(/\\\r?\n/g, ' ');
  return splitAndTrim(joined, '\n').filter(
    (line) => !line.startsWith('#') && !line.startsWith('//'),
  );
}

/** The shell script, or the JavaScript of actions/github-script. */
export function codeOf(step: Step): string {
  if (step.script !== '') {
    return step.script;
  }
  return step.inputs.script ?? '';
}

/** Whether the name of a step, a job or a workflow says that it judges the changelog. */
export function isNamedForChangelog(name: string): boolean {
  return NAMES_CHANGELOG.test(name) && !PRODUCES.test(name);
}

function fieldsReadIn(text: string): Topic[] {
  const topics: Topic[] = [];
  if (READS_TITLE.test(text)) {
    topics.push('title');
  }
  if (READS_BODY.test(text)) {
    topics.push('description');
  }
  return topics;
}

/** What a script file that a step runs judges. It may do much else, so only plain signs count. */
export function topicsOfFile(script: string): Topic[] {
  const lines = linesOf(script);
  const topics = fieldsReadIn(lines.join('\n'));
  if (lines.some((line) => /\bgit diff\b/.test(line) && NAMES_CHANGELOG.test(line))) {
    topics.push('changelog');
  }
  return topics;
}

/** A step that only fails, as in `if: contains(title, 'WIP')` with `run: exit 1`, judges by its conditions. */
function topicsOfConditions(step: Step, lines: readonly string[]): Topic[] {
  const onlyFails =
    FAILS_ON_PURPOSE.test(codeOf(step)) && lines.every((line) => COMPLAINT.test(line));
  if (!onlyFails) {
    return [];
  }
  const conditions = step.conditions.join('\n');
  const topics = fieldsReadIn(conditions);
  if (READS_LABELS.test(conditions)) {
    topics.push('labels');
  }
  if (NAMES_CHANGELOG.test(conditions)) {
    topics.push('changelog');
  }
  return topics;
}

/** Whether a name says "Generate changelog", and not "Check the generated changelog". */
function onlyProduces(name: string): boolean {
  return PRODUCES.test(name) && !VERIFIES.test(name);
}

function looksAtChangelog(step: Step, lines: readonly string[]): boolean {
  if (onlyProduces(step.name)) {
    return false;
  }
  if (isNamedForChangelog(step.name)) {
    return true;
  }

  const changelogLines = lines
    .filter((line) => NAMES_CHANGELOG.test(line))
    .filter((line) => !HANDLES_FILES.test(line) && !LISTED_FILE.test(line));
  if (changelogLines.length === 0) {
    return false;
  }
  if (FAILS_ON_PURPOSE.test(codeOf(step))) {
    return true;
  }

  // A shell script fails with any of its commands, and JavaScript only on purpose.
  const isShellScript = step.script !== '';
  return isShellScript && changelogLines.some((line) => INSPECTS.test(line) || VERIFIES.test(line));
}

function topicsOfAction(action: string): Topic[] {
  if (onlyProduces(action)) {
    return [];
  }
  return TOPICS.filter((topic) => ACTION_NAMES[topic].test(action));
}

function isMessenger(action: string): boolean {
  // The "check" in actions/checkout verifies nothing.
  return MESSENGER.test(action) && !VERIFIES.test(action.replace('checkout', ''));
}

/** The parts of a pull request that a step judges. A topic may be listed twice. */
export function topicsOf(step: Step): Topic[] {
  if (isMessenger(step.action)) {
    return [];
  }

  const lines = linesOf(codeOf(step));
  const code = lines.join('\n');
  const codeAndValues = [code, ...Object.values(step.inputs), ...Object.values(step.env)].join(
    '\n',
  );
  const topics = [
    ...fieldsReadIn(codeAndValues),
    ...topicsOfAction(step.action),
    ...topicsOfConditions(step, lines),
  ];

  // Builds read labels too, to choose what to run.
  if (READS_LABELS.test(codeAndValues) && FAILS_ON_PURPOSE.test(code)) {
    topics.push('labels');
  }
  if (RUNS_DANGER.test(code)) {
    topics.push('description');
  }
  if (looksAtChangelog(step, lines)) {
    topics.push('changelog');
  }
  return topics;
}
