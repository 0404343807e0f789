import { NOTE_BLOCK, type Role } from '../dialects/dialect';
import { guidanceKey, type Profile } from '../profile/profile';
import { mask } from '../text/inline';
import { lineAt, splitLines, type Line } from '../text/lines';
import { findCovering, textOf, type Span } from '../text/span';
import { findBotText } from './bot-text';
import { findCherryPick, type CherryPick } from './cherry-pick';
import { findCommandLines, type CommandLine } from './command-lines';
import type { NoteBlock } from './note-blocks';
import { findNoteCandidates, type NoteCandidates } from './note-candidates';
import type { NoteSource } from './note-source';
import { readOutline, type Outline } from './outline';
import { findBatchReferences, findReferences, type Reference } from './references';
import { findHeadings, findSections, type Heading, type DescriptionSection } from './sections';
import { findSuppressions, type Suppression } from './suppressions';

/** One description as its author means it. Offsets count from the start of `text`. */
export interface Draft extends Outline, NoteCandidates {
  text: string;
  lines: Line[];
  /** What the author wrote: `prose` with blanks for the template's headings and guidance. */
  authored: string;
  /** What bots wrote into the description. `prose` has blanks there. */
  botText: Span[];
  headings: Heading[];
  sections: DescriptionSection[];
  commands: CommandLine[];
  references: Reference[];
  suppressions: Suppression[];
  isMergeMessage: boolean;
  cherryPick?: CherryPick;
  /**
   * The offset from which an unclosed comment or code block swallows the text, or Infinity if none
   * does. From there Markdown's reading is not the author's, so rules stay quiet about it.
   */
  unclosedAt: number;
}

/** Whether Markdown reads a note's block on past the place where its author meant it to end. */
function isRunaway(source: NoteSource, block: NoteBlock): boolean {
  const { opening, closing, innerFences } = block;
  if (opening.place !== 'body') {
    return false;
  }
  if (!closing || innerFences.length > 0) {
    return true;
  }

  const rendered = findCovering(source.codeBlocks, closing.start);
  return rendered !== undefined && rendered.end > lineAt(source.lines, closing.start).end;
}

function firstUnclosedOffset(source: NoteSource, noteBlocks: readonly NoteBlock[]): number {
  const runaway = noteBlocks.find((block) => isRunaway(source, block));
  let offset = runaway?.start ?? Infinity;

  for (const last of [source.comments.at(-1), source.codeBlocks.at(-1)]) {
    if (last && !last.closed) {
      offset = Math.min(offset, last.start);
    }
  }
  return offset;
}

/** The lines that repeat the template's instructions to the author. */
function guidanceLines(text: string, lines: readonly Line[], profile: Profile): Line[] {
  if (profile.guidance.size === 0) {
    return [];
  }
  return lines.filter((line) => profile.guidance.has(guidanceKey(textOf(text, line))));
}

function templateHeadings(sections: readonly DescriptionSection[]): Heading[] {
  return sections.filter((section) => section.exact).map((section) => section.heading);
}

/** The author's own directives, and one for each stretch that a bot wrote. */
function suppressionsIn(source: NoteSource): Suppression[] {
  const ofBots = source.botText.map((span) => ({ ...span, rules: [], keepsErrors: true }));
  return [...findSuppressions(source), ...ofBots];
}

/**
 * Parsing never fails, and takes time in proportion to the text. `host` is the GitHub whose links
 * are references.
 */
export function parseDraft(
  text: string,
  profile: Profile,
  host: string,
  isMergeMessage = false,
): Draft {
  const lines = splitLines(text);
  const rendered = readOutline(text, lines);
  const botText = findBotText(text, lines, rendered, profile.template);
  const outline = { ...rendered, prose: mask(rendered.prose, botText, ' ') };

  const headings = findHeadings(text, outline, lines);
  const sections = findSections(text, headings, profile.sections);
  const withoutGuidance = mask(outline.prose, guidanceLines(text, lines, profile), ' ');
  const authored = mask(withoutGuidance, templateHeadings(sections), ' ');

  const source = { text, lines, botText, headings, sections, authored, ...outline };
  const { notes, noteBlocks, byHabit } = findNoteCandidates(source, profile.note ?? NOTE_BLOCK);
  const batch = isMergeMessage ? findBatchReferences(textOf(text, lineAt(lines, 0))) : [];

  return {
    notes,
    noteBlocks,
    byHabit,
    commands: findCommandLines(text, lines, outline, authored),
    // GitHub acts on a closing keyword whoever wrote it, so the bots' text is searched too.
    references: [...batch, ...findReferences(rendered.prose, host)],
    suppressions: suppressionsIn(source),
    isMergeMessage,
    cherryPick: findCherryPick(outline.prose),
    unclosedAt: firstUnclosedOffset(source, noteBlocks),
    ...source,
  };
}

export function sectionOf(draft: Draft, role: Role): DescriptionSection | undefined {
  return draft.sections.find((section) => section.role === role);
}
