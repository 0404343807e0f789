/** A project's own changelog: one Markdown file, with a section for each release. */
import { dirname } from 'node:path';
import type { MissingEntry } from '../../../../common/review';
import type { DraftedSection, Drafting, DraftPlan, DraftResult, Planning } from '../../../../common/review-protocol';
import { inWords, remark } from '../../assist/release/notices';
import { reviewSection } from '../../assist/release/review-section';
import {
  hasEntries,
  readWholeChangelog,
  releasesIn,
  sectionNamed,
  type ChangelogFile,
} from '../../formats/changelog/document';
import { tagOf } from '../../formats/changelog/tags';
import { difference } from '../../text/edits';
import { positionOf } from '../../text/lines';
import { findChangelogTool } from '../../workspace/note-stores';
import type { Watcher } from '../../workspace/pulls';
import { typedRange } from '../../workspace/range';
import { writeFiles } from '../../workspace/write';
import type { OwnChangelog } from '../own-changelog';
import { pendingNotes } from '../pending-notes';
import { requireConventions } from '../projects';
import type { Service } from '../service';
import { historyOf, remoteOf } from './checkout';
import type { ChangelogFormat, Made, ReleaseQuery } from './format';
import { planSection, type SectionPlan } from './next-section';
import { pathInCheckout } from './open-sections';
import { tagsFor, UnclearRange } from './range';
import { proposeVersion, releaseNameOf, tagFor } from './release-name';
import { sectionTextOf, type SectionText } from './section-text';

const leftAlone = (own: OwnChangelog, refusal: string): string =>
  `${pathInCheckout(own)} is left as it is, because ${refusal}.`;

/** Where the user works, which may be one package with a tool of its own. */
const folderOf = ({ project, path }: OwnChangelog): string => project.query.home.folder ?? dirname(path);

/** Says that another program writes the changelog, if one does. */
async function toolMessage(service: Service, own: OwnChangelog): Promise<string | undefined> {
  const { entriesBy, project, root } = own;
  if (entriesBy !== undefined && entriesBy !== 'tool') return undefined;
  const tool = await findChangelogTool(service.system.files, root, folderOf(own));
  if (tool)
    return `${tool.name} writes this project's changelog, as ${tool.configFile} shows. Run "${tool.releaseCommand}"`;
  const folder = project.config.noteFiles?.folder;
  if (folder !== undefined) return `this project's own script writes its changelog from the notes in ${folder}`;
  return entriesBy && "another tool writes this project's changelog, as .relnote.yaml says";
}

class MarkdownFormat implements ChangelogFormat {
  constructor(
    private readonly service: Service,
    private readonly own: OwnChangelog,
  ) {}

  async plan({ range, today }: Planning): Promise<DraftPlan> {
    const { service, own } = this;
    await this.requireNoTool();
    const release = await this.untaggedRelease();
    const query = { range: range === undefined ? undefined : typedRange(range), release: release?.tag, today };
    try {
      const plan = await planSection(service, own, query, true);
      return {
        path: own.path,
        range: `${plan.range.from ?? ''}..${plan.range.to}`,
        release: release ?? this.proposedRelease(plan),
      };
    } catch (error) {
      if (!(error instanceof UnclearRange)) throw error;
      const [doubt] = error.message.split('. ');
      return { path: own.path, range: `${error.from ?? ''}..HEAD`, doubt };
    }
  }

  async draft(drafting: Drafting, watcher: Watcher): Promise<DraftResult> {
    const { service, own } = this;
    await this.requireNoTool();
    const range = drafting.range === undefined ? undefined : typedRange(drafting.range);
    const remote = drafting.isOnline ? remoteOf(service, own.project, watcher) : undefined;
    const { plan, text } = await this.workOut({ ...drafting, range, remote }, 'write');
    // The review shows each missing entry with its notice.
    const offered = new Set(plan.decisions.filter(({ offer }) => offer).map(({ notice }) => notice));
    const section = text.refusal === undefined ? this.draftedSection(plan, text) : undefined;
    const notices = plan.notices.filter((notice) => !section || !offered.has(notice)).map(inWords);
    if (text.refusal === undefined) return { summary: text.summary, notices, section };
    return { summary: leftAlone(own, text.refusal), notices, unwritten: text.section };
  }

