/**
 * The name of the release that is being made: the one that was given, or the one that its changes
 * call for.
 */
import type { EntryDecision } from '../../assist/release/decide';
import { readTitle } from '../../formats/changelog/entries';
import {
  isCalendarVersion,
  kindsInSection,
  nextVersion,
  type Proposal,
} from '../../formats/changelog/next-version';
import { tagOf } from '../../formats/changelog/tags';
import type { ReleaseName } from '../../formats/changelog/versions';
import type { ChangeKind } from '../../notes/kinds';
import type { OwnChangelog } from '../own-changelog';
import type { ReleaseQuery } from './format';
import type { SectionPlan } from './next-section';
import { NEXT } from './range';

function kindOrBreaking(change: { kind: ChangeKind; isBreaking?: boolean }): ChangeKind {
  return change.isBreaking ? 'breaking' : change.kind;
}

/**
 * Gives the kinds of a change's new entries. A change that gets none counts by a title such as
 * "feat: …".
 */
function kindsOfChange({ state, merge, entries, offer }: EntryDecision): ChangeKind[] {
  if (state === 'left out') {
    return [];
  }
  if (offer) {
    return [kindOrBreaking(offer)];
  }
  if (entries.length > 0) {
    return entries.map(kindOrBreaking);
  }
  const { conventional } = readTitle(merge.title);
  return conventional ? [kindOrBreaking(conventional)] : [];
}

/**
 * Lists the kinds of change that the release will have, both those in its section already and the
 * new ones.
 */
function kindsInRelease({ file }: OwnChangelog, { open, decisions }: SectionPlan): ChangeKind[] {
  const written = open.sections.flatMap((section) => kindsInSection(file, section));
  return [...written, ...decisions.flatMap(kindsOfChange)];
}

/** Gives the version that the changes call for, or else a clause that says why there is none. */
export function proposeVersion(own: OwnChangelog, plan: SectionPlan): Proposal | string {
  // A heading such as "1.3.0 (unreleased)" has settled the matter.
  const announced = plan.open.sections.find(({ isUnreleased }) => isUnreleased)?.version;
  if (announced !== undefined) {
    return { version: announced, reason: 'the changelog announces it' };
  }

  const { previous, tags } = plan.range;
  if (!previous && tags.tags.length > 0) {
    return 'the last release is not known';
  }
  if (previous && isCalendarVersion(previous.version, previous.date)) {
    return `${previous.tag} is numbered by its year`;
  }
  const kinds = kindsInRelease(own, plan);
  if (kinds.length === 0) {
    return 'there is nothing to release';
  }

  const proposal = nextVersion(previous?.version, kinds);
  const taken = tagOf(tags, proposal.version);
  if (taken) {
    return `${taken.tag}, which the changes call for, exists already`;
  }
  return proposal;
}

/** Writes a version as the project's other tags are written. A first tag gets a `v`, as most do. */
export function tagFor(plan: SectionPlan, version: string): string {
  const { tags } = plan.range;
  const prefix = tags.tags.length > 0 ? tags.prefix : 'v';
  return prefix + version;
}

/**
 * Gives the tag that the user means. For a package, `1.2.0` or `v1.2.0` means its own
 * `spout-v1.2.0`.
 */
function tagOfNamed(
  { tags, tagged }: SectionPlan['range'],
  named: { prefix: string; version: string },
): string {
  if (tagged) {
    return tagged.tag;
  }
  const isBareVersion = named.prefix === '' || named.prefix === 'v';
  const prefix = isBareVersion && tags.tags.length > 0 ? tags.prefix : named.prefix;
  return prefix + named.version;
}

/** Gives nothing if no release is named, so that the section is "Unreleased". */
export function releaseNameOf(
  own: OwnChangelog,
  plan: SectionPlan,
  query: ReleaseQuery,
): ReleaseName | undefined {
  const { named, tagged, previous } = plan.range;
  const previousTag = previous?.tag;
  const date = query.date ?? tagged?.date ?? query.today;
  if (named) {
    return { previousTag, date, version: named.version, tag: tagOfNamed(plan.range, named) };
  }
  if (query.release !== NEXT) {
    return undefined;
  }

  const proposal = proposeVersion(own, plan);
  if (typeof proposal === 'string') {
    throw new Error(
      `the next version cannot be worked out, because ${proposal}. Name it with --release`,
    );
  }
  const tag = tagFor(plan, proposal.version);
  query.onStart?.(`The next release is ${tag}, because ${proposal.reason}.`);
  return { previousTag, date, version: proposal.version, tag };
}
