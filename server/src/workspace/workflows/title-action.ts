/** Reads the rule for titles from a step that uses amannn/action-semantic-pull-request. */
import type { Unchecked } from '../../../../common/report';
import {
  CONVENTIONAL_TYPES,
  exactly,
  USUAL_HEADER,
  type Header,
  type Pattern,
  type TitleForm,
} from '../../dialects/title-form';
import { listOf, quote } from '../../text/words';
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

/** From version 6 its parser tries this before any `headerPattern`. */
const BREAKING_HEADER = /^(\w*)(?:\((.*)\))?!: (.*)$/;

interface Version {
  major: number;
  minor: number;
}

/** From a tag such as `v5`, which follows the newest release of its line, or from the comment beside a commit id. */
function versionOf({ version }: Step, workflow: string): Version | undefined {
  const afterVersion = workflow.slice(workflow.indexOf(`@${version}`));
  const comment = /^[^#\r\n]*#(.{0,80})/.exec(afterVersion)?.[1] ?? '';
  const tagged = /^v?(\d{1,2})(?:\.(\d+)|$)/.exec(version) ?? /\bv?(\d{1,2})(?:\.(\d+)|\s*$)/.exec(comment);
  if (!tagged) return undefined;
  return { major: Number(tagged[1]), minor: Number(tagged[2] ?? Infinity) };
}

/** An unknown version is taken to be a new one. */
function isAtLeast(version: Version | undefined, major: number, minor = 0): boolean {
  if (!version) return true;
  return version.major > major || (version.major === major && version.minor >= minor);
}

/** An unknown version may split a list either way, so it has the entries of both. */
function entriesOf(list: string, version: Version | undefined): string[] {
  const lines = list.split('\n').flatMap((line) => line.trim() || []);
  const words = list.split(/[,\s]+/).filter((word) => word !== '');
  if (!version) return [...new Set([...words, ...lines])];
  return isAtLeast(version, 5) ? lines : words;
}

function regExpOf(source: string): RegExp | undefined {
  try {
    return new RegExp(source);
  } catch {
    return undefined;
  }
}

/** The action adds no group, so in `a|b` each anchor holds for one side only. */
function entryPattern(source: string): Pattern {
  const whole = regExpOf(`^${source}$`);
  return { source, exec: whole && ((text) => whole.exec(text) ?? undefined) };
}

function subjectPattern(source: string): Pattern {
  const pattern = regExpOf(source);
  return { source, exec: pattern && ((text) => pattern.exec(text) ?? undefined) };
}

function headerOf(source: string, correspondence: string, version: Version | undefined): Header | undefined {
  if (source === '' && correspondence === '') return undefined;
  const names = correspondence.split(',').flatMap((name) => name.trim() || []);
  const groups = names.length > 0 ? names : USUAL_HEADER.groups;
  if (source === '') return { pattern: USUAL_HEADER.pattern, groups };
  const pattern = regExpOf(source);
  if (!pattern || isExpression(source) || isExpression(correspondence)) return { pattern: { source }, groups };
  const hasNewParser = isAtLeast(version, 6);
  const exec: Pattern['exec'] = (title) => {
    const breaking = hasNewParser ? BREAKING_HEADER.exec(title) : null;
    const match = breaking ?? pattern.exec(title);
    if (hasNewParser && match?.groups) return [match[0], ...groups.map((name) => match.groups?.[name])];
    return match ?? undefined;
  };
  return { pattern: { source, exec }, groups };
}

/** Once a pattern has run out of time it is not tried again, or each keystroke would wait as long. */
function timeLimitOf({ withinTime }: System): TitleForm['withinTime'] {
  let hasRunOut = false;
  return (work) => {
    const finished = hasRunOut ? undefined : withinTime(TIME_LIMIT_MS, work);
    hasRunOut = finished === undefined;
    return finished;
  };
}

const inputOf = (step: Step, name: string): string => step.inputs[name.toLowerCase()] ?? '';

function formOf(system: System, step: Step, version: Version | undefined): TitleForm {
  const text = (name: string): string => inputOf(step, name);
  // YAML also has `True` and `TRUE`, which GitHub passes on in lower case.
  const flag = (name: string): boolean => text(name).trim().toLowerCase() === 'true';
  const list = (name: string, takesPatterns: boolean): Pattern[] | undefined => {
    if (text(name).trim() === '') return undefined;
    if (isExpression(text(name))) return [{ source: text(name).trim() }];
    return entriesOf(text(name), version).map(takesPatterns ? entryPattern : exactly);
  };
  const subject = text('subjectPattern');
  const maySkip = SKIPPING_INPUTS.some((name) => isExpression(text(name)));
  return {
    types: list('types', isAtLeast(version, 6, 1)) ?? CONVENTIONAL_TYPES.map(exactly),
    scopes: list('scopes', isAtLeast(version, 5, 1)),
    disallowedScopes: list('disallowScopes', isAtLeast(version, 5, 1)),
    requireScope: flag('requireScope'),
    subject: subject === '' || isExpression(subject) ? undefined : subjectPattern(subject),
    header: headerOf(text('headerPattern'), text('headerPatternCorrespondence'), version),
    ignoreLabels: entriesOf(text('ignoreLabels'), version),
    allowsWip: flag('wip'),
    checksSoleCommit: flag('validateSingleCommit'),
    equalsSoleCommit: flag('validateSingleCommitMatchesPrTitle'),
    checkedBy: step.isCertain && !maySkip ? "the repository's title check" : undefined,
    workflow: step.mayFail ? undefined : step.file,
    withinTime: timeLimitOf(system),
  };
}

/** The inputs that cannot be judged, because they are expressions or are not patterns. */
function unknownInputs(step: Step, form: TitleForm): string[] {
  const patterns: Partial<Record<string, readonly (Pattern | undefined)[]>> = {
    types: form.types,
    scopes: form.scopes,
    disallowScopes: form.disallowedScopes,
    subjectPattern: [form.subject],
    headerPattern: [form.header?.pattern],
  };
  const isInvalid = (name: string): boolean => patterns[name]?.some((pattern) => pattern && !pattern.exec) ?? false;
  const names = [...LIST_INPUTS, ...PATTERN_INPUTS, ...SKIPPING_INPUTS, ...OTHER_INPUTS];
  return names.filter((name) => isExpression(inputOf(step, name)) || isInvalid(name));
}

export interface TitleCheck {
  step: Step;
  form: TitleForm;
  /** The part of it that has no model. */
  unchecked: Unchecked[];
}

export function findTitleCheck(system: System, workflows: readonly Workflow[]): TitleCheck | undefined {
  const steps = stepsOf(workflows).filter((it) => usesAction(it, TITLE_ACTION) && !it.conditions.some(rulesOutPulls));
  const step = steps.find(({ isCertain }) => isCertain) ?? steps[0];
  if (!step) return undefined;
  const text = workflows.find(({ file }) => file === step.file)?.text ?? '';
  const form = formOf(system, step, versionOf(step, text));
  const unknown = unknownInputs(step, form).map(quote);
  const message = `This workflow checks the title with ${listOf(unknown)}, which cannot be worked out here.`;
  return { step, form, unchecked: unknown.length > 0 ? [{ file: step.file, message }] : [] };
}
