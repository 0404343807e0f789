import { ROLE_IDS } from '../../dialects/dialect';
import { checkerOf } from '../../outcome/checkers/index';
import { profileOf } from '../../profile/built-in';
import { describeLabel } from '../../profile/kinds';
import { labellerOf, namesIn, type Profile, type SectionSpec } from '../../profile/profile';
import { roleByWording } from '../../profile/roles';
import { CONVENTIONAL_TYPES, exactly, type TitleForm } from '../../dialects/title-form';
import { capitalise, plainWords } from '../../text/words';
import type { Config } from './config-schema';
import { withDeclaredNote } from './declared-note';
import { deriveProfile } from './derive-profile';
import { detectDialect, type Evidence } from './detect-dialect';
import { showsForm } from './template';

function requireSections(profile: Profile, names: readonly string[]): Profile {
  const wanted = names.map((name): SectionSpec => {
    const normalised = plainWords(name);
    const role = ROLE_IDS.find((id) => id === name) ?? roleByWording(normalised);
    const title = role === name ? capitalise(normalised) : name;
    const known = profile.sections.find((it) => it.id === role || plainWords(it.title) === normalised);
    return known ?? { id: role ?? normalised, role, title, heading: `#### ${title}`, required: true };
  });
  const sections = [...new Set([...profile.sections, ...wanted])].map((it) => ({
    ...it,
    required: wanted.includes(it) && ('config' as const),
  }));
  const has = (role: string): boolean => wanted.some((section) => section.role === role);
  return { ...profile, sections, wantsKind: profile.wantsKind || (labellerOf(profile) !== undefined && has('kind')) };
}

function addLabels(profile: Profile, names: readonly string[]): Profile {
  const { labels } = profile;
  const added = names.map((name) => name.toLowerCase());
  const groups = labels.source === 'built-in' ? [] : added.map((name) => name.split('/')[0] ?? '');
  const described = added.map(describeLabel);
  const known = new Map([...described, ...labels.known]);
  const kinds = [...new Set([...profile.kinds.filter((kind) => known.has(`kind/${kind}`)), ...namesIn(added, 'kind')])];
  return {
    ...profile,
    kinds: kinds.length > 0 ? kinds : profile.kinds,
    labels: { ...labels, known, completeGroups: [...labels.completeGroups, ...groups] },
  };
}

const declaredTitle = ({ types = CONVENTIONAL_TYPES, scopes, ...rest }: NonNullable<Config['title']>): TitleForm => ({
  ...rest,
  types: types.map(exactly),
  scopes: scopes?.map(exactly),
});

function applyConfig(base: Profile, config: Config): Profile {
  let profile = config.rules ? { ...base, severities: config.rules } : base;
  if (config.note) profile = { ...profile, requiredBy: '`.relnote.yaml`' };
  if (config.title) profile = { ...profile, title: declaredTitle(config.title) };
  if (config.style) profile = { ...profile, style: { ...profile.style, ...config.style } };
  if (config.requiredSections) profile = requireSections(profile, config.requiredSections);
  if (config.labels) profile = addLabels(profile, config.labels);
  if (!config.vocabulary) return profile;
  const { code = [], plain = [], terms } = config.vocabulary;
  const known = profile.vocabulary;
  const vocabulary = {
    ...known,
    code: [...known.code.filter((term) => !plain.includes(term)), ...code],
    plain: [...known.plain.filter((term) => !code.includes(term)), ...plain],
    terms: { ...known.terms, ...terms },
  };
  return { ...profile, vocabulary };
}

interface Conventions {
  profile: Profile;
  /** Why that dialect. Follows "because". */
  reason: string;
  /** False if there is no template, or it is another project's. */
  usesTemplate: boolean;
}

export function chooseConventions(evidence: Evidence, checkedTitle?: TitleForm): Conventions {
  const { template, config } = evidence;
  const { dialect, reason } = withDeclaredNote(detectDialect(evidence), config);
  const base = {
    ...profileOf(dialect),
    title: checkedTitle ?? dialect.title,
    checkers: dialect.programs.flatMap((program) => checkerOf(program) ?? []),
  };
  // A checkout of some other project has nothing to say about a dialect that has its own sections.
  const usesTemplate = template !== undefined && (!dialect.sections || showsForm(template, dialect.note));
  return { profile: applyConfig(usesTemplate ? deriveProfile(template, base) : base, config), reason, usesTemplate };
}
