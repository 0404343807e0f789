/** "Draft Changelog…" and the review that follows it. The editor applies the changes, so that its Undo has them. */
import { dirname } from 'node:path';
import type {
  DraftedSection,
  DraftPlan,
  EntryStep,
  MissingNote,
  SectionReview,
  TextChange,
} from '../../../common/review-entries';
import type { Drafting, InChangelog } from '../../../common/review-protocol';
import { afterStep, reviewSection } from '../assist/review-entries';
import { draftSection, readChangelog } from '../formats/changelog/document';
import { sectionNamed } from '../formats/changelog/update';
import { runs } from '../profile/profile';
import { difference } from '../text/edits';
import { positionOf } from '../text/lines';
import { hasKrelDrafts } from '../workspace/changelog-files';
import { History } from '../workspace/history';
import type { OnProgress } from '../workspace/pulls';
import { typedRange } from '../workspace/range';
import { previousRelease, releaseTagsOf } from '../workspace/release-tags';
import { inWords, remoteOf, requireCheckout } from './changelog';
import { nextSection } from './next-section';
import { draftedIn, openChangelog } from './own-changelog';
import { requireConventions } from './projects';
import type { Service } from './service';

export async function planDraft(service: Service, { folder }: { folder: string }): Promise<DraftPlan> {
  const { project, file, path, root, exists } = await openChangelog(service, folder);
  const history = new History(service.system, requireCheckout(project));
  const tags = await releaseTagsOf(history, file);
  const previous = await previousRelease(history, tags, file.sections, 'HEAD');
  const { version } = draftSection(file) ?? {};
  const usesKrel = runs(project.profile, 'krel') || (!exists && hasKrelDrafts(service.system.files, root));
  return {
    path: usesKrel ? undefined : path,
    range: `${previous?.tag ?? ''}..HEAD`,
    release: version === undefined || version === previous?.version ? '' : tags.prefix + version,
  };
}

export async function draftOwnSection(
  service: Service,
  params: Drafting & { text?: string; release?: string; today: string },
  onProgress?: OnProgress,
): Promise<DraftedSection> {
  const own = await openChangelog(service, params.folder, params.text);
  requireConventions(own.project);
  const range = params.range === undefined ? undefined : typedRange(params.range);
  const remote = params.isOnline ? remoteOf(service, own.project, onProgress) : undefined;
  const next = await nextSection(service, own, { ...params, range, remote, isForFile: true });
  const { refusal } = next;
  const after = readChangelog(refusal === undefined ? next.text : own.file.text);
  const section = refusal === undefined ? sectionNamed(after, next.version) : undefined;
  return {
    change: difference(own.file.text, after.text),
    line: section?.marker && positionOf(after.lines, section.heading.start).line,
    summary: refusal ?? next.summary,
    notices: next.notices.map(inWords),
    missing: next.missing,
    unwritten: refusal === undefined ? undefined : next.alone,
  };
}

export async function reviewEntries(
  service: Service,
  { path, text, missing }: InChangelog & { missing: MissingNote[] },
): Promise<SectionReview> {
  const own = await openChangelog(service, dirname(path), text);
  return { ...reviewSection(draftedIn(own), missing), repository: own.context.repository };
}

export async function takeStep(
  service: Service,
  { path, text, step }: InChangelog & { step: EntryStep },
): Promise<TextChange> {
  const own = await openChangelog(service, dirname(path), text);
  return difference(text, afterStep(draftedIn(own), step, own.site));
}
