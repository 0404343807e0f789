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

/** `fix` or `[fix]`. */
const LOOSE_TYPE = /^\s*(?<bracket>\[)?(?<type>\w+)\]?/;
/** `(api)`, ` (api)` or `[api]`. */
const LOOSE_SCOPE = /(?: ?\((?<roundScope>[^()]*)\)|\[(?<squareScope>[^[\]]*)\])?/;
/** A colon, a semicolon or a dash, or the `!` of a breaking change on either side. */
const LOOSE_SEPARATOR = /(?<separator> ?!? ?[:;]!?| ?!| [-–](?= ))?\s*/;
/** An attempt at a title's prefix, such as `Fix (api) - `, `[fix] ` or `fix(api):! `. */
const LOOSE_PREFIX = new RegExp(LOOSE_TYPE.source + LOOSE_SCOPE.source + LOOSE_SEPARATOR.source);

const PARTS_IN_ORDER: readonly TitleFault['part'][] = ['header', 'type', 'scope', 'subject'];

/** The allowed name for which a word is another case, a synonym, another length or a typo. */
function meantName(written: string, names: readonly string[]): string | undefined {
  const word = written.toLowerCase();
  const startsAlike = (name: string): boolean =>
    word.startsWith(name) || (word.length > 2 && name.startsWith(word));
  return (
    names.find((name) => name.toLowerCase() === word) ??
    names.find((name) => Object.hasOwn(SYNONYMS, name) && SYNONYMS[name]?.includes(word)) ??
    names.find(startsAlike) ??
    nearest(word, names)
  );
}

/** Replaces a wrong type or scope with the name that was meant, or else offers each name. */
function replacements(written: string, start: number, names: readonly string[]): Fix[] {
  const meant = meantName(written, names);
  const offered = meant === undefined ? names : [meant];
  const span = spanAt(start, written.length);
  return offered.map((name) => offer(`Write ${quote(name)}`, replace(span, name)));
}

/** The fixes for a title that does not start with `type(scope): `. */
function headerFixes(title: string, types: readonly string[]): Fix[] {
  const match = LOOSE_PREFIX.exec(title);
  const { bracket, type = '', roundScope, squareScope, separator } = match?.groups ?? {};
  const scope = roundScope ?? squareScope;

  const rewritePrefix = (name: string): Fix => {
    const scopePart = scope ? `(${scope})` : '';
    const breakingMark = separator?.includes('!') ? '!' : '';
    const prefix = `${name}${scopePart}${breakingMark}: `;
    return offer(`Write ${quote(prefix)}`, replace(spanAt(0, match?.[0].length), prefix));
  };

  const meant = meantName(type, types);
  const looksLikePrefix = (bracket ?? scope ?? separator) !== undefined;
  if (meant !== undefined && looksLikePrefix) {
    return [rewritePrefix(meant)];
  }

  // In "fix a leak" the first word may be the type or the subject's verb, so both are offered.
  const fixes: Fix[] = [];
  if (types.includes(type)) {
    fixes.push(rewritePrefix(type));
  }
  const likeliestFirst = meant === undefined ? types : [meant, ...types];
  for (const name of new Set(likeliestFirst)) {
    fixes.push(offer(`Start it with ${quote(`${name}:`)}`, insert(0, `${name}: `)));
  }
  return fixes;
}

/** Replaces a wrong scope, or adds one to a title such as `fix: …` or `fix(): …`. */
function scopeFixes(title: string, written: string, scopes: readonly string[]): Fix[] {
  if (written !== '') {
    const start = title.indexOf(written, title.indexOf('('));
    return replacements(written, start, scopes);
  }
  const { type = '', emptyScope = '' } =
    /^(?<type>\w*)(?<emptyScope>\(\))?/.exec(title)?.groups ?? {};
  const span = spanAt(type.length, emptyScope.length);
  return scopes.map((name) => offer(`Add the scope ${quote(name)}`, replace(span, `(${name})`)));
}

/** A pattern for subjects usually asks for the other case at the start, or for no final period. */
function subjectFixes(title: string, subject: string): Fix[] {
  const start = title.lastIndexOf(subject);
  const firstWord = /^\p{L}+/u.exec(subject)?.[0] ?? '';
  const isCapitalised = firstWord === capitalise(firstWord);
  const otherCase = isCapitalised ? firstWord.toLowerCase() : capitalise(firstWord);
  const changeCase = replace(spanAt(start, firstWord.length), otherCase);
  const dropPeriod = remove(spanAt(start + subject.length - 1, 1));

  // A name such as "API" or "GitHub" keeps its capitals.
  const isPlainWord = firstWord.slice(1) === firstWord.slice(1).toLowerCase();
  const hasPeriod = subject.endsWith('.');
  const fixes: Fix[] = [];
  if (isPlainWord) {
    fixes.push(offer(`Write ${quote(otherCase)}`, changeCase));
  }
  if (hasPeriod) {
    fixes.push(offer('Remove the period', dropPeriod));
  }
  if (isPlainWord && hasPeriod) {
    fixes.push(offer(`Write ${quote(otherCase)} and remove the period`, changeCase, dropPeriod));
  }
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

/** The fixes after which the title's faulty part, and every part before it, passes the check. */
export function titleFixes(title: string, fault: TitleFault, form: TitleForm): Fix[] {
  return candidatesFor(title, fault, form).filter(({ edits }) => {
    const nextFault = titleFault(applyEdits(title, edits), form);
    if (!nextFault) {
      return true;
    }
    // Several wrong scopes are mended one at a time.
    if (nextFault.part === 'scope' && fault.part === 'scope') {
      return nextFault.written !== fault.written;
    }
    return PARTS_IN_ORDER.indexOf(nextFault.part) > PARTS_IN_ORDER.indexOf(fault.part);
  });
}
