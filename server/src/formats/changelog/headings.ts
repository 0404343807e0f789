/** A release's heading: how it is learnt from the earlier ones, written, and tried on them. */
import { textOf } from '../../text/span';
import { oneLine, plainWords, quote } from '../../text/words';
import { dateSpellingOf, findDate, formatDate, type WrittenDate } from './dates';
import {
  RECENT_SECTIONS,
  releasesIn,
  unreleasedSection,
  type ChangelogFile,
  type ReleasedSection,
} from './document';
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
/** Matches the `v1.1.0...v1.2.0` in a link to `/compare/`. Its second group is the dots. */
const COMPARISON = /(?<=\/compare\/)([^\s()]{1,200}?)(\.{2,3})[^\s().][^\s()]{0,200}/;
/** Matches the `(address)` of a link, or an HTML tag. */
const LINK_TARGET_OR_TAG = /(?<=\])\([^()]*\)|<[^<>]*>/g;
/** Matches `[label](address)`, where the address has no placeholder. */
const LINK_WITHOUT_PLACEHOLDER = /\[([^[\]]*)\]\(([^(){}]*)\)/g;
/**
 * The words that follow a placeholder, up to the next one. Any that has a digit may be a date or a
 * version, and ends them.
 */
const WORDS_AFTER_PLACEHOLDER = /(?<=\}\S*)(?: [^\s{}\d]+(?!\S))+/g;
const WITHDRAWN = /yanked|withdrawn|retracted/i;
/** Matches `https://github.com/owner/name`. */
export const REPOSITORY_ADDRESS = /https?:\/\/[^/\s]+\/[^/\s]+\/[^/\s)]+/g;

/**
 * A text with placeholders for the two tags of a comparison, and for any other mention of a
 * version.
 */
export function withPlaceholders(text: string, version: string): string {
  return text
    .replace(COMPARISON, '{previousTag}$2{tag}')
    .replace(new RegExp(VERSION, 'g'), (found) => (found === version ? '{version}' : found));
}

function pastHeadingOf(
  text: string,
  { heading, version }: ReleasedSection,
  tags?: ReleaseTags,
): PastHeading {
  const lines = textOf(text, heading).slice(0, LONGEST_HEADING).split('\n');
  const written = lines.map((line) => line.trimEnd()).join('\n');
  const releaseTag = tags?.tags.find((tag) => isSameVersion(tag.version, version));
  const past = { version, written, tag: releaseTag?.tag };

  // A date inside an address or an HTML tag is not the heading's, and neither is a version like
  // one.
  const visible = written.replace(LINK_TARGET_OR_TAG, (hidden) => ' '.repeat(hidden.length));
  const date = findDate(visible);
  if (!date || textOf(written, date) === version) {
    return { ...past, template: withPlaceholders(written, version) };
  }

  const undated = `${written.slice(0, date.start)}{date}${written.slice(date.end)}`;
  return {
    ...past,
    template: withPlaceholders(undated, version),
    date: { written: textOf(written, date), tagged: releaseTag?.date },
  };
}

/**
 * A heading's template without what belongs to that one release: a nickname, "[YANKED]" or a link
 * to a milestone. What all the `others` have too is kept.
 */
function withoutOwnWords(template: string, others: readonly string[]): string {
  function isShared(part: string): boolean {
    if (others.length === 0 || WITHDRAWN.test(part)) {
      return false;
    }
    return others.every((other) => other.includes(part));
  }

  const withoutOwnLinks = template.replace(
    LINK_WITHOUT_PLACEHOLDER,
    (link, label: string, target: string) => (isShared(target) ? link : label),
  );
  return withoutOwnLinks.replace(WORDS_AFTER_PLACEHOLDER, (words) => {
    const isPunctuation = !/[\p{L}\p{So}]/u.test(words);
    if (isPunctuation || isShared(words)) {
      return words;
    }
    const finalSeparator = / [-–—/|]$/.exec(words)?.[0];
    return finalSeparator ?? '';
  });
}

function isPatch(version: string): boolean {
  const [, , patch = 0] = numbersOf(version);
  return patch > 0;
}

/** The marks that set a heading's size, such as `## ` or `## <small>`. */
function sizeOf({ template }: PastHeading): string | undefined {
  return /^#+ (?:<\w+>)?/m.exec(template)?.[0];
}

/**
 * The headings that one for `version` should be like. Some tools set the heading of a patch release
 * smaller than the others. Then a patch follows only patches, and any other release only the
 * others.
 */
function modelsFor(
  version: string | undefined,
  all: readonly PastHeading[],
): readonly PastHeading[] {
  const alike = all.filter((past) => isPatch(past.version) === isPatch(version ?? ''));
  const [newest] = alike;
  if (!newest) {
    return all;
  }

  const hasSameSize = (past: PastHeading): boolean => sizeOf(past) === sizeOf(newest);
  const unlike = all.filter((past) => !alike.includes(past));
  const doesSizeTellThemApart = alike.every(hasSameSize) && !unlike.some(hasSameSize);
  return doesSizeTellThemApart ? alike : all;
}

/**
 * The dates of the recent headings before `version`, and the newest three models for its heading.
 */
