/** The last step of a release: the changelog's new text, or the reason why it is left alone. */
import { waitingNames } from '../../assist/release/account';
import { hasOwnText, type LastCut } from '../../formats/changelog/cut';
import { ISO_DATE } from '../../formats/changelog/dates';
import {
  entriesIn,
  hasEntries,
  sectionNamed,
  type ChangelogFile,
  type Section,
} from '../../formats/changelog/document';
import { applied, blockRemoval } from '../../formats/changelog/edit';
import { headingFault, learnHeading, unreleasedHeading } from '../../formats/changelog/headings';
import { defaultLook, type Look } from '../../formats/changelog/look';
import type { Marker } from '../../formats/changelog/marker';
import { EntryIndex, namesOfChange } from '../../formats/changelog/matching';
import { standalone, updateChangelog, type Update } from '../../formats/changelog/update';
import type { ReleaseName } from '../../formats/changelog/versions';
import { lastCutOf } from '../../workspace/changelog-history';
import type { OwnChangelog } from '../own-changelog';
import type { SectionPlan } from './next-section';
import { pathInCheckout } from './open-sections';
import { overtakenBy } from './range';

export interface SectionText {
  /** Of the section. Absent for "Unreleased". */
  version?: string;
  /** The changelog afterwards. It is the old one if there is a refusal, or nothing to write. */
  file: ChangelogFile;
  /** The section by itself, as the file has it or would have it. */
  section: string;
  /** Why the file is left alone, as a clause. */
  refusal?: string;
  /** What was done, in sentences. */
  summary: string;
}

const countOfEntries = (count: number): string => (count === 1 ? '1 entry' : `${count} entries`);

const needsName = (own: OwnChangelog, { sources: [main], release }: Update): boolean =>
  release !== undefined && main !== sectionNamed(own.file, release.version);

/** Whether "Unreleased" has words of someone's own, and no list. They may be its entries, or only an introduction. */
function hasOnlyProse({ file }: OwnChangelog, section: Section, lastCut: LastCut): boolean {
  return section.isUnreleased && !section.marker && !hasEntries(section) && hasOwnText(file, section, lastCut);
}

/** An "Unreleased" with nothing in it stays where it is, above the release. */
function sourcesFor(
  own: OwnChangelog,
  { open }: SectionPlan,
  release: ReleaseName | undefined,
  lastCut: LastCut,
): Section[] {
  if (!release) return open.sections.filter(({ isUnreleased }) => isUnreleased);
  const isUsed = (section: Section): boolean =>
    section.version !== undefined || section.marker !== undefined || hasEntries(section);
  const used = open.sections.filter(isUsed);
  return used.length > 0 ? used : open.sections.filter((section) => hasOnlyProse(own, section, lastCut));
}

function markerFor({ source, decisions, addsNone }: SectionPlan): Marker | undefined {
  const commit = source.git?.to ?? source.commits[0]?.id ?? '';
  if (addsNone || commit === '') return undefined;
  return { commit, waiting: waitingNames(decisions) };
}

/** The heading is learnt once the version is known, since a patch may be set smaller. One that fails its trial is not used. */
function lookFor(
  own: OwnChangelog,
  plan: SectionPlan,
  release: ReleaseName | undefined,
): { look: Look; fault?: string } {
  if (!release) return { look: plan.look };
  const { file, site, configured = {} } = own;
  const { tags } = plan.range;
  const look = { ...plan.look, ...learnHeading(file, defaultLook(site), release.version, tags), ...configured };
  const fault = sectionNamed(file, release.version) ? undefined : headingFault(file, configured, release.version, tags);
  if (fault === undefined) return { look };
  return { look: { ...look, heading: unreleasedHeading(look, '{version} - {date}'), date: ISO_DATE }, fault };
}

/** Why an "Unreleased" that goes beyond the range stands in the way, if it does. */
function aheadFault(own: OwnChangelog, plan: SectionPlan, release: ReleaseName | undefined): string | undefined {
  const { open, range, decisions, addsNone } = plan;
  if (!open.ahead) return undefined;
  const index = new EntryIndex(own.file, [open.ahead]);
  const isListedThere = decisions.some(({ merge, entries }) => entries.length > 0 && index.has(namesOfChange(merge)));
  if (release && !addsNone && !isListedThere) return undefined;
  return `"Unreleased" goes beyond ${range.to}. Check that out, or move its entries to their releases by hand`;
}

/** Why it is not certain that the release has the entries which people meant it to have. */
function authorshipFault(own: OwnChangelog, { addsNone }: SectionPlan, update: Update): string | undefined {
  const { release, sources, lastCut = {} } = update;
  const [main] = sources;
  if (!release) return undefined;
  if (addsNone && !main) return 'contributors write its entries, and "Unreleased" has none';
  if (own.entriesBy !== undefined || !main || !hasOnlyProse(own, main, lastCut)) return undefined;
  return '"Unreleased" has text and no list, so it is not clear who writes the entries. Set changelog.entriesBy in .relnote.yaml';
}

