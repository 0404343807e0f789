/**
 * Compares earlier releases with their commits, to learn which changes a project lists, and under
 * which group.
 */
import { HOUSEKEEPING, kindOfName, kindOfWording, NEAREST_KINDS } from '../../notes/kinds';
import type { Merge } from '../../notes/merges';
import { isReleaseTitle } from '../../notes/subjects';
import type { ChangelogFile } from './document';
import { readTitle, type TitleReading } from './entries';
import { commonest, type Sample } from './learn-form';
import { groupTitleOf, learnTitles } from './learn-titles';
import type { Look } from './look';
import { namesOfChange, namesOfEntry } from './matching';

/** A change of an earlier release. */
export interface PastChange extends TitleReading {
  /** Its entry in the changelog. It is absent if the change was left out. */
  entry?: Sample;
}

/** A share of changes or entries below this one counts as an exception. */
const FEW = 1 / 3;

const countListed = (changes: readonly PastChange[]): number =>
  changes.filter(({ entry }) => entry).length;

export const isMostlyLeftOut = (changes: readonly PastChange[]): boolean =>
  countListed(changes) < changes.length * FEW;

/**
 * Whether enough entries were traced to a commit. Where entries are reworded and cite nothing, a
 * commit whose entry is not found may be listed all the same.
 */
function areEnoughEntriesTraced(
  changes: readonly PastChange[],
  samples: readonly Sample[],
): boolean {
  const entries = changes.map(({ entry }) => entry).filter((entry) => entry !== undefined);
  const traced = new Set(entries);
  const sections = new Set(entries.map(({ section }) => section));
  const inThoseSections = samples.filter(({ section }) => sections.has(section));
  return traced.size > 0 && traced.size >= inThoseSections.length * FEW;
}

/**
 * Pairs each change of the earlier releases with its entry. There are none if too few can be
 * paired.
 */
export function pastChanges(
  file: ChangelogFile,
  merges: readonly Merge[],
  samples: readonly Sample[],
): PastChange[] {
  if (merges.length === 0) {
    return [];
  }

  const entriesByName = new Map<string, Sample>();
  for (const sample of samples) {
    for (const name of namesOfEntry(file.text, sample)) {
      entriesByName.set(name, sample);
    }
  }

  const changes: PastChange[] = [];
  for (const merge of merges) {
    const { title, isOpened, isBot } = merge;
    if (title === '' || isOpened || isReleaseTitle(title)) {
      continue;
    }
    const candidates = namesOfChange(merge).map((name) => entriesByName.get(name));
    const entry = candidates.find((candidate) => candidate !== undefined);
    changes.push({ entry, ...readTitle(title, isBot) });
  }
  return areEnoughEntriesTraced(changes, samples) ? changes : [];
}

/** What has been learnt so far. A key is a kind, a kind with a scope, or `bots`. */
interface Habits {
  form: Look;
  /** The project's groups, in their order. */
  titles: readonly string[];
  groupOf: Map<string, string>;
  omit: Set<string>;
}

/** The group that most of the changes were listed under, other than that of breaking changes. */
function usualGroup(changes: readonly PastChange[], { form, titles }: Habits): string | undefined {
  const entries = changes.map(({ entry }) => entry).filter((entry) => entry !== undefined);
  const groups = entries.map((entry) => groupTitleOf(entry, form));
  return commonest(
    groups.filter((title) => titles.includes(title) && kindOfName(title) !== 'breaking'),
  );
}

/**
 * Whether the project leaves out the updates of bots. If the history has none, a group for
 * dependencies or an entry such as "Bump a from 1 to 2" shows that it lists them.
 */
function leavesBotsOut(
  updates: readonly PastChange[],
  samples: readonly Sample[],
  { groupOf }: Habits,
): boolean {
  if (updates.length > 0) {
    return isMostlyLeftOut(updates);
  }
  const listsUpdate = ({ text, scope }: Sample): boolean =>
    scope?.name === 'deps' || kindOfWording(text) === 'deps';
  return !groupOf.has('deps') && !samples.some(listsUpdate);
}

const isHousekeeping = (kind: string): boolean =>
  HOUSEKEEPING.some((housekeeping) => housekeeping === kind);

/**
 * Whether the project means to list changes of a kind. It may list the one `docs` commit that
 * mended something as a fix, and not mean to list the next.
 */
function isListedAsHabit(kind: string, changes: readonly PastChange[], habits: Habits): boolean {
  const listedAs = kindOfName(usualGroup(changes, habits) ?? '');
  const isException =
    isHousekeeping(kind) && (listedAs === 'fix' || listedAs === 'feat') && countListed(changes) < 3;
  return !isException && !isMostlyLeftOut(changes);
}

/**
 * Learns which group a kind goes to, or that it is left out. One or two commits do not outweigh a
 * group that is named for their kind, or a catch-all group such as "Other".
 */
