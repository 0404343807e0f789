/** A release's heading: how it is learnt from the earlier ones, written, and tried on them. */
import { textOf } from '../../text/span';
import { oneLine, plainWords, quote } from '../../text/words';
import { dateSpellingOf, findDate, formatDate, type WrittenDate } from './dates';
import { RECENT_SECTIONS, releasesIn, unreleasedSection, type ChangelogFile, type Release } from './document';
import { fill, type Look } from './look';
import type { ReleaseTags } from './tags';
import { compareVersions, isSameVersion, numbersOf, VERSION, type ReleaseName } from './versions';

export type HeadingLook = Pick<Look, 'heading' | 'date'>;

/** The heading of an earlier release. */
interface PastHeading {
  version: string;
  written: string;
  /** With placeholders for its version, its date and the tags that it compares. */
  template: string;
  date?: WrittenDate;
  tag?: string;
}

const LONGEST_HEADING = 1000;
const COMPARISON = /(?<=\/compare\/)([^\s()]{1,200}?)(\.{2,3})[^\s().][^\s()]{0,200}/;
const LINK_TARGET_OR_TAG = /(?<=\])\([^()]*\)|<[^<>]*>/g;
const LINK_WITHOUT_PLACEHOLDER = /\[([^[\]]*)\]\(([^(){}]*)\)/g;
/** The words that follow a placeholder, up to the next one. Any that has a digit may be a date or a version, and ends them. */
const WORDS_AFTER_PLACEHOLDER = /(?<=\}\S*)(?: [^\s{}\d]+(?!\S))+/g;
const WITHDRAWN = /yanked|withdrawn|retracted/i;
export const REPOSITORY_ADDRESS = /https?:\/\/[^/\s]+\/[^/\s]+\/[^/\s)]+/g;

/** The two tags of a comparison, and any other mention of the version, become placeholders. */
export function withPlaceholders(text: string, version: string): string {
  return text
    .replace(COMPARISON, '{previousTag}$2{tag}')
    .replace(new RegExp(VERSION, 'g'), (it) => (it === version ? '{version}' : it));
}

function pastHeadingOf(text: string, { heading, version }: Release, tags?: ReleaseTags): PastHeading {
  const lines = textOf(text, heading).slice(0, LONGEST_HEADING).split('\n');
  const written = lines.map((line) => line.trimEnd()).join('\n');
  const tagged = tags?.tags.find((it) => isSameVersion(it.version, version));
  const past = { version, written, tag: tagged?.tag };
  const date = findDate(written.replace(LINK_TARGET_OR_TAG, (it) => ' '.repeat(it.length)));
  if (!date || textOf(written, date) === version) return { ...past, template: withPlaceholders(written, version) };
  const template = withPlaceholders(`${written.slice(0, date.start)}{date}${written.slice(date.end)}`, version);
  return { ...past, template, date: { written: textOf(written, date), tagged: tagged?.date } };
}

/** A nickname, "[YANKED]" or a link to a milestone is one release's own, unless all the others have it too. */
function withoutOwnWords(template: string, others: readonly string[]): string {
  const isShared = (part: string): boolean =>
    others.length > 0 && others.every((other) => other.includes(part)) && !WITHDRAWN.test(part);
  return template
    .replace(LINK_WITHOUT_PLACEHOLDER, (link, label: string, target: string) => (isShared(target) ? link : label))
    .replace(WORDS_AFTER_PLACEHOLDER, (words) => {
      const isPunctuation = !/[\p{L}\p{So}]/u.test(words);
      if (isPunctuation || isShared(words)) return words;
      return / [-–—/|]$/.exec(words)?.[0] ?? '';
    });
}

function isPatch(version: string): boolean {
  const [, , patch = 0] = numbersOf(version);
  return patch > 0;
}

/** Some tools set a patch release smaller than the others. Then only the releases of the same sort are models. */
function modelsFor(version: string | undefined, all: readonly PastHeading[]): readonly PastHeading[] {
  const sizeOf = ({ template }: PastHeading): string | undefined => /^#+ (?:<\w+>)?/m.exec(template)?.[0];
  const alike = all.filter((it) => isPatch(it.version) === isPatch(version ?? ''));
  const [newest] = alike;
  if (!newest) return all;
  const isSizedBySort = all.every((it) => (sizeOf(it) === sizeOf(newest)) === alike.includes(it));
  return isSizedBySort ? alike : all;
}

/** The recent headings before `version`, and the newest three that a heading for it should be like. */
function pastHeadings(
  file: ChangelogFile,
  version: string | undefined,
  tags?: ReleaseTags,
): { dates: WrittenDate[]; models: PastHeading[] } {
  const releases = releasesIn(file);
  const earlier = releases.filter((it) => version === undefined || compareVersions(it.version, version) < 0);
  const recent = (earlier.length > 0 ? earlier : releases).slice(0, RECENT_SECTIONS);
  const all = recent.map((release) => pastHeadingOf(file.text, release, tags));
  return { dates: all.flatMap(({ date }) => date ?? []), models: modelsFor(version, all).slice(0, 3) };
}

