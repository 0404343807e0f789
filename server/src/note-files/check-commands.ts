/** The commands with which a workflow demands a note. */
import { CHANGELOG_ACTIONS } from '../../../common/note-files';

export const CHANGESET_STATUS = /\bchangesets?(?:\/cli(?:@\S+)?)? status\b/;
export const TOWNCRIER_CHECK = /\btowncrier[ .]check\b/;

/** Whether a step's verdict is predicted, so that it need not be listed as not checked. */
export function isModelledNoteStep({
  action,
  script,
}: {
  action: string;
  script: string;
}): boolean {
  const isAction = Object.values(CHANGELOG_ACTIONS).includes(action.toLowerCase());
  return isAction || CHANGESET_STATUS.test(script) || TOWNCRIER_CHECK.test(script);
}
