/** The part of the guide that says where a project keeps its notes. */
import { howToGoWithout, type KeptNotes } from '../../profile/kept-notes';

/** The paragraphs on how to add a note. `styleAdvice` is the house style, a sentence to an item. */
export function keptNoteAdvice(
  { what, demand, howToAdd }: KeptNotes,
  styleAdvice: readonly string[],
): string[] {
  const need =
    demand.severity === 'info' ? 'A change that users can notice adds' : 'Every pull request adds';
  const items = [...howToAdd.hints, ...styleAdvice, howToGoWithout(demand)];
  return [
    `${need} a ${what}. The note does not go in the description. Write it with:`,
    `\`\`\`sh\n${howToAdd.command}\n\`\`\``,
    items.map((item) => `- ${item}`).join('\n'),
  ];
}
