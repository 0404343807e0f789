/** Checks and fixes a text in one go, waiting for git and GitHub, as a command does. */
import { dirname } from 'node:path';
import { LARGEST_DRAFT } from '../../../common/draft-files';
import type { Pull } from '../../../common/github/types';
import type { Home } from '../../../common/protocol';
import type { Project, ProjectQuery } from '../workspace/project';
import { writeFiles } from '../workspace/write';
import { checkDraft, checkFile, factsFor, isDraft, kindOf, type Checked } from './documents';
import {
  contextOf,
  homeOf,
  isGhBuffer,
  loadProject,
  noticesOf,
  requireConventions,
  skippedBecause,
  type Notice,
} from './projects';
import type { Service } from './service';

/** A text to check, and where it is from. */
export interface Input {
  text: string;
  /** Of a file, in full. */
  path?: string;
  /** Why some of its characters could not be read. */
  notice?: string;
  title?: string;
  pull?: Pull;
  justOpened?: boolean;
}

async function load(service: Service, home: Home, clues?: Pick<ProjectQuery, 'text' | 'isGhBuffer'>): Promise<Project> {
  const { query } = await service.queryFor(home);
  const project = await loadProject(service, { ...query, ...clues });
  const [{ template }, { templates }] = [query.home, project];
  if (template !== undefined && !templates.includes(template))
    throw new Error(`there is no template "${template}". The repository has: ${templates.join(', ') || 'none'}`);
  return project;
}

/** The files of one folder share their project. */
export function projectIn(service: Service, folder = service.system.workingFolder): Promise<Project> {
  const project = service.projects.get(folder) ?? load(service, { folder });
  service.projects.set(folder, project);
  return project;
}

async function projectOf(service: Service, { text, path, pull }: Input): Promise<Project> {
  const home = path === undefined ? { folder: service.system.workingFolder } : homeOf(service, path);
  const clues = { text, isGhBuffer: path !== undefined && isGhBuffer(service, path) };
  // Only GitHub can say that gh's buffer holds an open pull request.
  const mayBePull = pull !== undefined || (clues.isGhBuffer && (await service.queryFor(home)).query.isOnline);
  return mayBePull ? load(service, { ...home, pull }, clues) : projectIn(service, home.folder);
}

export async function checkInput(
  service: Service,
  input: Input,
  kind = kindOf(input.path ?? '', input.text),
): Promise<Checked & { notices: Notice[] }> {
  const { text, path = '', title, justOpened } = input;
  if (kind !== 'draft') {
    const checked = await checkFile(service, path, text);
    return { ...checked, notices: checked.project ? noticesOf(checked.project) : [] };
  }
  const project = await projectOf(service, input);
  const notices = noticesOf(project);
  const checked = checkDraft(service, text, project, contextOf(project, { title, justOpened }));
  if (!project.query.isOnline) return { ...checked, notices };
  if (!project.base)
    notices.push({ message: 'no repository is known, so #N and labels are not looked up. Use --repo.' });
  const facts = await factsFor(checked);
  notices.push(...facts.failures.map(skippedBecause));
  return { ...checkDraft(service, text, project, contextOf(project, { title, justOpened, facts })), notices };
}

/** Makes every automatic fix, in the file if there is one. Throws if that cannot be written. */
export async function fixInput(service: Service, { path, pull, notice }: Input, checked: Checked): Promise<Checked> {
  const [before, after] = [checked.text, checked.fixedText('all')];
  if (after === before) return checked;
  if (pull) throw new Error('--fix does not write to GitHub');
  if (notice !== undefined) throw new Error('the characters that could not be read would be lost');
  if (checked.project) requireConventions(checked.project);
  if (path !== undefined) {
    const folder = checked.kind === 'release' ? checked.inRelease.folder : dirname(path);
    const limit = isDraft(checked) ? LARGEST_DRAFT : undefined;
    await writeFiles(service.system.files, folder, [{ path, before, after }], limit);
  }
  return isDraft(checked)
    ? checkDraft(service, after, checked.project, checked.analysis.context)
    : checkFile(service, path ?? '', after);
}
