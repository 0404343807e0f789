/** Compares earlier releases with their commits, to learn which changes a project lists, and under which group. */
import { HOUSEKEEPING, kindOfName, kindOfWording, NEAREST_KINDS } from '../../notes/kinds';
import type { Merge } from '../../notes/merges';
import { isReleaseTitle } from '../../notes/subjects';
import { groupBy } from '../../text/group';
import type { ChangelogFile } from './document';
import { readTitle, type TitleReading } from './entries';
import { commonest, type Sample } from './learn-form';
import { groupTitleOf, learnTitles } from './learn-titles';
import type { Look } from './look';
import { namesOfChange, namesOfEntry } from './matching';

/** A change of an earlier release. */
export interface PastChange extends TitleReading {
  /** Absent if it was left out. */
  entry?: Sample;
}

/** A share of changes or entries below this one counts as an exception. */
const FEW = 1 / 3;

const countListed = (changes: readonly PastChange[]): number => changes.filter(({ entry }) => entry).length;

export const isMostlyLeftOut = (changes: readonly PastChange[]): boolean => countListed(changes) < changes.length * FEW;

/** Where entries are reworded and cite nothing, a commit that is not found may be listed all the same. */
function areMostEntriesFound(changes: readonly PastChange[], samples: readonly Sample[]): boolean {
  const found = new Set(changes.flatMap(({ entry }) => entry ?? []));
  const sections = new Set(Array.from(found, ({ section }) => section));
  const all = samples.filter(({ section }) => sections.has(section));
  return found.size > 0 && found.size >= all.length * FEW;
}

/** Each change with its entry. None, if too few entries can be traced to a commit for the rest to mean anything. */
export function pastChanges(file: ChangelogFile, merges: readonly Merge[], samples: readonly Sample[]): PastChange[] {
  if (merges.length === 0) return [];
  const byName = new Map<string, Sample>();
  for (const sample of samples) {
    for (const name of namesOfEntry(file.text, sample)) byName.set(name, sample);
  }
  const telling = merges.filter(({ title, isOpened }) => title !== '' && !isOpened && !isReleaseTitle(title));
  const changes = telling.map((merge): PastChange => {
    const [entry] = namesOfChange(merge).flatMap((name) => byName.get(name) ?? []);
    return { entry, ...readTitle(merge.title, merge.isBot) };
  });
  return areMostEntriesFound(changes, samples) ? changes : [];
}

/** What has been learnt so far. A key is a kind, a kind with a scope, or `bots`. */
interface Habits {
  form: Look;
  /** The project's groups, in their order. */
  titles: readonly string[];
  groupOf: Map<string, string>;
  omit: Set<string>;
}

/** The group that most of the changes were listed under. Being breaking says nothing of where their kind goes. */
function usualGroup(changes: readonly PastChange[], { form, titles }: Habits): string | undefined {
  const groups = changes.flatMap(({ entry }) => (entry ? groupTitleOf(entry, form) : []));
  return commonest(groups.filter((title) => titles.includes(title) && kindOfName(title) !== 'breaking'));
}

/** Without any bot in the history, an entry such as "Bump a from 1 to 2" shows that updates are listed. */
function leavesBotsOut(updates: readonly PastChange[], samples: readonly Sample[], { groupOf }: Habits): boolean {
  if (updates.length > 0) return isMostlyLeftOut(updates);
  const listsUpdate = ({ text, scope }: Sample): boolean => scope?.name === 'deps' || kindOfWording(text) === 'deps';
  return !groupOf.has('deps') && !samples.some(listsUpdate);
}

const isHousekeeping = (kind: string): boolean => HOUSEKEEPING.some((it) => it === kind);

/** A project may list the one `docs` commit that mended something as a fix, and not mean to list the next. */
function isListedAsHabit(kind: string, changes: readonly PastChange[], habits: Habits): boolean {
  const listedAs = kindOfName(usualGroup(changes, habits) ?? '');
  const isException = isHousekeeping(kind) && (listedAs === 'fix' || listedAs === 'feat') && countListed(changes) < 3;
  return !isException && !isMostlyLeftOut(changes);
}

