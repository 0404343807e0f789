/** Applies a release's maps to its drafts, where the maps have the newer word. */
import { DRAFT_JSON, DRAFT_MARKDOWN } from '../../../common/release-files';
import type { KeptNote, SyncResult } from '../../../common/review-protocol';
import { differencesIn, ownEntries, planSync, type Difference, type SyncPlan } from '../formats/krel/differences';
import { copiesOf, isEditedByHand, textSource, type Release } from '../formats/krel/release';
import { applyMaps } from '../formats/krel/sync';
import { positionOf, splitLines } from '../text/lines';
import { countOf, listOf } from '../text/words';
import { findCheckout, shallowCommits } from '../workspace/checkout';
import { History } from '../workspace/history';
import { newerSides } from '../workspace/release-history';
import { requireConventions } from './projects';
import { requireLoaded, writeRelease } from './releases';
import type { OpenRelease, Service } from './service';

export interface SyncOptions {
  /** Whether git may be run there. */
  trusted: boolean;
  /** Write nothing. */
  check?: boolean;
  /** Take the maps' side everywhere, or in these places. */
  overwrite?: boolean | Pick<KeptNote, 'pull' | 'field'>[];
}

/** Git is asked only about the differences that it has not been asked about at this commit. */
export async function syncPlanOf(
  service: Service,
  { folder, release }: OpenRelease,
  { trusted, overwrite = [] }: SyncOptions,
): Promise<SyncPlan> {
  const differences = differencesIn(release);
  const isOverwritten = ({ pull, field }: Difference): boolean =>
    Array.isArray(overwrite) ? overwrite.some((it) => it.pull === pull && it.field === field) : overwrite;
  const open = differences.filter((it) => !isOverwritten(it));
  const history = new History(service.system, folder);
  const checkout = trusted && open.length > 0 ? findCheckout(service.system.files, folder) : undefined;
  const head = checkout && (await history.commitId('HEAD'));
  const cutOff = shallowCommits(service.system.files, checkout);
  const keyOf = (difference: Difference): string => JSON.stringify([folder, head, cutOff.size, difference]);
  const unasked = head === undefined ? [] : open.filter((it) => !service.newerSides.has(keyOf(it)));
  const sides = await newerSides(history, release, unasked, cutOff);
  for (const difference of unasked) service.newerSides.set(keyOf(difference), sides.get(difference));
  return planSync(differences, (it) => (isOverwritten(it) ? 'map' : service.newerSides.get(keyOf(it))));
}

function keptNotes(release: Release, { kept }: SyncPlan): KeptNote[] {
  const { markdown, json } = release;
  const jsonLines = kept.length > 0 ? splitLines(json?.text ?? '') : [];
  return kept.map(({ pull, field, copies: places, inMap, inDrafts, newer }) => {
    const copies = copiesOf(release, pull);
    const [entry] = places.includes('entry') ? ownEntries(release, copies) : [];
    const start = (entry?.span ?? copies.gathered?.key)?.start ?? 0;
    const { line } = positionOf(entry ? (markdown?.lines ?? []) : jsonLines, start);
    const reason = newer === 'drafts' ? 'the drafts were changed after the map' : 'git cannot tell which is newer';
    return { pull, field, file: entry ? DRAFT_MARKDOWN : DRAFT_JSON, line, inMap, inDrafts, reason };
  });
}

/** The entries whose wording is only in the Markdown, and that no map competes with. */
function editedByHand(release: Release): SyncResult['editedByHand'] {
  const { markdown } = release;
  return (markdown?.entries ?? []).flatMap((entry) => {
    const copies = copiesOf(release, entry.pull);
    if (!markdown || !copies.gathered || entry.section?.isTeams || !isEditedByHand(markdown, entry, copies)) return [];
    if (textSource(copies) && ownEntries(release, copies).includes(entry)) return [];
    return { pull: entry.pull, line: positionOf(markdown.lines, entry.span.start).line };
  });
}

function summaryOf({ changed, kept, unused }: Omit<SyncResult, 'summary'>, check = false): string {
  const named = (pulls: readonly number[]): string[] => [...new Set(pulls)].map((pull) => `#${pull}`);
  const differing = named(kept.map(({ pull }) => pull));
  const sentences = [
    changed.length > 0 &&
      `${check ? 'Would update' : 'Updated'} ${countOf(changed.length, 'note')}: ${named(changed).join(', ')}`,
    kept.length > 0 &&
      `Kept ${countOf(differing.length, 'note')} against ${differing.length > 1 ? 'their maps' : 'its map'}: ${differing.join(', ')}`,
    unused.length > 0 &&
      `The drafts have no note for the ${unused.length > 1 ? 'maps' : 'map'} of ${listOf(named(unused))}.`,
  ].filter((sentence) => sentence !== false);
  return sentences.length > 0 ? sentences.join('\n') : 'The drafts have all that the maps say.';
}

export async function syncRelease(service: Service, open: OpenRelease, options: SyncOptions): Promise<SyncResult> {
  const { folder, release, project } = open;
  requireLoaded(open, 'nothing was written');
  requireConventions(project);
  const plan = await syncPlanOf(service, open, options);
  if (!options.check) await writeRelease(service, folder, applyMaps(release, plan.applied));
  const result = {
    changed: [...new Set(plan.applied.map(({ pull }) => pull))],
    kept: keptNotes(release, plan),
    editedByHand: editedByHand(release),
    unused: [...release.pulls].flatMap(([pull, { maps, gathered }]) => (maps.length > 0 && !gathered ? pull : [])),
  };
  return { ...result, summary: summaryOf(result, options.check) };
}
