/** The other end of the connection: what it can do, and what it knows about settings, drafts and GitHub. */
import {
  MessageType,
  ShowMessageNotification,
  type ClientCapabilities,
  type Connection,
  type InitializeParams,
} from 'vscode-languageserver/node';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import { forwarding, openAccess, type Access } from '../../../common/github/access';
import { environmentToken } from '../../../common/github/site';
import { READS, type GitHubReader } from '../../../common/github/types';
import { GitHubRequest, HomeRequest, type HomeAndTrust, type InitializationOptions } from '../../../common/protocol';
import { withoutLinks } from '../../../common/markdown-text';
import { readSettings, type Settings } from '../../../common/settings';
import type { Severities } from '../profile/profile';
import { createService, gitNoticeOf, homeOf, parseRepository, type Service } from '../service';
import type { Project, ProjectQuery } from '../workspace/project';
import type { BaseRepository } from '../workspace/remotes';
import type { System } from '../workspace/system';
import type { Backlog } from './backlog';

export class Editor {
  readonly service: Service;
  capabilities: ClientCapabilities = {};
  isRelnoteClient = false;
  /** The settings of an editor that sends them, and cannot be asked. */
  sentSettings: unknown;
  /** The open files, by their paths. */
  readonly openTexts = new Map<string, TextDocument>();
  private rootFolder = process.cwd();
  private access?: Access & { key: string };
  private readonly warnings = new Set<string>();

  constructor(
    readonly connection: Connection,
    readonly backlog: Backlog,
    system: System,
  ) {
    this.service = createService({
      system,
      onRuleError: (rule, error) => this.log(`the rule ${rule}`)(error),
      queryFor: (home) => this.queryFor({ home, trusted: false }),
      openText: (path) => this.openTexts.get(path)?.getText(),
      openPaths: () => this.openTexts.keys(),
    });
  }

  initialize({ capabilities, workspaceFolders, initializationOptions }: InitializeParams): void {
    const options = (initializationOptions ?? {}) as InitializationOptions;
    this.capabilities = capabilities;
    this.isRelnoteClient = options.isRelnoteClient === true;
    this.sentSettings = options.settings;
    const root = workspaceFolders?.[0];
    if (root) this.rootFolder = URI.parse(root.uri).fsPath;
  }

  /** The GitHub settings are asked for without a scope, so that no folder can name a host. */
  private async settings(scopeUri?: string): Promise<Settings> {
    const items = [{ section: 'relnote', scopeUri }, { section: 'relnote' }];
    const canAsk = this.capabilities.workspace?.configuration === true;
    // An editor that cannot answer after all is treated as one that cannot be asked.
    const answers: unknown =
      canAsk && (await this.connection.workspace.getConfiguration(items).catch(this.log('asking for the settings')));
    const [scoped, user] = Array.isArray(answers) ? (answers as unknown[]) : [];
    return { ...readSettings(scoped ?? this.sentSettings), github: readSettings(user ?? this.sentSettings).github };
  }

  async home(uri: string): Promise<HomeAndTrust> {
    if (this.isRelnoteClient) return this.connection.sendRequest(HomeRequest, { uri });
    const { scheme, fsPath } = URI.parse(uri);
    return { home: scheme === 'file' ? homeOf(this.service, fsPath) : { folder: this.rootFolder }, trusted: true };
  }

  /** What to ask the service about a home, and the severities that the user has set there. */
  async queryFor(
    { home, trusted }: HomeAndTrust,
    uri?: string,
  ): Promise<{ query: ProjectQuery; severities: Severities }> {
    // A kept draft lies outside the workspace, but follows the settings of its repository's folder.
    const settings = await this.settings(home.folder === undefined ? uri : URI.file(home.folder).toString());
    const { site, github, refusal } = this.gitHub(settings);
    const named = this.namedRepository(settings, site.host);
    return {
      query: { home, trusted, host: site.host, named, github, isOnline: refusal === undefined, priority: 'user' },
      severities: settings.rules,
    };
  }

  /** In VS Code the client hosts the gateway, so that the token and the proxy settings stay there. */
  private gitHub({ github: settings }: Settings): Omit<Access, 'github'> & { github: GitHubReader } {
    const key = JSON.stringify(settings);
    if (this.access?.key !== key) {
      this.access = { ...openAccess(settings, (site) => Promise.resolve(environmentToken(site, process.env))), key };
    }
    if (settings.enabled && this.access.refusal) this.warn(this.access.refusal);
    if (!this.isRelnoteClient) return this.access;
    const github = forwarding(READS, (read, args) => this.connection.sendRequest(GitHubRequest, { read, args }));
    return { ...this.access, github };
  }

  private namedRepository(settings: Settings, host: string): BaseRepository | undefined {
    const sources = { GH_REPO: process.env.GH_REPO ?? '', 'the setting relnote.repository': settings.repository };
    for (const [source, text] of Object.entries(sources)) {
      const repository = parseRepository(text, host);
      if (repository !== undefined) return { repository, reason: `${source} names it` };
      if (text !== '') this.warn(`${source} is ignored, because it must be OWNER/NAME on ${host}.`);
    }
    return undefined;
  }

  warnOfGit(project: Project): void {
    const notice = gitNoticeOf(project);
    if (notice) this.warn(`${notice.message}.`);
  }

  /** Tells the user once. */
  warn(message: string): void {
    if (!this.warnings.has(message)) this.show(message);
    this.warnings.add(message);
  }

  show(message: string): void {
    const params = { type: MessageType.Warning, message: `Relnote: ${withoutLinks(message)}` } as const;
    this.connection.sendNotification(ShowMessageNotification.type, params).catch(this.log('showing a message'));
  }

  /** A handler for a failure that should cost nothing but a line in the log. */
  log(activity: string): (error: unknown) => void {
    return (error) =>
      this.connection.console.error(
        `${activity} failed: ${error instanceof Error ? (error.stack ?? error.message) : String(error)}`,
      );
  }
}
