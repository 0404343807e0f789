import { Command, CommanderError, Option } from 'commander';
import { version } from '../../../package.json';
import { causeOf } from '../node/read-text';
import { addCommand } from './add';
import { changelogCommand } from './changelog';
import { checkCommand } from './check';
import { explainCommand } from './explain';
import { guideCommand, newCommand } from './repository';
import { COULD_NOT_RUN, FAILING_SEVERITIES } from './run';
import { syncCommand } from './sync';
import { complain } from './terminal';

/** Collects the values of an option that may be given several times. */
function repeatable(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function withRepositoryOptions(command: Command): Command {
  return command
    .option('--repo <owner/name>', 'the base repository (default: GH_REPO, then the git remotes)')
    .option(
      '--base <branch>',
      'the branch that the pull request is aimed at (default: worked out from git)',
    )
    .option('--online', 'ask GitHub about linked issues, labels and a template that is not on disk')
    .option('--template <path>', "which of the repository's templates applies, from its root");
}

function withInputOptions(command: Command, formats: string[]): Command {
  return withRepositoryOptions(command)
    .argument(
      '[files...]',
      'drafts, or - for standard input; check also takes folders and patterns',
    )
    .addOption(
      new Option('--format <format>', 'the form of the output').choices(formats).default('text'),
    )
    .option('--title <title>', "the pull request's title")
    .addOption(
      new Option('--pr <number|url>', 'fetch a pull request from GitHub; may be repeated')
        .argParser(repeatable)
        .conflicts('event'),
    )
    .option(
      '--event <file>',
      'read the pull request from an Actions event (default: GITHUB_EVENT_PATH)',
    );
}

function failOnOption(): Option {
  return new Option('--fail-on <severity>', 'the lowest severity that gives exit code 1')
    .choices(Object.keys(FAILING_SEVERITIES))
    .default('error');
}

/** Ends the run if the output cannot be written, as on a full disk. */
function exitOnWriteError(stream: NodeJS.WriteStream): void {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    // A reader such as `head` has seen enough, which is no failure.
    if (error.code === 'EPIPE') {
      return;
    }
    if (stream === process.stdout) {
      complain(`cannot write the output: ${causeOf(error)}`);
    }
    process.exit(COULD_NOT_RUN);
  });
}

function reportFailure(error: unknown): void {
  // Commander has printed its own message. It also throws after `--help` and `--version`.
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : COULD_NOT_RUN;
    return;
  }

  complain(causeOf(error));
  if (error instanceof AggregateError) {
    for (const cause of error.errors) {
      complain(causeOf(cause));
    }
  }
  process.exitCode = COULD_NOT_RUN;
}

const relnote = new Command('relnote')
  .description('Know what the bots will do with a pull request description.')
  .version(version)
  .exitOverride();

withInputOptions(relnote.command('check'), ['text', 'json', 'github'])
  .description('report mistakes; exit 1 if an error remains, 2 if something could not be checked')
  .addOption(
    new Option('--fix', 'apply the safe fixes in place (for -, to standard output)').conflicts([
      'pr',
      'event',
    ]),
  )
  .addOption(failOnOption())
  .option('--summary <file>', 'append the outcome and the findings to a file, as Markdown')
  .action(checkCommand);

withInputOptions(relnote.command('explain'), ['text', 'json'])
  .description('show what will happen: blockers, labels, closed issues and the changelog entry')
  .action(explainCommand);

withRepositoryOptions(relnote.command('new'))
  .description("print the repository's template, filled in from the branch's commits")
  .action(newCommand);

withRepositoryOptions(relnote.command('guide'))
  .description('print how to write a title and a description in this repository')
  .action(guideCommand);

relnote
  .command('add')
  .description('write the note where this project keeps it, and print its path')
  .argument('[text]', "the note (default: the subject of the branch's one commit)")
  .option(
    '--category <name>',
    "its bump, type, kind or section (default: from the branch's commits)",
  )
  .option(
    '--scope <name>',
    'a package or component; may be repeated (default: what the branch changes)',
    repeatable,
  )
  .option(
    '--issue <number>',
    'the issue or pull request that it cites (default: the one that the branch closes)',
  )
  .option('--field <name=value>', "a field of the project's own; may be repeated", repeatable)
  .option('--none', 'say that the change needs no note, where the tool has a way to')
  .option(
    '--base <branch>',
    'the branch that the pull request is aimed at (default: worked out from git)',
  )
  .option('--online', "ask GitHub for the number of the branch's pull request")
  .action(addCommand);

relnote
  .command('changelog')
  .description(
    "print or write the changelog's next section; " +
      'exit 1 if a note is missing from it, 2 if it could not be made',
  )
  .argument(
    '[source]',
    'a range FROM..TO, a log, a draft JSON, or - for standard input ' +
      '(default: since the last release)',
  )
  .option('--write', 'put the section into CHANGELOG.md, or bring it up to date')
  .option(
    '--release <tag>',
    'the release that the section is for, or "next" to work it out (default: Unreleased)',
  )
  .option('--date <YYYY-MM-DD>', "the release's date (default: that of its tag, or today)")
  .option('--why', 'print what became of each commit, in place of the section')
  .option('--show-look', 'print the look that was learnt, as settings for .relnote.yaml')
  .addOption(failOnOption())
  .option('--maps <folder>', 'apply the maps in a folder; may be repeated', repeatable)
  .option('--online', 'fetch the descriptions and labels from GitHub')
  .option('--repo <owner/name>', 'the repository (default: GH_REPO, then the git remotes)')
  .addOption(
    new Option('--format <format>', "Markdown, or the draft JSON of Kubernetes' release tool")
      .choices(['markdown', 'json'])
      .default('markdown'),
  )
  .action(changelogCommand);

relnote
  .command('sync')
  .description("apply a release's maps to its draft JSON and Markdown")
  .argument('<folder>', 'the folder that holds release-notes-draft.json')
  .option('--check', 'write nothing, and exit 1 if a draft would change')
  .option('--overwrite', 'apply a map even where the drafts may be newer')
  .action(syncCommand);

relnote
  .command('lsp')
  .description('run the language server')
  .option('--stdio', 'talk over standard input and output (the default)')
  .option('--clientProcessId <id>', 'end when this process ends')
  .action(async () => {
    const { startServer } = await import('../lsp/server');
    startServer();
  });

exitOnWriteError(process.stdout);
exitOnWriteError(process.stderr);
relnote.parseAsync().catch(reportFailure);
