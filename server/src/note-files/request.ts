/** What a new note is made from: what its author gave, and what the branch tells of the rest. */
import type { NoteQuestion } from '../../../common/note-files';
import type { Category } from '../dialects/dialect';
import { kindOfName, NEAREST_KINDS, type ChangeKind } from '../notes/kinds';
import { quote } from '../text/words';
import { pathIn, type Tree } from './tree';

export interface BranchClues {
  /** For a file's name: lower-case words with hyphens between them. */
  slug: string;
  kind?: ChangeKind;
  isBreaking: boolean;
  /** That of a Conventional title. */
  scope?: string;
  /** The one issue that it closes. */
  issue?: number;
  pull?: number;
  changedFiles: readonly string[];
}

export interface NoteRequest {
  text: string;
  category?: string;
  scopes: readonly string[];
  issue?: string;
  /** The values of a tool's own fields, by their names. */
  fields: Readonly<Partial<Record<string, string>>>;
  /** It says that there is no note. */
  isNone: boolean;
  /** The author types the text afterwards, so it must stand where nothing needs quoting. */
  opensInEditor: boolean;
  branch: BranchClues;
  /** As in `2026-03-04T10:00:00Z`. */
  time: string;
  /** Sixteen random hexadecimal digits. */
  randomId: string;
  /** The address of the repository on the web. */
  site?: string;
  /** A file's present text, saved or not, by its path from the root. */
  textOf: (path: string) => string | undefined;
}

/**
 * What was given is wrong, or nothing was and the branch does not tell. The message is a clause.
 */
export class Unanswered extends Error {
  constructor(
    message: string,
    readonly question: NoteQuestion,
  ) {
    super(message);
  }
}

function choicesOf(categories: readonly Category[]): NoteQuestion['choices'] {
  return categories.map(({ name, use, title }) => {
    const otherTitle = title === name ? undefined : title;
    return { name, detail: use ?? otherTitle };
  });
}

/** Whether a category is for any change of its kind, as `feature` is and `new-resource` is not. */
function isGeneral({ name }: Category): boolean {
  return /^[a-z]+$/i.test(name) && name.toLowerCase() !== 'new';
}

/** The category for the branch's kind of change, found by its name or else by its title. */
function likeliest(
  categories: readonly Category[],
  { kind, isBreaking }: BranchClues,
): Category | undefined {
  const kinds: ChangeKind[] = [];
  if (isBreaking) {
    kinds.push('breaking');
  }
  if (kind !== undefined) {
    kinds.push(kind, ...NEAREST_KINDS[kind]);
  }

  for (const wanted of kinds) {
    const named = categories.filter(({ name }) => kindOfName(name) === wanted);
    const titled = categories.filter(({ title = '' }) => kindOfName(title) === wanted);
    const fitting = named.length > 0 ? named : titled;
    if (fitting.length === 1) {
      return fitting[0];
    }
    if (fitting.length > 1) {
      return named.find(isGeneral);
    }
  }
  return undefined;
}

/**
 * The category that the request names, or else the one that the branch points to. It throws
 * `Unanswered` if there is neither. `noun` is the tool's word for a category.
 */
export function categoryFor(
  request: NoteRequest,
  noun: string,
  categories: readonly Category[],
  guess = likeliest(categories, request.branch)?.name,
): string {
  const question: NoteQuestion = {
    option: 'category',
    title: `Which ${noun}?`,
    choices: choicesOf(categories),
  };
  const given = request.category ?? guess;
  if (given === undefined) {
    throw new Unanswered(`the branch does not tell the ${noun}`, question);
  }

  const found = categories.find(
    ({ name, aliases = [] }) => name === given || aliases.includes(given),
  );
  if (!found) {
    throw new Unanswered(`${quote(given)} is not a ${noun} here`, question);
  }
  return found.name;
}

interface ScopeQuestion {
  noun: string;
  /** Empty where any name will do. */
  known: readonly string[];
  /** Those that the branch points to. */
  guesses: readonly string[];
  takesMany?: boolean;
}

/**
 * The packages or components that the request names, or else the guesses. It throws `Unanswered` if
 * they are none, unknown or too many.
 */
export function scopesFor(
  request: NoteRequest,
  { noun, known, guesses, takesMany }: ScopeQuestion,
): string[] {
  const choices = [...new Set([...guesses, ...known])].map((name) => ({ name }));
  const question: NoteQuestion = { option: 'scope', title: `Which ${noun}?`, choices, takesMany };
  const scopes = [...new Set(request.scopes.length > 0 ? request.scopes : guesses)];
  const unknown = scopes.find((scope) => known.length > 0 && !known.includes(scope));
  if (unknown !== undefined) {
    throw new Unanswered(`${quote(unknown)} is not a ${noun} here`, question);
  }
  if (scopes.length === 0) {
    throw new Unanswered(`the branch does not tell the ${noun}`, question);
  }
  if (scopes.length > 1 && !takesMany) {
    throw new Unanswered(`a note has only one ${noun}`, question);
  }
  return scopes;
}

/**
 * The component that the title's scope names, or else those named after a folder that the branch
 * changes.
 */
export function componentsOf(
  { scope, changedFiles }: BranchClues,
  known: readonly string[],
): string[] {
  if (scope !== undefined && (known.length === 0 || known.includes(scope))) {
    return [scope];
  }

  const longestFirst = known.toSorted((a, b) => b.length - a.length);
  const components = new Set<string>();
  for (const file of changedFiles) {
    const component = longestFirst.find((name) => file.startsWith(`${name}/`));
    if (component !== undefined) {
      components.add(component);
    }
  }
  return [...components];
}

export const withoutHash = (issue: string): string => issue.replace(/^#/, '');

/**
 * The number that the request gives, or else the guess. It throws `Unanswered` without a valid one.
 * `what` is the number's name, such as "issue" or "pull request".
 */
export function numberFor(request: NoteRequest, what: string, guess: number | undefined): string {
  const question: NoteQuestion = {
    option: 'issue',
    title: `Which ${what}? Give its number.`,
    choices: [],
  };
  const given = request.issue === undefined ? guess?.toString() : withoutHash(request.issue);
  if (given === undefined) {
    throw new Unanswered(`the branch does not tell the ${what}'s number`, question);
  }
  if (!/^[1-9]\d{0,8}$/.test(given)) {
    throw new Unanswered(`${quote(given)} is not a number`, question);
  }
  return given;
}

/** The first path that no file has. `nameFor` is asked for attempt 0, 1 and so on. */
export function freePath(tree: Tree, folder: string, nameFor: (attempt: number) => string): string {
  // Many disks ignore the case of a name.
  const taken = new Set(tree.namesIn(folder).map((name) => name.toLowerCase()));
  let attempt = 0;
  while (taken.has(nameFor(attempt).toLowerCase())) {
    attempt += 1;
  }
  return pathIn(folder, nameFor(attempt));
}

/** The names that `freePath` should try: `calm-owls.md`, then `calm-owls-2.md`, and so on. */
export const numbered =
  (stem: string, extension: string) =>
  (attempt: number): string =>
    attempt === 0 ? stem + extension : `${stem}-${attempt + 1}${extension}`;
