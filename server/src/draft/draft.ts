import { NOTE_BLOCK, type Role } from '../dialects/dialect';
import { guidanceKey, type Profile } from '../profile/profile';
import { lineAt, splitLines, type Line } from '../text/lines';
import { findCovering, matchSpan, textOf, type Span } from '../text/span';
import { findBotText } from './bot-text';
import { findCommandLines, type CommandLine } from './command-lines';
import { notesInBlocks } from './fenced-notes';
import { mask } from '../text/inline';
import { readOutline, type Outline } from './outline';
import { findMarkedNotes } from './marked-notes';
import type { DraftNote } from './note';
import { findNoteBlocks, type NoteBlock } from './note-blocks';
import { findBatchReferences, findReferences, type Reference } from './references';
import { findHeadings, findSections, type Heading, type Section } from './sections';
import { findSuppressions, type Suppression } from './suppressions';

export interface CherryPick extends Span {
  parents: number[];
  /** The branch that it goes to, if it says. */
  branch?: string;
}

/** One description as its author means it. Offsets count from the start of `text`. */
export interface Draft extends Outline {
  text: string;
  lines: Line[];
  /** `prose` without the template's headings and guidance: what the author wrote. */
  authored: string;
  /** What bots wrote into it. `prose` has blanks there. */
  botText: Span[];
  headings: Heading[];
  sections: Section[];
  /** Every block that a reader or a bot could take for a note's, unless the project's notes are not fenced. */
  noteBlocks: NoteBlock[];
  notes: DraftNote[];
  commands: CommandLine[];
  references: Reference[];
  suppressions: Suppression[];
  isMergeMessage: boolean;
  cherryPick?: CherryPick;
  /**
   * From here on an unclosed comment or code block swallows the text, so that Markdown's reading is not the author's.
   * Rules stay quiet about what follows from that. Infinity if all is well.
   */
  unclosedAt: number;
}

const CHERRY_PICK =
  /^(?:Cherry pick of ((?:#\d{1,9},? (?:and )?){1,50})on (release-\d+\.\d+)|This is an automated cherry-pick of (#\d{1,9}))/m;

function findCherryPick(prose: string): CherryPick | undefined {
  const match = CHERRY_PICK.exec(prose);
  if (!match) return undefined;
  const parents = (match[1] ?? match[3] ?? '').match(/\d+/g)?.map(Number) ?? [];
  return { ...matchSpan(match), parents, branch: match[2] };
}

function firstUnclosed(outline: Outline, lines: readonly Line[], blocks: readonly NoteBlock[]): number {
  const isRunaway = ({ opening, closing, innerFences }: NoteBlock): boolean => {
    if (opening.place !== 'body') return false;
    if (!closing || innerFences.length > 0) return true;
    return (findCovering(outline.codeBlocks, closing.start)?.end ?? 0) > lineAt(lines, closing.start).end;
  };
  const unclosed = [outline.comments.at(-1), outline.codeBlocks.at(-1)].filter((it) => it?.closed === false);
  return Math.min(...[...unclosed, blocks.find(isRunaway)].map((it) => it?.start ?? Infinity));
}

/** Never fails, and takes time in proportion to the text. `host` is the GitHub whose links are references. */
export function parseDraft(text: string, profile: Profile, host: string, isMergeMessage = false): Draft {
  const lines = splitLines(text);
  const rendered = readOutline(text, lines);
  const botText = findBotText(text, lines, rendered, profile.template);
  const prose = mask(rendered.prose, botText, ' ');
  const outline = { ...rendered, prose };
  const headings = findHeadings(text, outline, lines);
  const sections = findSections(text, headings, profile.sections);
  const guidance = (profile.guidance.size > 0 ? lines : []).filter((line) =>
    profile.guidance.has(guidanceKey(textOf(text, line))),
  );
  const templateHeadings = sections.filter(({ exact }) => exact).map(({ heading }) => heading);
  const batch = isMergeMessage ? findBatchReferences(textOf(text, lineAt(lines, 0))) : [];
  const authored = mask(mask(prose, guidance, ' '), templateHeadings, ' ');
  const form = profile.note ?? NOTE_BLOCK;
  const parts = { text, lines, botText, headings, sections, authored, ...outline };
  const source = { form, ...parts };
  const noteBlocks = form.syntax === 'fence' ? findNoteBlocks(source) : [];
  return {
    noteBlocks,
    notes: form.syntax === 'fence' ? notesInBlocks(source, noteBlocks) : findMarkedNotes(source, form),
    commands: findCommandLines(text, lines, outline, authored),
    // GitHub acts on a keyword whoever wrote it.
    references: [...batch, ...findReferences(rendered.prose, host)],
    suppressions: [...findSuppressions(source), ...botText.map((span) => ({ ...span, rules: [], keepsErrors: true }))],
    isMergeMessage,
    cherryPick: findCherryPick(prose),
    unclosedAt: firstUnclosed(outline, lines, noteBlocks),
    ...parts,
  };
}

export const sectionOf = (draft: Draft, role: Role): Section | undefined =>
  draft.sections.find((section) => section.role === role);
