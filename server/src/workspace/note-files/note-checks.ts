/** How firmly a repository's checks ask for a note, and what excuses a pull request. */
import { CHANGELOG_ACTIONS } from '../../../../common/note-files';
import { ConfigError, hasLine, stringOf, stringsOf, tableOf } from '../../note-files/config';
import type { NoteStore } from '../../note-files/store';
import type { Tree } from '../../note-files/tree';
import type { NoteRequirement } from '../../profile/kept-notes';
import { matchesOf } from '../../text/span';
import { quote } from '../../text/words';
import type { Config } from '../conventions/config-schema';
import { splitAndTrim, unique } from '../lists';
import { sequenceOf } from '../../text/patterns';
import { canFailPull, expressionOf } from '../workflows/conditions';
import { codeOf, topicsOf } from '../workflows/topics';
import { isExpression, stepsOf, usesAction, type Step, type Workflow } from '../workflows/workflow';

/** The changelog that a known action wants changed. */
export function changelogOfAction(step: Step): string | undefined {
  let path: string | undefined;
  if (usesAction(step, CHANGELOG_ACTIONS.enforcer)) {
    path = step.inputs.changelogpath ?? 'CHANGELOG.md';
  }
  if (usesAction(step, CHANGELOG_ACTIONS.tarides)) {
    path = step.inputs.changelog ?? 'CHANGES.md';
  }
  return path === undefined || isExpression(path) ? undefined : path;
}

/** The labels with which a known action lets a pull request pass. */
function labelsOfAction(step: Step): string[] {
  const { skiplabels = 'Skip-Changelog', labels = 'no changelog' } = step.inputs;
  const isEnforcer = usesAction(step, CHANGELOG_ACTIONS.enforcer);
  const listed = isEnforcer ? splitAndTrim(skiplabels, ',') : splitAndTrim(labels, ';');
  return listed.filter((label) => !isExpression(label));
}

/** Matches `!contains(github.event.pull_request.labels.*.name, 'skip news')`, or the same with `== false`. */
const CONTAINS = sequenceOf(
  [
    /(?<not>!\s?)?contains\(\s?/,
    /github\.event\.pull_request\.(?<field>labels\.\*\.name|title)/,
    /,\s?'(?<text>[^']{1,100})'\s?\)/,
    /(?<isFalse>\s?(?:== ?false|!= ?true))?/,
  ],
  'g',
);
/** A condition such as `!(a || b)`, which negates each of its parts. */
const NEGATED_AS_WHOLE = /^! ?\([^&]*\)$/;

/** The labels, and the marks in a title, for which a step's conditions skip it. */
function excusesOf(step: Step): Pick<NoteRequirement, 'labels' | 'titleMarks'> {
  const labels: string[] = [];
  const titleMarks: string[] = [];
  for (const condition of step.conditions.map(expressionOf)) {
    const isNegatedAsWhole = NEGATED_AS_WHOLE.test(condition);
    for (const match of matchesOf(CONTAINS, condition)) {
      const { not, field, text = '', isFalse } = match.groups ?? {};
      const negations = [not, isFalse, isNegatedAsWhole].filter(Boolean);
      if (negations.length !== 1) {
        continue;
      }
      if (field === 'title') {
        titleMarks.push(text);
      } else {
        labels.push(text);
      }
    }
  }
  return { labels, titleMarks };
}

