/** How firmly a repository's checks ask for a note, and what excuses a pull request. */
import { CHANGELOG_ACTIONS } from '../../../common/note-files';
import { ConfigError, hasLine, stringOf, stringsOf, tableOf } from '../note-files/config';
import type { NoteStore } from '../note-files/store';
import type { Tree } from '../note-files/tree';
import type { Demand } from '../profile/kept-notes';
import { matchesOf } from '../text/span';
import { quote } from '../text/words';
import type { Config } from './conventions/config-schema';
import { rulesOutPulls } from './workflows/conditions';
import { codeOf, topicsOf } from './workflows/topics';
import { isExpression, stepsOf, usesAction, type Step, type Workflow } from './workflows/workflow';

/** The changelog that a known action wants changed. */
export function changelogOfAction(step: Step): string | undefined {
  let path: string | undefined;
  if (usesAction(step, CHANGELOG_ACTIONS.enforcer)) path = step.inputs.changelogpath ?? 'CHANGELOG.md';
  if (usesAction(step, CHANGELOG_ACTIONS.tarides)) path = step.inputs.changelog ?? 'CHANGES.md';
  return path === undefined || isExpression(path) ? undefined : path;
}

function labelsOfAction(step: Step): string[] {
  const isEnforcer = usesAction(step, CHANGELOG_ACTIONS.enforcer);
  const labels = isEnforcer
    ? (step.inputs.skiplabels ?? 'Skip-Changelog').split(',')
    : (step.inputs.labels ?? 'no changelog').split(';');
  return labels.map((label) => label.trim()).filter((label) => label !== '' && !isExpression(label));
}

/** `!contains(github.event.pull_request.labels.*.name, 'skip news')`, or the same with `== false`. */
const CONTAINS =
  /(!\s?)?contains\(\s?github\.event\.pull_request\.(labels\.\*\.name|title),\s?'([^']{1,100})'\s?\)(\s?(?:== ?false|!= ?true))?/g;

function excusesOf({ conditions }: Step): Pick<Demand, 'labels' | 'titleMarks'> {
  const negated = conditions.flatMap((written) => {
    const condition = written
      .replace(/\$\{\{|\}\}/g, '')
      .replace(/\s+/g, ' ')
      .trim();
    const isNegatedWhole = /^! ?\([^&]*\)$/.test(condition);
    return matchesOf(CONTAINS, condition).filter(
      ([, not, , , isFalse]) => [not, isFalse, isNegatedWhole].filter(Boolean).length === 1,
    );
  });
  const textsOf = (isTitle: boolean): string[] =>
    negated.filter(([, , field]) => (field === 'title') === isTitle).map(([, , , text = '']) => text);
  return { labels: textsOf(false), titleMarks: textsOf(true) };
}

/** A script with any of these may skip the command, or pass when it fails. */
const BRANCHES = /\|\||\bif\b|\bset \+e\b|\bexit 0\b|\$\(/;

function demandOfTool({ check }: NoteStore, steps: readonly Step[]): Demand | undefined {
  const step = steps.find(({ script }) => check?.command.test(script));
  if (!step || !check) return undefined;
  const isSure = step.isCertain && !BRANCHES.test(step.script) && step.script.includes(check.strictOption ?? '');
  const consequence = `${quote(check.name)} ${isSure ? 'will' : 'may'} fail`;
  return { severity: isSure ? 'error' : 'warning', consequence, ...excusesOf(step) };
}

function demandOfAction({ changelog }: NoteStore, steps: readonly Step[]): Demand | undefined {
  const step = steps.find((it) => changelog !== undefined && changelogOfAction(it)?.replace(/^\.\//, '') === changelog);
  if (!step) return undefined;
  const { labels, titleMarks } = excusesOf(step);
  const consequence = `The changelog check ${step.isCertain ? 'will' : 'may'} fail`;
  return { severity: 'warning', consequence, labels: [...new Set([...labelsOfAction(step), ...labels])], titleMarks };
}

function demandOfScript({ folders, changelog }: NoteStore, steps: readonly Step[]): Demand | undefined {
  const places = changelog === undefined ? folders : [changelog];
  const namesPlace = (step: Step): boolean => {
    const words = [codeOf(step), ...Object.values(step.inputs), ...Object.values(step.env)]
      .join(' ')
      .split(/[^\w./-]+/);
    const paths = words.map((word) => word.replace(/^\.\/|\/$/g, ''));
    return places.some((place) => paths.some((path) => path === place || path.startsWith(`${place}/`)));
  };
  const step = steps.find(
    (it) => namesPlace(it) && (topicsOf(it).includes('changelog') || /\bgit diff\b/.test(it.script)),
  );
  return step && { severity: 'warning', consequence: `The workflow ${quote(step.file)} may fail`, ...excusesOf(step) };
}

const CHRONOGRAPHER = '.github/chronographer.yml';
const SHARED_CONFIG = '.github/config.yml';

/** A demand, and the files that it holds for. */
export type ScopedDemand = Demand & { concerns?: (path: string) => boolean };

async function demandOfChronographer({ tool }: NoteStore, tree: Tree): Promise<ScopedDemand | undefined> {
  const hasOwnFile = tree.isFile(CHRONOGRAPHER);
  if (tool !== 'towncrier' || !(hasOwnFile || hasLine(tree, SHARED_CONFIG, /^chronographer:/m))) return undefined;
  const { readYaml } = await import('../note-files/config-formats');
  try {
    const config = hasOwnFile ? readYaml(tree, CHRONOGRAPHER) : tableOf(readYaml(tree, SHARED_CONFIG).chronographer);
    const label = stringOf(tableOf(config.labels)['skip-changelog']) ?? 'bot:chronographer:skip';
    const included = stringsOf(tableOf(config.paths).include);
    const excluded = stringsOf(tableOf(config.paths).exclude);
    const isUnder = (prefixes: readonly string[], path: string): boolean => prefixes.some((it) => path.startsWith(it));
    const concerns = (path: string): boolean =>
      (included.length === 0 || isUnder(included, path)) && !isUnder(excluded, path);
    return { severity: 'warning', consequence: 'Chronographer will fail', labels: [label], titleMarks: [], concerns };
  } catch (error) {
    // The verdict lists Chronographer as not checked in any case.
    if (error instanceof ConfigError) return undefined;
    throw error;
  }
}

const UNENFORCED: Demand = {
  severity: 'info',
  consequence: 'The changelog will not mention this change',
  labels: [],
  titleMarks: [],
};

export async function demandFor(
  store: NoteStore,
  tree: Tree,
  workflows: readonly Workflow[],
  { checkedBy, noneLabel }: NonNullable<Config['noteFiles']> = {},
): Promise<ScopedDemand> {
  const steps = stepsOf(workflows).filter((step) => !step.mayFail && !step.conditions.some(rulesOutPulls));
  const declared: Demand | undefined =
    checkedBy === undefined ? undefined : { ...UNENFORCED, severity: 'error', consequence: `${checkedBy} will fail` };
  const found =
    declared ??
    demandOfTool(store, steps) ??
    demandOfAction(store, steps) ??
    (await demandOfChronographer(store, tree)) ??
    demandOfScript(store, steps) ??
    UNENFORCED;
  const labels = noneLabel === undefined ? found.labels : [...new Set([noneLabel, ...found.labels])];
  const severity = found.severity === 'error' && labels.length > 0 ? 'warning' : found.severity;
  return { ...found, severity, labels, emptyNote: store.emptyNote };
}