/** One or two commits say nothing against a group that is named for their kind, or one that takes anything. */
function learnKind(kind: string, changes: readonly PastChange[], habits: Habits, hasCatchAll: boolean): void {
  const { groupOf, omit } = habits;
  const areSeveral = changes.length > 2;
  if (isListedAsHabit(kind, changes, habits)) {
    const group = usualGroup(changes, habits);
    if (group !== undefined && (areSeveral || !groupOf.has(kind))) groupOf.set(kind, group);
  } else if (isHousekeeping(kind) && (areSeveral || !(groupOf.has(kind) || hasCatchAll))) {
    omit.add(kind);
  }
}

/** For a key such as `chore(deps)`. It is noted only where it differs from its kind, and one commit says too little. */
function learnScope(key: string, changes: readonly PastChange[], habits: Habits, hasCatchAll: boolean): void {
  const { groupOf, omit } = habits;
  const [kind = ''] = key.split('(');
  if (changes.length < 2) return;
  if (isListedAsHabit(kind, changes, habits)) {
    const group = usualGroup(changes, habits);
    if (group !== undefined && (group !== groupOf.get(kind) || omit.has(kind))) groupOf.set(key, group);
  } else if (isHousekeeping(kind) && !omit.has(kind) && (changes.length > 2 || !hasCatchAll)) {
    omit.add(key);
  }
}

/** Housekeeping of a kind that has not come up is left out if other housekeeping is, or if no group would take it. */
function omitUnseenKinds(seen: ReadonlySet<string>, { titles, groupOf, omit }: Habits): void {
  const omitsOthers = HOUSEKEEPING.some((kind) => omit.has(kind)) && !groupOf.has('other');
  for (const kind of HOUSEKEEPING) {
    if (seen.has(kind) || groupOf.has(kind)) continue;
    const hasGroup = titles.length === 0 || NEAREST_KINDS[kind].some((near) => groupOf.has(near));
    if (omitsOthers || !hasGroup) omit.add(kind);
  }
}

/** Whether every update that was left out has a type that is left out anyway. A bot's `fix(deps)` is then a fix like any other. */
function doTypesExplainBots(changes: readonly PastChange[], { omit }: Habits): boolean {
  const usesTypes = changes.filter(({ conventional }) => conventional).length > changes.length / 2;
  const leftOut = changes.filter(({ isUpdate, entry }) => isUpdate && !entry);
  const hasOmittedType = ({ conventional, keys }: PastChange): boolean =>
    conventional !== undefined && keys.some((key) => omit.has(key));
  return usesTypes && omit.has('chore') && leftOut.every(hasOmittedType);
}

/** Updates go with the dependencies, unless they have been put elsewhere. */
function placeBots(updates: readonly PastChange[], habits: Habits): void {
  const group = habits.groupOf.get('deps');
  if (group !== undefined && (usualGroup(updates, habits) ?? group) === group) habits.groupOf.set('bots', group);
}

function byKey(changes: readonly PastChange[]): Map<string, PastChange[]> {
  const pairs = changes.flatMap((change) => change.keys.map((key) => ({ key, change })));
  const groups = groupBy(pairs, ({ key }) => key);
  return new Map(Array.from(groups, ([key, list]) => [key, list.map(({ change }) => change)]));
}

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
  if (leavesBotsOut(updates, samples, habits)) omit.add('bots');

  const keyed = byKey(omit.has('bots') ? changes.filter(({ isUpdate }) => !isUpdate) : changes);
  for (const [key, list] of keyed) {
    if (!key.includes('(')) learnKind(key, list, habits, hasCatchAll);
  }
  for (const [key, list] of keyed) {
    if (key.includes('(')) learnScope(key, list, habits, hasCatchAll);
  }
  omitUnseenKinds(new Set(keyed.keys()), habits);
  if (doTypesExplainBots(changes, habits)) omit.delete('bots');
  if (!omit.has('bots')) placeBots(updates, habits);

  const listedKeys = [...groupOf.keys()].filter((key) => !omit.has(key));
  const sections = titles.map((title) => ({ title, kinds: listedKeys.filter((key) => groupOf.get(key) === title) }));
  return { sections, omit: [...omit] };
}