/** A script with `||`, `if`, `set +e`, `exit 0` or `$(` may skip the command, or pass when it fails. */
const BRANCHES = /\|\||\bif\b|\bset \+e\b|\bexit 0\b|\$\(/;

/** The demand of a step that runs the tool's own check, such as `towncrier check`. */
function demandOfTool(store: NoteStore, steps: readonly Step[]): NoteRequirement | undefined {
  const { check } = store;
  if (!check) {
    return undefined;
  }
  const step = steps.find(({ script }) => check.command.test(script));
  if (!step) {
    return undefined;
  }

  const isStrict = step.script.includes(check.strictOption ?? '');
  const isSure = step.isCertain && isStrict && !BRANCHES.test(step.script);
  if (isSure) {
    return { severity: 'error', consequence: `${quote(check.name)} will fail`, ...excusesOf(step) };
  }
  return { severity: 'warning', consequence: `${quote(check.name)} may fail`, ...excusesOf(step) };
}

/** The demand of a known action that wants the changelog changed. */
function demandOfAction(store: NoteStore, steps: readonly Step[]): NoteRequirement | undefined {
  if (store.changelog === undefined) {
    return undefined;
  }
  const step = steps.find(
    (candidate) => changelogOfAction(candidate)?.replace(/^\.\//, '') === store.changelog,
  );
  if (!step) {
    return undefined;
  }

  const excuses = excusesOf(step);
  return {
    severity: 'warning',
    consequence: `The changelog check ${step.isCertain ? 'will' : 'may'} fail`,
    labels: unique([...labelsOfAction(step), ...excuses.labels]),
    titleMarks: excuses.titleMarks,
  };
}

/** Whether a step's script, inputs or variables name a file or a folder, or something below it. */
function namesPath(step: Step, path: string): boolean {
  const text = [codeOf(step), ...Object.values(step.inputs), ...Object.values(step.env)].join(' ');
  const words = text.split(/[^\w./-]+/);
  const paths = words.map((word) => word.replace(/^\.\/|\/$/g, ''));
  return paths.some((named) => named === path || named.startsWith(`${path}/`));
}

/** The demand of a project's own script that looks at the notes, as with `git diff --name-only | grep news/`. */
function demandOfScript(store: NoteStore, steps: readonly Step[]): NoteRequirement | undefined {
  const paths = store.changelog === undefined ? store.folders : [store.changelog];
  const naming = steps.filter((step) => paths.some((path) => namesPath(step, path)));
  const judging = naming.find(
    (step) => topicsOf(step).includes('changelog') || /\bgit diff\b/.test(step.script),
  );
  if (!judging) {
    return undefined;
  }
  return {
    severity: 'warning',
    consequence: `The workflow ${quote(judging.file)} may fail`,
    ...excusesOf(judging),
  };
}

const CHRONOGRAPHER = '.github/chronographer.yml';
const SHARED_CONFIG = '.github/config.yml';

/** A demand, and the files that it holds for. */
export type ScopedDemand = NoteRequirement & { concerns?: (path: string) => boolean };

/** Chronographer's settings, from its own file or from its key in the file that several apps share. */
async function readChronographer(tree: Tree): Promise<ReturnType<typeof tableOf> | undefined> {
  const hasOwnFile = tree.isFile(CHRONOGRAPHER);
  if (!hasOwnFile && !hasLine(tree, SHARED_CONFIG, /^chronographer:/m)) {
    return undefined;
  }

  const { readYaml } = await import('../../note-files/config-formats');
  try {
    if (hasOwnFile) {
      return readYaml(tree, CHRONOGRAPHER);
    }
    return tableOf(readYaml(tree, SHARED_CONFIG).chronographer);
  } catch (error) {
    // The verdict lists Chronographer as not checked in any case.
    if (error instanceof ConfigError) {
      return undefined;
    }
    throw error;
  }
}

/** The demand of Chronographer, the app that checks for towncrier's notes. */
async function demandOfChronographer(
  store: NoteStore,
  tree: Tree,
): Promise<ScopedDemand | undefined> {
  if (store.tool !== 'towncrier') {
    return undefined;
  }
  const config = await readChronographer(tree);
  if (!config) {
    return undefined;
  }

  const label = stringOf(tableOf(config.labels)['skip-changelog']) ?? 'bot:chronographer:skip';
  const included = stringsOf(tableOf(config.paths).include);
  const excluded = stringsOf(tableOf(config.paths).exclude);
  function concerns(path: string): boolean {
    if (excluded.some((prefix) => path.startsWith(prefix))) {
      return false;
    }
    return included.length === 0 || included.some((prefix) => path.startsWith(prefix));
  }
  return {
    severity: 'warning',
    consequence: 'Chronographer will fail',
    labels: [label],
    titleMarks: [],
    concerns,
  };
}

const UNENFORCED: NoteRequirement = {
  severity: 'info',
  consequence: 'The changelog will not mention this change',
  labels: [],
  titleMarks: [],
};

/** The demand of the first check that is found, the best understood first. */
async function demandOfChecks(
  store: NoteStore,
  tree: Tree,
  workflows: readonly Workflow[],
): Promise<ScopedDemand> {
  const steps = stepsOf(workflows).filter(canFailPull);
  return (
    demandOfTool(store, steps) ??
    demandOfAction(store, steps) ??
    (await demandOfChronographer(store, tree)) ??
    demandOfScript(store, steps) ??
    UNENFORCED
  );
}

/** How firmly a note in the store is asked for. A check that `.relnote.yaml` names comes before any that is found. */
export async function demandFor(
  store: NoteStore,
  tree: Tree,
  workflows: readonly Workflow[],
  declared: NonNullable<Config['noteFiles']> = {},
): Promise<ScopedDemand> {
  const { checkedBy, noneLabel } = declared;
  let demand: ScopedDemand;
  if (checkedBy === undefined) {
    demand = await demandOfChecks(store, tree, workflows);
  } else {
    demand = { ...UNENFORCED, severity: 'error', consequence: `${checkedBy} will fail` };
  }

  const labels = noneLabel === undefined ? demand.labels : unique([noneLabel, ...demand.labels]);
  // A maintainer may yet add a label that excuses the pull request, so the failure is not certain.
  const isExcusable = demand.severity === 'error' && labels.length > 0;
  const severity = isExcusable ? 'warning' : demand.severity;
  return { ...demand, severity, labels, emptyNote: store.emptyNote };
}
