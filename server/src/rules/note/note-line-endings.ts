import { replace } from '../../text/edits';
import { textOf } from '../../text/span';
import { auto, inBlock, noteRule, SOURCES } from '../rule';
import { generatorConsequence } from './consequences';
import { noteDeprecation } from './note-deprecation';

const LOG = '```\r\nerror: no gadget\r\n```\r\n';

export const noteLineEndings = noteRule({
  id: 'note-line-endings',
  severity: 'error',
  scope: 'generator',
  summary: 'Mixed line endings change what is published.',
  why: 'The generator prefers any code block with CRLF line ends, such as a pasted log, to a note with LF, and it cannot read a block that mixes them. VS Code evens out line ends when it opens a file, so this shows on the command line and in other editors.',
  source: SOURCES.generator,
  fix: "Automatic: end the note's lines with CRLF, which the generator tries first.",
  supersedes: [noteDeprecation],
  examples: [
    {
      wrong: LOG + inBlock('Added a gadget cache.'),
      right: LOG + inBlock('Added a gadget cache.').replaceAll('\n', '\r\n'),
    },
  ],
  *check(description) {
    const { text, notes } = description.draft;
    const [note] = notes;
    if (!note?.holder.block?.closing || !text.includes('\r')) {
      return;
    }

    const written = textOf(text, note.holder);
    const withCrlf = written.replace(/\r*\n|\r+/g, '\r\n');
    if (withCrlf === written) {
      return;
    }

    const harm = generatorConsequence(description, note);
    if (harm === undefined) {
      return;
    }
    yield {
      span: note.holder,
      message: `${harm} because of the description's line endings. End the note's lines with CRLF, or use one ending throughout.`,
      fixes: [auto("End the note's lines with CRLF", replace(note.holder, withCrlf))],
    };
  },
});
