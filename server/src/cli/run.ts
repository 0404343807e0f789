/** One run of a command: its options, its service, and whether anything has failed. */
import { lazyGateway } from '../../../common/github/access';
import { environmentToken, resolveSite } from '../../../common/github/site';
import type { GitHub, Site } from '../../../common/github/types';
import type { Home } from '../../../common/protocol';
import { causeOf } from '../node/read-text';
import { nodeSystem } from '../node/system';
import { createService, loadProject, parseRepository, type Notice } from '../service';
import type { ProjectQuery } from '../workspace/project';
import type { BaseRepository } from '../workspace/git/remotes';
import type { System } from '../workspace/system';
import { complain } from './terminal';

/** The exit code when something could not be done at all. Findings give 1. */
export const COULD_NOT_RUN = 2;

/** The severities that give exit code 1, for each value of `--fail-on`. */
export const FAILING_SEVERITIES = {
  error: ['error'],
  warning: ['error', 'warning'],
  info: ['error', 'warning', 'info'],
  never: [],
} as const;

export type FailOn = keyof typeof FAILING_SEVERITIES;

export interface CommandOptions {
  repo?: string;
  base?: string;
  title?: string;
  template?: string;
  online?: boolean;
  pr?: string[];
  event?: string;
}

/**
 * Remembers git's answers, because files in many folders of one checkout ask the same questions.
 */
function rememberingGit(system: System): System {
  const answers = new Map<string, ReturnType<System['git']>>();
  return {
    ...system,
    git(...question) {
      const key = JSON.stringify(question);
      const answer = answers.get(key) ?? system.git(...question);
      answers.set(key, answer);
      return answer;
    },
  };
}

/** Gives the repository that `--repo` names, or else `GH_REPO`. Throws if the name is malformed. */
function namedRepository(option: string | undefined, host: string): BaseRepository | undefined {
  const source = option === undefined ? 'GH_REPO' : '--repo';
  const text = option ?? process.env.GH_REPO ?? '';
  const repository = parseRepository(text, host);
  if (repository !== undefined) {
    return { repository, reason: `${source} names it` };
  }
  if (option === undefined && text === '') {
    return undefined;
  }
  throw new Error(`${source} must be OWNER/NAME on ${host}, not "${text}"`);
}

export class Run {
  readonly site: Site = resolveSite(undefined, process.env);
  private readonly network = new AbortController();
  readonly github: GitHub = lazyGateway(
    this.site,
    () => Promise.resolve(environmentToken(this.site, process.env)),
    {
      signal: this.network.signal,
    },
  );
  readonly service = createService({
    system: rememberingGit(nodeSystem()),
    onRuleError: (rule, error) =>
      this.fail(`the rule ${rule} failed, so its findings are missing: ${causeOf(error)}`),
    queryFor: (home) => Promise.resolve({ query: this.queryFor(home) }),
  });
  /** Whether something could not be done, which makes the exit code 2. */
  hasFailed = false;
  private readonly named: BaseRepository | undefined;

  constructor(readonly options: CommandOptions) {
    this.named = namedRepository(options.repo, this.site.host);
  }

  /** Reports something that could not be done. The run goes on, and ends with exit code 2. */
  fail(error: unknown): void {
    complain(causeOf(error));
    this.hasFailed = true;
    process.exitCode = COULD_NOT_RUN;
  }

  /** Prints notices, and fails the run for those that are failures. */
  tell(notices: readonly Notice[]): void {
    for (const { message, isFailure, github } of notices) {
      const followsFromAbort = github !== undefined && this.network.signal.aborted;
      if (isFailure) {
        this.fail(message);
      } else if (!followsFromAbort) {
        complain(message);
      }
    }

    // Once GitHub has let a deadline pass, nothing more is sent, or each further file would wait as
    // long.
    if (notices.some(({ github }) => github?.kind === 'offline')) {
      this.network.abort();
    }
  }

  /** Gives exit code 1 for what was found, unless something could not be done at all. */
  failIf(hasErrors: boolean): void {
    if (hasErrors && !this.hasFailed) {
      process.exitCode = 1;
    }
  }

  /** Gives the repository that a bare pull request number belongs to. */
  async repository(): Promise<string | undefined> {
    if (this.named) {
      return this.named.repository;
    }
    const query = this.queryFor({ folder: process.cwd() });
    const project = await loadProject(this.service, { ...query, isOnline: false });
    return project.base?.repository;
  }

  private queryFor(home: Home): ProjectQuery {
    const { template, base, online = false } = this.options;
    return {
      home: { ...home, template, base },
      trusted: true,
      host: this.site.host,
      named: this.named,
      github: this.github,
      isOnline: online,
      priority: 'user',
    };
  }
}
