import { matchSpan, type Span } from '../text/span';

/** The line that says which pull requests a description's change was picked from. */
export interface CherryPick extends Span {
  parents: number[];
  /** The branch that the change goes to, if the line says. */
  branch?: string;
}

const PARENTS = String.raw`(?<parents>(?:#\d{1,9},? (?:and )?){1,50})`;
/** Kubernetes' script writes `Cherry pick of #1 #2 on release-1.30`. */
const BY_SCRIPT = String.raw`Cherry pick of ${PARENTS}on (?<branch>release-\d+\.\d+)`;
/** Prow writes `This is an automated cherry-pick of #1`. */
const BY_PROW = String.raw`This is an automated cherry-pick of (?<parent>#\d{1,9})`;
const CHERRY_PICK = new RegExp(`^(?:${BY_SCRIPT}|${BY_PROW})`, 'm');

export function findCherryPick(prose: string): CherryPick | undefined {
  const match = CHERRY_PICK.exec(prose);
  if (!match?.groups) {
    return undefined;
  }

  const { parents, parent, branch } = match.groups;
  const numbers = (parents ?? parent)?.match(/\d+/g) ?? [];
  return { ...matchSpan(match), parents: numbers.map(Number), branch };
}
