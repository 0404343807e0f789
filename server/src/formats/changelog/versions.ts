/** Version numbers in headings and tags: those of SemVer, and those of Python (PEP 440). */

export interface ReleaseName {
  version: string;
  tag: string;
  previousTag?: string;
  /** `YYYY-MM-DD`. */
  date: string;
}

/** `1.2` to `1.2.3.4`. */
const NUMBERS = String.raw`\d{1,9}(?:\.\d{1,9}){1,3}`;
const IDENTIFIER = String.raw`[\dA-Za-z][\w-]{0,40}`;
const IDENTIFIERS = String.raw`${IDENTIFIER}(?:\.${IDENTIFIER}){0,8}`;
/** `rc1`, `.post2` or `a1.dev3`. */
const PYTHON_SUFFIX = String.raw`(?:\.?(?:a|b|rc|alpha|beta|dev|post)\.?\d{1,9}){1,3}`;

export const VERSION = String.raw`${NUMBERS}(?:-${IDENTIFIERS}|${PYTHON_SUFFIX})?(?:\+${IDENTIFIERS})?`;

/** Matches a tag such as `v1.2.0` or `spout@1.2.0`, as its prefix and its version. */
const TAG = new RegExp(String.raw`^(|.{0,100}?[^\d.])(${VERSION})$`);
const PARTS = new RegExp(
  String.raw`^(?<numbers>${NUMBERS})(?:-(?<prerelease>[^+]+)|(?<python>[^+]+))?(?:\+(?<build>.+))?$`,
);

/** Splits a tag such as `v1.2.0` into `v` and `1.2.0`. */
export function splitTag(tag: string): { prefix: string; version: string } | undefined {
  const [, prefix = '', version] = TAG.exec(tag) ?? [];
  return version === undefined ? undefined : { prefix, version };
}

interface Parts {
  numbers: number[];
  /** `rc` and `1`. Empty for a final release. */
  prerelease: string[];
  /** Python's post-release, or -1. */
  post: number;
  /** Python's development release, or Infinity. */
  dev: number;
  build: string[];
}

function partsOf(version: string): Parts {
  const { numbers = '', prerelease, python = '', build } = PARTS.exec(version)?.groups ?? {};
  const post = /post\.?(\d+)/.exec(python)?.[1];
  const dev = /dev\.?(\d+)/.exec(python)?.[1];
  const stage = /(a|b|rc)(?:lpha|eta)?\.?(\d+)/.exec(python)?.slice(1);
  // `1.0.dev1` comes before `1.0a1`, and a number sorts before any word.
  const beforeAnyStage = dev !== undefined && post === undefined ? ['0'] : [];
  return {
    numbers: numbers.split('.').map(Number),
    prerelease: prerelease?.split('.') ?? stage ?? beforeAnyStage,
    post: Number(post ?? -1),
    dev: Number(dev ?? Infinity),
    build: build?.split('.') ?? [],
  };
}

export const numbersOf = (version: string): number[] => partsOf(version).numbers;

export function isPrerelease(version: string): boolean {
  const { prerelease, dev } = partsOf(version);
  return prerelease.length > 0 || dev !== Infinity;
}

/** Whether two versions have the same major and minor number. */
export const isSameSeries = (a: string, b: string): boolean =>
  numbersOf(a).slice(0, 2).join() === numbersOf(b).slice(0, 2).join();

const compareValues = <Value extends number | string>(a: Value, b: Value): number =>
  Number(a > b) - Number(a < b);

function compareNumbers(a: readonly number[], b: readonly number[]): number {
  for (let index = 0; index < Math.max(a.length, b.length); index++) {
    const order = compareValues(a[index] ?? 0, b[index] ?? 0);
    if (order !== 0) {
      return order;
    }
  }
  return 0;
}

/**
 * Compares the dotted parts of two prereleases or builds. Unlike SemVer, it puts `rc9` before
 * `rc10`, as those who write them mean.
 */
function compareIdentifiers(a: readonly string[], b: readonly string[]): number {
  const padded = (identifier: string): string =>
    identifier.replace(/\d+/g, (digits) => digits.padStart(20, '0'));
  for (let index = 0; index < Math.min(a.length, b.length); index++) {
    const order = compareValues(padded(a[index] ?? ''), padded(b[index] ?? ''));
    if (order !== 0) {
      return order;
    }
  }
  return compareValues(a.length, b.length);
}

/**
 * Negative if `a` is the older. Build metadata counts only where both have it, since headings often
 * leave it out.
 */
export function compareVersions(a: string, b: string): number {
  const first = partsOf(a);
  const second = partsOf(b);
  const isFinal = ({ prerelease }: Parts): number => Number(prerelease.length === 0);
  const bothHaveBuild = first.build.length > 0 && second.build.length > 0;
  return (
    compareNumbers(first.numbers, second.numbers) ||
    isFinal(first) - isFinal(second) ||
    compareIdentifiers(first.prerelease, second.prerelease) ||
    compareValues(first.post, second.post) ||
    compareValues(first.dev, second.dev) ||
    (bothHaveBuild ? compareIdentifiers(first.build, second.build) : 0)
  );
}

export const isSameVersion = (a: string | undefined, b: string | undefined): boolean =>
  a !== undefined && b !== undefined && (a === b || compareVersions(a, b) === 0);
