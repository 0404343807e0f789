/** The name of the release that is being made: the one that was given, or the one that its changes call for. */
import { readTitle } from '../../formats/changelog/entries';
import { isCalendarVersion, kindsInSection, nextVersion, type Proposal } from '../../formats/changelog/next-version';
import { tagOf } from '../../formats/changelog/tags';
import type { ReleaseName } from '../../formats/changelog/versions';
import type { Kind } from '../../notes/kinds';
import type { OwnChangelog } from '../own-changelog';
import type { ReleaseQuery } from './format';
import type { SectionPlan } from './next-section';
import { NEXT } from './range';

/** What the release will list, by its entries and by the titles of the changes that have one. */
function kindsOf({ file }: OwnChangelog, { open, decisions }: SectionPlan): Kind[] {
  const ofSections = open.sections.flatMap((section) => kindsInSection(file, section));
  const ofChanges = decisions.flatMap(({ state, merge, entries, offer }): Kind[] => {
    if (state === 'left out') return [];
    const made = offer ? [offer] : entries;
    if (made.length > 0) return made.map(({ isBreaking, kind }) => (isBreaking ? 'breaking' : kind));
    const { conventional } = readTitle(merge.title);
    if (!conventional) return [];
    return [conventional.isBreaking ? 'breaking' : conventional.kind];
  });
  return [...ofSections, ...ofChanges];
}

/** A string is a clause that says why no version follows from the changes. */
export function proposeVersion(own: OwnChangelog, plan: SectionPlan): Proposal | string {
  const { previous, tags } = plan.range;
  const announced = plan.open.sections.find(({ isUnreleased }) => isUnreleased)?.version;
  if (announced !== undefined) return { version: announced, reason: 'the changelog announces it' };
  if (!previous && tags.tags.length > 0) return 'the last release is not known';
  if (previous && isCalendarVersion(previous.version, previous.date)) return `${previous.tag} is numbered by its year`;
  const kinds = kindsOf(own, plan);
  if (kinds.length === 0) return 'there is nothing to release';
  const proposal = nextVersion(previous?.version, kinds);
  const taken = tagOf(tags, proposal.version);
  return taken ? `${taken.tag}, which the changes call for, exists already` : proposal;
}

/** Without any tag to go by, it is written as most are. */
export const tagFor = ({ range: { tags } }: SectionPlan, version: string): string =>
  (tags.tags.length > 0 ? tags.prefix : 'v') + version;

export function releaseNameOf(own: OwnChangelog, plan: SectionPlan, query: ReleaseQuery): ReleaseName | undefined {
  const { named, tagged, previous, tags } = plan.range;
  const dated = { previousTag: previous?.tag, date: query.date ?? tagged?.date ?? query.today };
  if (named) {
    // `v1.2.0` for a package means its own `spout-v1.2.0`.
    const prefix = /^v?$/.test(named.prefix) && tags.tags.length > 0 ? tags.prefix : named.prefix;
    return { ...dated, version: named.version, tag: tagged?.tag ?? prefix + named.version };
  }
  if (query.release !== NEXT) return undefined;
  const proposal = proposeVersion(own, plan);
  if (typeof proposal === 'string')
    throw new Error(`the next version cannot be worked out, because ${proposal}. Name it with --release`);
  const tag = tagFor(plan, proposal.version);
  query.onStart?.(`The next release is ${tag}, because ${proposal.reason}.`);
  return { ...dated, version: proposal.version, tag };
}
