/** Starts krel's two drafts from a range, or adds to them what has been merged since. */
import { join } from 'node:path';
import { DRAFT_JSON, DRAFT_MARKDOWN } from '../../../common/release-files';
import type { Drafting, NewDraft } from '../../../common/review-protocol';
import { gather, noticesOfAll } from '../assist/gather';
import { readJsonDraft } from '../formats/krel/json';
import { recordsIn, withFile } from '../formats/krel/release';
import { renderRelease } from '../formats/krel/render';
import { addRecords } from '../formats/krel/sync';
import { History } from '../workspace/history';
import { tracePulls, type OnProgress } from '../workspace/pulls';
import { mergesIn, resolveRange, typedRange } from '../workspace/range';
import { writeFiles } from '../workspace/write';
import { inWords, remoteOf, requireCheckout } from './changelog';
import { openChangelog } from './own-changelog';
import { requireConventions } from './projects';
import { openRelease, releaseWith, requireLoaded, writeRelease } from './releases';
import type { Service } from './service';

/** `into` is the folder of a release to add to. By default, it is one that is named after the range's end. */
export async function draftRelease(
  service: Service,
  params: Drafting & { into?: string },
  onProgress?: OnProgress,
): Promise<NewDraft> {
  const { system } = service;
  const own = await openChangelog(service, params.folder);
  const root = requireCheckout(own.project);
  const remote = params.isOnline ? remoteOf(service, own.project, onProgress) : undefined;
  const range = typedRange(params.range ?? '');
  const name = range.to === 'HEAD' ? 'next' : range.to.replace(/^\.|[^\w.-]+/g, '-');
  const folder = params.into ?? join(root, 'releases', name, 'release-notes');
  const [jsonPath, markdownPath] = [join(folder, DRAFT_JSON), join(folder, DRAFT_MARKDOWN)];
  const existing = system.files.info(jsonPath) && (await openRelease(service, folder));
  if (existing) requireLoaded(existing, 'nothing was written');
  else if (system.files.info(markdownPath))
    throw new Error(`${folder} has a draft without its JSON. Move or delete it first.`);
  const { project, context, release } = await releaseWith(service, root, []);
  requireConventions(project);

  const history = new History(system, root);
  const all = await mergesIn(history, await resolveRange(history, range), { repository: context.repository });
  if (all.length === 0)
    throw new Error(`${range.from ?? ''}..${range.to} has no commits. The older release goes first.`);
  // A note that is older than the newest of the draft, and is not in it, was taken out by the team.
  const known = new Set(existing ? recordsIn(existing.release).flatMap((it) => [it.commit, it.pr_number]) : []);
  const newest = all.findIndex(({ commit, pull }) => known.has(commit.id) || known.has(pull ?? -1));
  const { merges, pulls } = await tracePulls(newest < 0 ? all : all.slice(0, newest), remote);
  const readings = gather(merges, context, { pulls }).filter(({ merge }) => !known.has(merge.pull ?? -1));
  const notes = readings.flatMap((reading) => reading.notes);
  const { text, notices } = renderRelease(existing?.release ?? release, 'json', notes);
  // From the JSON, so that the two drafts start out alike.
  const json = readJsonDraft(DRAFT_JSON, text);
  if (existing) await writeRelease(service, folder, addRecords(existing.release, json));
  else
    await writeFiles(system.files, root, [
      { path: markdownPath, after: renderRelease(withFile(release, json), 'markdown').text },
      { path: jsonPath, after: text },
    ]);
  return { folder, notes: json.entries.length, notices: [...noticesOfAll(readings), ...notices].map(inWords) };
}
