/** A project's own changelog: one Markdown file, with a section for each release. */
import { dirname } from 'node:path';
import type {
  Drafting,
  DraftPlan,
  DraftResult,
  Planning,
} from '../../../../common/review-protocol';
import { noticeAsLine, remark, type ReleaseNotice } from '../../assist/release/notices';
import { hasEntries, readWholeChangelog, releasesIn } from '../../formats/changelog/document';
import { tagOf } from '../../formats/changelog/tags';
import { findChangelogTool } from '../../workspace/note-files/note-stores';
import type { Watcher } from '../../workspace/release/pulls';
import { typedRange } from '../../workspace/git/range';
import { writeFiles } from '../../workspace/write';
import type { OwnChangelog } from '../own-changelog';
import { pendingNotes, type PendingNotes } from '../pending-notes';
import { requireConventions } from '../projects';
import type { Service } from '../service';
import { historyOf, remoteOf } from './checkout';
import type { ChangelogFormat, FormatOutput, ReleaseQuery } from './format';
import { planSection, type SectionPlan } from './next-section';
import { pathInCheckout } from './open-sections';
import { tagsFor, UnclearRange } from './range';
import { proposeVersion, releaseNameOf, tagFor } from './release-name';
import { sectionForEditor } from './section-for-editor';
import { sectionTextOf, type SectionText, type SectionUse } from './section-text';

function refusalMessage(own: OwnChangelog, refusal: string): string {
  return `${pathInCheckout(own)} is left as it is, because ${refusal}.`;
}

/** Gives the folder where the user works, which may be one package with a tool of its own. */
function workingFolderOf(own: OwnChangelog): string {
  return own.project.query.home.folder ?? dirname(own.path);
}

/** Gives a clause that names the other program which writes the changelog, if one does. */
async function otherWriterOf(service: Service, own: OwnChangelog): Promise<string | undefined> {
  const { entriesBy, project, root } = own;
  if (entriesBy === 'relnote' || entriesBy === 'contributors') {
    return undefined;
  }

  const tool = await findChangelogTool(service.system.files, root, workingFolderOf(own));
  if (tool) {
    return (
      `${tool.name} writes this project's changelog, as ${tool.configFile} shows. ` +
      `Run "${tool.releaseCommand}"`
    );
  }
  const folder = project.config.noteFiles?.folder;
  if (folder !== undefined) {
    return `this project's own script writes its changelog from the notes in ${folder}`;
  }
  if (entriesBy === 'tool') {
    return "another tool writes this project's changelog, as .relnote.yaml says";
  }
  return undefined;
}

function pendingAsOutput(pending: PendingNotes): FormatOutput {
  const errors = pending.errors.map((message): ReleaseNotice => ({ kind: 'lost', message }));
  const remarks = pending.notices.map(remark);
  return { text: pending.text, decisions: [], notices: [...errors, ...remarks] };
}

/** Leaves out the notices about missing entries, since the review shows each beside its entry. */
function noticesOutsideReview(plan: SectionPlan): ReleaseNotice[] {
  const offered = plan.decisions.filter(({ offer }) => offer);
  const inReview = new Set(offered.map(({ notice }) => notice));
  return plan.notices.filter((notice) => !inReview.has(notice));
}

class MarkdownFormat implements ChangelogFormat {
  constructor(
    private readonly service: Service,
    private readonly own: OwnChangelog,
  ) {}

  async plan(planning: Planning): Promise<DraftPlan> {
    const { service, own } = this;
    await this.requireNoOtherWriter();
    const prepared = await this.releaseInPreparation();
    const range = planning.range === undefined ? undefined : typedRange(planning.range);
    const query = { range, release: prepared?.tag, today: planning.today };

    try {
      const plan = await planSection(service, own, query, true);
      return {
        path: own.path,
        range: `${plan.range.from ?? ''}..${plan.range.to}`,
        release: prepared ?? this.proposedRelease(plan),
      };
    } catch (error) {
      if (!(error instanceof UnclearRange)) {
        throw error;
      }
      // The first sentence names the problem. The rest is advice for the command line.
      const [doubt] = error.message.split('. ');
      return { path: own.path, range: `${error.from ?? ''}..HEAD`, doubt };
    }
  }

