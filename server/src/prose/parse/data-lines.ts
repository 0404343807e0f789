/**
 * Finds the samples of YAML, settings and other data in a note, which must not be edited as
 * English.
 */
import type { Line } from '../../text/lines';
import { textOf } from '../../text/span';

/** Any key, with any value or none: `Name: two words`. \uE001 is the filler of a quotation. */
const KEY = /^\s*(?:- )?[\w"./\uE001-]{1,80}:(?:\s|$)/;
/** A key in lower case with no value: `spec:`. */
const BARE_KEY = /^\s*[a-z][\w./-]{0,80}:\s*$/;
/** A key in lower case with one word for its value: `replicas: 3`. */
const KEY_AND_WORD = String.raw`[a-z\uE001][\w./\uE001-]{0,80}: {1,9}\S{0,200}[^\s.]`;
/** A setting: `limit = 3`. */
const ASSIGNMENT = String.raw`[\w.-]{1,80} ?= ?\S{1,200}`;
/**
 * A line that no sentence looks like. It may be an item of a list, and may end in a `#` comment.
 */
const PLAIN_DATA = new RegExp(String.raw`^\s*(?:- )?(?:${KEY_AND_WORD}|${ASSIGNMENT})\s*(?:#.*)?$`);
/** An indented line, or an item of one word: `- gadgets`. */
const NESTED_VALUE = /^(?:\s+\S|- \S+$)/;
/** An item of several words: `- Fixed a leak`. */
const ITEM_OF_WORDS = /^\s*[-*] \S+ \S/;

/**
 * Whether a line shows by itself that it is data. "kubelet:" above a list of sentences is a
 * heading.
 */
function isSurelyData(texts: readonly string[], index: number): boolean {
  const text = texts[index] ?? '';
  if (PLAIN_DATA.test(text)) {
    return true;
  }
  if (index === 0 || !BARE_KEY.test(text)) {
    return false;
  }

  const below = texts[index + 1] ?? '';
  const isAboveProse = ITEM_OF_WORDS.test(below) && !KEY.test(below);
  return !isAboveProse;
}

/** On the first line, a key with a value may be "component: What changed". */
function startsWithKey(text: string, index: number): boolean {
  return index === 0 ? BARE_KEY.test(text) : KEY.test(text);
}

/** Consecutive lines that look like keys and their values. */
interface KeyRun {
  lines: Line[];
  /** One of the lines is surely data, so all of them are. */
  isData: boolean;
}

/**
 * The lines that are data: those in a `~~~` fence, and each run of keys in which one line is surely
 * data.
 */
export function dataLines(masked: string, lines: readonly Line[]): Set<Line> {
  const texts = lines.map((line) => textOf(masked, line));
  const fenced: Line[] = [];
  const runs: KeyRun[] = [];
  let run: KeyRun | undefined;
  let isInFence = false;

  for (const [index, line] of lines.entries()) {
    const text = textOf(masked, line);
    if (text.startsWith('~~~')) {
      isInFence = !isInFence;
    }
    if (isInFence) {
      fenced.push(line);
      continue;
    }

    const isData = isSurelyData(texts, index);
    const continuesRun = run !== undefined && NESTED_VALUE.test(text);
    if (!isData && !continuesRun && !startsWithKey(text, index)) {
      run = undefined;
      continue;
    }
    if (!run) {
      run = { lines: [], isData: false };
      runs.push(run);
    }
    run.lines.push(line);
    run.isData ||= isData;
  }

  const inRuns = runs.filter(({ isData }) => isData).flatMap((dataRun) => dataRun.lines);
  return new Set([...fenced, ...inRuns]);
}
