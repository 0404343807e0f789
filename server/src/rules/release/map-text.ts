import { SECTION_KEY } from '../../formats/krel/map/fields';
import type { MapEntry, MapFile, NoteMap } from '../../formats/krel/map/read';
import { locator } from '../../formats/krel/map/scalar';
import {
  cutOff,
  foldedList,
  isEnclosed,
  lacksStop,
  takesPeriod,
} from '../../formats/krel/map/text';
import { editText, setText } from '../../formats/krel/map/write';
import type { Profile } from '../../profile/profile';
import { applyEdits, insert, remove, replace } from '../../text/edits';
import { matchesOf, matchSpan, spanAt, textOf, trimmed, type Span } from '../../text/span';
import { quote } from '../../text/words';
import { releaseRule, SOURCES, type Fix, type Problem } from '../rule';
import { MAP, mapWith, TEXT } from './samples';

const REFUSED = "sig-release's CI refuses such a map";

/** Matches a control character other than a tab or a line end. */
const CONTROL_CHARACTER = /[^\P{Cc}\t\n\r]/u;
/** Matches the start of a block scalar, such as `|`, `>+` or `|2-`. */
const BLOCK_HEADER = /^(?<style>[|>]\d?)[-+]?/;
/** Matches a header such as `|+2`, whose digit follows its sign. */
const HEADER_WITH_LATE_DIGIT = /^[|>]\+\d/;

/** The text of a map, which is not blank, and where it is written. */
interface MapText {
  file: MapFile;
  map: NoteMap;
  entry: MapEntry;
  text: string;
  /** The first character of the text that is not white space. */
  first: Span;
  /** The last character of the text that is not white space. */
  last: Span;
}

/** Where a span of the text stands in the file. */
function inFile({ file, entry, text }: MapText, span: Span): Span {
  return locator(file.text, entry, text)(span);
}

/** Makes a fix that edits the text into one that edits the file, once someone asks for it. */
function fixInFile({ file, map }: MapText, fix: Fix): () => Fix[] {
  return () => [{ ...fix, edits: editText(file, map, fix.edits) }];
}

/** Finds a text such as `Reverted #5.`, which YAML ends at the `#`. */
function cutOffProblem(file: MapFile, map: NoteMap): Problem | undefined {
  const comment = cutOff(file, map);
  if (!comment) {
    return undefined;
  }

  const rest = textOf(file.text, comment).trim();
  const whole = `${map.changes.text ?? ''} ${rest}`.trim();
  const isSurelyText = /^#\d/.test(rest) && !rest.includes(' # ');
  const auto = isSurelyText && !foldedList(file, map);
  return {
    span: trimmed(file.text, comment),
    message:
      'The published note will stop here, because ` #` starts a YAML comment. Write the text below `text: |-`.',
    fixes: () => [
      { title: 'Make it part of the text', auto, edits: setText(file, map, whole, comment) ?? [] },
    ],
  };
}

function missingTextProblem({ entries, span }: NoteMap): Problem {
  const nearest = entries.get('text') ?? entries.get(SECTION_KEY) ?? entries.get('pr');
  return {
    span: nearest?.key ?? spanAt(span.start),
    message: `${REFUSED}, because it has no \`releasenote.text\`. Give the note's text, even if it does not change.`,
    severity: 'error',
  };
}

function controlCharacterProblem(subject: MapText): Problem | undefined {
  const match = CONTROL_CHARACTER.exec(subject.text);
  if (!match) {
    return undefined;
  }

  const span = matchSpan(match);
  return {
    span: inFile(subject, span),
    message:
      'This control character will be published, and can keep the drafts from being read. Remove it.',
    fixes: fixInFile(subject, {
      title: 'Remove the character',
      auto: false,
      edits: [remove(span)],
    }),
  };
}

/** Finds a list that is not below `text: |-`, so that YAML joins its lines. */
function foldedListProblem({ file, map, text }: MapText): Problem | undefined {
  const list = foldedList(file, map);
  if (!list) {
    return undefined;
  }

  return {
    span: list.span,
    message:
      'This list will be published as one line, because YAML folds its lines. Write the text below `text: |-`.',
    fixes() {
      const unfolded = applyEdits(text, list.edits).trimEnd();
      return [{ title: 'Write the text as a block', edits: setText(file, map, unfolded) ?? [] }];
    },
  };
}

/** Finds quotes that are part of the text, as they are below `text: |-`. */
function enclosingQuotesProblem(subject: MapText): Problem | undefined {
  const { text, first, last } = subject;
  if (!isEnclosed(text)) {
    return undefined;
  }

  const edits = [remove(first), remove(last)];
  return {
    span: inFile(subject, first),
    message: 'The quotes around this text will be published. Remove them.',
    fixes: fixInFile(subject, { title: 'Remove the quotes', auto: true, edits }),
  };
}

