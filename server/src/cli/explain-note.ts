/** `relnote explain` on a file that holds notes. */
import type { NoteFileExplanation } from '../service';
import { colors, printable, quotedLine } from './terminal';

function entryLines(changelog: NoteFileExplanation['changelog']): string[] {
  if (!changelog) {
    return [];
  }
  const lines = changelog.entry.split(/\r?\n/).map(quotedLine);
  if (changelog.section !== undefined) {
    lines.unshift(colors.bold(printable(changelog.section)));
  }
  if (changelog.isApproximate) {
    lines.push(colors.dim('This is approximate, since the project has a template of its own.'));
  }
  return lines;
}

export function noteFileAsText(name: string, explanation: NoteFileExplanation): string {
  const { tool, blockers, changelog } = explanation;
  const blockerLines = blockers.map(
    ({ line, message }) => `${colors.red('✗')} line ${line + 1}: ${printable(message)}`,
  );
  const lines = [...blockerLines, ...entryLines(changelog)];
  if (lines.length === 0) {
    lines.push('No entry: there is no note to publish.');
  }

  const title = colors.bold(printable(name));
  const subtitle = colors.dim(`(${tool})`);
  const body = lines.map((line) => `  ${line}\n`).join('');
  return `${title} ${subtitle}\n${body}`;
}
