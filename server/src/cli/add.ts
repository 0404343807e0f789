/** `relnote add`. */
import { relative } from 'node:path';
import type { NoteQuestion } from '../../../common/note-files';
import { momentNow } from '../../../common/moment';
import { addNote, noticesOf, projectIn, Unanswered } from '../service';
import { Run, type CommandOptions } from './run';
import { complain, print } from './terminal';

interface AddOptions extends CommandOptions {
  category?: string;
  scope?: string[];
  issue?: string;
  field?: string[];
  none?: boolean;
}

const MOST_CHOICES_SHOWN = 40;

/** Reads the values of `--field`, such as `Author=octocat`. */
function parseFields(pairs: readonly string[] = []): Record<string, string> {
  const fields = new Map<string, string>();
  for (const pair of pairs) {
    const equals = pair.indexOf('=');
    if (equals < 1) {
      throw new Error(`--field must be NAME=VALUE, not "${pair}"`);
    }
    fields.set(pair.slice(0, equals), pair.slice(equals + 1));
  }
  return Object.fromEntries(fields);
}

/** Says which flag answers a question that an editor would have asked in a list. */
function howToAnswer(question: NoteQuestion): string {
  const { option, field, choices, takesAny } = question;
  const flag = field === undefined ? `--${option}` : `--field ${field}=VALUE`;
  if (choices.length === 0) {
    return `Give it with ${flag}`;
  }

  const shown = choices.slice(0, MOST_CHOICES_SHOWN);
  const names = shown.map(({ name }) => name).join(', ');
  if (takesAny) {
    return `Give it with ${flag}, or say ${flag} ${names}`;
  }

  const hiddenCount = choices.length - shown.length;
  const more = hiddenCount > 0 ? ` and ${hiddenCount} more` : '';
  return `Give ${flag} one of: ${names}${more}`;
}

export async function addCommand(text: string | undefined, options: AddOptions): Promise<void> {
  const run = new Run(options);
  const note = {
    text,
    category: options.category,
    scopes: options.scope,
    issue: options.issue,
    isNone: options.none,
    fields: parseFields(options.field),
  };

  const project = await projectIn(run.service);
  run.tell(noticesOf(project));
  if (run.hasFailed) {
    return;
  }

  try {
    const { path, remarks } = await addNote(run.service, project, note, momentNow());
    remarks.forEach(complain);
    print(`${relative(process.cwd(), path)}\n`);
  } catch (error) {
    if (error instanceof Unanswered) {
      run.fail(`${error.message}. ${howToAnswer(error.question)}`);
    } else {
      run.fail(error);
    }
  }
}
