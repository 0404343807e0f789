/** Sorts a description's blockers and errors into the obstacles that its report lists. */
import type { Obstacle } from '../../../../common/report';
import type { Analysis, Description } from '../../analysis/analysis';
import type { Blocker } from '../../profile/program';
import type { Finding } from '../../rules/finding';
import { anchorFor, openingLine } from '../../rules/placement';
import { offsetInDocument } from '../../text/excerpt';
import { positionOf } from '../../text/lines';
import { indexBefore, type Span } from '../../text/span';

export interface Obstacles {
  /** What will stop the merge, in text order. */
  blockers: Obstacle[];
  /** What may stop the merge. */
  doubts: Obstacle[];
  /** The errors that do not stop the merge. */
  errors: Obstacle[];
}

/** Of a whole file's findings, the errors and warnings in one description or in its title. */
function problemsIn(
  analysis: Analysis,
  description: Description,
  findings: readonly Finding[],
): Finding[] {
  const { excerpt, title } = description;
  // A title line stands before its description, at negative offsets.
  const start = excerpt.start + Math.min(0, title?.span?.start ?? 0);
  const isLast = description === analysis.descriptions.at(-1);
  const end = isLast ? Infinity : excerpt.end;
  return findings.filter(
    ({ severity, span }) => severity !== 'info' && start <= span.start && span.start < end,
  );
}

/** The place in the description to which a blocker leads. */
function placeOf({ draft, title }: Description, { topic, span }: Blocker): Span {
  if (span) {
    return span;
  }
  if (topic === 'note') {
    return draft.notes[0]?.holder.opening ?? anchorFor(draft, 'release-note');
  }
  if (topic === 'kind' || topic === 'label') {
    return anchorFor(draft, 'kind');
  }
  return title?.span ?? openingLine(draft);
}

function obstacleOfFinding(analysis: Analysis, finding: Finding): Obstacle {
  const { line, character } = positionOf(analysis.lines, finding.span.start);
  const titles = finding.fixes().map((fix) => fix.title);
  const quickFixes = { character, titles, hasMore: finding.choices !== undefined };
  return { message: finding.message, line, quickFixes };
}

function obstacleOfBlocker(
  analysis: Analysis,
  description: Description,
  blocker: Blocker,
): Obstacle {
  const offset = offsetInDocument(description.excerpt, placeOf(description, blocker).start);
  const line = indexBefore(analysis.lines, offset);
  return { message: blocker.message, inFile: blocker.inFile, line };
}

/** Whether a finding gives a blocker's cause. A warning can only explain a doubtful one. */
function explains(finding: Finding, blocker: Blocker): boolean {
  const isSevereEnough = finding.severity === 'error' || blocker.isDoubtful === true;
  return finding.explains === blocker.topic && isSevereEnough;
}

/**
 * A blocker is told in the words of a finding that explains it, which is then not listed again.
 * Without one it is told in its own words, so silencing a rule does not hide it.
 */
export function obstaclesOf(
  analysis: Analysis,
  description: Description,
  findings: readonly Finding[],
): Obstacles {
  let unused = problemsIn(analysis, description, findings);
  function obstacleFor(blocker: Blocker): Obstacle {
    const finding = unused.find((candidate) => explains(candidate, blocker));
    if (!finding) {
      return obstacleOfBlocker(analysis, description, blocker);
    }
    unused = unused.filter((other) => other !== finding);
    return { ...obstacleOfFinding(analysis, finding), inFile: blocker.inFile };
  }

  // Nothing blocks a merge that is done, though the changelog can still go wrong.
  const pending = description.context.pull?.state === 'merged' ? [] : description.blockers;
  const blockers = pending.filter((blocker) => !blocker.isDoubtful).map(obstacleFor);
  blockers.sort((a, b) => a.line - b.line);
  const doubts = pending.filter((blocker) => blocker.isDoubtful).map(obstacleFor);

  const errors = unused
    .filter((finding) => finding.severity === 'error')
    .map((finding) => obstacleOfFinding(analysis, finding));
  return { blockers, doubts, errors };
}
