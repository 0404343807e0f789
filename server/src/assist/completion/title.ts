/** Suggests the type and the scope of a title like `fix(parser): …`. */
import type { Description } from '../../analysis/analysis';
import { namesOf } from '../../dialects/title-form';
import { spanAt, touches } from '../../text/span';
import type { Completion, Suggestion } from './suggestion';

/** A title up to the scope being typed: `fix(pa`, `fix(lexer, pa`. */
const UP_TO_SCOPE = /^\w+\((?:[^()]*, ?)?(?<scope>[^(),]*)$/;
/** What follows the type in a title that has one already: `(`, `!` or `:`. */
const AFTER_TYPE = /^[(!:]/;

/** `after` is the title from the cursor on. */
function suggestType(label: string, after: string, needsScope?: boolean): Suggestion {
  if (AFTER_TYPE.test(after)) {
    return { label, kind: 'word' };
  }
  if (needsScope) {
    return { label, kind: 'word', text: `${label}(`, next: 'suggest' };
  }
  return { label, kind: 'word', text: `${label}: ` };
}

/** At the title's end, a scope brings its closing bracket and the colon along. */
function suggestScope(label: string, after: string): Suggestion {
  return { label, kind: 'word', text: after === '' ? `${label}): ` : label };
}

/** The types at the start of a title, or the scopes in its brackets. Outside it, `undefined`. */
export function completeTitle(
  { title, profile }: Description,
  offset: number,
): Completion | undefined {
  if (!title?.span || !touches(title.span, offset)) {
    return undefined;
  }
  const { types, scopes, requireScope } = profile.title ?? {};
  const before = title.text.slice(0, offset - title.span.start);
  const after = title.text.slice(offset - title.span.start);

  const scope = UP_TO_SCOPE.exec(before)?.groups?.scope;
  const typed = scope ?? before;
  const suggestions =
    scope === undefined
      ? namesOf(types).map((name) => suggestType(name, after, requireScope))
      : namesOf(scopes).map((name) => suggestScope(name, after));
  return {
    span: spanAt(offset - typed.length, typed.length),
    suggestions: suggestions.filter(({ label }) => label.startsWith(typed)),
  };
}
