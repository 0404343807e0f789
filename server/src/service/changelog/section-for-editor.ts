/** The next section as the editor gets it: an edit to make, and what to review afterwards. */
import type { DraftedSection } from '../../../../common/review-protocol';
import { reviewSection } from '../../assist/release/review-section';
import { sectionNamed, type ChangelogFile } from '../../formats/changelog/document';
import { difference } from '../../text/edits';
import { positionOf } from '../../text/lines';
import type { OwnChangelog } from '../own-changelog';
import type { SectionPlan } from './next-section';
import type { SectionText } from './section-text';

/**
 * Gives the review's ids of the items that this run adds to a section which an earlier run wrote.
 */
function newItemIds(own: OwnChangelog, plan: SectionPlan, text: SectionText): string[] {
  const { look, missing, open } = plan;
  const wasWrittenBefore = open.sections.some(({ marker }) => marker);
  if (!wasWrittenBefore) {
    return [];
  }

  function entryIdsIn(file: ChangelogFile, version: string | undefined): string[] {
    const review = reviewSection({ file, context: own.context, look, version, missing: [] });
    const items = review.sections.flatMap((group) => group.items);
    return items.map(({ id }) => id);
  }

  const oldVersions = open.sections.map((section) =>
    section.isUnreleased ? undefined : section.version,
  );
  const oldIds = new Set(oldVersions.flatMap((version) => entryIdsIn(own.file, version)));
  const newEntryIds = entryIdsIn(text.file, text.version).filter((id) => !oldIds.has(id));
  const newlyMissing = missing.filter(
    ({ names }) => !names.some((name) => open.waiting.includes(name)),
  );
  return [...newlyMissing.map(({ id }) => id), ...newEntryIds];
}

/** Gives nothing if the changelog has no such section, even after the edit. */
export function sectionForEditor(
  own: OwnChangelog,
  plan: SectionPlan,
  text: SectionText,
): DraftedSection | undefined {
  const { file, version } = text;
  const section = sectionNamed(file, version);
  if (!section) {
    return undefined;
  }
  return {
    edit: difference(own.file.text, file.text),
    line: positionOf(file.lines, section.heading.start).line,
    version,
    missing: plan.missing,
    hasMarker: section.marker !== undefined,
    newIds: newItemIds(own, plan, text),
  };
}
