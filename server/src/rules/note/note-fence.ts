import { sectionOf, type Draft } from '../../draft/draft';
import { lineAt } from '../../text/lines';
import { covers } from '../../text/span';
import type { Description } from '../../analysis/analysis';
import type { DraftNote } from '../../draft/note';
import type { NoteBlock } from '../../draft/note-blocks';
import { inBlock, SOURCES, type Problem, type Rule } from '../rule';
import { fenceDefects } from './fence-defects';
import { fencedNotes, isWhole, meaningOf } from './meaning';
import { noteMarker } from './note-marker';
import { consequenceFor } from './consequences';

/** Words in a row, in any script, and no prompt or bracket before them. */
const SENTENCE = /^(?![$>%{=]).*(?:[a-z`,] [a-z`]|[^ -~\s])/;

/** Whether the block may be output, or a quotation, that only looks like the note. */
function mayBeSample(draft: Draft, note: DraftNote, block: NoteBlock): boolean {
  const { start } = lineAt(draft.lines, block.start);
  const section = sectionOf(draft, 'release-note');
  const isIntroduced = draft.authored.slice(0, start).trimEnd().endsWith(':');
  if (block.opening.isTagged) return isIntroduced && start < block.start && !(section && covers(section, start));
  if (meaningOf(note) === 'none') return false;
  const blocks = draft.codeBlocks.filter((it) => section && covers(section, it.start) && !it.info.startsWith('docs'));
  return blocks.length > 1 || !SENTENCE.test(block.text);
}

function problemOf(description: Description, note: DraftNote, block: NoteBlock): Problem | undefined {
  const { draft, profile } = description;
  const { opening, closing } = block;
  if (!closing || !profile.note || (block.text === '' && !note.saysNone) || !isWhole(note)) return undefined;
  const defects = fenceDefects(draft, block, closing, profile.note);
  const [first] = defects;
  if (!first && opening.place === 'body') return undefined;
  const harm = consequenceFor(description, note);
  const severity = harm === undefined ? 'warning' : 'error';
  if (!first || opening.place !== 'body') {
    const where = opening.place === 'comment' ? 'a comment' : 'another code block';
    const effect = harm ?? 'Reviewers will not see this as the note, though the bots read it,';
    return { span: opening, severity, message: `${effect} because it is inside ${where}. Move it out.` };
  }
  const dropped = defects.flatMap(({ drops }) => drops ?? []);
  return {
    span: {
      start: Math.min(...defects.map(({ span }) => span.start)),
      end: Math.max(...defects.map(({ span }) => span.end)),
    },
    severity,
    message:
      harm === undefined
        ? `This note is read for now, but ${first.cause}, so a small edit can lose it. ${first.remedy}`
        : `${harm} because ${first.cause}. ${first.remedy}`,
    fixes: [
      {
        title: dropped.length > 0 ? `Remove "${dropped.join(' ')}" from the fence` : 'Correct the fences',
        edits: defects.flatMap(({ edits }) => edits),
        auto: dropped.length === 0 && !mayBeSample(draft, note, block),
      },
    ],
  };
}

export const noteFence: Rule = {
  id: 'note-fence',
  group: 'note',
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
    { wrong: '```release-note Added a `--dry-run` flag.```', right: inBlock('Added a `--dry-run` flag.') },
  ],
  check: (description) =>
    fencedNotes(description).flatMap(({ note, block }) => problemOf(description, note, block) ?? []),
};