/** The edit of a text that makes it end with punctuation. Nothing can follow a closing fence. */
function finalStopFix({ text, last }: MapText): Fix | undefined {
  const lastCharacter = textOf(text, last);
  const ending = text.slice(0, last.end).slice(-3);
  if (ending === '```' || ending === '~~~') {
    return undefined;
  }

  const hasQuoteAfterStop = /[.!?]['"]$/.test(ending);
  if (hasQuoteAfterStop) {
    return { title: `Remove the last ${quote(lastCharacter)}`, auto: false, edits: [remove(last)] };
  }

  const edit = ',;:'.includes(lastCharacter) ? replace(last, '.') : insert(last.end, '.');
  return { title: 'Add a period', auto: takesPeriod(text), edits: [edit] };
}

function finalStopProblem(subject: MapText, profile: Profile): Problem | undefined {
  if (!lacksStop(subject.text, profile)) {
    return undefined;
  }

  const fix = finalStopFix(subject);
  return {
    span: inFile(subject, subject.last),
    message: `${REFUSED}. End the text with \`.\`, \`!\` or \`?\`.`,
    fixes: fix && fixInFile(subject, fix),
  };
}

/** Finds a text that ends with a line end, as one below `text: |` does. */
function finalLineEndProblem(subject: MapText): Problem | undefined {
  const { file, entry, text, last } = subject;
  if (!text.slice(last.end).includes('\n')) {
    return undefined;
  }

  const consequence =
    'The credit will be published on a line of its own, because the text ends with a line end.';
  const title = 'Remove the final line end';
  const removal = remove({ start: last.end, end: text.length });
  const fixes = fixInFile(subject, { title, auto: true, edits: [removal] });

  const written = textOf(file.text, entry.value);
  const header = BLOCK_HEADER.exec(written);
  if (!header) {
    return { span: inFile(subject, last), message: `${consequence} Remove it.`, fixes };
  }

  const span = matchSpan(header, entry.value.start);
  const newHeader = `${header.groups?.style ?? ''}-`;
  const message = `${consequence} Write \`${newHeader}\`.`;
  if (HEADER_WITH_LATE_DIGIT.test(written)) {
    return { span, message, fixes };
  }
  return { span, message, fixes: [{ title, auto: true, edits: [replace(span, newHeader)] }] };
}

/** Finds the first run of backticks that no run of the same length closes. */
function strayBacktickProblem(subject: MapText): Problem | undefined {
  const { text } = subject;
  let open: RegExpExecArray | undefined;
  for (const run of matchesOf(/`+/g, text)) {
    const isEscaped = text[run.index - 1] === '\\';
    if (!open && !isEscaped) {
      open = run;
    } else if (run[0] === open?.[0]) {
      open = undefined;
    }
  }
  if (!open) {
    return undefined;
  }

  return {
    span: inFile(subject, matchSpan(open)),
    message: 'A backtick has no partner, so it will be published. Pair it or remove it.',
  };
}

/** Only the first problem of a text is reported, since mending it may change the others. */
function firstProblemOf(file: MapFile, map: NoteMap, profile: Profile): Problem | undefined {
  const cut = cutOffProblem(file, map);
  if (cut) {
    return cut;
  }

  const { text = '' } = map.changes;
  const entry = map.entries.get('text');
  if (!entry || text.trim() === '') {
    return missingTextProblem(map);
  }

  const { start, end } = trimmed(text, spanAt(0, text.length));
  const subject = { file, map, entry, text, first: spanAt(start, 1), last: spanAt(end - 1, 1) };
  return (
    controlCharacterProblem(subject) ??
    foldedListProblem(subject) ??
    enclosingQuotesProblem(subject) ??
    finalStopProblem(subject, profile) ??
    finalLineEndProblem(subject) ??
    strayBacktickProblem(subject)
  );
}

export const mapText = releaseRule({
  id: 'map-text',
  severity: 'warning',
  summary:
    "A map's text is missing, has no final punctuation, is cut off by ` #`, ends with a line end, is enclosed in quotes, or has an odd backtick, a control character or a list that YAML folds.",
  why: "krel publishes the text exactly as YAML reads it. It is an error if sig-release's CI refuses the map, which wants a text that ends with `.`, `!` or `?`.",
  source: SOURCES.releaseTeam,
  fix: 'Adds the period, keeps an issue number in the text, and removes the line end or the quotes. Anything less certain is offered.',
  examples: [
    { file: MAP, wrong: mapWith('Removed the gadget cache'), right: mapWith(TEXT) },
    {
      file: MAP,
      wrong: mapWith('>-\n    Removed:\n    - the gadget cache.'),
      right: mapWith('|-\n    Removed:\n    - the gadget cache.'),
    },
    { file: MAP, wrong: mapWith('Reverted #5.'), right: mapWith('|-\n    Reverted #5.') },
    { file: MAP, wrong: mapWith(`|\n    ${TEXT}`), right: mapWith(`|-\n    ${TEXT}`) },
  ],
  *check({ file, release }) {
    if (file.kind !== 'map') {
      return;
    }
    if (file.maps.length + file.faults.length === 0) {
      const message = 'This file holds no map. Give it `pr` and `releasenote.text`, or delete it.';
      yield { span: spanAt(0), severity: 'error', message };
    }
    for (const map of file.maps) {
      const problem = firstProblemOf(file, map, release.profile);
      const severity = lacksStop(map.changes.text ?? '', release.profile) ? 'error' : 'warning';
      if (problem) {
        yield { severity, pull: map.pull, ...problem };
      }
    }
  },
});
