/** Reads the rule for titles from a workflow. Loaded on demand, for its YAML parser and its engine for patterns. */
import { RE2JS } from 're2js';
import { parse } from 'yaml';
import { CONVENTIONAL_TYPES, exactly, type Pattern, type TitleForm } from '../dialects/title-form';

const LONGEST_PATTERN = 500;
const LARGEST_PROGRAM = 2000;
const EXPRESSION = '${{';

type Fields = Record<string, unknown>;

const fieldsOf = (value: unknown): Fields => (typeof value === 'object' && value !== null ? { ...value } : {});

function patternOf(source: string, whole: boolean): Pattern {
  try {
    if (source.includes(EXPRESSION) || source.length > LONGEST_PATTERN) return { source };
    // The action adds no group, so in `a|b` each anchor holds for one side only.
    const compiled = RE2JS.compile(whole ? `^${source}$` : source);
    const exec: Pattern['exec'] = (text) => {
      const matcher = compiled.matcher(text);
      if (!matcher.find()) return undefined;
      return Array.from({ length: matcher.groupCount() + 1 }, (_, index) => matcher.group(index) ?? undefined);
    };
    return compiled.programSize() > LARGEST_PROGRAM ? { source } : { source, exec };
  } catch {
    // A lookahead or a backreference.
    return { source };
  }
}

function formOf(inputs: Fields, isSure: boolean): TitleForm {
  const text = (name: string): string => (typeof inputs[name] === 'string' ? inputs[name].trim() : '');
  // YAML also has `True` and `TRUE`, which GitHub passes on in lower case.
  const flag = (name: string): boolean => text(name).toLowerCase() === 'true';
  const lines = (name: string): string[] =>
    text(name)
      .split('\n')
      .flatMap((line) => line.trim() || []);
  const patterns = (name: string): Pattern[] | undefined =>
    text(name) === '' ? undefined : lines(name).map((line) => patternOf(line, true));
  const groups = (text('headerPatternCorrespondence') || 'type, scope, subject').split(',').map((it) => it.trim());
  const maySkip = ['ignoreLabels', 'wip'].some((name) => text(name).includes(EXPRESSION));
  return {
    types: patterns('types') ?? CONVENTIONAL_TYPES.map(exactly),
    scopes: patterns('scopes'),
    disallowedScopes: patterns('disallowScopes'),
    requireScope: flag('requireScope'),
    subject: text('subjectPattern') === '' ? undefined : patternOf(text('subjectPattern'), false),
    header: text('headerPattern') === '' ? undefined : { pattern: patternOf(text('headerPattern'), false), groups },
    ignoreLabels: lines('ignoreLabels'),
    allowsWip: flag('wip'),
    checksSoleCommit: flag('validateSingleCommit'),
    checkedBy: isSure && !maySkip ? "the repository's title check" : undefined,
  };
}

/** A condition may skip the step, and a filter on branches or paths the workflow, so then no failure is claimed. */
export function titleFormIn(workflow: string, action: string): TitleForm | undefined {
  let fields: Fields;
  try {
    fields = fieldsOf(parse(workflow, { schema: 'failsafe', logLevel: 'error', maxAliasCount: 100 }));
  } catch {
    // GitHub cannot run it either.
    return undefined;
  }
  const { on } = fields;
  const events: unknown[] = typeof on === 'string' || Array.isArray(on) ? [on].flat() : Object.keys(fieldsOf(on));
  const event = ['pull_request_target', 'pull_request'].find((name) => events.includes(name));
  const isFiltered = Object.keys(fieldsOf(fieldsOf(on)[event ?? ''])).some((key) => key !== 'types');
  const mayPass = (part: Fields): boolean => 'if' in part || (part['continue-on-error'] ?? 'false') !== 'false';
  for (const job of Object.values(fieldsOf(fields.jobs)).map(fieldsOf)) {
    const steps = Object.values(fieldsOf(job.steps)).map(fieldsOf);
    const step = steps.find(({ uses }) => typeof uses === 'string' && uses.startsWith(`${action}@`));
    if (step) return formOf(fieldsOf(step.with), event !== undefined && !isFiltered && ![job, step].some(mayPass));
  }
  return undefined;
}
