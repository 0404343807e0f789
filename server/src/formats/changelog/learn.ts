/** Puts a project's look together: the defaults, what its earlier releases show, and what its config says. */
import { HOUSEKEEPING, kindOfName, kindOfWording, NEAREST_KINDS } from '../../notes/kinds';
import { isReleaseTitle, LOCAL_MERGE, type Merge } from '../../notes/merges';
import { shortName } from '../../profile/note-form';
import type { Profile } from '../../profile/profile';
import { groupBy } from '../../text/group';
import { capitalise } from '../../text/words';
import { hasEntries, type ChangelogFile, type Section } from './document';
import { readTitle } from './entries';
import { namesOf, namesOfChange } from './entry-parts';
import { commonest, learnForm, samplesOf, type Sample } from './learn-form';
import { defaultLook, type Look, type Subheading } from './look';
import type { ReleaseConfig } from './release-config';
import { compareVersions } from './versions';

/** All that a look is learnt from. */
export interface Teachers {
  file: ChangelogFile;
  profile: Profile;
  /** The repository's address. */
  site?: string;
  releaseConfig?: ReleaseConfig;
  configured?: Partial<Look>;
}

/** What became of one earlier change. */
interface Fate {
  keys: string[];
  isBot: boolean;
  /** Whether its title has a Conventional Commits prefix. */
  hasType: boolean;
  scope?: string;
  /** Absent if it was left out. */
  sample?: Sample;
}

function fatesOf(file: ChangelogFile, merges: readonly Merge[], samples: readonly Sample[]): Fate[] {
  const byName = new Map(
    samples.flatMap((sample) => namesOf(file.text, sample).map((name) => [name, sample] as const)),
  );
  const fates = merges
    .filter(({ title, subject }) => title !== '' && !isReleaseTitle(title) && !LOCAL_MERGE.test(subject))
    .map(({ pull, commit, title, isBot }): Fate => {
      const { conventional, keys, isUpdate } = readTitle(title, isBot);
      const [sample] = namesOfChange(pull, commit.id, title).flatMap((name) => byName.get(name) ?? []);
      return { keys, isBot: isUpdate, hasType: conventional !== undefined, scope: conventional?.scope, sample };
    });
  // Where entries are reworded and cite nothing, a commit that is not found may be listed all the same.
  const found = new Set(fates.flatMap(({ sample }) => sample ?? []));
  const sections = new Set([...found].map(({ section }) => section));
  return found.size > 0 && found.size >= samples.filter(({ section }) => sections.has(section)).length / 3 ? fates : [];
}

const USUAL_ORDER = defaultLook().sections.flatMap(({ kinds }) => kinds);
const rank = (title: string): number => USUAL_ORDER.indexOf(kindOfName(title) ?? 'other');

/** Each release has only some of the groups, so their orders are merged. */
function titlesInOrder(lists: readonly (readonly string[])[]): string[] {
  const order: string[] = [];
  for (const list of lists) {
    for (const [index, title] of list.entries()) {
      if (order.includes(title)) continue;
      const next = list.slice(index + 1).find((it) => order.includes(it));
      const first = order.indexOf(list[index - 1] ?? '') + 1;
      const last = next === undefined ? order.length : order.indexOf(next);
      const later = order.findIndex((it, place) => place >= first && place < last && rank(it) > rank(title));
      order.splice(later < 0 ? Math.max(first, last) : later, 0, title);
    }
  }
  return order;
}

const listedOf = (fates: readonly Fate[]): number => fates.filter(({ sample }) => sample).length;
const isMostlyOmitted = (fates: readonly Fate[]): boolean => listedOf(fates) < fates.length / 3;

