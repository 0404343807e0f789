/** What becomes of a description's notes in the changelog. */
import type { Report } from '../../../common/report';
import type { Description } from '../analysis/analysis';
import type { NoteForm } from '../dialects/dialect';
import type { Holder } from '../draft/note';
import type { NoteText } from '../notes/note';
import type { ChangelogEntry } from '../outcome/changelog';
import { findCategory, shortName } from '../profile/note-form';
import { runs } from '../profile/profile';
import { failsOn } from '../rules/note/consequences';
import { groupBy } from '../text/group';
import { overlaps } from '../text/span';
import { capitalise } from '../text/words';

/** The line as Kubernetes' generator writes it. A pull request that is not open yet has no number. */
function publishedLine({ text, sigs }: ChangelogEntry, { context: { pull } }: Description): string {
  const credit = `(#${pull?.number ?? 'NNN'}, @${pull?.author ?? 'you'})`;
  return `- ${capitalise(text).replaceAll('\n', '\n  ')} ${credit}${sigs && ` [${sigs}]`}`;
}

function titleOf(form: NoteForm | undefined, [name = '']: readonly string[]): string {
  const category = findCategory(form?.categories, name);
  return category?.title ?? shortName(category?.name ?? name);
}

/** How other projects lay their changelogs out is not known, so their notes are shown as written, by category. */
function notesByCategory({ outcome: { notes }, profile: { note: form } }: Description): Report['changelog'] {
  const item = ({ text, categories: [, second] }: NoteText): string =>
    `- ${second === undefined ? '' : `\`${second}\` `}${text.replace(/\r?\n/g, '\n  ')}`;
  const groups = groupBy(notes, ({ categories }) => titleOf(form, categories));
  const sections = [...groups].map(([title, own]) => ({ title, entry: own.map(item).join('\n') }));
  const [only, another] = sections;
  if (only && !another) return { section: only.title || undefined, entry: only.entry, docs: [] };
  return {
    entry: sections.map(({ title, entry }) => `### ${title || 'No category'}\n\n${entry}`).join('\n\n'),
    docs: [],
  };
}

export function changelogOf(description: Description): Report['changelog'] {
  const { outcome, profile, programResults } = description;
  const { changelog, notes } = outcome;
  const hasGenerator = runs(profile, 'krel');
  if (!profile.note) return notes.length > 0 ? notesByCategory(description) : undefined;
  const instead = programResults.at(-1)?.instead;
  if (instead !== undefined) return { absent: instead };
  if (changelog) {
    const entry = hasGenerator ? publishedLine(changelog, description) : `- ${changelog.text}`;
    const docs = changelog.docs.map(({ description: name, url }) => `${name} ${url}`.trim());
    return { section: changelog.section ?? undefined, entry, docs };
  }
  // What a tool would publish of a note that the project refuses is not known.
  const isRefused = programResults.some((result) => result.found.some((note) => failsOn(result, note)));
  if (isRefused && !hasGenerator) return { absent: 'Not known until the note is accepted.' };
  if (notes.length > 0)
    return hasGenerator ? { absent: 'No entry: the generator skips this note.' } : notesByCategory(description);
  if (programResults.some(({ reader }) => reader.usesTitle)) return { absent: "The pull request's title is used." };
  const saysNone =
    outcome.noteLabel === 'release-note-none' ||
    programResults.some(({ found, isExcused }) => isExcused === true || found.some(({ isNone }) => isNone));
  return { absent: saysNone ? 'No entry: it says that there is no note.' : 'No entry: no note is found.' };
}

/** The label of one block, line or section, and its place in the changelog, as far as each is known. */
export function fateInBrief(description: Description, holder: Holder): string {
  const { outcome, profile, programResults } = description;
  const { found = [], refusals = [], reader } = programResults.at(-1) ?? {};
  const own = found.filter((it) => overlaps(it, holder) && !it.isNone && !it.isFiller);
  const isPublished = runs(profile, 'krel') ? outcome.changelog !== null : own.length > 0;
  const titles =
    outcome.changelog?.section ??
    [...new Set(own.map(({ categories }) => titleOf(profile.note, categories)))].join(', ');
  const absent = reader?.usesTitle && found.length === 0 ? 'changelog: the title' : 'not in the changelog';
  const isRefused = outcome.noteLabel === null && refusals.some(({ span }) => span && overlaps(span, holder));
  const place = isRefused ? 'not accepted' : isPublished ? titles && `changelog: ${titles}` : absent;
  return [outcome.noteLabel, place].filter(Boolean).join(' · ') || 'release note';
}
