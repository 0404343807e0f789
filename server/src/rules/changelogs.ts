/** The drafted section of a project's own changelog as the rules' subject. */
import { findSuppressions } from '../draft/suppressions';
import {
  draftSection,
  entriesIn,
  readChangelog,
  type ChangelogFile,
  type ListItem,
} from '../formats/changelog/document';
import { partsOf } from '../formats/changelog/entry-parts';
import type { Look } from '../formats/changelog/look';
import type { Profile } from '../profile/profile';
import { problemsIn } from '../prose/index';
import { shiftFix } from '../text/fix';
import { scanInline } from '../text/inline';
import { shift, textOf } from '../text/span';
import type { SubjectKind } from './rule';
import { styleRules, type StyledNote } from './style/index';

export interface DraftedChangelog {
  file: ChangelogFile;
  profile: Profile;
  look: Look;
  /** Picks the entries that are checked. It is asked again after each fix. */
  entriesOf: (file: ChangelogFile) => ListItem[];
}

/** Released sections have none. */
export function draftedEntries(file: ChangelogFile): ListItem[] {
  const section = draftSection(file);
  return section ? entriesIn(section) : [];
}

function notesToStyle({ file, profile, look, entriesOf }: DraftedChangelog): StyledNote[] {
  const { style, vocabulary } = profile;
  const period = look.citation.endsWith('.') ? false : (look.period ?? style.period);
  const guide = { vocabulary, style: { ...style, period, commitPrefix: look.keepPrefix || style.commitPrefix } };
  return entriesOf(file)
    .map((entry) => partsOf(file.text, entry))
    .map(({ words }) => ({
      problems: problemsIn(textOf(file.text, words), guide),
      place: ({ span, message, fixes }) => ({
        span: shift(span, words.start),
        message,
        fixes: fixes.map((fix) => shiftFix(fix, words.start)),
      }),
    }));
}

const STYLE_RULES = styleRules(notesToStyle);

function citationsOf({ file, entriesOf }: DraftedChangelog): string {
  const parts = entriesOf(file).map((entry) => partsOf(file.text, entry));
  return JSON.stringify(parts.map(({ opening, tail }) => opening + tail));
}

export const CHANGELOGS: SubjectKind<DraftedChangelog> = {
  rulesFor: () => STYLE_RULES,
  textOf: ({ file }) => file.text,
  severitiesOf: ({ profile }) => profile.severities,
  suppressionsIn: ({ file: { text, lines } }) =>
    text.includes('relnote-disable')
      ? findSuppressions({ text, lines, comments: scanInline(text).comments, codeBlocks: [] })
      : [],
  withText: (subject, text) => ({ ...subject, file: readChangelog(text) }),
  isHarmless: (before, after) => citationsOf(before) === citationsOf(after),
};
