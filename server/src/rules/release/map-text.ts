import { SECTION_KEY } from '../../formats/krel/map/fields';
import type { MapFile, NoteMap } from '../../formats/krel/map/read';
import { locator } from '../../formats/krel/map/scalar';
import { cutOff, foldedList, isEnclosed, lacksStop, takesPeriod } from '../../formats/krel/map/text';
import { editText, setText } from '../../formats/krel/map/write';
import type { Release } from '../../formats/krel/release';
import { applyEdits, insert, remove, replace, type Edit } from '../../text/edits';
import { matchesOf, matchSpan, spanAt, textOf, trimmed, type Span } from '../../text/span';
import { quote } from '../../text/words';
import { releaseRule, SOURCES, type Fix, type Problem } from '../rule';
import { MAP, mapWith, TEXT } from './samples';

const REFUSED = "sig-release's CI refuses such a map";

/** The first run of backticks that no run of the same length closes. */
function strayBacktick(text: string): Span | undefined {
  let open: RegExpExecArray | undefined;
  for (const run of matchesOf(/`+/g, text)) {
    if (open) open = run[0] === open[0] ? undefined : open;
    else if (text[run.index - 1] !== '\\') open = run;
  }
  return open && matchSpan(open);
}

function problemOf(file: MapFile, map: NoteMap, { profile }: Release): Problem | undefined {
  const { text = '' } = map.changes;
  const entry = map.entries.get('text');
  const cut = cutOff(file, map);
  if (cut) {
    const rest = textOf(file.text, cut).trim();
    const whole = `${text} ${rest}`.trim();
    const auto = /^#\d/.test(rest) && !rest.includes(' # ') && !foldedList(file, map);
    return {
      span: trimmed(file.text, cut),
      message:
        'The published note will stop here, because ` #` starts a YAML comment. Write the text below `text: |-`.',
      fixes: () => [{ title: 'Make it part of the text', auto, edits: setText(file, map, whole, cut) ?? [] }],
    };
  }
  if (!entry || text.trim() === '') {
    const place = entry ?? map.entries.get(SECTION_KEY) ?? map.entries.get('pr');
    const message = `${REFUSED}, because it has no \`releasenote.text\`. Give the note's text, even if it does not change.`;
    return { span: place?.key ?? spanAt(map.span.start), message, severity: 'error' };
  }

  const { start, end } = trimmed(text, spanAt(0, text.length));
  const [first, last] = [spanAt(start, 1), spanAt(end - 1, 1)];
  const at = (span: Span): Span => locator(file.text, entry, text)(span);
  const fix =
    (title: string, auto: boolean, ...edits: Edit[]): (() => Fix[]) =>
    () => [{ title, auto, edits: editText(file, map, edits) }];
  const control = /[^\P{Cc}\t\n\r]/u.exec(text);
  if (control) {
    const message = 'This control character will be published, and can keep the drafts from being read. Remove it.';
    const span = matchSpan(control);
    return { span: at(span), message, fixes: fix('Remove the character', false, remove(span)) };
  }
  const list = foldedList(file, map);
  if (list) {
    const edits = (): Edit[] => setText(file, map, applyEdits(text, list.edits).trimEnd()) ?? [];
    return {
      span: list.span,
      message:
        'This list will be published as one line, because YAML folds its lines. Write the text below `text: |-`.',
      fixes: () => [{ title: 'Write the text as a block', edits: edits() }],
    };
  }
  if (isEnclosed(text)) {
    const message = 'The quotes around this text will be published. Remove them.';
    return { span: at(first), message, fixes: fix('Remove the quotes', true, remove(first), remove(last)) };
  }
  if (lacksStop(text, profile)) {
    const mark = textOf(text, last);
    const problem = { span: at(last), message: `${REFUSED}. End the text with \`.\`, \`!\` or \`?\`.` };
    if (/[.!?]['"]$/.test(text.slice(0, end).slice(-2)))
      return { ...problem, fixes: fix(`Remove the last ${quote(mark)}`, false, remove(last)) };
    const edit = ',;:'.includes(mark) ? replace(last, '.') : insert(end, '.');
    const endsWithFence = /(?:```|~~~)$/.test(text.slice(0, end).slice(-3));
    return endsWithFence ? problem : { ...problem, fixes: fix('Add a period', takesPeriod(text), edit) };
  }
  if (text.slice(end).includes('\n')) {
    const indicator = /^([|>]\d?)[-+]?/.exec(textOf(file.text, entry.value));
    const header = indicator && spanAt(entry.value.start, indicator[0].length);
    const title = 'Remove the final line end';
    return {
      span: header ?? at(last),
      message: `The credit will be published on a line of its own, because the text ends with a line end. ${header ? `Write \`${indicator[1] ?? ''}-\`` : 'Remove it'}.`,
      fixes:
        header && !/^[|>]\+\d/.test(textOf(file.text, entry.value))
          ? [{ title, auto: true, edits: [replace(header, `${indicator[1] ?? ''}-`)] }]
          : fix(title, true, remove({ start: end, end: text.length })),
    };
  }
  const stray = strayBacktick(text);
  const message = 'A backtick has no partner, so it will be published. Pair it or remove it.';
  return stray && { span: at(stray), message };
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
    if (file.kind !== 'map') return;
    if (file.maps.length + file.faults.length === 0) {
      const message = 'This file holds no map. Give it `pr` and `releasenote.text`, or delete it.';
      yield { span: spanAt(0), severity: 'error', message };
    }
    for (const map of file.maps) {
      const problem = problemOf(file, map, release);
      const severity = lacksStop(map.changes.text ?? '', release.profile) ? 'error' : 'warning';
      if (problem) yield { severity, pull: map.pull, ...problem };
    }
  },
});
