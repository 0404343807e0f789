import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { provideCondaPackage } from './conda';
import { startDaemon } from './daemon';
import { withoutVariables, type Environment } from './environment';
import { createProfile, removeFolder, resetProfile, type Settings } from './profile';
import { UnavailableError } from './programs';

const DEFAULT_VERSION = process.env.RELNOTE_CODE_SERVER_VERSION ?? '4.114.0';
/** The release that holds the oldest VS Code that `engines.vscode` allows. */
export const OLDEST_VERSION = '4.99.4';

export interface CodeServerOptions {
  /** A packaged extension to install first. */
  readonly vsix?: string;
  readonly settings?: Settings;
  /** Reaches the extension host. */
  readonly env?: Environment;
  /** Opens folders in Restricted Mode. */
  readonly workspaceTrust?: boolean;
  readonly version?: string;
  /** Must be long and random, since it is kept under a fast hash. */
  readonly password?: string;
}

/** The paths that a window can be told to act on as it opens, under the workbench's own names for them. */
export type StartupPaths = Partial<
  Record<'openFile' | 'extensionDevelopmentPath' | 'extensionTestsPath', string>
>;

export interface CodeServer {
  /** The address of a window on a folder or a workspace file, or of an empty one. */
  windowUrl: (folder: string | undefined, paths: StartupPaths) => string;
  /** Call it while no window is open. */
  resetProfile: (settings?: Settings) => void;
  stop: () => void;
}

export function provideCodeServer(version = DEFAULT_VERSION): string {
  if (process.platform === 'win32') {
    throw new UnavailableError('code-server does not run on Windows.');
  }
  return provideCondaPackage('code-server', version);
}

export const isWorkspaceFile = (path: string): boolean => path.endsWith('.code-workspace');

function windowUrl(host: string, folder: string | undefined, paths: StartupPaths): string {
  const remoteUri = (path: string): string =>
    `vscode-remote://${host}${pathToFileURL(path).pathname}`;
  const url = new URL(`http://${host}`);
  if (folder === undefined) {
    url.searchParams.set('ew', 'true');
  } else {
    url.searchParams.set(isWorkspaceFile(folder) ? 'workspace' : 'folder', resolve(folder));
  }
  url.searchParams.set(
    'payload',
    JSON.stringify(Object.entries(paths).map(([key, path]) => [key, remoteUri(path)])),
  );
  return url.href;
}

function serverEnvironment(profileFolder: string, changes: Environment = {}): NodeJS.ProcessEnv {
  return {
    ...process.env,
    ...changes,
    // These would override the configuration, or hand the job to the editor whose terminal this is.
    ...withoutVariables(/^(VSCODE_.*|CODE_SERVER_.*|PORT|(HASHED_)?PASSWORD)$/),
    // Otherwise the extension host gets the login shell's variables, removed ones included.
    VSCODE_CLI: '1',
    EXTENSIONS_GALLERY: '{}',
    XDG_DATA_HOME: profileFolder,
  };
}

function authentication(password: string | undefined): Settings {
  if (password === undefined) {
    return { auth: 'none' };
  }
  // A plain password is checked with Argon2 on every request, which delays highlighting by seconds.
  return {
    auth: 'password',
    'hashed-password': createHash('sha256').update(password).digest('hex'),
  };
}

function configuration({ password, workspaceTrust = false }: CodeServerOptions): Settings {
  return {
    'bind-addr': '127.0.0.1:0',
    ...authentication(password),
    // Naming a flag turns it on, whatever its value.
    ...(workspaceTrust ? {} : { 'disable-workspace-trust': true }),
    'disable-proxy': true,
    'disable-telemetry': true,
    'disable-update-check': true,
    'ignore-last-opened': true,
  };
}

/** Starts code-server on a free loopback port, with a profile of its own that `stop` removes. */
export async function startCodeServer(options: CodeServerOptions): Promise<CodeServer> {
  const prefix = provideCodeServer(options.version);
  const profile = createProfile(options.settings);
  const configFile = join(profile.folder, 'config.yaml');
  writeFileSync(configFile, JSON.stringify(configuration(options)));

  // The package's launch script mishandles paths with blanks, so its own Node is given the entry point directly.
  const node = join(prefix, 'bin', 'node');
  const args = [join(prefix, 'share', 'code-server'), `--config=${configFile}`, ...profile.args];
  const env = serverEnvironment(profile.folder, options.env);
  const daemon = startDaemon(node, args, env, () => removeFolder(profile.folder));
  try {
    const host = await daemon.waitForOutput(/(?<=listening on http:\/\/)[\d.:]+(?=\/)/);
    if (options.vsix !== undefined) {
      execFileSync(node, [...args, `--install-extension=${resolve(options.vsix)}`], {
        env,
        stdio: 'pipe',
      });
    }
    return {
      windowUrl: (folder, paths) => windowUrl(host, folder, paths),
      resetProfile: (settings) => resetProfile(profile.folder, settings),
      stop: daemon.stop,
    };
  } catch (error) {
    daemon.stop();
    throw error;
  }
}
