/** Starts krel's two drafts from a range, or adds to them what has been merged since. */
import { join } from 'node:path';
import { DRAFT_JSON, DRAFT_MARKDOWN } from '../../../common/release-files';
import { gather, noticesOfAll, type Notice } from '../assist/gather';
import { addRecords } from '../formats/krel/add-records';
import { readJsonDraft } from '../formats/krel/json';
import { recordsIn, withFile, type Release } from '../formats/krel/release';
import { renderRelease, type KrelFormat } from '../formats/krel/render';
import type { Note } from '../notes/note';
import { quote } from '../text/words';
import { History } from '../workspace/history';
import { mergesIn, resolveRange, tracePulls, type Range, type Remote } from '../workspace/range';
import { writeFiles } from '../workspace/write';
import { requireConventions } from './projects';
import { openRelease, releaseWith, requireLoaded, writeRelease } from './releases';
import type { Service } from './service';

/** Without `notes`, from the release's own JSON. */
export function renderKrel(
  release: Release,
  format: KrelFormat,
  notes?: readonly Note[],
): { text: string; notices: Notice[] } {
  const { text, buried } = renderRelease(release, format, notes);
  const keyless = format === 'json' ? (notes ?? []).filter(({ change }) => !change.pull) : [];
  const leftOut = keyless.map(({ text: words, change: { commit = '' } }): Notice => ({
    kind: 'lost',
    message: `${commit.slice(0, 10)} ${quote(words)} has no pull request, so the JSON has no place for it.`.trim(),
  }));
  return { text, notices: [...leftOut, ...buried.map((message) => ({ kind: 'buried' as const, message }))] };
}

export interface KrelQuery {
  root: string;
  range: Range;
  /** The folder of a release to add to. By default, one that is named after the range's end. */
  into?: string;
  remote?: Remote;
}

export async function draftKrel(
  service: Service,
  { root, range, into, remote }: KrelQuery,
): Promise<{ folder: string; notes: number; notices: Notice[] }> {
  const { system } = service;
  const name = range.to === 'HEAD' ? 'next' : range.to.replace(/^\.|[^\w.-]+/g, '-');
  const folder = into ?? join(root, 'releases', name, 'release-notes');
  const [jsonPath, markdownPath] = [join(folder, DRAFT_JSON), join(folder, DRAFT_MARKDOWN)];
  const existing = system.files.info(jsonPath) && (await openRelease(service, folder));
  if (existing) requireLoaded(existing, 'nothing was written');
  else if (system.files.info(markdownPath))
    throw new Error(`${folder} has a draft without its JSON. Move or delete it first.`);
  const { project, context, release } = await releaseWith(service, root, []);
  requireConventions(project);

  const history = new History(system, root);
  const all = await mergesIn(history, await resolveRange(history, range), { owner: context.repository?.split('/')[0] });
  if (all.length === 0)
    throw new Error(`${range.from ?? ''}..${range.to} has no commits. The older release goes first.`);
  // A note that is older than the newest of the draft, and is not in it, was taken out by the team.
  const known = new Set(existing ? recordsIn(existing.release).flatMap((it) => [it.commit, it.pr_number]) : []);
  const newest = all.findIndex(({ commit, pull }) => known.has(commit.id) || known.has(pull ?? -1));
  const { merges, pulls } = await tracePulls(newest < 0 ? all : all.slice(0, newest), remote);
  const readings = gather(merges, context, { pulls }).filter(({ merge }) => !known.has(merge.pull ?? -1));
  const { text, notices } = renderKrel(
    existing?.release ?? release,
    'json',
    readings.flatMap(({ notes }) => notes),
  );
  // From the JSON, so that the two drafts start out alike.
  const json = readJsonDraft(DRAFT_JSON, text);
  if (existing) await writeRelease(service, folder, addRecords(existing.release, json));
  else
    await writeFiles(system.files, root, [
      { path: markdownPath, after: renderRelease(withFile(release, json), 'markdown').text },
      { path: jsonPath, after: text },
    ]);
  return { folder, notes: json.entries.length, notices: [...noticesOfAll(readings), ...notices] };
}
