/** The reasons for leaving a changelog as it is. Each is a clause that can follow "because". */
import { hasOwnText, type LastCut } from '../../formats/changelog/cut';
import { hasEntries, sectionNamed, type ChangelogSection } from '../../formats/changelog/document';
import { EntryIndex, namesOfChange } from '../../formats/changelog/matching';
import type { ChangelogUpdate } from '../../formats/changelog/update';
import type { OwnChangelog } from '../own-changelog';
import type { SectionPlan } from './next-section';
import { versionOrderFault } from './range';

/**
 * Tells whether "Unreleased" has someone's own words and no list. They may be its entries, or only
 * an introduction.
 */
export function hasOnlyProse(
  own: OwnChangelog,
  section: ChangelogSection,
  lastCut: LastCut,
): boolean {
  if (!section.isUnreleased || section.marker || hasEntries(section)) {
    return false;
  }
  return hasOwnText(own.file, section, lastCut);
}

/** A published section that people wrote is never changed. */
function publishedFault(
  own: OwnChangelog,
  plan: SectionPlan,
  update: ChangelogUpdate,
): string | undefined {
  const { tagged } = plan.range;
  const existing = update.release && sectionNamed(own.file, update.version);
  if (!tagged || !existing || existing.marker) {
    return undefined;
  }
  return `${tagged.tag} is released, and has its section`;
}

/**
 * An "Unreleased" that goes beyond the range cannot be split. Only a release whose entries are
 * all new can still be written below it.
 */
function aheadFault(
  own: OwnChangelog,
  plan: SectionPlan,
  update: ChangelogUpdate,
): string | undefined {
  const { open, range, decisions, addsNone } = plan;
  if (!open.ahead) {
    return undefined;
  }

  const entriesAhead = new EntryIndex(own.file, [open.ahead]);
  const isAnyListedAhead = decisions.some(
    ({ merge, entries }) => entries.length > 0 && entriesAhead.has(namesOfChange(merge)),
  );
  if (update.release && !addsNone && !isAnyListedAhead) {
    return undefined;
  }
  return (
    `"Unreleased" goes beyond ${range.to}. ` +
    'Check that out, or move its entries to their releases by hand'
  );
}

/**
 * A release is not written unless it is certain to have the entries that people meant it to have.
 */
function authorshipFault(
  own: OwnChangelog,
  plan: SectionPlan,
  update: ChangelogUpdate,
): string | undefined {
  const { release, sources, lastCut = {} } = update;
  if (!release) {
    return undefined;
  }

  const [mainSource] = sources;
  if (plan.addsNone && !mainSource) {
    return 'contributors write its entries, and "Unreleased" has none';
  }
  if (own.entriesBy === undefined && mainSource && hasOnlyProse(own, mainSource, lastCut)) {
    return (
      '"Unreleased" has text and no list, so it is not clear who writes the entries. ' +
      'Set changelog.entriesBy in .relnote.yaml'
    );
  }
  return undefined;
}

/** An empty release must not look done, since a tag without a section would stop the next run. */
function emptinessFault(plan: SectionPlan, update: ChangelogUpdate): string | undefined {
  const { release, sources, entries } = update;
  const isEmpty = sources.length === 0 && entries.length === 0 && plan.missing.length === 0;
  if (!release || !isEmpty) {
    return undefined;
  }
  return (
    `${release.tag} would have no entry. --why shows what was left out. ` +
    'To release it all the same, add its heading by hand'
  );
}

/** Gives the first reason why an update must not be written, if there is one. */
export async function refusalOf(
  own: OwnChangelog,
  plan: SectionPlan,
  update: ChangelogUpdate,
): Promise<string | undefined> {
  const fault =
    own.obstacle ??
    publishedFault(own, plan, update) ??
    aheadFault(own, plan, update) ??
    authorshipFault(own, plan, update) ??
    emptinessFault(plan, update);
  if (fault !== undefined) {
    return fault;
  }

  const { git } = plan.source;
  return git && versionOrderFault(git.history, own.file, plan.range);
}
