/** Reads the rule for titles from a step that uses amannn/action-semantic-pull-request. */
import type { Unchecked } from '../../../../common/report';
import {
  CONVENTIONAL_TYPES,
  exactly,
  USUAL_HEADER,
  type TitleHeader,
  type TitlePattern,
  type TitleForm,
} from '../../dialects/title-form';
import { listOf, quote } from '../../text/words';
import { splitAndTrim, unique } from '../lists';
import type { System } from '../system';
import { rulesOutPulls } from './conditions';
import { isExpression, stepsOf, usesAction, type Step, type Workflow } from './workflow';

const TITLE_ACTION = 'amannn/action-semantic-pull-request';
/** A sound pattern takes microseconds. This leaves room for a busy machine. */
const TIME_LIMIT_MS = 250;

const PATTERN_INPUTS = ['subjectPattern', 'headerPattern'];
const LIST_INPUTS = ['types', 'scopes', 'disallowScopes'];
/** If one of these is not known, neither is whether the check applies. */
const SKIPPING_INPUTS = ['ignoreLabels', 'wip'];
const OTHER_INPUTS = [
  'headerPatternCorrespondence',
  'requireScope',
  'validateSingleCommit',
  'validateSingleCommitMatchesPrTitle',
];

/** A title such as `feat(api)!: Drop v1`. From version 6 the action tries this before any `headerPattern`. */
const BREAKING_HEADER = /^(\w*)(?:\((.*)\))?!: (.*)$/;

