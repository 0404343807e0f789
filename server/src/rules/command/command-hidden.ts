import type { Description } from '../../analysis/analysis';
import { commandsWillRun } from '../../analysis/context';
import { sectionOf, type Draft } from '../../draft/draft';
import type { LabelCommand } from '../../outcome/prow-commands';
import { namesIn } from '../../profile/profile';
import { insert, remove } from '../../text/edits';
import { covers, findCovering, spanAt, textOf } from '../../text/span';
import { quote, quotedList } from '../../text/words';
import { commandRule, offer, type Problem } from '../rule';
import { isRun } from './prow-syntax';

/** What hides an offset from readers, in words. An unclosed comment or block has its own rule. */
function hidingPlace(draft: Draft, offset: number): string | undefined {
  if (offset >= draft.unclosedAt) {
    return undefined;
  }
  if (findCovering(draft.comments, offset)) {
    return 'a comment';
  }
  if (findCovering(draft.codeBlocks, offset)) {
    return 'a code block';
  }
  return undefined;
}

/** The label commands that set something, apart from the answer to "What type of PR is this?". */
function labelCommandsToCheck({ draft, trace, outcome }: Description): LabelCommand[] {
  const hasOneKind = namesIn(outcome.labels, 'kind').length === 1;
  const kindSection = sectionOf(draft, 'kind') ?? spanAt(0);
  return trace.labelCommands.filter((command) => {
    // The only kind, under the heading that asks for it, is meant even in a code block.
    const isAnswer = hasOneKind && command.group === 'kind' && covers(kindSection, command.start);
    return command.requests.length > 0 && !isAnswer;
  });
}

function* hiddenCommands(description: Description): Generator<Problem> {
  const { draft, trace } = description;
  const otherCommands = draft.commands.filter(
    (command) => !findCovering(trace.labelCommands, command.start) && isRun(description, command),
  );

  for (const command of [...labelCommandsToCheck(description), ...otherCommands]) {
    const place = hidingPlace(draft, command.start);
    if (place === undefined) {
      continue;
    }
    const written = quote(textOf(draft.text, command));
    yield {
      span: command,
      message: `Prow will run ${written} although it is inside ${place}. Indent it to disarm it, or move it out.`,
      fixes: [offer('Indent the line', insert(command.start, ' '))],
    };
  }
}

/** Mentioning a team such as `@kubernetes/sig-node-bugs` sets labels, as a command does. */
function* hiddenTeamMentions({ draft, trace }: Description): Generator<Problem> {
  for (const mention of trace.teamMentions) {
    const place = hidingPlace(draft, mention.start);
    if (place === undefined) {
      continue;
    }
    yield {
      span: mention,
      message: `Prow will set ${quotedList(mention.labels)} for this mention although it is inside ${place}. Drop the \`@\` to disarm it.`,
      fixes: [offer('Drop the @', remove(spanAt(mention.start, 1)))],
    };
  }
}

export const commandHidden = commandRule({
  id: 'command-hidden',
  severity: 'warning',
  summary: 'A command runs from inside a comment or a code block.',
  why: 'Prow does not parse Markdown. Only label commands are safe inside a comment, and nothing is safe inside a code block.',
  fix: 'Offered: indent the line, so that Prow does not run it.',
  examples: [{ wrong: '<!--\n/cc @example-one\n-->', right: '<!--\n /cc @example-one\n-->' }],
  *check(description) {
    if (!commandsWillRun(description.context)) {
      return;
    }
    yield* hiddenCommands(description);
    yield* hiddenTeamMentions(description);
  },
});
