import { CONVENTIONAL_TYPES, exactly, namesOf, type TitleForm } from '../../dialects/title-form';
import type { TitleFault } from '../../outcome/title-check';
import { KUBERNETES } from '../../profile/built-in';
import { replace } from '../../text/edits';
import { shiftFix } from '../../text/fix';
import { spanAt } from '../../text/span';
import { capitalise, listOf, nearest, quote } from '../../text/words';
import { openingLine } from '../placement';
import { offer, SCISSORS, structureRule, type Fix } from '../rule';

const MOST_LISTED = 12;

/** The names that could stand in the faulty part. */
const choicesFor = ({ part }: TitleFault, form: TitleForm): string[] =>
  part === 'subject' ? [] : namesOf(part === 'scope' ? form.scopes : form.types);

function adviceFor(fault: TitleFault, form: TitleForm): string {
  const names = choicesFor(fault, form);
  const list = names.length > 0 && names.length <= MOST_LISTED ? `: ${listOf(names.map(quote), 'or')}` : '';
  if (fault.part === 'subject') return 'Reword it';
  if (fault.part !== 'header') return `Use another ${fault.part}${list}`.replace('another', fault.written ? '$&' : 'a');
  return `Write it as \`${form.prefixName ?? 'type'}${form.requireScope ? '(scope)' : ''}: subject\`${list && `, with the type${list}`}`;
}

const meantName = (written: string, names: readonly string[]): string | undefined =>
  names.find((name) => written.toLowerCase().startsWith(name) || (written.length > 2 && name.startsWith(written))) ??
  nearest(written.toLowerCase(), names);

/** With offsets from the title's start. */
function fixesFor(title: string, fault: TitleFault, form: TitleForm): Fix[] {
  const names = choicesFor(fault, form);
  if (fault.part !== 'header') {
    const meant = fault.written === '' ? undefined : meantName(fault.written, names);
    const start = title.indexOf(fault.written, fault.part === 'scope' ? title.indexOf('(') : 0);
    return meant ? [offer(`Write ${quote(meant)}`, replace(spanAt(start, fault.written.length), meant))] : [];
  }
  const [miswritten, type = '', rest = ''] = /^(\w+) ?((?:\([^()]*\))?!?) ?: ?/.exec(title) ?? [];
  const meant = meantName(type, names);
  if (miswritten && meant)
    return [offer(`Write ${quote(`${meant}${rest}: `)}`, replace(spanAt(0, miswritten.length), `${meant}${rest}: `))];
  const likely = meantName(/^\w*/.exec(title)?.[0] ?? '', names);
  return [...new Set([...(likely ? [likely] : []), ...names])].map((name) =>
    offer(`Start it with ${quote(`${name}:`)}`, replace(spanAt(0), `${name}: `)),
  );
}

export const titleFormat = structureRule({
  id: 'title-format',
  severity: 'error',
  scope: 'titles',
  summary: "The title breaks the repository's rule for titles.",
  why: 'Where a workflow checks titles, that check fails. Where no check is known to refuse the title, this is a warning.',
  source:
    '[action-semantic-pull-request](https://github.com/amannn/action-semantic-pull-request), or `title` in `.relnote.yaml`',
  fix: 'Offered, where the title is in the file: the nearest type or scope.',
  explains: 'title',
  examples: [
    {
      wrong: `feature: cap the pools\n\n${SCISSORS}`,
      right: `feat: cap the pools\n\n${SCISSORS}`,
      given: {
        text: 'a check for Conventional Commits',
        context: {
          profile: { ...KUBERNETES, title: { types: CONVENTIONAL_TYPES.map(exactly), checkedBy: 'the check' } },
        },
      },
    },
  ],
  *check({ draft, title, titleRefusal: fault, profile: { title: form } }) {
    if (!fault || !form || !title) return;
    const subject = fault.commit === undefined ? 'title' : `subject of the only commit, ${fault.commit},`;
    const consequence = form.checkedBy
      ? `${capitalise(form.checkedBy)} will refuse the ${subject}`
      : `The ${subject} breaks this repository's rule`;
    const span = fault.commit === undefined ? title.span : undefined;
    yield {
      span: span ?? openingLine(draft),
      severity: form.checkedBy ? 'error' : 'warning',
      message: `${consequence} because ${fault.cause}. ${adviceFor(fault, form)}.`,
      fixes: span ? fixesFor(title.text, fault, form).map((fix) => shiftFix(fix, span.start)) : [],
    };
  },
});
