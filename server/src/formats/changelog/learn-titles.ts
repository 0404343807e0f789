/** Learns which groups a project's releases have, and in what order. */
import { kindOfName } from '../../notes/kinds';
import { groupBy } from '../../text/group';
import { plainWords } from '../../text/words';
import type { Sample } from './learn-form';
import { defaultLook, type Look } from './look';

export interface GroupTitles {
  /** In the order in which they stand in a release. */
  ordered: string[];
  /** For each kind that a title names, that title. */
  byKind: Map<string, string>;
}

const MOST_WORDS = 5;

/**
 * The words that stand beside a kind's name in an ordinary heading, as in "Other notable changes".
 */
const FILLER = new Set(
  'and api backward backwards code continuous general integration major minor non notable notes system under updates'.split(
    ' ',
  ),
);

/** "Bug fixes" only names its kind. "New dashboard" is the title of a highlight. */
function onlyNamesKind(title: string): boolean {
  const words = plainWords(title.replace(/:\w+:/g, '')).split(' ');
  return (
    kindOfName(title) !== undefined &&
    words.every((word) => FILLER.has(word) || kindOfName(word) !== undefined)
  );
}

const isSentence = (title: string): boolean =>
  plainWords(title).split(' ').length > MOST_WORDS || /\w[.?]$/.test(title);

/** The title of the group that an entry of an earlier release is in. */
export function groupTitleOf({ tag, group }: Sample, form: Look): string {
  if (form.tag !== '') {
    return tag?.name ?? '';
  }
  return form.subheading === '' ? '' : group.title;
}

const USUAL_ORDER = defaultLook().sections.flatMap(({ kinds }) => kinds);
const usualRank = (title: string): number => USUAL_ORDER.indexOf(kindOfName(title) ?? 'other');

/**
 * Makes one order of the orders of several releases, each of which has only some of the groups. A
 * new title goes between its neighbours, and between those where its kind usually stands.
 */
export function mergeOrders(orders: readonly (readonly string[])[]): string[] {
  const merged: string[] = [];
  for (const order of orders) {
    for (const [index, title] of order.entries()) {
      if (merged.includes(title)) {
        continue;
      }

      const previous = order[index - 1] ?? '';
      const next = order.slice(index + 1).find((later) => merged.includes(later));
      const lastPlace = next === undefined ? merged.length : merged.indexOf(next);
      let place = merged.indexOf(previous) + 1;
      while (place < lastPlace && usualRank(merged[place] ?? '') <= usualRank(title)) {
        place++;
      }
      merged.splice(place, 0, title);
    }
  }
  return merged;
}

/**
 * The titles that are groups of the project's, and not one release's highlights: those that name a
 * kind and no more, or that come again. A sentence is never one.
 */
function lastingTitles(byRelease: readonly (readonly string[])[]): string[] {
  const uses = groupBy(byRelease.flat(), (title) => title);
  const comesAgain = (title: string): boolean => (uses.get(title)?.length ?? 0) > 1;
  const couldNotComeAgain = (title: string): boolean =>
    byRelease.length === 1 && kindOfName(title) === undefined;
  const titles = [...uses.keys()].filter((title) => title !== '' && !isSentence(title));
  return titles.filter(
    (title) => onlyNamesKind(title) || comesAgain(title) || couldNotComeAgain(title),
  );
}

/** Learns the titles of a project's groups from the entries of its releases, newest first. */
export function learnTitles(samples: readonly Sample[], form: Look): GroupTitles {
  const bySection = groupBy(samples, ({ section }) => section);
  const used = Array.from(bySection.values(), (list) => [
    ...new Set(list.map((sample) => groupTitleOf(sample, form))),
  ]);
  const titles = lastingTitles(used);

  // A subheading shows its place even in a release that has nothing under it.
  const subheadings = Array.from(bySection.keys(), ({ groups }) =>
    groups.map(({ title }) => title),
  );
  const orders = form.subheading === '' ? used : subheadings;
  const ordered = mergeOrders(
    orders.map((order) => order.filter((title) => titles.includes(title))),
  );

  // Of two titles for one kind, the one that was used last counts.
  const byKind = new Map<string, string>();
  for (const title of titles) {
    const kind = kindOfName(title);
    if (kind !== undefined && !byKind.has(kind)) {
      byKind.set(kind, title);
    }
  }
  return { ordered, byKind };
}
