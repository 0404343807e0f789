/** `relnote explain` on a file that holds notes. */
import { explainNoteFile, type CheckedNoteFile } from '../service';
import { asJson, colors, printable } from './terminal';

export function noteFileExplained(name: string, checked: CheckedNoteFile, format: 'text' | 'json'): string {
  const explanation = explainNoteFile(checked);
  if (format === 'json') return asJson({ file: name, ...explanation });
  const { tool, blockers, changelog } = explanation;
  const lines = blockers.map(({ line, message }) => `${colors.red('✗')} line ${line + 1}: ${printable(message)}`);
  if (changelog?.section !== undefined) lines.push(colors.bold(printable(changelog.section)));
  // The bar keeps a line of the note from starting like a CI command.
  for (const line of changelog?.entry.split(/\r?\n/) ?? []) lines.push(`${colors.dim('│')} ${printable(line)}`);
  if (changelog?.isApproximate)
    lines.push(colors.dim('This is approximate, since the project has a template of its own.'));
  if (lines.length === 0) lines.push('No entry: there is no note to publish.');
  return `${colors.bold(printable(name))} ${colors.dim(`(${tool})`)}\n${lines.map((line) => `  ${line}\n`).join('')}`;
}
