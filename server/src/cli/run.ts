/** One run of a command: its options, its service, and whether anything has failed. */
import { lazyGateway } from '../../../common/github/access';
import { environmentToken, resolveSite } from '../../../common/github/site';
import type { GitHub, Site } from '../../../common/github/types';
import type { Home } from '../../../common/protocol';
import { causeOf } from '../node/read-text';
import { nodeSystem } from '../node/system';
import { createService, loadProject, parseRepository, type Notice } from '../service';
import type { ProjectQuery } from '../workspace/project';
import type { BaseRepository } from '../workspace/remotes';
import type { System } from '../workspace/system';
import { complain } from './terminal';

export const COULD_NOT_RUN = 2;

export interface RunOptions {
  repo?: string;
  base?: string;
  title?: string;
  template?: string;
  online?: boolean;
  pr?: string[];
  event?: string;
}

/** Files in many folders of one checkout ask git the same questions. */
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

export class Run {
  readonly site: Site = resolveSite(undefined, process.env);
  private readonly network = new AbortController();
  readonly github: GitHub = lazyGateway(this.site, () => Promise.resolve(environmentToken(this.site, process.env)), {
    signal: this.network.signal,
  });
  readonly service = createService({
    system: rememberingGit(nodeSystem()),
    onRuleError: (rule, error) => this.fail(`the rule ${rule} failed, so its findings are missing: ${causeOf(error)}`),
    queryFor: (home) => Promise.resolve({ query: this.queryFor(home) }),
  });
  /** Whether something could not be done, which makes the exit code 2. */
  hasFailed = false;
  private readonly named: BaseRepository | undefined;

  constructor(readonly options: RunOptions) {
    const [source, text = ''] =
      options.repo === undefined ? ['GH_REPO', process.env.GH_REPO] : ['--repo', options.repo];
    const repository = parseRepository(text, this.site.host);
    if (repository === undefined && (text !== '' || options.repo !== undefined)) {
      throw new Error(`${source} must be OWNER/NAME on ${this.site.host}, not "${text}"`);
    }
    this.named = repository === undefined ? undefined : { repository, reason: `${source} names it` };
  }

  fail(error: unknown): void {
    complain(causeOf(error));
    this.hasFailed = true;
    process.exitCode = COULD_NOT_RUN;
  }

  /** Once GitHub has let a deadline pass, nothing more is sent or awaited, or each further file would wait as long. */
  tell(notices: readonly Notice[]): void {
    for (const { message, isFailure, github } of notices) {
      if (isFailure) this.fail(message);
      else if (!github || !this.network.signal.aborted) complain(message);
    }
    if (notices.some(({ github }) => github?.kind === 'offline')) this.network.abort();
  }

  /** Gives exit code 1 for what was found, unless something could not be done at all. */
  failIf(hasErrors: boolean): void {
    if (hasErrors && !this.hasFailed) process.exitCode = 1;
  }

  /** The repository that a bare pull request number means. */
  async repository(): Promise<string | undefined> {
    const query = { ...this.queryFor({ folder: process.cwd() }), isOnline: false };
    return (this.named ?? (await loadProject(this.service, query)).base)?.repository;
  }

  private queryFor(home: Home): ProjectQuery {
    const { template, base, online: isOnline = false } = this.options;
    const { site, named, github } = this;
    const aimed = { ...home, template, base };
    return { home: aimed, trusted: true, host: site.host, named, github, isOnline, priority: 'user' };
  }
}
