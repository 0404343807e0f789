import { checkerOf } from '../../outcome/checkers/index';
import { profileOf } from '../../profile/built-in';
import type { Profile } from '../../profile/profile';
import { applyConfig } from './apply-config';
import { withDeclaredNote } from './declared-note';
import { deriveProfile } from './derive-profile';
import { detectDialect, type Evidence } from './detect-dialect';
import { showsForm } from './template';

export interface Conventions {
  profile: Profile;
  /** Why that dialect. Follows "because". */
  reason: string;
  /** False if there is no template, or it is another project's. */
  usesTemplate: boolean;
}

export function chooseConventions(evidence: Evidence): Conventions {
  const { template, config } = evidence;
  const { dialect, reason } = withDeclaredNote(detectDialect(evidence), config);
  const base = { ...profileOf(dialect), checkers: dialect.programs.flatMap((program) => checkerOf(program) ?? []) };
  // A checkout of some other project has nothing to say about a dialect that has its own sections.
  const usesTemplate = template !== undefined && (!dialect.sections || showsForm(template, dialect.note));
  return { profile: applyConfig(usesTemplate ? deriveProfile(template, base) : base, config), reason, usesTemplate };
}
