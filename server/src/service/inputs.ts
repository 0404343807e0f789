/** Checks and fixes a text in one go, waiting for git and GitHub, as a command does. */
import { dirname } from 'node:path';
import { LARGEST_DRAFT } from '../../../common/draft-files';
import type { Pull } from '../../../common/github/types';
import type { Home } from '../../../common/protocol';
import type { Project } from '../workspace/project';
import { writeFiles } from '../workspace/write';
import type { Checked, CheckedDraft } from './checked';
import { checkDraft, checkFile, factsFor, isDraft, kindOf } from './documents';
import { noticesOf, skippedBecause, type Notice } from './notices';
import {
  contextOf,
  homeOf,
  isGhBuffer,
  loadProject,
  requireConventions,
  type ProjectClues,
} from './projects';
import type { Service } from './service';

/** A text to check, and where it is from. */
export interface TextToCheck {
  text: string;
  /** The absolute path, if the text is that of a file. */
  path?: string;
  /** Why some of the text's characters could not be decoded. */
  notice?: string;
  title?: string;
  pull?: Pull;
  justOpened?: boolean;
}

/** Throws if the user has asked for a template that the repository does not have. */
async function loadHome(service: Service, home: Home, clues?: ProjectClues): Promise<Project> {
  const { query } = await service.queryFor(home);
  const project = await loadProject(service, { ...query, ...clues });

  const { template } = query.home;
  if (template !== undefined && !project.templates.includes(template)) {
    const available = project.templates.join(', ') || 'none';
    throw new Error(`there is no template "${template}". The repository has: ${available}`);
  }
  return project;
}

/** Loads a folder's project once, so that all the files in it share that. */
export function projectIn(
  service: Service,
  folder = service.system.workingFolder,
): Promise<Project> {
  const project = service.projects.get(folder) ?? loadHome(service, { folder });
  service.projects.set(folder, project);
  return project;
}

/** A pull request gets a project of its own. Any other description shares that of its folder. */
async function projectOf(service: Service, { text, path, pull }: TextToCheck): Promise<Project> {
  const home =
    path === undefined ? { folder: service.system.workingFolder } : homeOf(service, path);
  const isFromGh = path !== undefined && isGhBuffer(service, path);
  const clues = { text, isGhBuffer: isFromGh };
  if (pull) {
    return loadHome(service, { ...home, pull }, clues);
  }

  // gh's buffer may hold an open pull request, but only GitHub can say so.
  if (isFromGh) {
    const { query } = await service.queryFor(home);
    if (query.isOnline) {
      return loadHome(service, home, clues);
    }
  }
  return projectIn(service, home.folder);
}

async function checkDescription(
  service: Service,
  input: TextToCheck,
): Promise<CheckedDraft & { notices: Notice[] }> {
  const { text, title, justOpened } = input;
  const project = await projectOf(service, input);
  const notices = noticesOf(project);
  const offline = checkDraft(service, text, project, contextOf(project, { title, justOpened }));
  if (!project.query.isOnline) {
    return { ...offline, notices };
  }

  // The first check has found the issues and labels to ask about. The second uses the answers.
  if (!project.base) {
    notices.push({
      message: 'no repository is known, so #N and labels are not looked up. Use --repo.',
    });
  }
  const facts = await factsFor(offline);
  notices.push(...facts.failures.map(skippedBecause));
  const context = contextOf(project, { title, justOpened, facts });
  return { ...checkDraft(service, text, project, context), notices };
}

export async function checkInput(
  service: Service,
  input: TextToCheck,
  kind = kindOf(input.path ?? '', input.text),
): Promise<Checked & { notices: Notice[] }> {
  if (kind === 'draft') {
    return checkDescription(service, input);
  }
  const checked = await checkFile(service, input.path ?? '', input.text);
  const notices = checked.project ? noticesOf(checked.project) : [];
  return { ...checked, notices };
}

/**
 * Makes every automatic fix, in the file if there is one, and checks the result. Throws if the
 * fixed text cannot be written.
 */
export async function fixInput(
  service: Service,
  input: TextToCheck,
  checked: Checked,
): Promise<Checked> {
  const before = checked.text;
  const after = checked.fixedText('all');
  if (after === before) {
    return checked;
  }

  if (input.pull) {
    throw new Error('--fix does not write to GitHub');
  }
  if (input.notice !== undefined) {
    throw new Error('the characters that could not be read would be lost');
  }
  if (checked.project) {
    requireConventions(checked.project);
  }

  const { path } = input;
  if (path !== undefined) {
    const folder = checked.kind === 'release' ? checked.inRelease.folder : dirname(path);
    const sizeLimit = isDraft(checked) ? LARGEST_DRAFT : undefined;
    await writeFiles(service.system.files, folder, [{ path, before, after }], sizeLimit);
  }

  if (isDraft(checked)) {
    return checkDraft(service, after, checked.project, checked.analysis.context);
  }
  return checkFile(service, path ?? '', after);
}