function learnGroups(samples: readonly Sample[], fates: readonly Fate[], form: Look): Pick<Look, 'sections' | 'omit'> {
  const titleOf = ({ tag, group }: Sample): string =>
    form.tag ? (tag?.name ?? '') : form.subheading ? group.title : '';
  const bySection = groupBy(samples, ({ section }) => section);
  const lists = [...bySection.values()].map((list) => [...new Set(list.map(titleOf))]);
  const used = new Set(lists.flat());
  // A subheading shows its place even in a release that has nothing under it.
  const orders = form.subheading ? [...bySection.keys()].map(({ groups }) => groups.map(({ title }) => title)) : lists;
  const titles = titlesInOrder(orders.map((list) => list.filter((title) => title !== '' && used.has(title))));
  const homes = new Map<string, string>();
  // Of two headings for one kind, the one that was used last.
  for (const title of used) {
    const kind = kindOfName(title);
    if (kind !== undefined && !homes.has(kind)) homes.set(kind, title);
  }

  const hasCatchAll = homes.has('other');

  const bots = fates.filter(({ isBot }) => isBot);
  const listsUpdates =
    homes.has('deps') || samples.some(({ text, scope }) => scope?.name === 'deps' || kindOfWording(text) === 'deps');
  const omit = new Set((bots.length > 0 ? isMostlyOmitted(bots) : !listsUpdates) ? ['bots'] : []);
  const counted = fates.filter(({ isBot }) => !isBot || !omit.has('bots'));
  const keyed = counted.flatMap((fate) => fate.keys.map((key) => ({ ...fate, key })));
  const byKey = groupBy(keyed, ({ key }) => key);
  const homeOf = (list: readonly Fate[]): string | undefined =>
    commonest(
      list.flatMap(({ sample }) => (sample && kindOfName(titleOf(sample)) !== 'breaking' ? titleOf(sample) : [])),
    );
  const isHousekeeping = (key: string): boolean => HOUSEKEEPING.some((kind) => kind === key);

  for (const [key, list] of [...byKey].sort(([a], [b]) => Number(a.includes('(')) - Number(b.includes('(')))) {
    const [kind = '', scope] = key.split('(');
    // One commit says little about its scope, and nothing against a heading that is named for its kind.
    if (scope !== undefined && list.length < 2) continue;
    const home = homeOf(list);
    // A project may list the one `docs` commit that mended something as a fix, and not mean to list the next.
    const isException =
      isHousekeeping(kind) && ['fix', 'feat'].includes(kindOfName(home ?? '') ?? '') && listedOf(list) < 3;
    if (!isException && !isMostlyOmitted(list)) {
      const isNews =
        scope === undefined ? !homes.has(key) || list.length > 2 : home !== homes.get(kind) || omit.has(kind);
      if (home && isNews) homes.set(key, home);
    } else if (isHousekeeping(kind) && !omit.has(kind) && (list.length > 2 || !(homes.has(key) || hasCatchAll))) {
      omit.add(key);
    }
  }
  const omitsSome = HOUSEKEEPING.some((kind) => omit.has(kind));
  for (const kind of HOUSEKEEPING.filter((it) => !byKey.has(it) && !homes.has(it))) {
    const hasPlace = titles.length === 0 || NEAREST_KINDS[kind].some((near) => homes.has(near));
    if ((omitsSome && !homes.has('other')) || !hasPlace) omit.add(kind);
  }
  // Where the types of bots' commits account for all that was left out, a bot's `fix(deps)` is a fix like any other.
  const isTyped = fates.filter(({ hasType }) => hasType).length > fates.length / 2;
  const isExplained = ({ sample, hasType, keys }: Fate): boolean =>
    sample !== undefined || (hasType && keys.some((key) => omit.has(key)));
  if (isTyped && bots.every(isExplained) && omit.has('chore')) omit.delete('bots');
  const botsHome = homes.get('deps');
  if (!omit.has('bots') && botsHome !== undefined && (homeOf(bots) ?? botsHome) === botsHome)
    homes.set('bots', botsHome);
  const kindsOf = (title: string): string[] =>
    [...homes].flatMap(([key, home]) => (home === title && !omit.has(key) ? key : []));
  return { sections: titles.map((title) => ({ title, kinds: kindsOf(title) })), omit: [...omit] };
}

/** The project's own categories, or else those of its `release.yml`. */
function declaredSections({ profile, releaseConfig }: Teachers): Subheading[] {
  const readable = (name: string): string => capitalise(shortName(name).toLowerCase().replaceAll('-', ' '));
  const categories = (profile.note?.categories ?? []).filter(({ none }) => !none);
  return categories.length > 0
    ? categories.map(({ name, title }) => ({ title: title ?? readable(name), kinds: [name] }))
    : (releaseConfig?.categories ?? []).map(({ title }) => ({ title, kinds: [kindOfName(title) ?? []].flat() }));
}

/** A category goes under the heading that has its name, and gets its own where headings name none of its kind. */
function withCategories(sections: readonly Subheading[], { profile }: Teachers, { tag }: Look): Subheading[] {
  const result = [...sections];
  const plain = (name: string): string => name.toLowerCase().replace(/[^a-z]|s\b/g, '');
  for (const { name, title = name, none } of profile.note?.categories ?? []) {
    const index = result.findIndex((it) => [name, title].some((own) => plain(own) === plain(it.title)));
    const found = result[index];
    if (found) result[index] = { ...found, kinds: [...found.kinds, name] };
    else if (tag !== '' && !none) result.push({ title: name, kinds: [name] });
  }
  return result;
}

/** The releases before `version`. Where they have no entry yet, what people have written above them serves. */
export function teachingSections({ sections }: ChangelogFile, version?: string): Section[] {
  const earlier = sections.filter(
    (it) => it.version !== undefined && (version === undefined || compareVersions(it.version, version) < 0),
  );
  return earlier.some(hasEntries) ? earlier : sections.filter((it) => earlier.includes(it) || !it.marker);
}

/**
 * `version` is that of the release to come. Without the `merges` of the last few releases, the look has the forms and the
 * groups, but not what is left out.
 */
export function learnLook(teachers: Teachers, version?: string, merges: readonly Merge[] = []): Look {
  const { file, site, configured } = teachers;
  const earlier = teachingSections(file, version);
  const samples = samplesOf(file, earlier);
  const form = { ...defaultLook(site), ...learnForm(file, earlier, samples, version) };
  if (samples.length === 0) {
    const declared = declaredSections(teachers);
    return { ...form, ...(declared.length > 0 && { sections: declared }), ...configured };
  }
  const fates = fatesOf(file, merges, samples);
  const { sections, omit } = learnGroups(samples, fates, form);
  const scoped = fates.filter(({ scope, sample }) => scope !== undefined && sample);
  const showsScope = ({ scope = '', sample }: Fate): boolean =>
    sample?.scope !== undefined || sample?.text.startsWith(scope) === true;
  const scope = scoped.length > 1 && !scoped.some(showsScope) ? '' : form.scope;
  // Where a template only invites a note, the maintainers write the other entries themselves.
  const { note } = teachers.profile;
  const isInvited =
    note?.syntax !== 'fence' && note?.loose && !note.required && !note.none?.length && !note.categoriesIn;
  const byPeople = fates.filter(({ isBot, keys }) => !isBot && !keys.some((key) => omit.includes(key)));
  const titles = isInvited && byPeople.length > 0 && !isMostlyOmitted(byPeople);
  return { ...form, scope, omit, titles, sections: withCategories(sections, teachers, form), ...configured };
}
