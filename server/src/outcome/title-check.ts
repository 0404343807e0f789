/**
 * What amannn/action-semantic-pull-request makes of a title. A rule in `.relnote.yaml` is read in
 * the same way.
 */
import { USUAL_HEADER, type TitlePattern, type TitleForm } from '../dialects/title-form';
import type { PullFacts } from '../profile/program';
import { quote } from '../text/words';

export interface TitleFault {
  /** The part that is wrong or missing. `commit` means that the title is not the only commit's. */
  part: 'header' | 'type' | 'scope' | 'subject' | 'commit';
  /** That part as it is written, or empty. */
  written: string;
  /** What is wrong, as a clause such as "it has no scope". */
  cause: string;
}

export interface TitleRefusal extends TitleFault {
  /** The commit whose subject is at fault, in place of the title. */
  commit?: string;
}

export interface TitleResult {
  refusal?: TitleRefusal;
  /** Why the title could not be judged, as a clause. */
  unknownBecause?: string;
}

/** The rest of a longer title is not judged, which keeps the patterns quick. GitHub allows 256. */
const LONGEST_JUDGED = 1000;

/** Whether a text matches one of the patterns. One that cannot be run counts as a match. */
function mayMatch(patterns: readonly TitlePattern[], text: string): boolean {
  return patterns.some(({ exec }) => !exec || exec(text) !== undefined);
}

function faultOfHeader({ header, prefixName }: TitleForm): TitleFault {
  let cause = `it does not start with a ${prefixName ?? 'type'}, a colon and a blank`;
  if (header && prefixName === undefined) {
    cause = `it does not match ${quote(header.pattern.source)}`;
  }
  return { part: 'header', written: '', cause };
}

function allowsScope({ scopes, disallowedScopes = [] }: TitleForm, name: string): boolean {
  if (scopes && !mayMatch(scopes, name)) {
    return false;
  }
  return !disallowedScopes.some(({ exec }) => exec?.(name));
}

function faultOfScope(form: TitleForm, scope: string): TitleFault | undefined {
  if (scope === '') {
    return form.requireScope ? { part: 'scope', written: '', cause: 'it has no scope' } : undefined;
  }

  const names = scope.split(',').map((name) => name.trim());
  const refused = names.find((name) => !allowsScope(form, name));
  if (refused === undefined) {
    return undefined;
  }
  return { part: 'scope', written: refused, cause: `the scope ${quote(refused)} is not allowed` };
}

function faultOfSubject({ subject: pattern }: TitleForm, subject: string): TitleFault | undefined {
  if (!pattern?.exec) {
    return undefined;
  }
  const matchesWhole = pattern.exec(subject)?.[0] === subject;
  if (matchesWhole) {
    return undefined;
  }
  return {
    part: 'subject',
    written: subject,
    cause: `its subject does not match ${quote(pattern.source)}`,
  };
}

function faultOf(title: string, form: TitleForm): TitleFault | undefined {
  const { pattern, groups } = form.header ?? USUAL_HEADER;
  if (!pattern.exec) {
    return undefined;
  }
  const values = pattern.exec(title.slice(0, LONGEST_JUDGED))?.slice(1) ?? [];
  const part = (name: string): string => values[groups.indexOf(name)] ?? '';
  const type = part('type');
  const subject = part('subject');

  if (type === '') {
    return faultOfHeader(form);
  }
  if (subject === '') {
    return {
      part: 'subject',
      written: '',
      cause: `nothing follows the ${form.prefixName ?? 'type'}`,
    };
  }
  if (form.types && !mayMatch(form.types, type)) {
    return { part: 'type', written: type, cause: `${quote(type)} is not one of the types` };
  }
  return faultOfScope(form, part('scope')) ?? faultOfSubject(form, subject);
}

/** GitHub proposes the subject of a branch's only commit for the squash, so that is checked too. */
function faultOfSoleCommit(
  title: string,
  form: TitleForm,
  { commits }: PullFacts,
): TitleRefusal | undefined {
  const [sole, another] = commits.filter(({ isMerge }) => !isMerge);
  if (!form.checksSoleCommit || !sole || another) {
    return undefined;
  }

  const [subject = ''] = sole.message.split('\n', 1);
  const commit = sole.id.slice(0, 7);
  const fault = faultOf(subject, form);
  if (fault) {
    return { ...fault, commit };
  }
  if (!form.equalsSoleCommit || subject === title) {
    return undefined;
  }
  return {
    part: 'commit',
    written: subject,
    cause: `the only commit, ${commit}, has the subject ${quote(subject)}`,
  };
}

/**
 * Runs work that uses the form's patterns, under the form's time limit if it has one. The result is
 * undefined if they take too long.
 */
function withinTimeLimit<Result>(
  form: TitleForm,
  work: () => Result,
): { result: Result } | undefined {
  if (form.withinTime) {
    return form.withinTime(work);
  }
  return { result: work() };
}

/** The fault of a title by itself, such as one that a fix would write. */
export function titleFault(title: string, form: TitleForm): TitleFault | undefined {
  return withinTimeLimit(form, () => faultOf(title, form))?.result;
}

/** The fault for which the check fails, in the title or else in the subject of a sole commit. */
export function checkTitle(form: TitleForm, pull: PullFacts): TitleResult {
  const { title, labels } = pull;
  if (labels.some((label) => form.ignoreLabels?.includes(label))) {
    return {};
  }
  if (title === undefined) {
    return { unknownBecause: 'no title is given' };
  }
  if (form.allowsWip && /^\[WIP\]\s/.test(title)) {
    return {};
  }
  if (title === '') {
    return { refusal: { part: 'header', written: '', cause: 'it is empty' } };
  }

  const finished = withinTimeLimit(
    form,
    () => faultOf(title, form) ?? faultOfSoleCommit(title, form, pull),
  );
  if (!finished) {
    return { unknownBecause: 'its patterns take too long to run' };
  }
  if (finished.result) {
    return { refusal: finished.result };
  }
  if (form.checksSoleCommit && pull.commits.length === 0) {
    return { unknownBecause: "a sole commit's subject counts too, and the commits are not known" };
  }
  return {};
}
