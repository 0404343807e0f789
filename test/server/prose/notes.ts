import { KUBERNETES_VOCABULARY } from '../../../server/src/dialects/kubernetes/vocabulary';
import { problemsIn } from '../../../server/src/prose/index';
import { PAST_SENTENCES, RELEASE_TEAM_STYLE, type HouseStyle, type StyleGuide } from '../../../server/src/prose/style';
import { NO_VOCABULARY } from '../../../server/src/prose/vocabulary';
import { everyFixOf, isFixable } from '../../../server/src/rules/finding';
import { fixAll } from '../../../server/src/rules/fix-all';
import type { SubjectKind } from '../../../server/src/rules/rule';
import { findingsIn } from '../../../server/src/rules/runner';
import { styleRules } from '../../../server/src/rules/style/index';
import { applyEdits } from '../../../server/src/text/edits';
import { textOf } from '../../../server/src/text/span';

export const inStyle = (style: HouseStyle): StyleGuide => ({ style, vocabulary: KUBERNETES_VOCABULARY });

export const KUBERNETES = inStyle(RELEASE_TEAM_STYLE);

export const NO_WORDS: StyleGuide = { style: PAST_SENTENCES, vocabulary: NO_VOCABULARY };

interface Bare {
  text: string;
  guide: StyleGuide;
  off?: string[];
}

const RULES = styleRules(({ text, guide }: Bare) => [
  { problems: problemsIn(text, guide), place: (problem) => problem },
]);

/** A note with nothing around it. */
const BARE: SubjectKind<Bare> = {
  rulesFor: () => RULES,
  textOf: ({ text }) => text,
  severitiesOf: ({ off = [] }) => Object.fromEntries(off.map((id) => [id, 'off'])),
  suppressionsIn: () => [],
  withText: (note, text) => ({ ...note, text }),
  isHarmless: () => true,
};

export const polished = (text: string, guide = KUBERNETES, off?: string[]) =>
  fixAll(BARE, { text, guide, off }, 'style');

/** The problems, each with the text that it marks and the note after each of its fixes. */
export const reports = (text: string, guide = KUBERNETES) =>
  findingsIn(BARE, { text, guide }).map((finding) => ({
    rule: finding.rule,
    marked: textOf(text, finding.span),
    isAuto: isFixable(finding),
    results: everyFixOf(finding).map(({ edits }) => applyEdits(text, edits)),
  }));

/** The titles of the fixes that are only offered. */
export const offers = (note: string, guide = KUBERNETES) =>
  problemsIn(note, guide).flatMap(({ fixes }) => fixes.filter(({ auto }) => !auto).map(({ title }) => title));
