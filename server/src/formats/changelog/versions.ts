/** Version numbers in headings and tags. */

export interface ReleaseName {
  version: string;
  tag: string;
  previousTag?: string;
  /** `YYYY-MM-DD`. */
  date: string;
}

export const VERSION = String.raw`\d{1,9}(?:\.\d{1,9}){1,3}(?:-[\dA-Za-z][\w.]{0,30}(?<!\.)|\.?(?:a|b|rc|alpha|beta|dev|post)\.?\d{1,9})?`;

const TAG = new RegExp(String.raw`^(|.{0,100}?[^\d.])(${VERSION})$`);

/** `v` and `1.2.0` for `v1.2.0`. */
export function splitTag(tag: string): { prefix: string; version: string } | undefined {
  const [, prefix = '', version] = TAG.exec(tag) ?? [];
  return version === undefined ? undefined : { prefix, version };
}

export const isPrerelease = (version: string): boolean => /[^\d.]/.test(version);

/** Whether they differ only as patches of one release do. */
export const isSameSeries = (a: string, b = ''): boolean => a.split('.', 2).join() === b.split('.', 2).join();

/** Negative if `a` is the older. */
export function compareVersions(a: string, b: string): number {
  const [first = [], second = []] = [a, b].map((it) => (/^[\d.]*\d/.exec(it)?.[0] ?? '').split('.').map(Number));
  for (let index = 0; index < 4; index++) {
    const difference = (first[index] ?? 0) - (second[index] ?? 0);
    if (difference !== 0) return difference;
  }
  if (isPrerelease(a) !== isPrerelease(b)) return isPrerelease(a) ? -1 : 1;
  return isPrerelease(a) ? a.localeCompare(b, 'en', { numeric: true }) : 0;
}
