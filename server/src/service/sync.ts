/** Applies a release's maps to its draft JSON and Markdown, wherever the map is the newer side. */
import { DRAFT_JSON, DRAFT_MARKDOWN } from '../../../common/release-files';
import type { KeptNote, SyncResult } from '../../../common/review-protocol';
import {
  differencesIn,
  ownEntries,
  planSync,
  type Difference,
  type NewerSide,
  type SyncPlan,
} from '../formats/krel/differences';
import { copiesOf, isEditedByHand, textSource, type KrelRelease } from '../formats/krel/release';
import { applyMaps } from '../formats/krel/sync';
import { positionOf, splitLines } from '../text/lines';
import { countOf, listOf } from '../text/words';
import { findCheckout, shallowCommits } from '../workspace/git/checkout';
import { History } from '../workspace/git/history';
import { newerSides } from '../workspace/release/release-history';
import { requireConventions } from './projects';
import { requireLoaded, writeRelease } from './releases';
import type { LoadedRelease, Service } from './service';

export interface SyncOptions {
  /** Git may be run in the release's folder. */
  trusted: boolean;
  /** Nothing is written. */
  check?: boolean;
  /** The maps win without asking git, either everywhere or in the fields that are listed. */
  overwrite?: boolean | Pick<KeptNote, 'pull' | 'field'>[];
}

function isOverwritten(difference: Difference, { overwrite = false }: SyncOptions): boolean {
  if (typeof overwrite === 'boolean') {
    return overwrite;
  }
  return overwrite.some(
    ({ pull, field }) => pull === difference.pull && field === difference.field,
  );
}

/**
 * Asks git which side of each difference is newer. Its answers are remembered for as long as HEAD
 * stays.
 */
async function newerSideOfEach(
  service: Service,
  { folder, release }: LoadedRelease,
  differences: readonly Difference[],
): Promise<Map<Difference, NewerSide>> {
  const { system, newerSides: remembered } = service;
  const checkout = differences.length > 0 ? findCheckout(system.files, folder) : undefined;
  const history = new History(system, folder);
  const head = checkout && (await history.commitId('HEAD'));
  if (head === undefined) {
    return new Map();
  }

  // Deepening a shallow clone can change the answers, though HEAD stays.
  const shallow = shallowCommits(system.files, checkout);
  const keyOf = (difference: Difference): string =>
    JSON.stringify([folder, head, shallow.size, difference]);

  const unasked = differences.filter((difference) => !remembered.has(keyOf(difference)));
  const answers = await newerSides(history, release, unasked, shallow);
  for (const difference of unasked) {
    remembered.set(keyOf(difference), answers.get(difference));
  }
  return new Map(differences.map((difference) => [difference, remembered.get(keyOf(difference))]));
}

/**
 * Decides, for each difference between a map and the draft JSON or Markdown, whether the map is
 * applied.
 */
export async function syncPlanOf(
  service: Service,
  open: LoadedRelease,
  options: SyncOptions,
): Promise<SyncPlan> {
  const differences = differencesIn(open.release);
  const undecided = differences.filter((difference) => !isOverwritten(difference, options));
  const sides = await newerSideOfEach(service, open, options.trusted ? undecided : []);
  return planSync(differences, (difference) =>
    isOverwritten(difference, options) ? 'map' : sides.get(difference),
  );
}

/** Says where each note that was kept against its map stands, and why it was kept. */
function keptNotes(release: KrelRelease, plan: SyncPlan): KeptNote[] {
  if (plan.kept.length === 0) {
    return [];
  }
  const markdownLines = release.markdown?.lines ?? [];
  const jsonLines = splitLines(release.json?.text ?? '');

  /** A note is shown in the Markdown if it differs there, and otherwise in the JSON. */
  function placeOf(difference: Difference): Pick<KeptNote, 'file' | 'line'> {
    const copies = copiesOf(release, difference.pull);
    const [entry] = difference.copies.includes('entry') ? ownEntries(release, copies) : [];
    if (entry) {
      return { file: DRAFT_MARKDOWN, line: positionOf(markdownLines, entry.span.start).line };
    }
    const start = copies.gathered?.key.start ?? 0;
    return { file: DRAFT_JSON, line: positionOf(jsonLines, start).line };
  }

  return plan.kept.map((difference) => {
    const { pull, field, inMap, inDrafts, newer } = difference;
    const reason =
      newer === 'drafts'
        ? 'the drafts were changed after the map'
        : 'git cannot tell which is newer';
    return { pull, field, ...placeOf(difference), inMap, inDrafts, reason };
  });
}

/** Lists the entries whose wording is only in the Markdown, and that no map competes with. */
function editedByHand(release: KrelRelease): SyncResult['editedByHand'] {
  const { markdown } = release;
  if (!markdown) {
    return [];
  }

  const edited = markdown.entries.filter((entry) => {
    const copies = copiesOf(release, entry.pull);
    if (!copies.gathered || entry.section?.isTeams || !isEditedByHand(markdown, entry, copies)) {
      return false;
    }
    const competesWithMap = textSource(copies) && ownEntries(release, copies).includes(entry);
    return !competesWithMap;
  });
  return edited.map(({ pull, span }) => ({
    pull,
    line: positionOf(markdown.lines, span.start).line,
  }));
}

/** Lists the pull requests that have a map, and no note in the draft JSON for it to change. */
function pullsWithUnusedMaps(release: KrelRelease): number[] {
  const pulls: number[] = [];
  for (const [pull, { maps, gathered }] of release.pulls) {
    if (maps.length > 0 && !gathered) {
      pulls.push(pull);
    }
  }
  return pulls;
}

/** Writes each number once, as in `#12`. */
function pullNames(pulls: readonly number[]): string[] {
  return [...new Set(pulls)].map((pull) => `#${pull}`);
}

function summaryOf(
  { changed, kept, unused }: Omit<SyncResult, 'summary'>,
  isCheck = false,
): string {
  const lines: string[] = [];
  if (changed.length > 0) {
    const verb = isCheck ? 'Would update' : 'Updated';
    lines.push(`${verb} ${countOf(changed.length, 'note')}: ${pullNames(changed).join(', ')}`);
  }
  if (kept.length > 0) {
    const names = pullNames(kept.map(({ pull }) => pull));
    const maps = names.length > 1 ? 'their maps' : 'its map';
    lines.push(`Kept ${countOf(names.length, 'note')} against ${maps}: ${names.join(', ')}`);
  }
  if (unused.length > 0) {
    const maps = unused.length > 1 ? 'maps' : 'map';
    lines.push(`The drafts have no note for the ${maps} of ${listOf(pullNames(unused))}.`);
  }

  if (lines.length === 0) {
    return 'The drafts have all that the maps say.';
  }
  return lines.join('\n');
}

export async function syncRelease(
  service: Service,
  open: LoadedRelease,
  options: SyncOptions,
): Promise<SyncResult> {
  const { folder, release, project } = open;
  requireLoaded(open, 'nothing was written');
  requireConventions(project);

  const plan = await syncPlanOf(service, open, options);
  if (!options.check) {
    await writeRelease(service, folder, applyMaps(release, plan.applied));
  }

  const result = {
    changed: [...new Set(plan.applied.map(({ pull }) => pull))],
    kept: keptNotes(release, plan),
    editedByHand: editedByHand(release),
    unused: pullsWithUnusedMaps(release),
  };
  return { ...result, summary: summaryOf(result, options.check) };
}
