import type { Description } from '../analysis/analysis';
import { namesOf } from '../dialects/title-form';
import { spanAt, touches } from '../text/span';
import type { Completion, Suggestion } from './suggestion';

/** The types at the start of a title, and the scopes in its brackets. Nothing outside the title. */
export function completeTitle({ title, profile }: Description, offset: number): Completion | undefined {
  if (!title?.span || !touches(title.span, offset)) return undefined;
  const { types, scopes, requireScope } = profile.title ?? {};
  const [before, after] = [title.text.slice(0, offset - title.span.start), title.text.slice(offset - title.span.start)];
  const among = (names: string[], typed: string, more: (name: string) => Partial<Suggestion>): Completion => ({
    span: spanAt(offset - typed.length, typed.length),
    suggestions: names.filter((it) => it.startsWith(typed)).map((label) => ({ label, kind: 'word', ...more(label) })),
  });
  const scope = /^\w+\((?:[^()]*, ?)?([^(),]*)$/.exec(before)?.[1];
  if (scope !== undefined)
    return among(namesOf(scopes), scope, (name) => ({ text: after === '' ? `${name}): ` : name }));
  return among(namesOf(types), before, (name) => {
    if (/^[(!:]/.test(after)) return {};
    return requireScope ? { text: `${name}(`, next: 'suggest' } : { text: `${name}: ` };
  });
}
