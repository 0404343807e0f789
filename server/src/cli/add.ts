import { relative } from 'node:path';
import type { Question } from '../../../common/note-files';
import { momentNow } from '../../../common/moment';
import { addNote, noticesOf, projectIn, Unanswered } from '../service';
import { Run, type RunOptions } from './run';
import { complain, print } from './terminal';

interface AddOptions extends RunOptions {
  category?: string;
  scope?: string[];
  issue?: string;
  field?: string[];
  none?: boolean;
}

const MOST_CHOICES = 40;

function fieldsOf(pairs: readonly string[] = []): Record<string, string> {
  const entries = pairs.map((pair) => {
    const equals = pair.indexOf('=');
    if (equals < 1) throw new Error(`--field must be NAME=VALUE, not "${pair}"`);
    return [pair.slice(0, equals), pair.slice(equals + 1)] as const;
  });
  return Object.fromEntries(entries);
}

function howToAnswer({ option, field, choices, takesAny }: Question): string {
  const flag = field === undefined ? `--${option}` : `--field ${field}=VALUE`;
  const names = choices.slice(0, MOST_CHOICES).map(({ name }) => name);
  if (names.length === 0) return `Give it with ${flag}`;
  const more = choices.length > MOST_CHOICES ? ` and ${choices.length - MOST_CHOICES} more` : '';
  return takesAny
    ? `Give it with ${flag}, or say ${flag} ${names.join(', ')}`
    : `Give ${flag} one of: ${names.join(', ')}${more}`;
}

export async function addCommand(text: string | undefined, options: AddOptions): Promise<void> {
  const run = new Run(options);
  const { category, scope: scopes, issue, none: isNone } = options;
  const note = { text, category, scopes, issue, isNone, fields: fieldsOf(options.field) };
  const project = await projectIn(run.service);
  run.tell(noticesOf(project));
  if (run.hasFailed) return;
  try {
    const { path, remarks } = await addNote(run.service, project, note, momentNow());
    remarks.forEach(complain);
    print(`${relative(process.cwd(), path)}\n`);
  } catch (error) {
    run.fail(error instanceof Unanswered ? `${error.message}. ${howToAnswer(error.question)}` : error);
  }
}
