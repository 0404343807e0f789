/** The files of a release as the rules' subject. */
import {
  DISABLE,
  findSuppressions,
  suppressionsInMarkdown,
  yamlCommentsIn,
  type Suppression,
} from '../draft/suppressions';
import { changedFields } from '../formats/krel/map/apply';
import { readMapFile, type MapFile, type NoteMap } from '../formats/krel/map/read';
import { locator } from '../formats/krel/map/scalar';
import { cutOff, foldedList, isEnclosed, lacksStop } from '../formats/krel/map/text';
import { editText, newMap } from '../formats/krel/map/write';
import { releaseOf, withFile, type FileInRelease, type ReleaseFile } from '../formats/krel/release';
import type { Profile } from '../profile/profile';
import { problemsIn } from '../prose/index';
import { splitLines } from '../text/lines';
import { trimmed } from '../text/span';
import { fixAll } from './fix-all';
import { actionBuried } from './release/action-buried';
import { mapInvalid } from './release/map-invalid';
import { mapKeyIgnored } from './release/map-key-ignored';
import { mapPublishes } from './release/map-publishes';
import { mapText } from './release/map-text';
import { mapUnused } from './release/map-unused';
import { releaseEntry } from './release/release-entry';
import { releaseOutOfSync } from './release/release-out-of-sync';
import type { Rule, SubjectKind } from './rule';
import { findingsIn } from './runner';
import { styleRules, type StyledNote } from './style/index';

export const RELEASE_RULES: readonly Rule<FileInRelease>[] = [
  mapInvalid,
  mapKeyIgnored,
  mapText,
  mapUnused,
  mapPublishes,
  releaseOutOfSync,
  releaseEntry,
  actionBuried,
];

/**
 * Each fix of a map's text is read back by the YAML parser, so without a limit a huge text would
 * take quadratic time.
 */
const MOST_STYLE_FIXES = 100;

/** Whether YAML reads a map's text otherwise than its author meant. */
function isMisread(file: MapFile, map: NoteMap, text: string): boolean {
  return cutOff(file, map) !== undefined || foldedList(file, map) !== undefined || isEnclosed(text);
}

/** A map's text for the style rules. A misread text is skipped, since polishing would hide that. */
function noteToStyle(file: MapFile, map: NoteMap, profile: Profile): StyledNote | undefined {
  const { text } = map.changes;
  const entry = map.entries.get('text');
  if (text === undefined || !entry || isMisread(file, map, text)) {
    return undefined;
  }

  const locate = locator(file.text, entry, text);
  let problemCount = 0;
  const place: StyledNote['place'] = ({ topic, span, message, fixes }) => {
    // The rule `map-text` reports a missing final period.
    const isAtEnd = span.end >= text.trimEnd().length;
    if (topic === 'period' && isAtEnd && lacksStop(text, profile)) {
      return undefined;
    }

    problemCount++;
    const offered = problemCount <= MOST_STYLE_FIXES ? fixes : [];
    return {
      span: locate(span),
      message,
      pull: map.pull,
      fixes: () => offered.map((fix) => ({ ...fix, edits: editText(file, map, fix.edits) })),
    };
  };
  return { problems: problemsIn(text, profile), place };
}

const STYLE_RULES = styleRules(({ file, release }: FileInRelease) => {
  if (file.kind !== 'map') {
    return [];
  }
  const notes = file.maps.map((map) => noteToStyle(file, map, release.profile));
  return notes.filter((note) => note !== undefined);
});

function suppressionsIn(file: ReleaseFile): Suppression[] {
  const { text } = file;
  if (file.kind === 'markdown') {
    return suppressionsInMarkdown(text);
  }
  if (file.kind === 'json' || !text.includes(DISABLE)) {
    return [];
  }

  // Each `text` is passed as a code block, so that a comment above it holds for all its lines.
  const textEntries = file.maps
    .map((map) => map.entries.get('text'))
    .filter((entry) => entry !== undefined);
  const codeBlocks = textEntries.map(({ key, value }) =>
    trimmed(text, { start: key.start, end: value.end }),
  );
  const comments = yamlCommentsIn(text);
  const lines = splitLines(text);
  return findSuppressions({ text, lines, comments, codeBlocks });
}

/** Whether the maps that loaded before a fix still do, with nothing changed but their texts. */
function keepsMaps(before: ReleaseFile, after: ReleaseFile): boolean {
  if (before.kind !== 'map' || after.kind !== 'map') {
    return false;
  }
  if (before.faults.length > 0) {
    return after.maps.length >= before.maps.length;
  }
  if (after.faults.length > 0) {
    return false;
  }

  return before.maps.every((oldMap, index) => {
    const fixed = after.maps[index];
    if (!fixed || fixed.pull !== oldMap.pull) {
      return false;
    }
    return changedFields(fixed.changes, oldMap.changes).length === 0;
  });
}

/** How the rules are run on a release's files. Only maps have automatic fixes. */
export const RELEASE_FILES: SubjectKind<FileInRelease> = {
  rulesFor: () => [...RELEASE_RULES, ...STYLE_RULES],
  textOf: ({ file }) => file.text,
  severitiesOf: ({ release }) => release.profile.severities,
  suppressionsIn: ({ file }) => suppressionsIn(file),
  withText({ file: { name }, release }, text) {
    const file = readMapFile(name, text);
    return { file, release: withFile(release, file) };
  },
  isHarmless: (before, after) => keepsMaps(before.file, after.file),
};

/**
 * A map file as a release of its own. That is enough for its automatic fixes, which need no other
 * file.
 */
const alone = (file: MapFile, profile: Profile): FileInRelease => ({
  file,
  release: releaseOf([file], profile),
});

/** A map after `--fix`. */
export const fixedMap = (file: MapFile, profile: Profile): MapFile =>
  readMapFile(file.name, fixAll(RELEASE_FILES, alone(file, profile), 'all'));

/** A note's text as `--fix` would leave it in a map, and what the style rules still have to say. */
export function polishNote(text: string, profile: Profile): { text: string; advice: string[] } {
  const file = fixedMap(readMapFile('', newMap(1, text.trim())), profile);
  const findings = findingsIn(RELEASE_FILES, alone(file, profile), { rules: STYLE_RULES });
  const messages = new Set(findings.map(({ message }) => message));
  return { text: file.maps[0]?.changes.text ?? text, advice: [...messages] };
}
