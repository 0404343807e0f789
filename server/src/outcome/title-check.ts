/** What amannn/action-semantic-pull-request makes of a title. A rule in `.relnote.yaml` is read the same way. */
import { USUAL_HEADER, type Pattern, type TitleForm } from '../dialects/title-form';
import type { PullFacts } from '../profile/program';
import { quote } from '../text/words';

export interface TitleFault {
  /** The part of the title that is wrong or missing. With `commit`, it is only unlike the sole commit's subject. */
  part: 'header' | 'type' | 'scope' | 'subject' | 'commit';
  /** That part as it is written, or empty. */
  written: string;
  /** Follows "because". */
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

/** Far beyond GitHub's limit, which has a rule of its own. It keeps the usual pattern quick. */
const LONGEST_JUDGED = 1000;

const mayMatch = (patterns: readonly Pattern[], text: string): boolean =>
  patterns.some(({ exec }) => !exec || exec(text) !== undefined);

function faultOfHeader({ header, prefixName }: TitleForm): TitleFault {
  const isOwnForm = header !== undefined && prefixName === undefined;
  const cause = isOwnForm
    ? `it does not match ${quote(header.pattern.source)}`
    : `it does not start with a ${prefixName ?? 'type'}, a colon and a blank`;
  return { part: 'header', written: '', cause };
}

function faultOfScope(
  { scopes, disallowedScopes = [], requireScope }: TitleForm,
  scope: string,
): TitleFault | undefined {
  if (scope === '') return requireScope ? { part: 'scope', written: '', cause: 'it has no scope' } : undefined;
  const isUnknown = (name: string): boolean => scopes !== undefined && !mayMatch(scopes, name);
  const isDisallowed = (name: string): boolean => disallowedScopes.some(({ exec }) => exec?.(name));
  const names = scope.split(',').map((name) => name.trim());
  const refused = names.find((name) => isUnknown(name) || isDisallowed(name));
  if (refused === undefined) return undefined;
  return { part: 'scope', written: refused, cause: `the scope ${quote(refused)} is not allowed` };
}

function faultOfSubject({ subject: pattern }: TitleForm, subject: string): TitleFault | undefined {
  if (!pattern?.exec || pattern.exec(subject)?.[0] === subject) return undefined;
  return { part: 'subject', written: subject, cause: `its subject does not match ${quote(pattern.source)}` };
}

function faultOf(title: string, form: TitleForm): TitleFault | undefined {
  const { pattern, groups } = form.header ?? USUAL_HEADER;
  if (!pattern.exec) return undefined;
  const values = pattern.exec(title.slice(0, LONGEST_JUDGED))?.slice(1) ?? [];
  const part = (name: string): string => values[groups.indexOf(name)] ?? '';
  const type = part('type');
  const subject = part('subject');
  if (type === '') return faultOfHeader(form);
  if (subject === '')
    return { part: 'subject', written: '', cause: `nothing follows the ${form.prefixName ?? 'type'}` };
  if (form.types && !mayMatch(form.types, type))
    return { part: 'type', written: type, cause: `${quote(type)} is not one of the types` };
  return faultOfScope(form, part('scope')) ?? faultOfSubject(form, subject);
}

function faultOfSoleCommit(title: string, form: TitleForm, { commits }: PullFacts): TitleRefusal | undefined {
  const [sole, another] = commits.filter(({ isMerge }) => !isMerge);
  if (!form.checksSoleCommit || !sole || another) return undefined;
  const [subject = ''] = sole.message.split('\n', 1);
  const commit = sole.id.slice(0, 7);
  const fault = faultOf(subject, form);
  if (fault) return { ...fault, commit };
  if (!form.equalsSoleCommit || subject === title) return undefined;
  return { part: 'commit', written: subject, cause: `the only commit, ${commit}, has the subject ${quote(subject)}` };
}

/** Nothing if the form's patterns take too long. */
function limited<Result>(form: TitleForm, work: () => Result): { result: Result } | undefined {
  return form.withinTime ? form.withinTime(work) : { result: work() };
}

/** The fault of a title that is only thought of, such as one that a fix would write. */
export const titleFault = (title: string, form: TitleForm): TitleFault | undefined =>
  limited(form, () => faultOf(title, form))?.result;

/** The fault for which the check fails, in the title or else in the subject of a sole commit. */
export function checkTitle(form: TitleForm, pull: PullFacts): TitleResult {
  const { title, labels } = pull;
  if (labels.some((label) => form.ignoreLabels?.includes(label))) return {};
  if (title === undefined) return { unknownBecause: 'no title is given' };
  if (form.allowsWip && /^\[WIP\]\s/.test(title)) return {};
  if (title === '') return { refusal: { part: 'header', written: '', cause: 'it is empty' } };
  const finished = limited(form, () => faultOf(title, form) ?? faultOfSoleCommit(title, form, pull));
  if (!finished) return { unknownBecause: 'its patterns take too long to run' };
  if (finished.result) return { refusal: finished.result };
  const lacksCommits = form.checksSoleCommit === true && pull.commits.length === 0;
  return lacksCommits ? { unknownBecause: "a sole commit's subject counts too, and the commits are not known" } : {};
}
