/** The next section of a project's own changelog as the rules' subject. */
import { suppressionsInMarkdown } from '../draft/suppressions';
import {
  nextSection,
  entriesIn,
  readChangelog,
  type ChangelogFile,
  type ListItem,
} from '../formats/changelog/document';
import { partsOf } from '../formats/changelog/entry-parts';
import type { Look } from '../formats/changelog/look';
import type { Profile } from '../profile/profile';
import { problemsIn } from '../prose/index';
import type { StyleGuide } from '../prose/style';
import { shiftFix } from '../text/fix';
import { shift, textOf } from '../text/span';
import type { SubjectKind } from './rule';
import { styleRules, type StyledNote } from './style/index';

export interface ChangelogSubject {
  file: ChangelogFile;
  profile: Profile;
  look: Look;
  /** Picks the entries that are checked. It is asked again after each fix. */
  entriesOf: (file: ChangelogFile) => ListItem[];
}

/** The entries of the next section. Those of released sections are not checked. */
export function nextSectionEntries(file: ChangelogFile): ListItem[] {
  const section = nextSection(file);
  return section ? entriesIn(section) : [];
}

/** The project's style, adjusted to how its changelog's entries are really written. */
function guideFor({ style, vocabulary }: Profile, look: Look): StyleGuide {
  // Where the citation ends an entry with a period, the words before it have none.
  const period = look.citation.endsWith('.') ? false : (look.period ?? style.period);
  const commitPrefix = look.keepPrefix || style.commitPrefix;
  return { vocabulary, style: { ...style, period, commitPrefix } };
}

function notesToStyle({ file, profile, look, entriesOf }: ChangelogSubject): StyledNote[] {
  const guide = guideFor(profile, look);
  return entriesOf(file).map((entry): StyledNote => {
    const { words } = partsOf(file.text, entry);
    return {
      problems: problemsIn(textOf(file.text, words), guide),
      place: ({ span, message, fixes }) => ({
        span: shift(span, words.start),
        message,
        fixes: fixes.map((fix) => shiftFix(fix, words.start)),
      }),
    };
  });
}

const STYLE_RULES = styleRules(notesToStyle);

/** All that stands around the entries' words, which no style fix may change. */
function citationsOf({ file, entriesOf }: ChangelogSubject): string {
  const parts = entriesOf(file).map((entry) => partsOf(file.text, entry));
  return JSON.stringify(parts.map(({ opening, tail }) => opening + tail));
}

export const CHANGELOGS: SubjectKind<ChangelogSubject> = {
  rulesFor: () => STYLE_RULES,
  textOf: ({ file }) => file.text,
  severitiesOf: ({ profile }) => profile.severities,
  suppressionsIn: ({ file }) => suppressionsInMarkdown(file.text),
  withText: (subject, text) => ({ ...subject, file: readChangelog(text) }),
  isHarmless: (before, after) => citationsOf(before) === citationsOf(after),
};
