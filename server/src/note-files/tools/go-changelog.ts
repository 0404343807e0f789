/**
 * HashiCorp's go-changelog: one file for each pull request, with the typed blocks that descriptions
 * use too.
 */
import { fenced, type Category } from '../../dialects/dialect';
import type { NoteText } from '../../notes/note';
import { goChangelogBlocks, type GoChangelogBlock } from '../../outcome/checkers/go-changelog';
import { insert, remove, replace } from '../../text/edits';
import { auto, offer } from '../../text/fix';
import { mask } from '../../text/inline';
import { matchesOf, matchSpan, spanAt, textOf, trimmed, type Span } from '../../text/span';
import { quote } from '../../text/words';
import { hasLine, readConfigText } from '../config';
import { bulleted, plainText } from '../entries';
import { emptyNote, firstLine, likelyCategories, misplaced, wrongValue } from '../faults';
import { categoryFor, numberFor, type NoteRequest } from '../request';
import type {
  Choices,
  NoteFault,
  FileNote,
  NewNote,
  NoteFileText,
  NoteStore,
  NoteTool,
  Reading,
} from '../store';
import { nameOf, pathBelow, pathIn } from '../tree';

const TOOL = 'go-changelog';
const FENCE = '```';
const NONE = 'none';
const TEMPLATES = ['.changelog', 'scripts', '.ci', '.release'].map(
  (folder) => `${folder}/changelog.tmpl`,
);
const USUAL_TYPES = [
  'bug',
  'enhancement',
  'improvement',
  'feature',
  'note',
  'deprecation',
  'breaking-change',
];
/** `.NotesByType.bug`, or `index .NotesByType "breaking-change"`. */
const TYPE_IN_TEMPLATE = /\.NotesByType(?:\.(\w+)| +"([\w-]+)")/g;
/** An opening that its author meant, wherever it stands and however it is spelt. */
const MEANT_OPENING = /^([ \t]*)`{2,} ?release[-_ ]?notes?\b[ :]*([\w-]*)/im;
const FILES_TO_SAMPLE = 3;

interface GoChangelogSetup {
  folder: string;
  types: readonly Category[];
  /** Only the template says which types are published. */
  knowsTypes: boolean;
}

const isNote = (text: string, block: GoChangelogBlock): boolean =>
  block.type !== NONE && textOf(text, block).trim() !== '';

/**
 * The notes that a release takes from one file. Nothing if it has text and no block, so that its
 * note is lost.
 */
export function notesInFragment(source: string): NoteText[] | undefined {
  const text = source.replace(/\r\n?/g, '\n');
  const blocks = goChangelogBlocks(text);
  if (blocks.length === 0 && text.trim() !== '') {
    return undefined;
  }
  return blocks
    .filter((block) => isNote(text, block))
    .map((block) => ({
      text: textOf(text, block).trim(),
      categories: block.type === '' ? [] : [block.type],
    }));
}

/** The fault of an opening that go-changelog does not take for the start of a block. */
function openingFault(text: string, opening: RegExpExecArray): NoteFault {
  const span = matchSpan(opening);
  const [written, indent = '', type = ''] = opening;
  const right = `${FENCE}release-note:${type}`;
  const lost = `${TOOL} will drop this note because`;

  if (written === right) {
    const message = `${lost} its block is never closed. End it with three backticks.`;
    const fix = offer('Close the block', insert(text.trimEnd().length, `\n${FENCE}`));
    return { kind: 'syntax', span, message, fixes: [fix] };
  }
  if (written === indent + right) {
    const message = `${lost} its block is indented. Start it in the first column.`;
    const fix = auto('Remove the indentation', remove(spanAt(span.start, indent.length)));
    return { kind: 'syntax', span, message, fixes: [fix] };
  }
  const message = `${lost} its block does not open with three backticks and \`release-note:TYPE\`.`;
  const fix = offer('Mend the opening', replace(span, right));
  return { kind: 'syntax', span, message, fixes: [fix] };
}

/** The fault of the first text that is in no block. */
function strayText(text: string, blocks: readonly GoChangelogBlock[]): NoteFault[] {
  const withClosingFences = blocks.map(({ whole }) => ({
    start: whole.start,
    end: Math.min(whole.end + FENCE.length + 1, text.length),
  }));
  const apart = withClosingFences.filter((span, index) => {
    const previous = withClosingFences[index - 1];
    return !previous || span.start >= previous.end;
  });
  const outside = mask(text, apart, ' ');
  if (outside.trim() === '') {
    return [];
  }

  const opening = MEANT_OPENING.exec(outside);
  if (opening) {
    return [openingFault(text, opening)];
  }
  const message = `${TOOL} will drop this text because it is in no \`release-note\` block. Put it in one.`;
  return [{ kind: 'lost', span: firstLine(outside), message }];
}

/** Where the `:bug` stands in a block's opening `release-note:bug`. */
function typeSpanOf(text: string, { whole }: GoChangelogBlock): Span {
  const [opening = '', rest = ''] = /^`+release-?note([^\r\n`]*)/.exec(textOf(text, whole)) ?? [];
  return spanAt(whole.start + opening.length - rest.length, rest.trimEnd().length);
}

