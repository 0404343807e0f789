import { CONVENTIONAL_TYPES, exactly, namesOf, type TitleForm } from '../../dialects/title-form';
import type { TitleFault, TitleRefusal } from '../../outcome/title-check';
import { KUBERNETES } from '../../profile/built-in';
import { shiftFix } from '../../text/fix';
import { capitalise, listOf, quote } from '../../text/words';
import { openingLine } from '../placement';
import { SCISSORS, structureRule } from '../rule';
import { titleFixes } from './title-fixes';

const MOST_LISTED = 12;

/** The allowed names as the end of a sentence, such as ": `fix` or `feat`", if they are few. */
function choicesIn(patterns: TitleForm['types']): string {
  const names = namesOf(patterns);
  if (names.length === 0 || names.length > MOST_LISTED) {
    return '';
  }
  return `: ${listOf(names.map(quote), 'or')}`;
}

function headerAdvice(form: TitleForm): string {
  if (form.header && !form.prefixName) {
    return 'Write it in that form';
  }
  const scope = form.requireScope ? '(scope)' : '';
  const advice = `Write it as \`${form.prefixName ?? 'type'}${scope}: subject\``;
  const choices = choicesIn(form.types);
  return choices === '' ? advice : `${advice}, with the type${choices}`;
}

function consequenceOf({ commit }: TitleRefusal, { checkedBy }: TitleForm): string {
  const refused = commit === undefined ? 'title' : `subject of the only commit, ${commit},`;
  if (checkedBy) {
    return `${capitalise(checkedBy)} will refuse the ${refused}`;
  }
  return `The ${refused} breaks this repository's rule`;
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
          profile: {
            ...KUBERNETES,
            title: { types: CONVENTIONAL_TYPES.map(exactly), checkedBy: 'the check' },
          },
        },
      },
    },
  ],
  *check({ draft, title, titleRefusal: fault, profile }) {
    const form = profile.title;
    if (!fault || !form || !title) {
      return;
    }
    const severity = form.checkedBy ? 'error' : 'warning';
    const message = `${consequenceOf(fault, form)} because ${fault.cause}. ${adviceFor(fault, form)}.`;

    // A fix can change neither a commit, nor a title that is not in the file.
    const { span } = title;
    if (!span || fault.commit !== undefined) {
      yield { span: openingLine(draft), severity, message };
      return;
    }
    const fixes = titleFixes(title.text, fault, form).map((fix) => shiftFix(fix, span.start));
    yield { span, severity, message, fixes };
  },
});
