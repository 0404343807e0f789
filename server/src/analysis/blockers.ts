/** Gathers all that stands in the way of a merge. */
import type { Prediction, ProgramResult } from '../outcome/outcome';
import type { TitleRefusal } from '../outcome/title-check';
import type { Profile } from '../profile/profile';
import type { Blocker } from '../profile/program';

/** The first refusal by a program that can block the merge. */
function noteBlockers(programResults: readonly ProgramResult[]): Blocker[] {
  for (const { reader, refusals } of programResults) {
    const [refusal] = refusals;
    if (!reader.blocksMerge || !refusal) {
      continue;
    }

    const { span, cause, unless } = refusal;
    const exception = unless === undefined ? '' : `, unless ${unless},`;
    const message = `${reader.consequences.refused}${exception} because ${cause}.`;
    return [{ topic: 'note', message, span, isDoubtful: unless !== undefined }];
  }
  return [];
}

/** What the labels, the note and the rest of a description put in the way, in that order. */
export function descriptionBlockers(
  prediction: Prediction,
  programResults: readonly ProgramResult[],
): Blocker[] {
  return [
    ...prediction.labelBlockers,
    ...noteBlockers(programResults),
    ...prediction.otherBlockers,
  ];
}

/** A merged change got its labels and its title somehow, whatever its merge message shows. */
export function isSettledByMerge(blocker: Blocker): boolean {
  return ['kind', 'label', 'title-length'].includes(blocker.topic);
}

export function titleBlockers(profile: Profile, refusal: TitleRefusal | undefined): Blocker[] {
  const form = profile.title;
  if (!form || !refusal) {
    return [];
  }
  if (form.checkedBy) {
    return [{ topic: 'title', message: `The title will fail ${form.checkedBy}.` }];
  }
  if (form.workflow === undefined) {
    return [];
  }

  const message = `The repository's title check will fail if it runs, because ${refusal.cause}.`;
  return [{ topic: 'title', message, isDoubtful: true }];
}