function pastHeadings(
  file: ChangelogFile,
  version: string | undefined,
  tags?: ReleaseTags,
): { dates: WrittenDate[]; models: PastHeading[] } {
  const releases = releasesIn(file);
  const earlier = releases.filter(
    (release) => version === undefined || compareVersions(release.version, version) < 0,
  );
  const candidates = earlier.length > 0 ? earlier : releases;
  const all = candidates
    .slice(0, RECENT_SECTIONS)
    .map((release) => pastHeadingOf(file.text, release, tags));

  const dates = all.map(({ date }) => date).filter((date) => date !== undefined);
  return { dates, models: modelsFor(version, all).slice(0, 3) };
}

/** A heading's template without the words that the other models do not share. */
function generalised(heading: PastHeading, models: readonly PastHeading[]): string {
  const others = models.filter((model) => model !== heading).map(({ template }) => template);
  return withoutOwnWords(heading.template, others);
}

/**
 * Learns the heading for the release `version` from the earlier ones. `usual` serves where the file
 * has no release yet.
 */
export function learnHeading(
  file: ChangelogFile,
  usual: HeadingLook,
  version?: string,
  tags?: ReleaseTags,
): HeadingLook {
  const { dates, models } = pastHeadings(file, version, tags);
  if (models[0]) {
    return { heading: generalised(models[0], models), date: dateSpellingOf(dates).pattern };
  }
  const level = unreleasedSection(file)?.level ?? 2;
  return { heading: usual.heading.replace('##', '#'.repeat(level)), date: usual.date };
}

/** Makes a heading's underline, if it has one, as long as its words. */
export function underlined(heading: string): string {
  return heading.replace(/^(.+)\n([=-])[=-]+ *$/m, (_, line: string, mark: string) => {
    return `${line}\n${mark.repeat(Math.max(line.length, 3))}`;
  });
}

/** Matches `[{version}](…/compare/{previousTag}...{tag})`. */
const COMPARISON_LINK = /\[(?<label>[^[\]]*)\]\([^()]*\{previousTag\}[^()]*\)/;

export function releaseHeading(look: HeadingLook, release: ReleaseName): string {
  let template = look.heading;
  // A first release has nothing to be compared with.
  if (release.previousTag === undefined) {
    template = template.replace(COMPARISON_LINK, '$<label>');
  }

  const date = formatDate(release.date, look.date);
  return underlined(fill(template, { ...release, date }));
}

/** The heading "Unreleased", with the `#` marks or the underline that the releases have. */
export function unreleasedHeading(look: HeadingLook, title = 'Unreleased'): string {
  const marks = /^#+ |^[=-]{3}/m.exec(look.heading)?.[0] ?? '## ';
  return marks.startsWith('#') ? marks + title : underlined(`${title}\n${marks}`);
}

/** Whether someone has added to the heading of a release, as by giving it a nickname. */
export function hasOwnWords(file: ChangelogFile, release: ReleasedSection): boolean {
  const { template } = pastHeadingOf(file.text, release);
  const { models } = pastHeadings(file, release.version);
  const others = models.filter(({ version }) => version !== release.version);
  const otherTemplates = others.map((other) => other.template);
  return withoutOwnWords(template, otherTemplates) !== template;
}

/** The words on the line that names the version. */
function wordsBesideVersion(template: string): string {
  const lines = template.replace(LINK_TARGET_OR_TAG, '').split('\n');
  const versionLine = lines.find((line) => line.includes('{version}')) ?? '';
  return plainWords(versionLine.replace(/v?\{\w+\}/gi, ' '));
}

/** Whether the link in a heading compares up to another tag than the release has. */
function linksAnotherTag({ written, tag }: PastHeading): boolean {
  const comparison = COMPARISON.exec(written)?.[0];
  return comparison !== undefined && tag !== undefined && !comparison.endsWith(tag);
}

/**
 * Why the learnt template cannot give the last headings back from their tags and dates, as a
 * clause.
 */
function templateFault(models: readonly PastHeading[]): string | undefined {
  const [newest, before] = models;
  if (!newest) {
    return undefined;
  }
  const template = generalised(newest, models);
  const shown = quote(oneLine(newest.written.replace(LINK_TARGET_OR_TAG, '')));
  const hasOtherNumber = /\b\d/.test(template.replace(REPOSITORY_ADDRESS, ''));
  if (hasOtherNumber) {
    return `its heading ${shown} has a number that does not follow from the tag or the date`;
  }
  if (linksAnotherTag(newest)) {
    return `the link in its heading ${shown} does not end at that release's tag`;
  }
  const isUnlike =
    before && wordsBesideVersion(generalised(before, models)) !== wordsBesideVersion(template);
  return isUnlike ? `its heading ${shown} is worded otherwise than the one before` : undefined;
}

/**
 * The trial of a look that was learnt: why its heading cannot be trusted, and which setting would
 * settle that.
 */
export function headingFault(
  file: ChangelogFile,
  configured: Partial<HeadingLook>,
  version: string,
  tags: ReleaseTags,
): string | undefined {
  const { dates, models } = pastHeadings(file, version, tags);
  const fault = configured.heading === undefined ? templateFault(models) : undefined;
  if (fault !== undefined) {
    return `${fault}. Set changelog.heading in .relnote.yaml`;
  }
  const hasDate = (configured.heading ?? models[0]?.template)?.includes('{date}');
  if (hasDate && configured.date === undefined && dateSpellingOf(dates).isAmbiguous) {
    return `nothing shows whether the day or the month comes first in ${dates[0]?.written ?? ''}. Set changelog.date in .relnote.yaml`;
  }
  return undefined;
}
