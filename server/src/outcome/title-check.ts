/** What amannn/action-semantic-pull-request makes of a title. A rule in `.relnote.yaml` is read the same way. */
import type { PullFacts } from '../profile/program';
import type { Pattern, TitleForm } from '../dialects/title-form';
import { quote } from '../text/words';

export interface TitleFault {
  /** The part of the title that is wrong or missing. */
  part: 'header' | 'type' | 'scope' | 'subject';
  /** That part as it is written, or empty. */
  written: string;
  /** Follows "because". */
  cause: string;
}

export interface TitleRefusal extends TitleFault {
  /** The commit whose subject is at fault, in place of the title. */
  commit?: string;
}

/** GitHub's limit. It keeps the pattern below quick. */
const LONGEST_TITLE = 256;
const HEADER = /^(\w*)(?:\((.*)\))?!?: (.*)$/;

const mayMatch = (patterns: readonly Pattern[], text: string): boolean =>
  patterns.some(({ exec }) => !exec || exec(text) !== undefined);

function faultOfParts(form: TitleForm, type = '', scope = '', subject = ''): TitleFault | undefined {
  const { types, scopes, disallowedScopes = [], requireScope, prefixName = 'type' } = form;
  if (type === '')
    return { part: 'header', written: '', cause: `it does not start with a ${prefixName}, a colon and a blank` };
  if (subject === '') return { part: 'subject', written: '', cause: `nothing follows the ${prefixName}` };
  if (types && !mayMatch(types, type))
    return { part: 'type', written: type, cause: `${quote(type)} is not one of the types` };
  if (requireScope && scope === '') return { part: 'scope', written: '', cause: 'it has no scope' };
  const refused = (scope === '' ? [] : scope.split(','))
    .map((it) => it.trim())
    .find((it) => (scopes !== undefined && !mayMatch(scopes, it)) || disallowedScopes.some(({ exec }) => exec?.(it)));
  if (refused !== undefined)
    return { part: 'scope', written: refused, cause: `the scope ${quote(refused)} is not allowed` };
  if (!form.subject?.exec || form.subject.exec(subject)?.[0]?.length === subject.length) return undefined;
  return { part: 'subject', written: subject, cause: `its subject does not match ${quote(form.subject.source)}` };
}

export function titleFault(title: string, form: TitleForm): TitleFault | undefined {
  const { header } = form;
  if (title.length > LONGEST_TITLE || (header && !header.pattern.exec)) return undefined;
  const fault = faultOfParts(form, ...(HEADER.exec(title)?.slice(1) ?? []));
  const groups = fault && header?.pattern.exec?.(title);
  if (!header || !groups) return fault;
  return faultOfParts(
    form,
    ...['type', 'scope', 'subject'].map((name) => groups[header.groups.indexOf(name) + 1 || -1]),
  );
}

/** The fault for which the check fails, in the title or else in the subject of a sole commit. */
export function refusalOfTitle(form: TitleForm, pull: PullFacts): TitleRefusal | undefined {
  const { title, labels, commits } = pull;
  if (!title || labels.some((it) => form.ignoreLabels?.includes(it))) return undefined;
  if (form.allowsWip && title.startsWith('[WIP] ')) return undefined;
  const [sole, another] = form.checksSoleCommit ? commits.filter(({ isMerge }) => !isMerge) : [];
  const inCommit = sole && !another ? titleFault(sole.message.split('\n', 1)[0] ?? '', form) : undefined;
  return titleFault(title, form) ?? (inCommit && { ...inCommit, commit: sole?.id.slice(0, 7) });
}
