/**
 * The other end of the connection: what it can do, and what it knows about settings, drafts and
 * GitHub.
 */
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
import {
  GitHubRequest,
  HomeRequest,
  type HomeAndTrust,
  type InitializationOptions,
} from '../../../common/protocol';
import { withoutLinks } from '../../../common/markdown-text';
import { readSettings, type Settings } from '../../../common/settings';
import {
  createService,
  gitNoticeOf,
  homeOf,
  parseRepository,
  type HomeQuery,
  type Service,
} from '../service';
import type { Project } from '../workspace/project';
import type { BaseRepository } from '../workspace/git/remotes';
import type { System } from '../workspace/system';
import type { Backlog } from './backlog';

export class Editor {
  readonly service: Service;
  capabilities: ClientCapabilities = {};
  isRelnoteClient = false;
  /** The settings that the editor last sent. They count only where it cannot be asked for them. */
  sentSettings: unknown;
  /** The open files, by their paths. */
  readonly openTexts = new Map<string, TextDocument>();
  private rootFolder = process.cwd();
  /** The connection to GitHub, with the settings that it was opened for, as JSON. */
  private access?: Access & { settingsKey: string };
  private readonly shownWarnings = new Set<string>();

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
    if (root) {
      this.rootFolder = URI.parse(root.uri).fsPath;
    }
  }

  /** Says which folder, branch or pull request a document belongs to. */
  async home(uri: string): Promise<HomeAndTrust> {
    if (this.isRelnoteClient) {
      return this.connection.sendRequest(HomeRequest, { uri });
    }
    const { scheme, fsPath } = URI.parse(uri);
    if (scheme !== 'file') {
      return { home: { folder: this.rootFolder }, trusted: true };
    }
    return { home: homeOf(this.service, fsPath), trusted: true };
  }

  /** Applies the user's settings to a home. `uri` is that of the document, if there is one. */
  async queryFor({ home, trusted }: HomeAndTrust, uri?: string): Promise<HomeQuery> {
    // A kept draft lies outside the workspace, but follows the settings of its repository's folder.
    const scopeUri = home.folder === undefined ? uri : URI.file(home.folder).toString();
    const settings = await this.settings(scopeUri);
    const { site, github, refusal } = this.accessFor(settings.github);
    return {
      query: {
        home,
        trusted,
        host: site.host,
        named: this.namedRepository(settings, site.host),
        github: this.isRelnoteClient ? this.gitHubThroughClient() : github,
        isOnline: refusal === undefined,
        priority: 'user',
      },
      severities: settings.rules,
    };
  }

  warnIfGitFailed(project: Project): void {
    const notice = gitNoticeOf(project);
    if (notice) {
      this.warn(`${notice.message}.`);
    }
  }

  /** Shows a message, unless this method has shown it before. */
  warn(message: string): void {
    if (this.shownWarnings.has(message)) {
      return;
    }
    this.shownWarnings.add(message);
    this.show(message);
  }

  show(message: string): void {
    this.connection
      .sendNotification(ShowMessageNotification.type, {
        type: MessageType.Warning,
        message: `Relnote: ${withoutLinks(message)}`,
      })
      .catch(this.log('showing a message'));
  }

  /** Makes a handler for a failure that should cost nothing but a line in the log. */
  log(activity: string): (error: unknown) => void {
    return (error) => {
      const details = error instanceof Error ? (error.stack ?? error.message) : String(error);
      this.connection.console.error(`${activity} failed: ${details}`);
    };
  }

  private async settings(scopeUri?: string): Promise<Settings> {
    const [ofFolder, ofUser] = await this.askForSettings(scopeUri);
    const folderSettings = readSettings(ofFolder ?? this.sentSettings);
    const userSettings = readSettings(ofUser ?? this.sentSettings);
    // The GitHub settings are the user's alone, so that no folder can name a host.
    return { ...folderSettings, github: userSettings.github };
  }

  /**
   * Gives the settings in the scope and those without one, or none if the editor does not answer.
   */
  private async askForSettings(scopeUri?: string): Promise<unknown[]> {
    if (this.capabilities.workspace?.configuration !== true) {
      return [];
    }
    const answers: unknown = await this.connection.workspace
      .getConfiguration([{ section: 'relnote', scopeUri }, { section: 'relnote' }])
      .catch(this.log('asking for the settings'));
    return Array.isArray(answers) ? (answers as unknown[]) : [];
  }

  /** One connection to GitHub serves for as long as its settings stay the same. */
  private accessFor(settings: Settings['github']): Access {
    const settingsKey = JSON.stringify(settings);
    if (this.access?.settingsKey !== settingsKey) {
      const access = openAccess(settings, (site) =>
        Promise.resolve(environmentToken(site, process.env)),
      );
      this.access = { ...access, settingsKey };
    }
    if (settings.enabled && this.access.refusal) {
      this.warn(this.access.refusal);
    }
    return this.access;
  }

  /**
   * In VS Code the client hosts the gateway, so that the token and the proxy settings stay there.
   */
  private gitHubThroughClient(): GitHubReader {
    return forwarding(READS, (read, args) =>
      this.connection.sendRequest(GitHubRequest, { read, args }),
    );
  }

  /**
   * Gives the base repository that the user has named, in the environment or else in the settings.
   */
  private namedRepository(settings: Settings, host: string): BaseRepository | undefined {
    const candidates = [
      { source: 'GH_REPO', text: process.env.GH_REPO ?? '' },
      { source: 'the setting relnote.repository', text: settings.repository },
    ];
    for (const { source, text } of candidates) {
      const repository = parseRepository(text, host);
      if (repository !== undefined) {
        return { repository, reason: `${source} names it` };
      }
      if (text !== '') {
        this.warn(`${source} is ignored, because it must be OWNER/NAME on ${host}.`);
      }
    }
    return undefined;
  }
}
