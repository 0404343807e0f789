import { commandsWillRun } from '../../analysis/context';
import { sectionOf, type Draft } from '../../draft/draft';
import { namesIn } from '../../profile/profile';
import { insert, remove } from '../../text/edits';
import { covers, findCovering, spanAt, textOf } from '../../text/span';
import { quote, quotedList } from '../../text/words';
import { commandRule, offer } from '../rule';
import { isRun } from './prow-syntax';

function hidingPlace({ comments, codeBlocks, unclosedAt }: Draft, offset: number): string | undefined {
  if (offset >= unclosedAt) return undefined;
  if (findCovering(comments, offset)) return 'a comment';
  return findCovering(codeBlocks, offset) && 'a code block';
}

export const commandHidden = commandRule({
  id: 'command-hidden',
  severity: 'warning',
  summary: 'A command runs from inside a comment or a code block.',
  why: 'Prow does not parse Markdown. Only label commands are safe inside a comment, and nothing is safe inside a code block.',
  fix: 'Offered: indent the line, which disarms it.',
  examples: [{ wrong: '<!--\n/cc @example-one\n-->', right: '<!--\n /cc @example-one\n-->' }],
  *check(description) {
    const { draft, trace, outcome } = description;
    if (!commandsWillRun(description.context)) return;
    // The only kind, under the heading that asks for it, is meant even in a code block.
    const kinds = namesIn(outcome.labels, 'kind').length;
    const asked = sectionOf(draft, 'kind') ?? spanAt(0);
    const hiddenLabels = trace.labelCommands.filter(
      (it) => it.requests.length > 0 && !(it.group === 'kind' && covers(asked, it.start) && kinds === 1),
    );
    const others = draft.commands.filter(
      (it) => !findCovering(trace.labelCommands, it.start) && isRun(description, it),
    );
    for (const command of [...hiddenLabels, ...others]) {
      const place = hidingPlace(draft, command.start);
      if (place === undefined) continue;
      yield {
        span: command,
        message: `Prow will run ${quote(textOf(draft.text, command))} although it is inside ${place}. Indent it to disarm it, or move it out.`,
        fixes: [offer('Indent the line', insert(command.start, ' '))],
      };
    }
    for (const mention of trace.teamMentions) {
      const place = hidingPlace(draft, mention.start);
      if (place === undefined) continue;
      yield {
        span: mention,
        message: `Prow will set ${quotedList(mention.labels)} for this mention although it is inside ${place}. Drop the \`@\` to disarm it.`,
        fixes: [offer('Drop the @', remove(spanAt(mention.start, 1)))],
      };
    }
  },
});