/** A release that is tagged without a section would stop the next run, so it must not look done. */
function emptinessFault({ missing }: SectionPlan, { release, sources, entries }: Update): string | undefined {
  if (!release || sources.length + entries.length + missing.length > 0) return undefined;
  return `${release.tag} would have no entry. --why shows what was left out. To release it all the same, add its heading by hand`;
}

async function refusalOf(own: OwnChangelog, plan: SectionPlan, update: Update): Promise<string | undefined> {
  const { range, source } = plan;
  const existing = update.release && sectionNamed(own.file, update.version);
  if (own.obstacle !== undefined) return own.obstacle;
  if (range.tagged && existing && !existing.marker) return `${range.tagged.tag} is released, and has its section`;
  const fault =
    aheadFault(own, plan, update.release) ?? authorshipFault(own, plan, update) ?? emptinessFault(plan, update);
  return fault ?? (source.git && overtakenBy(source.git.history, own.file, range));
}

/** Without news the marker stays too, or committing the changelog would give the next run something to write. */
function hasNews(own: OwnChangelog, plan: SectionPlan, update: Update): boolean {
  const { entries, marker, sources } = update;
  const isRearranged = sources.length > 1 || (sources.length === 1 && needsName(own, update));
  const waitsForOthers =
    marker !== undefined && marker.waiting.toSorted().join() !== plan.open.waiting.toSorted().join();
  const isWorthSection = sources.length > 0 || plan.missing.length > 0;
  return entries.length > 0 || isRearranged || (waitsForOthers && isWorthSection);
}

function withoutMarker(file: ChangelogFile, { heading, marker, end }: Section): string {
  const text = applied({ ...file, text: file.text.slice(0, end) }, marker ? [blockRemoval(file, marker)] : []);
  return `${text.slice(heading.start)}\n`;
}

function summaryOf(own: OwnChangelog, plan: SectionPlan, update: Update): string {
  const { version = 'Unreleased', sources, entries } = update;
  const file = pathInCheckout(own);
  const sentences: string[] = [];
  for (const source of update.release ? sources : []) {
    const count = countOfEntries(entriesIn(source).length);
    if (source.isUnreleased) sentences.push(`Moved ${count} from "Unreleased" to ${version} in ${file}.`);
    else if (needsName(own, update)) sentences.push(`Renamed ${source.version ?? ''} to ${version} in ${file}.`);
  }
  if (entries.length > 0) sentences.push(`Added ${countOfEntries(entries.length)} to ${version} in ${file}.`);
  if (sentences.length === 0) {
    const why = plan.addsNone ? `, because contributors write those of ${file}` : '';
    sentences.push(`There is no new entry for ${version}${why}.`);
  }
  const missing = plan.missing.length;
  if (missing > 0)
    sentences.push(missing === 1 ? '1 merged change has no entry.' : `${missing} merged changes have no entry.`);
  return sentences.join(' ');
}

async function updateFor(
  own: OwnChangelog,
  plan: SectionPlan,
  release: ReleaseName | undefined,
  look: Look,
): Promise<Update> {
  const history = plan.source.git?.history;
  const mayCut = release !== undefined && plan.open.sections[0]?.isUnreleased === true;
  const lastCut = mayCut && history ? await lastCutOf(history, pathInCheckout(own), plan.range.previous) : {};
  return {
    version: release?.version,
    release,
    sources: sourcesFor(own, plan, release, lastCut),
    entries: plan.decisions.flatMap(({ entries }) => entries),
    marker: markerFor(plan),
    look,
    site: own.site,
    lastCut,
  };
}

/** `use` says what the text is for: the file, showing the file's next section, or showing a range by itself. */
export async function sectionTextOf(
  own: OwnChangelog,
  plan: SectionPlan,
  release: ReleaseName | undefined,
  use: 'write' | 'preview' | 'alone',
): Promise<SectionText> {
  const { look, fault } = lookFor(own, plan, release);
  const update = await updateFor(own, plan, release, look);
  const { version, sources } = update;
  const alone = standalone(own.file, update, use !== 'alone' || release !== undefined);
  const unchanged = { version, file: own.file, section: alone, summary: summaryOf(own, plan, update) };
  // A section that is wholly new and only shown needs no place in the file.
  if (use === 'alone' || (use === 'preview' && sources.length === 0)) return { ...unchanged, refusal: fault };

  const refusal = (await refusalOf(own, plan, update)) ?? fault;
  const updated = hasNews(own, plan, update) ? updateChangelog(own.file, update) : { file: own.file };
  if (updated.fault !== undefined) return { ...unchanged, refusal: refusal ?? updated.fault };
  const section = sources.length > 0 ? sectionNamed(updated.file, version) : undefined;
  const whole = section && hasEntries(section) ? withoutMarker(updated.file, section) : alone;
  return refusal === undefined
    ? { ...unchanged, file: updated.file, section: whole }
    : { ...unchanged, section: whole, refusal };
}
