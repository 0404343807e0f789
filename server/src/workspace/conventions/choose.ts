/** Makes a repository's profile from its dialect, then its template, then `.relnote.yaml`. */
import { checkerOf } from '../../outcome/checkers/index';
import { profileOf } from '../../profile/built-in';
import type { Profile } from '../../profile/profile';
import type { TitleForm } from '../../dialects/title-form';
import { applyConfig } from './apply-config';
import { withDeclaredNote } from './declared-note';
import { deriveProfile } from './derive-profile';
import { detectDialect, type Evidence } from './detect-dialect';
import { showsForm } from './template';

interface ChosenConventions {
  profile: Profile;
  /** Why the dialect was chosen, as a clause such as "the repository has an OWNERS file". */
  reason: string;
  /** False if there is no template, or it is another project's. */
  usesTemplate: boolean;
}

/** `checkedTitle` is the rule for titles that one of the repository's workflows enforces. */
export function chooseConventions(evidence: Evidence, checkedTitle?: TitleForm): ChosenConventions {
  const { template, config } = evidence;
  const { dialect, reason } = withDeclaredNote(detectDialect(evidence), config);
  const checkers = dialect.programs.map((program) => checkerOf(program));
  let profile: Profile = {
    ...profileOf(dialect),
    title: checkedTitle ?? dialect.title,
    checkers: checkers.filter((checker) => checker !== undefined),
  };

  // Where a dialect has its own sections, a template without its note is another project's.
  const usesTemplate =
    template !== undefined && (!dialect.sections || showsForm(template, dialect.note));
  if (usesTemplate) {
    profile = deriveProfile(template, profile);
  }

  return { profile: applyConfig(profile, config), reason, usesTemplate };
}
