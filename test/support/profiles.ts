import { DIALECTS } from '../../server/src/dialects/index';
import { chooseConventions } from '../../server/src/workspace/conventions/choose';
import type { Evidence } from '../../server/src/workspace/conventions/detect-dialect';

/** The context of a draft in a checkout of which only this is known. */
export function contextWith(evidence: Partial<Evidence>) {
  const { profile } = chooseConventions({ hasCheckout: true, config: {}, ...evidence });
  return Promise.resolve({ profile, repository: evidence.repository, host: 'github.com' });
}

/** A repository where each dialect holds with all its programs. */
export const HOMES = DIALECTS.map((dialect) => ({
  dialect,
  repository:
    dialect.places
      .findLast((it) => !it.ifNoteIsShown && !it.requiredLabels)
      ?.repositories[0]?.replace('*', 'gadgets') ?? 'example/gadgets',
}));