function blockFault(
  { types, knowsTypes }: GoChangelogSetup,
  text: string,
  block: GoChangelogBlock,
): NoteFault[] {
  const { type } = block;
  const names = types.map(({ name }) => name);
  const span = typeSpanOf(text, block);
  const opening = { start: block.whole.start, end: span.end };
  if (type === NONE) {
    return [];
  }
  if (type === '' || (knowsTypes && !names.includes(type))) {
    const reason =
      type === '' ? 'its block has no type' : `the project's template has no type ${quote(type)}`;
    const cause = `${TOOL} will drop this note because ${reason}`;
    const likely = type === '' ? [] : likelyCategories(type, types);
    return [
      { ...wrongValue({ span, cause, likely, names, write: (name) => `:${name}` }), span: opening },
    ];
  }
  return isNote(text, block) ? [] : [emptyNote(opening, 'The changelog will get an empty entry')];
}

/** The fault of a name that does not end in `.txt`. Subfolders are no fault. */
function nameFaults({ folder }: GoChangelogSetup, { path, text }: NoteFileText): NoteFault[] {
  const name = nameOf(path);
  const message = `${TOOL} will cite ${quote(name)} as the pull request, because the file's name does not end in \`.txt\`. Rename it.`;
  const faults = misplaced(TOOL, folder, '.txt', pathIn(folder, name), text);
  return faults.map((fault) => ({ ...fault, message, severity: 'warning' }));
}

function noteOf({ path, text }: NoteFileText, block: GoChangelogBlock): FileNote {
  const pull = nameOf(path).replace(/\.txt$/, '');
  const content = plainText(text, block);
  const entry = { section: block.type, entry: bulleted(`${content.text} ([GH-${pull}])`, '* ') };
  return { ...content, categories: [block.type], scopes: [], entries: [entry] };
}

function read(setup: GoChangelogSetup, source: NoteFileText): Reading {
  const { text } = source;
  const blocks = goChangelogBlocks(text);
  const notes = blocks.filter((block) => isNote(text, block)).map((block) => noteOf(source, block));

  const faults = nameFaults(setup, source);
  if (text.trim() === '') {
    faults.push(emptyNote(spanAt(0), `${TOOL} has nothing to publish`));
  }
  for (const block of blocks) {
    faults.push(...blockFault(setup, text, block));
  }
  faults.push(...strayText(text, blocks));

  const isInTemplate = ({ type }: GoChangelogBlock): boolean =>
    setup.knowsTypes && setup.types.some(({ name }) => name === type);
  const terms = blocks.filter(isInTemplate).map((block) => ({
    ...trimmed(text, typeSpanOf(text, block)),
    name: block.type,
    meaning: "The project's template has a section for this type.",
  }));
  return { notes, faults, terms };
}

function complete({ types }: GoChangelogSetup, text: string, offset: number): Choices | undefined {
  const typed = /(?:^|\n)```release-?note:([\w-]*)$/.exec(
    text.slice(Math.max(offset - 80, 0), offset),
  )?.[1];
  if (typed === undefined) {
    return undefined;
  }
  const span = {
    start: offset - typed.length,
    end: offset + text.slice(offset).search(/[^\w-]|$/),
  };
  return { span, choices: types.map(({ name }) => ({ label: name })) };
}

/** A pull request has one file, so a further note is added to it. */
function make({ folder, types, knowsTypes }: GoChangelogSetup, request: NoteRequest): NewNote {
  const { category } = request;
  const isOwnType = !knowsTypes && category !== undefined && /^[\w-]+$/.test(category);
  const type = isOwnType ? category : categoryFor(request, 'type', types);
  const path = pathIn(folder, `${numberFor(request, 'pull request', request.branch.pull)}.txt`);
  const isOwnFile = request.branch.changedFiles.includes(path);
  const earlier = isOwnFile ? `${request.textOf(path)?.trimEnd() ?? ''}\n\n`.trimStart() : '';
  return {
    path,
    text: `${earlier}${fenced(`release-note:${type}`, request.text)}\n`,
    isAddedTo: isOwnFile,
  };
}

function roleOf({ folder }: GoChangelogSetup, path: string): ReturnType<NoteStore['roleOf']> {
  if (pathBelow(folder, path) === undefined) {
    return undefined;
  }
  return /^\.|^readme\b|\.(?:tmpl|json|ya?ml|go|sh)$/i.test(nameOf(path)) ? 'support' : 'note';
}

export const goChangelog: NoteTool = {
  name: TOOL,
  recognise(tree, base) {
    const folder = pathIn(base, '.changelog');
    const names = tree.namesIn(folder);
    if (names.length === 0) {
      return undefined;
    }
    const template = TEMPLATES.map((path) => pathIn(base, path)).find((path) =>
      hasLine(tree, path, /\.Notes/),
    );
    const samples = names.filter((name) => /^\d+\.txt$/.test(name)).slice(-FILES_TO_SAMPLE);
    const hasBlocks = (): boolean =>
      samples.some((name) => hasLine(tree, pathIn(folder, name), /^```release-?note/m));
    return template ?? (hasBlocks() ? folder : undefined);
  },
  open(tree, base, configFile) {
    const named = matchesOf(TYPE_IN_TEMPLATE, readConfigText(tree, configFile)).map(
      (match) => match[1] ?? match[2] ?? '',
    );
    const knowsTypes = named.length > 0;
    const types = [...new Set(knowsTypes ? named : USUAL_TYPES)].map((name) => ({ name }));
    const setup = { folder: pathIn(base, '.changelog'), types, knowsTypes };
    return {
      tool: TOOL,
      what: `file in ${quote(setup.folder)}`,
      folders: [setup.folder],
      categoryName: 'type',
      categories: types,
      options: { '--issue': "is the pull request's number, which names the file." },
      isApproximate: true,
      keepsReleased: true,
      roleOf: (path) => roleOf(setup, path),
      read: (source) => read(setup, source),
      complete: (text, offset) => complete(setup, text, offset),
      make: (request) => make(setup, request),
    };
  },
};