function learnKind(
  kind: string,
  changes: readonly PastChange[],
  habits: Habits,
  hasCatchAll: boolean,
): void {
  const { groupOf, omit } = habits;
  const areSeveral = changes.length > 2;
  if (isListedAsHabit(kind, changes, habits)) {
    const group = usualGroup(changes, habits);
    if (group !== undefined && (areSeveral || !groupOf.has(kind))) {
      groupOf.set(kind, group);
    }
  } else if (isHousekeeping(kind) && (areSeveral || !(groupOf.has(kind) || hasCatchAll))) {
    omit.add(kind);
  }
}

/**
 * Learns where a key such as `chore(deps)` goes, if at least two commits show that it is treated
 * otherwise than its kind.
 */
function learnScope(
  key: string,
  changes: readonly PastChange[],
  habits: Habits,
  hasCatchAll: boolean,
): void {
  const { groupOf, omit } = habits;
  const [kind = ''] = key.split('(');
  if (changes.length < 2) {
    return;
  }
  if (isListedAsHabit(kind, changes, habits)) {
    const group = usualGroup(changes, habits);
    if (group !== undefined && (group !== groupOf.get(kind) || omit.has(kind))) {
      groupOf.set(key, group);
    }
  } else if (isHousekeeping(kind) && !omit.has(kind) && (changes.length > 2 || !hasCatchAll)) {
    omit.add(key);
  }
}

/**
 * Housekeeping of a kind that has not come up is left out if other housekeeping is, or if no group
 * would take it.
 */
function omitUnseenKinds(seen: ReadonlySet<string>, { titles, groupOf, omit }: Habits): void {
  const omitsOthers = HOUSEKEEPING.some((kind) => omit.has(kind)) && !groupOf.has('other');
  for (const kind of HOUSEKEEPING) {
    if (seen.has(kind) || groupOf.has(kind)) {
      continue;
    }
    const hasGroup = titles.length === 0 || NEAREST_KINDS[kind].some((near) => groupOf.has(near));
    if (omitsOthers || !hasGroup) {
      omit.add(kind);
    }
  }
}

/**
 * Whether every update that was left out has a type that is left out anyway. A bot's `fix(deps)` is
 * then a fix like any other.
 */
function doTypesExplainBots(changes: readonly PastChange[], { omit }: Habits): boolean {
  const usesTypes = changes.filter(({ conventional }) => conventional).length > changes.length / 2;
  const leftOut = changes.filter(({ isUpdate, entry }) => isUpdate && !entry);
  const hasOmittedType = ({ conventional, keys }: PastChange): boolean =>
    conventional !== undefined && keys.some((key) => omit.has(key));
  return usesTypes && omit.has('chore') && leftOut.every(hasOmittedType);
}

/**
 * Sends the updates of bots to the group for dependencies, unless the project has put them
 * elsewhere.
 */
function placeBots(updates: readonly PastChange[], habits: Habits): void {
  const group = habits.groupOf.get('deps');
  if (group !== undefined && (usualGroup(updates, habits) ?? group) === group) {
    habits.groupOf.set('bots', group);
  }
}

/** The changes under each of their keys, so that one is under both `chore(deps)` and `chore`. */
function byKey(changes: readonly PastChange[]): Map<string, PastChange[]> {
  const keyed = new Map<string, PastChange[]>();
  for (const change of changes) {
    for (const key of change.keys) {
      const list = keyed.get(key) ?? [];
      list.push(change);
      keyed.set(key, list);
    }
  }
  return keyed;
}

/** Learns a project's groups, the kinds that each one takes, and what is left out. */
export function learnHabits(
  samples: readonly Sample[],
  changes: readonly PastChange[],
  form: Look,
): Pick<Look, 'sections' | 'omit'> {
  const { ordered: titles, byKind: groupOf } = learnTitles(samples, form);
  const omit = new Set<string>();
  const habits: Habits = { form, titles, groupOf, omit };
  const hasCatchAll = groupOf.has('other');

  const updates = changes.filter(({ isUpdate }) => isUpdate);
  if (leavesBotsOut(updates, samples, habits)) {
    omit.add('bots');
  }

  const keyed = byKey(omit.has('bots') ? changes.filter(({ isUpdate }) => !isUpdate) : changes);
  for (const [key, list] of keyed) {
    if (!key.includes('(')) {
      learnKind(key, list, habits, hasCatchAll);
    }
  }
  for (const [key, list] of keyed) {
    if (key.includes('(')) {
      learnScope(key, list, habits, hasCatchAll);
    }
  }
  omitUnseenKinds(new Set(keyed.keys()), habits);
  if (doTypesExplainBots(changes, habits)) {
    omit.delete('bots');
  }
  if (!omit.has('bots')) {
    placeBots(updates, habits);
  }

  const listedKeys = [...groupOf.keys()].filter((key) => !omit.has(key));
  const sections = titles.map((title) => ({
    title,
    kinds: listedKeys.filter((key) => groupOf.get(key) === title),
  }));
  return { sections, omit: [...omit] };
}