function generalised(heading: PastHeading, models: readonly PastHeading[]): string {
  const others = models.filter((it) => it !== heading).map(({ template }) => template);
  return withoutOwnWords(heading.template, others);
}

/** `version` is that of the release to come. `usual` serves where the file has no release yet. */
export function learnHeading(
  file: ChangelogFile,
  usual: HeadingLook,
  version?: string,
  tags?: ReleaseTags,
): HeadingLook {
  const { dates, models } = pastHeadings(file, version, tags);
  if (models[0]) return { heading: generalised(models[0], models), date: dateSpellingOf(dates).pattern };
  const level = unreleasedSection(file)?.level ?? 2;
  return { heading: usual.heading.replace('##', '#'.repeat(level)), date: usual.date };
}

/** An underline is as long as its heading. */
export function underlined(heading: string): string {
  return heading.replace(/^(.+)\n([=-])[=-]+ *$/m, (_, line: string, mark: string) => {
    return `${line}\n${mark.repeat(Math.max(line.length, 3))}`;
  });
}

export function releaseHeading(look: HeadingLook, release: ReleaseName): string {
  // A first release has nothing to be compared with.
  const withoutComparison = look.heading.replace(/\[([^[\]]*)\]\([^()]*\{previousTag\}[^()]*\)/, '$1');
  const template = release.previousTag === undefined ? withoutComparison : look.heading;
  return underlined(fill(template, { ...release, date: formatDate(release.date, look.date) }));
}

export function unreleasedHeading(look: HeadingLook, title = 'Unreleased'): string {
  const marks = /^#+ |^[=-]{3}/m.exec(look.heading)?.[0] ?? '## ';
  return marks.startsWith('#') ? marks + title : underlined(`${title}\n${marks}`);
}

/** Whether someone has added to the heading of a release, as by giving it a nickname. */
export function hasOwnWords(file: ChangelogFile, release: Release): boolean {
  const { template } = pastHeadingOf(file.text, release);
  const others = pastHeadings(file, release.version).models.filter(({ version }) => version !== release.version);
  return (
    withoutOwnWords(
      template,
      others.map((it) => it.template),
    ) !== template
  );
}

/** The words on the line that names the version. */
function wordsBesideVersion(template: string): string {
  const lines = template.replace(LINK_TARGET_OR_TAG, '').split('\n');
  const line = lines.find((it) => it.includes('{version}')) ?? '';
  return plainWords(line.replace(/v?\{\w+\}/gi, ' '));
}

/** Whether the link in a heading compares up to another tag than the release has. */
function linksAnotherTag({ written, tag }: PastHeading): boolean {
  const comparison = COMPARISON.exec(written)?.[0];
  return comparison !== undefined && tag !== undefined && !comparison.endsWith(tag);
}

/** Why the learnt template cannot give the last headings back from their tags and dates, as a clause. */
function templateFault(models: readonly PastHeading[]): string | undefined {
  const [newest, before] = models;
  if (!newest) return undefined;
  const template = generalised(newest, models);
  const shown = quote(oneLine(newest.written.replace(LINK_TARGET_OR_TAG, '')));
  const hasOtherNumber = /\b\d/.test(template.replace(REPOSITORY_ADDRESS, ''));
  if (hasOtherNumber) return `its heading ${shown} has a number that does not follow from the tag or the date`;
  if (linksAnotherTag(newest)) return `the link in its heading ${shown} does not end at that release's tag`;
  const isUnlike = before && wordsBesideVersion(generalised(before, models)) !== wordsBesideVersion(template);
  return isUnlike ? `its heading ${shown} is worded otherwise than the one before` : undefined;
}

/** The trial of a look that was learnt: why its heading cannot be trusted, and which setting would settle that. */
export function headingFault(
  file: ChangelogFile,
  configured: Partial<HeadingLook>,
  version: string,
  tags: ReleaseTags,
): string | undefined {
  const { dates, models } = pastHeadings(file, version, tags);
  const fault = configured.heading === undefined ? templateFault(models) : undefined;
  if (fault !== undefined) return `${fault}. Set changelog.heading in .relnote.yaml`;
  const hasDate = (configured.heading ?? models[0]?.template)?.includes('{date}');
  if (hasDate && configured.date === undefined && dateSpellingOf(dates).isAmbiguous)
    return `nothing shows whether the day or the month comes first in ${dates[0]?.written ?? ''}. Set changelog.date in .relnote.yaml`;
  return undefined;
}
