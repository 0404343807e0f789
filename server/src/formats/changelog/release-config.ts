/** `.github/release.yml`, by which GitHub sorts its generated release notes. */
import type { Change } from '../../notes/note';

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

const listIn = (data: unknown, key: string): unknown[] => [field(data, key) ?? []].flat();
const namesIn = (data: unknown, key: string): string[] => listIn(data, key).filter((it) => typeof it === 'string');

function exclusionOf(data: unknown): Exclusion {
  const exclude = field(data, 'exclude');
  return { labels: namesIn(exclude, 'labels'), authors: namesIn(exclude, 'authors') };
}

/** From the parsed YAML. What has another shape is passed over. */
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

export const isExcluded = ({ exclude }: Pick<ReleaseConfig, 'exclude'>, { labels, author }: Change): boolean =>
  exclude.labels.some((label) => labels.includes(label)) ||
  (author !== undefined && exclude.authors.some((name) => loginOf(name) === loginOf(author.login)));

export const categoryIn = ({ categories }: ReleaseConfig, change: Change): string | undefined =>
  categories.find(
    (it) => it.labels.some((label) => label === '*' || change.labels.includes(label)) && !isExcluded(it, change),
  )?.title;
