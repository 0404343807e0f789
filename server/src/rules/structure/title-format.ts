import { CONVENTIONAL_TYPES, exactly, namesOf, type TitleForm } from '../../dialects/title-form';
import type { TitleFault } from '../../outcome/title-check';
import { KUBERNETES } from '../../profile/built-in';
import { shiftFix } from '../../text/fix';
import { capitalise, listOf, quote } from '../../text/words';
import { openingLine } from '../placement';
import { SCISSORS, structureRule } from '../rule';
import { titleFixes } from './title-fixes';

const MOST_LISTED = 12;

function choicesIn(patterns: TitleForm['types']): string {
  const names = namesOf(patterns);
  return names.length > 0 && names.length <= MOST_LISTED ? `: ${listOf(names.map(quote), 'or')}` : '';
}

function headerAdvice(form: TitleForm): string {
  if (form.header && !form.prefixName) return 'Write it in that form';
  const prefix = `${form.prefixName ?? 'type'}${form.requireScope ? '(scope)' : ''}`;
  const choices = choicesIn(form.types);
  return `Write it as \`${prefix}: subject\`${choices && `, with the type${choices}`}`;
}

function adviceFor({ part, written }: TitleFault, form: TitleForm): string {
  switch (part) {
    case 'header':
      return headerAdvice(form);
    case 'type':
      return `Use another type${choicesIn(form.types)}`;
    case 'scope':
      return `Use ${written === '' ? 'a' : 'another'} scope${choicesIn(form.scopes)}`;
    case 'subject':
      return 'Reword it';
    case 'commit':
      return 'Make the two the same';
  }
}

export const titleFormat = structureRule({
  id: 'title-format',
  severity: 'error',
  scope: 'titles',
  summary: "The title breaks the repository's rule for titles.",
  why: 'Where a workflow checks titles, that check fails. Where no check is known to refuse the title, this is a warning.',
  source:
    '[action-semantic-pull-request](https://github.com/amannn/action-semantic-pull-request), or `title` in `.relnote.yaml`',
  fix: 'Offered, where the title is in the file: the nearest type or scope, the missing colon, or the subject in the case that is asked for.',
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
      fixes: span ? titleFixes(title.text, fault, form).map((fix) => shiftFix(fix, span.start)) : [],
    };
  },
});