  async print(query: ReleaseQuery): Promise<Made> {
    const isAlone = query.range !== undefined || query.commits !== undefined;
    const tool = await toolMessage(this.service, this.own);
    const showsPending = tool !== undefined && !isAlone && !query.why;
    const pending = showsPending ? await pendingNotes(this.service, folderOf(this.own)) : undefined;
    if (pending) {
      const errors = pending.errors.map((message) => ({ kind: 'lost' as const, message }));
      return { text: pending.text, decisions: [], notices: [...errors, ...pending.notices.map(remark)] };
    }

    const { plan, text } = await this.workOut(query, isAlone ? 'alone' : 'preview');
    const notices = [...plan.notices];
    if (tool !== undefined) notices.push(remark(`This is made from the commits, and ${tool}.`));
    if (text.refusal !== undefined) notices.push(remark(`--write would change nothing, because ${text.refusal}.`));
    const result = text.section === '' ? { message: text.summary } : undefined;
    return { text: text.section, decisions: plan.decisions, notices, result };
  }

  async write(query: ReleaseQuery): Promise<Made> {
    const { service, own } = this;
    requireConventions(own.project);
    await this.requireNoTool();
    const { plan, text } = await this.workOut(query, 'write');
    const { decisions, notices } = plan;
    if (text.refusal !== undefined)
      return {
        text: text.section,
        decisions,
        notices,
        result: { message: leftAlone(own, text.refusal), isFailure: true },
      };
    if (text.file !== own.file) {
      const before = own.exists ? own.file.text : undefined;
      await writeFiles(service.system.files, own.root, [{ path: own.path, before, after: text.file.text }]);
    }
    return { text: '', decisions, notices, result: { message: text.summary } };
  }

  private async workOut(
    query: ReleaseQuery,
    use: 'write' | 'preview' | 'alone',
  ): Promise<{ plan: SectionPlan; text: SectionText }> {
    const plan = await planSection(this.service, this.own, query, use !== 'alone');
    const release = releaseNameOf(this.own, plan, query);
    return { plan, text: await sectionTextOf(this.own, plan, release, use) };
  }

  private async requireNoTool(): Promise<void> {
    const tool = await toolMessage(this.service, this.own);
    if (tool !== undefined) throw new Error(`nothing was written, because ${tool}`);
  }

  /** The release at the top of the file, while it is still being prepared. */
  private async untaggedRelease(): Promise<DraftPlan['release']> {
    const { service, own } = this;
    const [top] = releasesIn(own.file);
    const tags = await tagsFor(historyOf(service, own), own);
    if (!top || tagOf(tags, top.version)) return undefined;
    // Entries above a release that contributors cut show that it is out, and that its tag was not fetched.
    const isFollowed = own.file.sections.some((section) => section.isUnreleased && hasEntries(section));
    const followsTag = tagOf(tags, releasesIn(own.file)[1]?.version) !== undefined;
    const isPrepared = top.marker !== undefined || (followsTag && !isFollowed);
    return isPrepared ? { tag: tags.prefix + top.version, reason: 'it has a section, and no tag yet' } : undefined;
  }

  private proposedRelease(plan: SectionPlan): DraftPlan['release'] {
    const proposal = proposeVersion(this.own, plan);
    return typeof proposal === 'string' ? undefined : { tag: tagFor(plan, proposal.version), reason: proposal.reason };
  }

  private draftedSection(
    { look, missing, open }: SectionPlan,
    { file, version }: SectionText,
  ): DraftedSection | undefined {
    const { own } = this;
    const section = sectionNamed(file, version);
    if (!section) return undefined;
    const idsIn = (it: ChangelogFile, name: string | undefined): string[] => {
      const { sections } = reviewSection({ file: it, context: own.context, look, version: name, missing: [] });
      return sections.flatMap(({ items }) => items.map(({ id }) => id));
    };
    const oldIds = new Set(open.sections.flatMap((old) => idsIn(own.file, old.isUnreleased ? undefined : old.version)));
    const isNewlyMissing = ({ names }: MissingEntry): boolean => !names.some((name) => open.waiting.includes(name));
    const newIds = [
      ...missing.filter(isNewlyMissing).map(({ id }) => id),
      ...idsIn(file, version).filter((id) => !oldIds.has(id)),
    ];
    const wasDrafted = open.sections.some(({ marker }) => marker);
    return {
      edit: difference(own.file.text, file.text),
      line: positionOf(file.lines, section.heading.start).line,
      version,
      missing,
      hasMarker: section.marker !== undefined,
      newIds: wasDrafted ? newIds : [],
    };
  }
}

export function markdownFormat(service: Service, own: OwnChangelog): ChangelogFormat {
  const file = own.file.isWhole ? own.file : readWholeChangelog(own.file.text);
  return new MarkdownFormat(service, { ...own, file });
}
