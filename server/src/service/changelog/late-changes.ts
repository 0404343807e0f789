/** Finds what was merged after the last release's section was drafted, and before that release was tagged. */
import type { ReleaseNotice } from '../../assist/release/notices';
import { sectionNamed } from '../../formats/changelog/document';
import type { ReleaseTag } from '../../formats/changelog/tags';
import { nameOf } from '../../notes/ledger';
import { splitHistory } from '../../notes/split-history';
import { listOf } from '../../text/words';
import type { OwnChangelog } from '../own-changelog';
import type { Service } from '../service';
import { decideChanges, type ChangesQuery } from './changes';
import { NO_SECTIONS } from './open-sections';

/** Such a change is in the range of no later release, so it would otherwise be skipped without a word. */
export async function lateChangeNotices(
  service: Service,
  own: OwnChangelog,
  query: ChangesQuery,
  previous: ReleaseTag | undefined,
): Promise<ReleaseNotice[]> {
  const history = query.source.git?.history;
  const section = previous && sectionNamed(own.file, previous.version);
  const from = section?.marker && (await history?.commitId(section.marker.commit));
  if (!history || !previous || !section || from === undefined) return [];

  const commits = await history.log(previous.commit, [from]);
  const { decisions } = await decideChanges(service, own, {
    ...query,
    source: { commits, git: { history, from, to: previous.commit } },
    merges: splitHistory(commits, { repository: own.context.repository, opensBranches: true }),
    open: { ...NO_SECTIONS, sections: [section, ...query.open.sections] },
    previous: undefined,
    addsNone: false,
  });
  const late = decisions.filter(({ entries, state }) => entries.length > 0 || state === 'waiting');
  if (late.length === 0) return [];
  const names = listOf(late.map(({ merge }) => nameOf(merge)));
  const advice = `--write --release ${previous.tag} brings that section up to date.`;
  return [{ kind: 'no entry', message: `${names} went into ${previous.tag} after its section was drafted. ${advice}` }];
}