/** The tag `v5` or `v5.4.0`. */
const VERSION_TAG = /^v?(?<major>\d{1,2})(?:\.(?<minor>\d+)|$)/;
/** The version in a comment such as `# v5.4.0` or `# pinned to v5`. */
const VERSION_IN_COMMENT = /\bv?(?<major>\d{1,2})(?:\.(?<minor>\d+)|\s*$)/;
const COMMENT_ON_FIRST_LINE = /^[^#\r\n]*#(?<comment>.{0,80})/;

interface ActionVersion {
  major: number;
  minor: number;
}

/** The action's version, from its tag or from the comment beside a commit id. */
function versionOf(step: Step, workflowText: string): ActionVersion | undefined {
  const fromVersion = workflowText.slice(workflowText.indexOf(`@${step.version}`));
  const comment = COMMENT_ON_FIRST_LINE.exec(fromVersion)?.groups?.comment ?? '';
  const match = VERSION_TAG.exec(step.version) ?? VERSION_IN_COMMENT.exec(comment);
  if (!match?.groups) {
    return undefined;
  }

  // A tag such as `v5` follows the newest release of its line.
  const { major, minor = Infinity } = match.groups;
  return { major: Number(major), minor: Number(minor) };
}

/** An unknown version is taken to be a new one. */
function isAtLeast(version: ActionVersion | undefined, major: number, minor = 0): boolean {
  if (!version) {
    return true;
  }
  return version.major > major || (version.major === major && version.minor >= minor);
}

/** Splits an input into its entries: by lines from version 5, and by commas and blanks before. */
function entriesOf(list: string, version: ActionVersion | undefined): string[] {
  const lines = splitAndTrim(list, '\n');
  const words = splitAndTrim(list, /[,\s]+/);
  // An unknown version may split the list either way.
  if (!version) {
    return unique([...words, ...lines]);
  }
  return isAtLeast(version, 5) ? lines : words;
}

function regExpOf(source: string): RegExp | undefined {
  try {
    return new RegExp(source);
  } catch {
    return undefined;
  }
}

/** A pattern that is shown as `source`. It has no `exec` if it could not be compiled. */
function patternOf(source: string, compiled: RegExp | undefined): TitlePattern {
  if (!compiled) {
    return { source, exec: undefined };
  }
  return { source, exec: (text) => compiled.exec(text) ?? undefined };
}

/** The action anchors an entry without a group, so in `a|b` each anchor holds for one side only. */
function entryPattern(source: string): TitlePattern {
  return patternOf(source, regExpOf(`^${source}$`));
}

function inputOf(step: Step, name: string): string {
  return step.inputs[name.toLowerCase()] ?? '';
}

/** YAML also has `True` and `TRUE`, which GitHub passes on in lower case. */
function flagOf(step: Step, name: string): boolean {
  return inputOf(step, name).trim().toLowerCase() === 'true';
}

function subjectOf(step: Step): TitlePattern | undefined {
  const source = inputOf(step, 'subjectPattern');
  if (source === '' || isExpression(source)) {
    return undefined;
  }
  return patternOf(source, regExpOf(source));
}

/** Splits a title as version 6 does: a breaking title by its own pattern, and named groups by their names. */
function splitterOfVersion6(pattern: RegExp, groups: TitleHeader['groups']): TitlePattern['exec'] {
  return (title) => {
    const match = BREAKING_HEADER.exec(title) ?? pattern.exec(title);
    if (!match?.groups) {
      return match ?? undefined;
    }
    return [match[0], ...groups.map((name) => match.groups?.[name])];
  };
}

/** How the step splits a title into type, scope and subject, if that is not the usual way. */
function headerOf(step: Step, version: ActionVersion | undefined): TitleHeader | undefined {
  const source = inputOf(step, 'headerPattern');
  const correspondence = inputOf(step, 'headerPatternCorrespondence');
  if (source === '' && correspondence === '') {
    return undefined;
  }

  const names = splitAndTrim(correspondence, ',');
  const groups = names.length > 0 ? names : USUAL_HEADER.groups;
  if (source === '') {
    return { pattern: USUAL_HEADER.pattern, groups };
  }

  const compiled = regExpOf(source);
  if (!compiled || isExpression(source) || isExpression(correspondence)) {
    return { pattern: { source }, groups };
  }
  if (!isAtLeast(version, 6)) {
    return { pattern: patternOf(source, compiled), groups };
  }
  return { pattern: { source, exec: splitterOfVersion6(compiled, groups) }, groups };
}

/** What an input such as `scopes` lists. Its entries are plain words in old versions, and patterns in newer ones. */
function listedIn(
  step: Step,
  name: string,
  version: ActionVersion | undefined,
): TitlePattern[] | undefined {
  const list = inputOf(step, name).trim();
  if (list === '') {
    return undefined;
  }
  if (isExpression(list)) {
    return [{ source: list }];
  }

  const takesPatterns = name === 'types' ? isAtLeast(version, 6, 1) : isAtLeast(version, 5, 1);
  return entriesOf(list, version).map(takesPatterns ? entryPattern : exactly);
}

/** Once a pattern has run out of time it is not tried again, or each keystroke would wait as long. */
function timeLimitOf(system: System): TitleForm['withinTime'] {
  let hasRunOut = false;
  return (work) => {
    if (hasRunOut) {
      return undefined;
    }
    const finished = system.withinTime(TIME_LIMIT_MS, work);
    hasRunOut = finished === undefined;
    return finished;
  };
}

function titleFormOf(system: System, step: Step, version: ActionVersion | undefined): TitleForm {
  const maySkip = SKIPPING_INPUTS.some((name) => isExpression(inputOf(step, name)));
  const isEnforced = step.isCertain && !maySkip;
  return {
    types: listedIn(step, 'types', version) ?? CONVENTIONAL_TYPES.map(exactly),
    scopes: listedIn(step, 'scopes', version),
    disallowedScopes: listedIn(step, 'disallowScopes', version),
    requireScope: flagOf(step, 'requireScope'),
    subject: subjectOf(step),
    header: headerOf(step, version),
    ignoreLabels: entriesOf(inputOf(step, 'ignoreLabels'), version),
    allowsWip: flagOf(step, 'wip'),
    checksSoleCommit: flagOf(step, 'validateSingleCommit'),
    equalsSoleCommit: flagOf(step, 'validateSingleCommitMatchesPrTitle'),
    checkedBy: isEnforced ? "the repository's title check" : undefined,
    workflow: step.mayFail ? undefined : step.file,
    withinTime: timeLimitOf(system),
  };
}

/** The inputs that cannot be judged, because they are expressions or are not valid patterns. */
function unknownInputs(step: Step, form: TitleForm): string[] {
  const patternsByInput: Partial<Record<string, readonly (TitlePattern | undefined)[]>> = {
    types: form.types,
    scopes: form.scopes,
    disallowScopes: form.disallowedScopes,
    subjectPattern: [form.subject],
    headerPattern: [form.header?.pattern],
  };
  const names = [...LIST_INPUTS, ...PATTERN_INPUTS, ...SKIPPING_INPUTS, ...OTHER_INPUTS];
  return names.filter((name) => {
    const patterns = patternsByInput[name] ?? [];
    const hasInvalidPattern = patterns.some((pattern) => pattern && !pattern.exec);
    return hasInvalidPattern || isExpression(inputOf(step, name));
  });
}

export interface TitleCheck {
  step: Step;
  form: TitleForm;
  /** Says which of the step's inputs cannot be judged, if any. */
  unchecked: Unchecked[];
}

/** The step that checks titles. Of several, one that runs on every pull request is preferred. */
export function findTitleCheck(
  system: System,
  workflows: readonly Workflow[],
): TitleCheck | undefined {
  const steps = stepsOf(workflows)
    .filter((step) => usesAction(step, TITLE_ACTION))
    .filter((step) => !step.conditions.some(rulesOutPulls));
  const step = steps.find(({ isCertain }) => isCertain) ?? steps[0];
  if (!step) {
    return undefined;
  }

  const workflow = workflows.find(({ file }) => file === step.file);
  const form = titleFormOf(system, step, versionOf(step, workflow?.text ?? ''));
  const unknown = unknownInputs(step, form).map(quote);
  if (unknown.length === 0) {
    return { step, form, unchecked: [] };
  }

  const message = `This workflow checks the title with ${listOf(unknown)}, which cannot be worked out here.`;
  return { step, form, unchecked: [{ file: step.file, message }] };
}
