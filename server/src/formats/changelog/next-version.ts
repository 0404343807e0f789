/** Proposes the next version from the changes, by the rules of SemVer. */
import { kindOfName, kindOfWording, type ChangeKind } from '../../notes/kinds';
import { textOf } from '../../text/span';
import { isListOfChanges, type ChangelogFile, type ChangelogSection } from './document';
import { partsOf } from './entry-parts';
import { isPrerelease, numbersOf } from './versions';

export interface Proposal {
  version: string;
  /** Why it is that version, as a clause such as "a change is breaking". */
  reason: string;
}

/**
 * What the entries of a section are, by their mark, their tag, their group or else their first
 * words.
 */
export function kindsInSection(
  { text }: ChangelogFile,
  { groups }: ChangelogSection,
): ChangeKind[] {
  return groups.filter(isListOfChanges).flatMap(({ title, entries }) =>
    entries.map((entry) => {
      const { breaking, tag, words } = partsOf(text, entry);
      if (breaking !== undefined) {
        return 'breaking';
      }
      return kindOfName(tag?.name ?? title) ?? kindOfWording(textOf(text, words)) ?? 'other';
    }),
  );
}

/** Whether a version starts with the year of its release, as `2025.1` and `25.1.0` may. */
export function isCalendarVersion(version: string, day: string): boolean {
  const [first = 0] = numbersOf(version);
  return first > 1990 || first === Number(day.slice(2, 4));
}

const MAJOR = 0;
const MINOR = 1;
const PATCH = 2;

/** Raises the number at `place`, and sets those after it to 0. */
function raised(version: string, place: number): string {
  const numbers = numbersOf(version);
  const zeros = numbers.slice(place + 1).fill(0);
  return [...numbers.slice(0, place), (numbers[place] ?? 0) + 1, ...zeros].join('.');
}

/**
 * Raises a prerelease's counter: `1.0.0-rc.1` gives `1.0.0-rc.2`, and `1.0.0-rc` gives
 * `1.0.0-rc.1`.
 */
function nextPrerelease(version: string): string {
  const [withoutBuild = ''] = version.split('+');
  const counter = /(?<=[A-Za-z][.-]?|-)\d+$/;
  if (!counter.test(withoutBuild)) {
    return `${withoutBuild}.1`;
  }
  return withoutBuild.replace(counter, (digits) => String(Number(digits) + 1));
}

/** Proposes the version after `last`, which is absent before the first release. */
export function nextVersion(last: string | undefined, kinds: readonly ChangeKind[]): Proposal {
  if (last === undefined) {
    return { version: '0.1.0', reason: 'it is the first release' };
  }
  if (isPrerelease(last)) {
    return { version: nextPrerelease(last), reason: `${last} is a prerelease` };
  }
  if (kinds.includes('breaking')) {
    // Version 1.0.0 is a promise that only the maintainers can make.
    if (numbersOf(last)[MAJOR] === 0) {
      return { version: raised(last, MINOR), reason: 'a change is breaking, before 1.0' };
    }
    return { version: raised(last, MAJOR), reason: 'a change is breaking' };
  }
  if (kinds.includes('feat')) {
    return { version: raised(last, MINOR), reason: 'a change adds a feature' };
  }
  if (kinds.includes('deprecation')) {
    return { version: raised(last, MINOR), reason: 'a change deprecates something' };
  }
  return { version: raised(last, PATCH), reason: 'no change is a feature, or breaking' };
}
