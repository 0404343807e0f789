/** `.github/release.yml`, by which GitHub sorts its generated release notes. */
import type { MergedChange } from '../../notes/note';

interface Exclusion {
  labels: string[];
  authors: string[];
}

export interface ReleaseConfig {
  exclude: Exclusion;
  categories: { title: string; labels: string[]; exclude: Exclusion }[];
}

const field = (data: unknown, key: string): unknown =>
  typeof data === 'object' && data !== null ? (data as Record<string, unknown>)[key] : undefined;

/** The items under a key. A single value counts as a list of one. */
function listIn(data: unknown, key: string): unknown[] {
  const value = field(data, key) ?? [];
  return Array.isArray(value) ? value : [value];
}

function namesIn(data: unknown, key: string): string[] {
  return listIn(data, key).filter((item) => typeof item === 'string');
}

function exclusionOf(data: unknown): Exclusion {
  const exclude = field(data, 'exclude');
  return { labels: namesIn(exclude, 'labels'), authors: namesIn(exclude, 'authors') };
}

/**
 * Reads the parsed YAML of `release.yml`. Whatever has another shape than GitHub's is passed over.
 */
export function releaseConfigOf(data: unknown): ReleaseConfig {
  const changelog = field(data, 'changelog');
  const categories = listIn(changelog, 'categories').flatMap((category) =>
    namesIn(category, 'title').map((title) => ({
      title: title.replace(/\s+/g, ' ').trim(),
      labels: namesIn(category, 'labels'),
      exclude: exclusionOf(category),
    })),
  );
  return { exclude: exclusionOf(changelog), categories };
}

const loginOf = (name: string): string => name.toLowerCase().replace(/\[bot\]$/, '');

/** Whether the config, or one of its categories, excludes a change by a label or by its author. */
export function isExcluded(
  { exclude }: Pick<ReleaseConfig, 'exclude'>,
  change: MergedChange,
): boolean {
  const { labels, author } = change;
  if (exclude.labels.some((label) => labels.includes(label))) {
    return true;
  }
  if (!author) {
    return false;
  }
  return exclude.authors.some((name) => loginOf(name) === loginOf(author.login));
}

/** The title of the first category that takes a change. The label `*` takes any. */
export function categoryIn(config: ReleaseConfig, change: MergedChange): string | undefined {
  for (const category of config.categories) {
    const hasLabel = category.labels.some(
      (label) => label === '*' || change.labels.includes(label),
    );
    if (hasLabel && !isExcluded(category, change)) {
      return category.title;
    }
  }
  return undefined;
}
