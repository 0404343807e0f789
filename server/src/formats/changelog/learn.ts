/**
 * Puts a project's look together: the defaults, what its earlier releases show, and what its config
 * says.
 */
import type { Category } from '../../dialects/dialect';
import { kindOfName } from '../../notes/kinds';
import type { Merge } from '../../notes/merges';
import { shortName } from '../../profile/note-form';
import type { Profile } from '../../profile/profile';
import { capitalise } from '../../text/words';
import {
  hasEntries,
  RECENT_SECTIONS,
  releasesIn,
  unreleasedSection,
  type ChangelogFile,
  type ChangelogSection,
} from './document';
import { learnHeading } from './headings';
import { learnForm, samplesOf } from './learn-form';
import { isMostlyLeftOut, learnHabits, pastChanges, type PastChange } from './learn-habits';
import { defaultLook, type Look, type Subheading } from './look';
import type { ReleaseConfig } from './release-config';
import type { ReleaseTags } from './tags';
import { compareVersions } from './versions';

/** What the files say of a look. */
export interface LookSources {
  file: ChangelogFile;
  profile: Profile;
  /** The repository's address. */
  site?: string;
  releaseConfig?: ReleaseConfig;
  configured?: Partial<Look>;
}

/**
 * What git adds to that. Without it, the look has the forms and the groups, but not what is left
 * out.
 */
export interface PastReleases {
  tags: ReleaseTags;
  /** The changes of the last few releases. */
  merges: readonly Merge[];
}

/** The categories of the project's notes, but for those that mean "no note". */
export const categoriesOf = ({ note }: Profile): Category[] =>
  (note?.categories ?? []).filter(({ none }) => !none);

/** "New feature" for `kind/new-feature`. */
const readable = (name: string): string =>
  capitalise(shortName(name).toLowerCase().replaceAll('-', ' '));

/**
 * The groups of a project with no entry yet: its notes' categories, or else those of its
 * `release.yml`.
 */
function declaredGroups({ profile, releaseConfig }: LookSources): Subheading[] {
  const categories = categoriesOf(profile);
  if (categories.length > 0) {
    return categories.map(({ name, title }) => ({ title: title ?? readable(name), kinds: [name] }));
  }
  return (releaseConfig?.categories ?? []).map(({ title }) => {
    const kind = kindOfName(title);
    return { title, kinds: kind === undefined ? [] : [kind] };
  });
}

/**
 * A name without case, punctuation and plural endings, so that `enhancement` equals "ENHANCEMENTS".
 */
const singularLetters = (name: string): string => name.toLowerCase().replace(/[^a-z]|s\b/g, '');

/**
 * A category goes to the group that has its name. Where entries start with their group, each
 * category is one.
 */
function withCategories(groups: readonly Subheading[], profile: Profile, form: Look): Subheading[] {
  const result = groups.map(({ title, kinds }) => ({ title, kinds: [...kinds] }));
  for (const { name, title = name } of categoriesOf(profile)) {
    const spellings = [name, title].map(singularLetters);
    const group = result.find((other) => spellings.includes(singularLetters(other.title)));
    if (group) {
      group.kinds.push(name);
    } else if (form.tag !== '') {
      result.push({ title: name, kinds: [name] });
    }
  }
  return result;
}

/** Whether the entries of changes such as `fix(pool):` never show the `pool`. */
function dropsScopes(changes: readonly PastChange[]): boolean {
  const scoped = changes.filter(
    ({ conventional, entry }) => conventional?.scope !== undefined && entry,
  );
  const showsScope = ({ conventional, entry }: PastChange): boolean =>
    entry?.scope !== undefined ||
    entry?.entry.subgroup !== undefined ||
    entry?.text.startsWith(conventional?.scope ?? '') === true;
  return scoped.length > 1 && !scoped.some(showsScope);
}

/**
 * Whether the template only invites a note: none is required, and there is no word for "no note"
 * and no category.
 */
function onlyInvitesNote({ note }: Profile): boolean {
  if (!note || note.syntax === 'fence') {
    return false;
  }
  return note.loose === true && !note.required && !note.none?.length && !note.categoriesIn;
}

/**
 * Where a note is only invited and people's changes are listed all the same, the maintainers write
 * the other entries.
 */
function usesTitlesToo(
  profile: Profile,
  changes: readonly PastChange[],
  omit: readonly string[],
): boolean {
  const byPeople = changes.filter(
    ({ isUpdate, keys }) => !isUpdate && !keys.some((key) => omit.includes(key)),
  );
  return onlyInvitesNote(profile) && byPeople.length > 0 && !isMostlyLeftOut(byPeople);
}

/**
 * The recent releases before `version`. Where they have no entry yet, what people have written
 * above them serves too.
 */
export function modelSections(file: ChangelogFile, version?: string): ChangelogSection[] {
  const earlier = releasesIn(file)
    .filter((release) => version === undefined || compareVersions(release.version, version) < 0)
    .slice(0, RECENT_SECTIONS);
  const unreleased = unreleasedSection(file);
  if (earlier.some(hasEntries) || !unreleased || unreleased.marker) {
    return earlier;
  }
  return [unreleased, ...earlier];
}

/**
 * Learns the look in which the release `version` is to be written. The config has the last word.
 */
export function learnLook(sources: LookSources, version?: string, past?: PastReleases): Look {
  const { file, site, profile, configured } = sources;
  const models = modelSections(file, version);
  const samples = samplesOf(file, models);
  const usual = defaultLook(site);
  const form = {
    ...usual,
    ...learnHeading(file, usual, version, past?.tags),
    ...learnForm(file, models, samples),
  };
  if (samples.length === 0) {
    const declared = declaredGroups(sources);
    return { ...form, sections: declared.length > 0 ? declared : usual.sections, ...configured };
  }

  const changes = pastChanges(file, past?.merges ?? [], samples);
  const { sections, omit } = learnHabits(samples, changes, form);
  return {
    ...form,
    omit,
    sections: withCategories(sections, profile, form),
    scope: dropsScopes(changes) ? '' : form.scope,
    titles: usesTitlesToo(profile, changes, omit),
    ...configured,
  };
}
