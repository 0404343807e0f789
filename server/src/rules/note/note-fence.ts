import type { Description } from '../../analysis/analysis';
import { sectionOf, type Draft } from '../../draft/draft';
import type { DraftNote } from '../../draft/note';
import type { NoteBlock } from '../../draft/note-blocks';
import { lineAt } from '../../text/lines';
import { covers, extentOf } from '../../text/span';
import { inBlock, noteRule, SOURCES, type Fix, type Problem } from '../rule';
import { consequenceFor } from './consequences';
import { fenceDefects, overlongFences, type FenceDefect } from './fence-defects';
import { fencedNotes, isWhole, meaningOf } from './meaning';
import { noteMarker } from './note-marker';

/** Words in a row, in any script, with no shell prompt or brace before them. */
const SENTENCE = /^(?![$>%{=]).*(?:[a-z`,] [a-z`]|[^ -~\s])/;

/** Whether the block may be output, or a quotation, that only looks like the note. */
function mayBeSample(draft: Draft, note: DraftNote, block: NoteBlock): boolean {
  const section = sectionOf(draft, 'release-note');
  const isInSection = (offset: number): boolean => section !== undefined && covers(section, offset);

  if (block.opening.isTagged) {
    // A sample is indented or quoted, below a sentence such as "Write it like this:".
    const lineStart = lineAt(draft.lines, block.start).start;
    const isIntroduced = draft.authored.slice(0, lineStart).trimEnd().endsWith(':');
    return isIntroduced && lineStart < block.start && !isInSection(lineStart);
  }

  if (meaningOf(note) === 'none') {
    return false;
  }
  const candidates = draft.codeBlocks.filter(
    (code) => isInSection(code.start) && !code.info.startsWith('docs'),
  );
  return candidates.length > 1 || !SENTENCE.test(block.text);
}

/** The fix for all the defects. It is automatic unless it drops words or may promote a sample. */
function correction(
  draft: Draft,
  note: DraftNote,
  block: NoteBlock,
  defects: readonly FenceDefect[],
): Fix {
  const edits = defects.flatMap((defect) => defect.edits);
  const dropped = defects.map((defect) => defect.drops).filter((words) => words !== undefined);
  if (dropped.length > 0) {
    return { title: `Remove "${dropped.join(' ')}" from the fence`, edits, auto: false };
  }
  return { title: 'Correct the fences', edits, auto: !mayBeSample(draft, note, block) };
}

function hiddenBlockProblem({ opening }: NoteBlock, harm: string | undefined): Problem {
  const where = opening.place === 'comment' ? 'a comment' : 'another code block';
  const effect = harm ?? 'Reviewers will not see this as the note, though the bots read it,';
  return {
    span: opening,
    severity: harm === undefined ? 'warning' : 'error',
    message: `${effect} because it is inside ${where}. Move it out.`,
  };
}

function fenceProblem(
  description: Description,
  note: DraftNote,
  block: NoteBlock,
): Problem | undefined {
  const { draft, profile } = description;
  const { closing } = block;
  const isEmpty = block.text === '' && !note.saysNone;
  if (!closing || !profile.note || isEmpty || !isWhole(note)) {
    return undefined;
  }
  if (block.opening.place !== 'body') {
    return hiddenBlockProblem(block, consequenceFor(description, note));
  }

  const defects = fenceDefects(draft, block, closing, profile.note);
  // Most programs find their three backticks among more, so more are a defect only if one does not.
  const overlong = overlongFences(block, closing);
  if (defects.length === 0 && overlong && consequenceFor(description, note)) {
    defects.push(overlong);
  }

  const [first] = defects;
  if (!first) {
    return undefined;
  }

  const span = extentOf(defects.map((defect) => defect.span));
  const fixes = [correction(draft, note, block, defects)];
  const harm = consequenceFor(description, note);
  if (harm === undefined) {
    const message = `This note is read for now, but ${first.cause}, so a small edit can lose it. ${first.remedy}`;
    return { span, severity: 'warning', message, fixes };
  }
  return {
    span,
    severity: 'error',
    message: `${harm} because ${first.cause}. ${first.remedy}`,
    fixes,
  };
}

export const noteFence = noteRule({
  id: 'note-fence',
  severity: 'error',
  scope: 'fence',
  summary:
    'The block is not fenced exactly: its tag is misspelt, missing or spaced, it uses tildes, it is indented, or text shares a fence line.',
  why: 'The bots search for exact characters and do not parse Markdown, so a block that looks right can be missed by one or both. If both happen to cope, this is a warning.',
  source: SOURCES.generator,
  fix: 'Automatic: rewrite the fences. Offered if that would drop a word from the fence, or make a possible sample the note.',
  supersedes: [noteMarker],
  explains: 'note',
  examples: [
    { wrong: '```Release Notes\nNONE\n```', right: inBlock('NONE') },
    {
      wrong: '```release-note Added a `--dry-run` flag.```',
      right: inBlock('Added a `--dry-run` flag.'),
    },
  ],
  *check(description) {
    for (const { note, block } of fencedNotes(description)) {
      const problem = fenceProblem(description, note, block);
      if (problem) {
        yield problem;
      }
    }
  },
});
