/**
 * Finds what was merged after the last release's section was written, and before that release was
 * tagged.
 */
import type { ReleaseNotice } from '../../assist/release/notices';
import { sectionNamed } from '../../formats/changelog/document';
import type { ReleaseTag } from '../../formats/changelog/tags';
import { nameOfChange } from '../../notes/ledger';
import { splitHistory } from '../../notes/split-history';
import { listOf } from '../../text/words';
import type { OwnChangelog } from '../own-changelog';
import type { Service } from '../service';
import { decideChanges, type ChangesQuery } from './changes';
import { NO_SECTIONS } from './open-sections';

/**
 * Names the changes that the last release has, and its section lacks. They are in the range of
 * no later release, so they would otherwise be skipped without a word.
 */
export async function lateChangeNotices(
  service: Service,
  own: OwnChangelog,
  query: ChangesQuery,
  previous: ReleaseTag | undefined,
): Promise<ReleaseNotice[]> {
  const history = query.source.git?.history;
  if (!history || !previous) {
    return [];
  }
  const section = sectionNamed(own.file, previous.version);
  if (!section?.marker) {
    return [];
  }
  const lastGathered = await history.commitId(section.marker.commit);
  if (lastGathered === undefined) {
    return [];
  }

  const commits = await history.log(previous.commit, [lastGathered]);
  const { decisions } = await decideChanges(service, own, {
    ...query,
    source: { commits, git: { history, from: lastGathered, to: previous.commit } },
    merges: splitHistory(commits, { repository: own.context.repository, opensBranches: true }),
    open: { ...NO_SECTIONS, sections: [section, ...query.open.sections] },
    previous: undefined,
    addsNone: false,
  });
  const late = decisions.filter(({ entries, state }) => entries.length > 0 || state === 'waiting');
  if (late.length === 0) {
    return [];
  }

  const names = listOf(late.map(({ merge }) => nameOfChange(merge)));
  const problem = `${names} went into ${previous.tag} after its section was drafted.`;
  const advice = `--write --release ${previous.tag} brings that section up to date.`;
  return [{ kind: 'no entry', message: `${problem} ${advice}` }];
}
