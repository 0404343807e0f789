/** Changes a profile by the settings in `.relnote.yaml`. */
import { ROLE_IDS } from '../../dialects/dialect';
import { CONVENTIONAL_TYPES, exactly, type TitleForm } from '../../dialects/title-form';
import { describeLabel } from '../../profile/kinds';
import { labellerOf, namesIn, type Profile, type SectionSpec } from '../../profile/profile';
import { roleByWording } from '../../profile/roles';
import { capitalise, plainWords } from '../../text/words';
import { unique } from '../lists';
import type { Config } from './config-schema';

/** The section that a role ("release-note") or a heading ("Test plan") names. It may be a new one. */
function sectionNamed(profile: Profile, name: string): SectionSpec {
  const words = plainWords(name);
  const role = ROLE_IDS.find((id) => id === name) ?? roleByWording(words);
  const known = profile.sections.find(
    (section) => section.id === role || plainWords(section.title) === words,
  );
  if (known) {
    return known;
  }

  const title = role === name ? capitalise(words) : name;
  return { id: role ?? words, role, title, heading: `#### ${title}`, required: true };
}

/** Makes the named sections required, and all others optional. */
function requireSections(profile: Profile, names: readonly string[]): Profile {
  const wanted = names.map((name) => sectionNamed(profile, name));
  const sections = unique([...profile.sections, ...wanted]).map((section): SectionSpec => {
    const required = wanted.includes(section) ? 'config' : false;
    return { ...section, required };
  });

  const hasLabeller = labellerOf(profile) !== undefined;
  const requiresKind = hasLabeller && wanted.some((section) => section.role === 'kind');
  return { ...profile, sections, wantsKind: profile.wantsKind || requiresKind };
}

function addLabels(profile: Profile, names: readonly string[]): Profile {
  const { labels } = profile;
  const added = names.map((name) => name.toLowerCase());
  const known = new Map([...added.map(describeLabel), ...labels.known]);

  // The config lists a group whole, unless it only adds to a dialect's built-in labels.
  const completeGroups = [...labels.completeGroups];
  if (labels.source !== 'built-in') {
    completeGroups.push(...added.map((name) => name.split('/')[0] ?? ''));
  }

  const keptKinds = profile.kinds.filter((kind) => known.has(`kind/${kind}`));
  const kinds = unique([...keptKinds, ...namesIn(added, 'kind')]);
  return {
    ...profile,
    kinds: kinds.length > 0 ? kinds : profile.kinds,
    labels: { ...labels, known, completeGroups },
  };
}

/** A term that the config calls code stops being plain, and the other way round. */
function addVocabulary(profile: Profile, added: NonNullable<Config['vocabulary']>): Profile {
  const { code = [], plain = [], terms } = added;
  const known = profile.vocabulary;
  const vocabulary = {
    ...known,
    code: [...known.code.filter((term) => !plain.includes(term)), ...code],
    plain: [...known.plain.filter((term) => !code.includes(term)), ...plain],
    terms: { ...known.terms, ...terms },
  };
  return { ...profile, vocabulary };
}

function declaredTitle(title: NonNullable<Config['title']>): TitleForm {
  const { types = CONVENTIONAL_TYPES, scopes, ...rest } = title;
  return { ...rest, types: types.map(exactly), scopes: scopes?.map(exactly) };
}

export function applyConfig(base: Profile, config: Config): Profile {
  let profile = base;
  if (config.rules) {
    profile = { ...profile, severities: config.rules };
  }
  if (config.note) {
    profile = { ...profile, requiredBy: '`.relnote.yaml`' };
  }
  if (config.title) {
    profile = { ...profile, title: declaredTitle(config.title) };
  }
  if (config.style) {
    profile = { ...profile, style: { ...profile.style, ...config.style } };
  }
  if (config.requiredSections) {
    profile = requireSections(profile, config.requiredSections);
  }
  if (config.labels) {
    profile = addLabels(profile, config.labels);
  }
  if (config.vocabulary) {
    profile = addVocabulary(profile, config.vocabulary);
  }
  return profile;
}
