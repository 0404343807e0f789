/** Works out the next section of a project's own changelog, in four steps: range, changes, entries and text. */
import type { MissingEntry } from '../../../../common/review';
import { missingEntries, noticesOn } from '../../assist/release/account';
import type { EntryDecision } from '../../assist/release/decide';
import { remark, type ReleaseNotice } from '../../assist/release/notices';
import { hasEntries } from '../../formats/changelog/document';
import { learnLook } from '../../formats/changelog/learn';
import { splitHistory } from '../../notes/split-history';
import { unfollowedConfigs } from '../../workspace/changelog-files';
import { pastMerges } from '../../workspace/changelog-history';
import type { OwnChangelog } from '../own-changelog';
import type { Service } from '../service';
import { decideChanges, type ChangesQuery } from './changes';
import { commitsOf, historyOf } from './checkout';
import type { ReleaseQuery } from './format';
import { lateChangeNotices } from './late-changes';
import { NO_SECTIONS, openSectionsOf, type OpenSections, type Source } from './open-sections';
import { rangeInWords, rangeOf, type ReleaseRange } from './range';

/** All that the last step needs. */
export interface SectionPlan extends ChangesQuery {
  range: ReleaseRange;
  decisions: EntryDecision[];
  missing: MissingEntry[];
  notices: ReleaseNotice[];
}

async function sourceOf(
  service: Service,
  own: OwnChangelog,
  range: ReleaseRange,
  query: ReleaseQuery,
): Promise<Source> {
  if (query.commits) return { commits: query.commits };
  const { commits, from, to } = await commitsOf(service, own, range);
  return { commits, git: { history: historyOf(service, own), from, to } };
}

/** Entries with no comment of Relnote's are the contributors', unless the config says otherwise. */
function isKeptByContributors({ entriesBy }: OwnChangelog, { sections, ahead }: OpenSections): boolean {
  if (entriesBy !== undefined) return entriesBy === 'contributors';
  const all = ahead ? [...sections, ahead] : sections;
  return all.some(hasEntries) && !all.some(({ marker }) => marker);
}

function remarksOn(service: Service, own: OwnChangelog, query: ReleaseQuery, changes: ChangesQuery): ReleaseNotice[] {
  const messages = changes.addsNone ? [] : unfollowedConfigs(service.system.files, own.root);
  if (query.range && changes.merges.length === 0)
    messages.push('The range has no commits. The older release goes first.');
  if (changes.open.isMarkerLost)
    messages.push('The commit that was gathered last is gone, so entries that were deleted may be back.');
  return messages.map(remark);
}

/** The first three steps. Unless the section is meant `forFile`, it is whole, whatever the file has already. */
export async function planSection(
  service: Service,
  own: OwnChangelog,
  query: ReleaseQuery,
  forFile: boolean,
): Promise<SectionPlan> {
  const { file, context, configured, project } = own;
  const { repository } = context;
  const range = await rangeOf(service, own, query);
  const { tags, named, previous } = range;
  const version = named?.version;

  const pastQuery = { file, tags, version, repository, paths: configured?.paths };
  const [source, past] = await Promise.all([
    sourceOf(service, own, range, query),
    project.checkout ? pastMerges(historyOf(service, own), pastQuery) : [],
  ]);
  const merges = splitHistory(source.commits, { repository, opensBranches: true });
  if (range.reason !== undefined)
    query.onStart?.(rangeInWords(range, merges.filter(({ isOpened }) => !isOpened).length));

  const open = forFile ? await openSectionsOf(own, range, source) : NO_SECTIONS;
  const changes: ChangesQuery = {
    source,
    merges,
    open,
    past,
    previous: forFile ? previous?.version : undefined,
    look: learnLook(own, version, { tags, merges: past }),
    addsNone: forFile && isKeptByContributors(own, open),
    remote: query.remote,
  };
  const { decisions, criteria } = await decideChanges(service, own, changes);
  const late = forFile ? await lateChangeNotices(service, own, changes, previous) : [];
  const notices = [...noticesOn(decisions, criteria), ...late, ...remarksOn(service, own, query, changes)];
  return { ...changes, range, decisions, missing: missingEntries(decisions), notices };
}
