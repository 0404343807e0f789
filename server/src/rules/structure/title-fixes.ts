/** The fixes for a refused title. Their offsets count from the title's start. */
import { namesOf, type TitleForm } from '../../dialects/title-form';
import { titleFault, type TitleFault } from '../../outcome/title-check';
import { applyEdits, insert, remove, replace } from '../../text/edits';
import { spanAt } from '../../text/span';
import { capitalise, nearest, quote } from '../../text/words';
import { offer, type Fix } from '../rule';

/** What people write for the usual types, where the spelling does not lead there. */
const SYNONYMS: Readonly<Record<string, readonly string[]>> = {
  fix: ['bug', 'bugfix', 'hotfix', 'patch'],
  feat: ['add', 'new', 'enhancement'],
  chore: ['cleanup', 'maint', 'maintenance', 'misc'],
  build: ['deps'],
};

/** A start such as `Fix (api) -`, `[fix]` or `fix(api):!`. */
const LOOSE_PREFIX = new RegExp(
  [
    /^\s*(?<bracket>\[)?(?<type>\w+)\]?/,
    /(?: ?\((?<scope>[^()]*)\)|\[(?<squareScope>[^[\]]*)\])?/,
    /(?<separator> ?!? ?[:;]!?| ?!| [-–](?= ))?\s*/,
  ]
    .map(({ source }) => source)
    .join(''),
);

const PARTS_IN_ORDER: readonly TitleFault['part'][] = ['header', 'type', 'scope', 'subject'];

function meantName(written: string, names: readonly string[]): string | undefined {
  const word = written.toLowerCase();
  const isAbbreviated = (name: string): boolean => word.startsWith(name) || (word.length > 2 && name.startsWith(word));
  return (
    names.find((name) => name.toLowerCase() === word) ??
    names.find((name) => Object.hasOwn(SYNONYMS, name) && SYNONYMS[name]?.includes(word)) ??
    names.find(isAbbreviated) ??
    nearest(word, names)
  );
}

/** The one name that was meant, or else all of them. */
function replacements(written: string, start: number, names: readonly string[]): Fix[] {
  const meant = meantName(written, names);
  const offered = meant === undefined ? names : [meant];
  return offered.map((name) => offer(`Write ${quote(name)}`, replace(spanAt(start, written.length), name)));
}

function headerFixes(title: string, types: readonly string[]): Fix[] {
  const match = LOOSE_PREFIX.exec(title);
  const { bracket, type = '', squareScope, scope = squareScope, separator } = match?.groups ?? {};
  const meant = meantName(type, types);
  const rewrite = (name: string): Fix => {
    const prefix = `${name}${scope ? `(${scope})` : ''}${separator?.includes('!') ? '!' : ''}: `;
    return offer(`Write ${quote(prefix)}`, replace(spanAt(0, match?.[0].length), prefix));
  };
  const prepend = (name: string): Fix => offer(`Start it with ${quote(`${name}:`)}`, insert(0, `${name}: `));
  const isPrefix = (bracket ?? scope ?? separator) !== undefined;
  if (meant !== undefined && isPrefix) return [rewrite(meant)];
  // In "fix a leak" the first word may be the type or the subject's verb.
  const asType = types.includes(type) ? [rewrite(type)] : [];
  const likeliestFirst = new Set(meant === undefined ? types : [meant, ...types]);
  return [...asType, ...[...likeliestFirst].map(prepend)];
}

function scopeFixes(title: string, written: string, scopes: readonly string[]): Fix[] {
  if (written !== '') return replacements(written, title.indexOf(written, title.indexOf('(')), scopes);
  const [, type = '', brackets = ''] = /^(\w*)(\(\))?/.exec(title) ?? [];
  const place = spanAt(type.length, brackets.length);
  return scopes.map((name) => offer(`Add the scope ${quote(name)}`, replace(place, `(${name})`)));
}

/** What patterns for a subject usually ask for. */
function subjectFixes(title: string, subject: string): Fix[] {
  const start = title.lastIndexOf(subject);
  const [word = ''] = /^\p{L}+/u.exec(subject) ?? [];
  // A name such as "API" or "GitHub" keeps its capitals.
  const isPlainWord = word.slice(1) === word.slice(1).toLowerCase();
  const otherCase = word === capitalise(word) ? word.toLowerCase() : capitalise(word);
  const recase = replace(spanAt(start, word.length), otherCase);
  const dropPeriod = remove(spanAt(start + subject.length - 1, 1));
  const fixes: Fix[] = [];
  if (isPlainWord) fixes.push(offer(`Write ${quote(otherCase)}`, recase));
  if (subject.endsWith('.')) fixes.push(offer('Remove the period', dropPeriod));
  if (isPlainWord && subject.endsWith('.'))
    fixes.push(offer(`Write ${quote(otherCase)} and remove the period`, recase, dropPeriod));
  return fixes;
}

function candidatesFor(title: string, { part, written }: TitleFault, form: TitleForm): Fix[] {
  switch (part) {
    case 'header':
      return headerFixes(title, namesOf(form.types));
    case 'type':
      return replacements(written, title.indexOf(written), namesOf(form.types));
    case 'scope':
      return scopeFixes(title, written, namesOf(form.scopes));
    case 'subject':
      return subjectFixes(title, written);
    case 'commit':
      return [offer("Use the commit's subject", replace(spanAt(0, title.length), written))];
  }
}

/** Only those after which the faulty part, and all before it, is right. */
export function titleFixes(title: string, fault: TitleFault, form: TitleForm): Fix[] {
  const mends = ({ edits }: Fix): boolean => {
    const left = titleFault(applyEdits(title, edits), form);
    if (!left) return true;
    // One wrong scope of several is mended at a time.
    if (left.part === 'scope' && fault.part === 'scope') return left.written !== fault.written;
    return PARTS_IN_ORDER.indexOf(left.part) > PARTS_IN_ORDER.indexOf(fault.part);
  };
  return candidatesFor(title, fault, form).filter(mends);
}
