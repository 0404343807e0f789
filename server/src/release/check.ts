/** The findings in one file of a release, and the file after their automatic fixes. */
import { limited, type Finding } from '../rules/finding';
import type { FixScope } from '../rules/fix-all';
import { styleRuleId } from '../rules/style/index';
import { applyEdits, compatibleEdits, type Edit } from '../text/edits';
import { lacksStop } from './final-stop';
import type { MapFile } from './map/model';
import { readMapFile } from './map/read';
import { locator } from './map/scalar';
import { editText } from './map/write';
import { releaseOf, type Release, type ReleaseFile } from './release';
import { RELEASE_RULES } from './rules/index';
import { deferred, type ReleaseProblem } from './rules/rule';
import { styleProblems } from './style';

export type ReleaseFinding = Omit<Finding, 'fixes' | 'choices'> &
  Pick<ReleaseProblem, 'pull' | 'choices' | 'awaitsSync'> &
  Required<Pick<ReleaseProblem, 'fixes'>>;

/** Without the style rules, and without a limit. */
export function ruleFindings(file: ReleaseFile, release: Release): ReleaseFinding[] {
  return RELEASE_RULES.flatMap((rule) => {
    const chosen = release.profile.severities[rule.id];
    if (chosen === 'off') return [];
    return Array.from(
      rule.check(file, release),
      ({ span, message, severity, pull, fixes = [], choices, awaitsSync }) => ({
        rule: rule.id,
        group: 'structure' as const,
        severity: chosen ?? severity ?? rule.severity,
        message,
        span,
        pull,
        fixes,
        choices,
        awaitsSync,
      }),
    );
  });
}

function styleFindings(file: MapFile, { profile }: Release): ReleaseFinding[] {
  return file.maps.flatMap((map) => {
    const { text = '' } = map.changes;
    const entry = map.entries.get('text');
    // A missing final period is an error of its own here.
    const problems = styleProblems(file, map, profile).filter(
      ({ topic, span }) => topic !== 'period' || span.end < text.trimEnd().length || !lacksStop(text, profile),
    );
    if (!entry || problems.length === 0) return [];
    const locate = locator(file.text, entry, text);
    return problems.map(({ topic, span, message, fixes }) => {
      const rule = styleRuleId(topic);
      const chosen = profile.severities[rule];
      return {
        rule,
        group: 'style' as const,
        severity: chosen === undefined || chosen === 'off' ? 'info' : chosen,
        message,
        span: locate(span),
        pull: map.pull,
        fixes: fixes.map((fix) => deferred(fix, () => editText(file, map, fix.edits))),
      };
    });
  });
}

/** In text order. */
export function checkFile(file: ReleaseFile, release: Release): Finding[] {
  const findings = [...ruleFindings(file, release), ...(file.kind === 'map' ? styleFindings(file, release) : [])];
  return limited(findings.map((it) => ({ ...it, fixes: () => it.fixes }) as Finding));
}

const automatic = <Kind extends { auto?: boolean }>(problems: readonly { fixes: Kind[] }[]): Kind[] =>
  problems.flatMap(({ fixes }) => fixes.find((fix) => fix.auto) ?? []);

/** A text's edits are written together, so that the result is tried as a whole. */
const polishEdits = (file: MapFile, { profile }: Release): Edit[] =>
  file.maps.flatMap((map) => {
    const edits = compatibleEdits(automatic(styleProblems(file, map, profile)));
    return edits.length > 0 ? editText(file, map, edits) : [];
  });

/** One fix can uncover another. The limit only guards against a loop. */
const MOST_PASSES = 20;

/** Only a map has automatic fixes, and none of them depends on another file. */
export function fixFile(file: ReleaseFile, { profile }: Release, scope: FixScope): string {
  let current = file;
  for (let pass = 0; current.kind === 'map' && pass < MOST_PASSES; pass++) {
    const alone = releaseOf([current], profile);
    let edits = scope === 'style' ? [] : compatibleEdits(automatic(ruleFindings(current, alone)));
    if (edits.length === 0 && scope !== 'conventions') edits = polishEdits(current, alone);
    if (edits.length === 0) break;
    current = readMapFile(file.name, applyEdits(current.text, edits));
  }
  return current.text;
}
