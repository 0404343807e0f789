/** Decides which repository a draft belongs to and which conventions hold there, from files alone. */
import { dirname, join } from 'node:path';
import { parseDraft, type Draft } from '../draft/draft';
import { bareProfile } from '../profile/built-in';
import { DIALECTS } from '../profile/dialects';
import type { Profile } from '../profile/profile';
import { applyConfig } from './apply-config';
import { findCheckout, statOf, type Checkout } from './checkout';
import type { Config } from './config-schema';
import { defaultProfile, deriveProfile } from './derive-profile';
import { detectDialect, type Detected } from './detect-dialect';
import { chooseBase, listRemotes, readGitSettings, type Base, type GitSettings, type Remote } from './remotes';
import { CONFIG_NAME, configCandidates, loadConfig, readOrReport, type FileProblem } from './repository-files';
import { findTemplates, TEMPLATE_FOLDERS } from './templates';

export interface ProjectQuery {
  /** Absent for a draft that is not on disk. */
  folder?: string;
  host: string;
  /** A repository named from outside, which wins over the remotes. */
  named?: Base;
  /** The template that the user picked, by its path from the root. */
  template?: string;
  /** A description from a named repository that is not on disk. It stands in for the template, to show the dialect. */
  sample?: string;
  /** git's own view of its settings, which is more complete than its config file. */
  gitSettings?: GitSettings;
}

export interface Project {
  profile: Profile;
  /** Follows "because". */
  dialectReason: string;
  base?: Base;
  checkout?: Checkout;
  gitSettings: GitSettings;
  remotes: Remote[];
  templates: string[];
  template?: string;
  configFile?: string;
  problems: FileProblem[];
  /** The files and folders whose change would change this. */
  sources: string[];
}

const KUBERNETES_REPOSITORY = 'kubernetes/kubernetes';

const parseTemplate = (text: string, host: string): Draft =>
  parseDraft(text.replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' '), bareProfile(DIALECTS.github), host);

const isKubernetes = (repository?: string): boolean => repository?.toLowerCase() === KUBERNETES_REPOSITORY;

function chooseDialect(
  { sample, host }: ProjectQuery,
  config: Config,
  checkout?: Checkout,
  template?: Draft,
  repository?: string,
): Detected {
  if (config.dialect) return { dialect: config.dialect, reason: `${CONFIG_NAME} says so` };
  if (isKubernetes(repository)) return { dialect: 'kubernetes', reason: `the repository is ${KUBERNETES_REPOSITORY}` };
  if (sample !== undefined) {
    const { dialect } = detectDialect(parseTemplate(sample, host), repository);
    return { dialect, reason: 'the repository is not on disk, and the description looks like it' };
  }
  if (!checkout) return { dialect: 'kubernetes', reason: 'the draft is outside any repository' };
  return template
    ? detectDialect(template, repository)
    : { dialect: 'github', reason: 'the repository has no template' };
}

export async function loadProject(query: ProjectQuery): Promise<Project> {
  const { folder, host } = query;
  const problems: FileProblem[] = [];
  const checkout = folder === undefined ? undefined : findCheckout(folder);
  const gitSettings = query.gitSettings ?? (checkout ? readGitSettings(checkout) : new Map<string, string>());
  const remotes = listRemotes(gitSettings, host);
  const base = query.named ?? chooseBase(gitSettings, remotes);

  const candidates = configCandidates(folder, checkout);
  const configFile = candidates.find((file) => statOf(file)?.isFile());
  const config = configFile ? await loadConfig(checkout?.root ?? dirname(configFile), configFile, problems) : {};

  const templates = checkout ? findTemplates(checkout.root) : [];
  const path = templates.find((candidate) => candidate === query.template) ?? templates[0];
  const text = checkout && path ? readOrReport(checkout.root, join(checkout.root, path), problems) : undefined;
  let template = text === undefined ? undefined : parseTemplate(text, host);
  const detected = chooseDialect(query, config, checkout, template, base?.repository);
  // A checkout of some other project has nothing to say about Kubernetes' sections.
  if (detected.dialect === 'kubernetes' && template?.note?.opening.tag !== 'release-note') template = undefined;
  const dialect = DIALECTS[detected.dialect];

  const inCheckout = [...TEMPLATE_FOLDERS, ...templates, ...templates.map(dirname)];
  return {
    profile: applyConfig(template ? deriveProfile(template, dialect) : defaultProfile(dialect), config),
    dialectReason: detected.reason,
    base,
    checkout,
    gitSettings,
    remotes,
    templates,
    template: template && path,
    configFile,
    problems,
    sources: [
      ...candidates,
      ...(checkout ? inCheckout.map((it) => join(checkout.root, it)) : []),
      ...(checkout ? [join(checkout.commonFolder, 'config'), join(checkout.gitFolder, 'logs', 'HEAD')] : []),
      ...(!checkout && folder !== undefined ? [join(folder, '.git')] : []),
    ],
  };
}