  async draft(drafting: Drafting, watcher: Watcher): Promise<DraftResult> {
    const { service, own } = this;
    await this.requireNoOtherWriter();
    const range = drafting.range === undefined ? undefined : typedRange(drafting.range);
    const remote = drafting.isOnline ? remoteOf(service, own.project, watcher) : undefined;
    const { plan, text } = await this.makeSection({ ...drafting, range, remote }, 'write');

    if (text.refusal !== undefined) {
      const summary = refusalMessage(own, text.refusal);
      return { summary, notices: plan.notices.map(noticeAsLine), unwritten: text.section };
    }
    const section = sectionForEditor(own, plan, text);
    const notices = section ? noticesOutsideReview(plan) : plan.notices;
    return { summary: text.summary, notices: notices.map(noticeAsLine), section };
  }

  async print(query: ReleaseQuery): Promise<FormatOutput> {
    const isSourceGiven = query.range !== undefined || query.commits !== undefined;
    const otherWriter = await otherWriterOf(this.service, this.own);

    // Where a tool makes the section from note files, those show it better than the commits do.
    if (otherWriter !== undefined && !isSourceGiven && !query.why) {
      const pending = await pendingNotes(this.service, workingFolderOf(this.own));
      if (pending) {
        return pendingAsOutput(pending);
      }
    }

    const { plan, text } = await this.makeSection(query, isSourceGiven ? 'alone' : 'preview');
    const notices = [...plan.notices];
    if (otherWriter !== undefined) {
      notices.push(remark(`This is made from the commits, and ${otherWriter}.`));
    }
    if (text.refusal !== undefined) {
      notices.push(remark(`--write would change nothing, because ${text.refusal}.`));
    }
    const result = text.section === '' ? { message: text.summary } : undefined;
    return { text: text.section, decisions: plan.decisions, notices, result };
  }

  async write(query: ReleaseQuery): Promise<FormatOutput> {
    const { service, own } = this;
    requireConventions(own.project);
    await this.requireNoOtherWriter();
    const { plan, text } = await this.makeSection(query, 'write');
    const { decisions, notices } = plan;

    // A section that cannot be written is printed, so that it can be pasted in by hand.
    if (text.refusal !== undefined) {
      const result = { message: refusalMessage(own, text.refusal), isFailure: true };
      return { text: text.section, decisions, notices, result };
    }

    if (text.file !== own.file) {
      const before = own.exists ? own.file.text : undefined;
      await writeFiles(service.system.files, own.root, [
        { path: own.path, before, after: text.file.text },
      ]);
    }
    return { text: '', decisions, notices, result: { message: text.summary } };
  }

  private async makeSection(
    query: ReleaseQuery,
    use: SectionUse,
  ): Promise<{ plan: SectionPlan; text: SectionText }> {
    const isForFile = use !== 'alone';
    const plan = await planSection(this.service, this.own, query, isForFile);
    const release = releaseNameOf(this.own, plan, query);
    const text = await sectionTextOf(this.own, plan, release, use);
    return { plan, text };
  }

  private async requireNoOtherWriter(): Promise<void> {
    const otherWriter = await otherWriterOf(this.service, this.own);
    if (otherWriter !== undefined) {
      throw new Error(`nothing was written, because ${otherWriter}`);
    }
  }

  /**
   * Gives the release at the top of the file, if it has no tag because it is still being prepared.
   */
  private async releaseInPreparation(): Promise<DraftPlan['release']> {
    const { service, own } = this;
    const [top, second] = releasesIn(own.file);
    const tags = await tagsFor(historyOf(service, own), own);
    if (!top || tagOf(tags, top.version)) {
      return undefined;
    }

    // A section that people wrote may also be of a release whose tag was not fetched. That is
    // likely if the release before it has no tag either, or if "Unreleased" has entries already.
    const followsTag = tagOf(tags, second?.version) !== undefined;
    const hasNewerEntries = own.file.sections.some(
      (section) => section.isUnreleased && hasEntries(section),
    );
    const isInPreparation = top.marker !== undefined || (followsTag && !hasNewerEntries);
    if (!isInPreparation) {
      return undefined;
    }
    return { tag: tags.prefix + top.version, reason: 'it has a section, and no tag yet' };
  }

  private proposedRelease(plan: SectionPlan): DraftPlan['release'] {
    const proposal = proposeVersion(this.own, plan);
    if (typeof proposal === 'string') {
      return undefined;
    }
    return { tag: tagFor(plan, proposal.version), reason: proposal.reason };
  }
}

export function markdownFormat(service: Service, own: OwnChangelog): ChangelogFormat {
  const file = own.file.isWhole ? own.file : readWholeChangelog(own.file.text);
  return new MarkdownFormat(service, { ...own, file });
}
