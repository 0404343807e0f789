/** What becomes of a description's notes in the changelog. */
import type { Report } from '../../../../common/report';
import type { Description } from '../../analysis/analysis';
import type { NoteForm } from '../../dialects/dialect';
import type { Holder } from '../../draft/note';
import type { NoteText } from '../../notes/note';
import { usesKrel, type ChangelogEntry } from '../../outcome/changelog';
import { findCategory, shortName } from '../../profile/note-form';
import { failsOn } from '../../rules/note/consequences';
import { groupBy } from '../../text/group';
import { overlaps } from '../../text/span';
import { capitalise } from '../../text/words';

/** An entry as krel writes it. A pull request that is not open yet has no number or author. */
function krelEntry({ text, sigs }: ChangelogEntry, { context }: Description): string {
  const indented = capitalise(text).replaceAll('\n', '\n  ');
  const credit = `(#${context.pull?.number ?? 'NNN'}, @${context.pull?.author ?? 'you'})`;
  const entry = `- ${indented} ${credit}`;
  return sigs ? `${entry} [${sigs}]` : entry;
}

/** The title of the changelog's section for a note, which goes by its first category. */
function sectionTitleOf(form: NoteForm | undefined, note: NoteText): string {
  const [name = ''] = note.categories;
  const category = findCategory(form?.categories, name);
  return category?.title ?? shortName(category?.name ?? name);
}

function asListItem(note: NoteText): string {
  const indented = note.text.replace(/\r?\n/g, '\n  ');
  const subcategory = note.categories[1];
  return subcategory === undefined ? `- ${indented}` : `- \`${subcategory}\` ${indented}`;
}

/**
 * Where the layout of a project's changelog is not known, notes are shown as written, by category.
 */
function notesByCategory({ outcome, profile }: Description): Report['changelog'] {
  const groups = groupBy(outcome.notes, (note) => sectionTitleOf(profile.note, note));
  const sections = [...groups].map(([title, notes]) => ({
    title,
    list: notes.map(asListItem).join('\n'),
  }));

  const [first] = sections;
  if (first && sections.length === 1) {
    return { section: first.title || undefined, entry: first.list, docs: [] };
  }
  const headed = sections.map(({ title, list }) => `### ${title || 'No category'}\n\n${list}`);
  return { entry: headed.join('\n\n'), docs: [] };
}

function publishedEntry(description: Description, changelog: ChangelogEntry): Report['changelog'] {
  const entry = usesKrel(description.profile)
    ? krelEntry(changelog, description)
    : `- ${changelog.text}`;
  const docs = changelog.docs.map((link) => `${link.description} ${link.url}`.trim());
  return { section: changelog.section ?? undefined, entry, docs };
}

/** What the changelog has of a description from which no note is read. */
function whyNoEntry({ outcome, programResults }: Description): string {
  if (programResults.some((result) => result.reader.usesTitle)) {
    return "The pull request's title is used.";
  }
  const saysNone =
    outcome.noteLabel === 'release-note-none' ||
    programResults.some(
      (result) => result.isExcused === true || result.found.some((note) => note.isNone),
    );
  return saysNone ? 'No entry: it says that there is no note.' : 'No entry: no note is found.';
}

/** The changelog's entry for a description, or the reason why there will be none. */
export function changelogOf(description: Description): Report['changelog'] {
  const { outcome, profile, programResults } = description;
  const hasNotes = outcome.notes.length > 0;
  if (!profile.note) {
    return hasNotes ? notesByCategory(description) : undefined;
  }

  const instead = programResults.at(-1)?.instead;
  if (instead !== undefined) {
    return { absent: instead };
  }
  if (outcome.changelog) {
    return publishedEntry(description, outcome.changelog);
  }
  if (usesKrel(profile)) {
    return {
      absent: hasNotes ? 'No entry: the generator skips this note.' : whyNoEntry(description),
    };
  }

  // What a tool would publish of a note that the project refuses is not known.
  const isRefused = programResults.some((result) =>
    result.found.some((note) => failsOn(result, note)),
  );
  if (isRefused) {
    return { absent: 'Not known until the note is accepted.' };
  }
  return hasNotes ? notesByCategory(description) : { absent: whyNoEntry(description) };
}

/** Where the notes of one holder go in the changelog. It is empty if their section has no name. */
function placeInChangelog(
  { outcome, profile, programResults }: Description,
  holder: Holder,
): string {
  const { found = [], refusals = [], reader } = programResults.at(-1) ?? {};
  const isRefused = refusals.some(({ span }) => span && overlaps(span, holder));
  if (isRefused && outcome.noteLabel === null) {
    return 'not accepted';
  }

  const notes = found.filter((note) => overlaps(note, holder) && !note.isNone && !note.isFiller);
  const isPublished = usesKrel(profile) ? outcome.changelog !== null : notes.length > 0;
  if (!isPublished) {
    const usesTitle = reader?.usesTitle && found.length === 0;
    return usesTitle ? 'changelog: the title' : 'not in the changelog';
  }

  const titles = new Set(notes.map((note) => sectionTitleOf(profile.note, note)));
  const sections = outcome.changelog?.section ?? [...titles].join(', ');
  return sections === '' ? '' : `changelog: ${sections}`;
}

/** The lens above a note's holder: its label and its place in the changelog, as far as known. */
export function noteLensText(description: Description, holder: Holder): string {
  const facts = [description.outcome.noteLabel, placeInChangelog(description, holder)];
  return facts.filter(Boolean).join(' · ') || 'release note';
}
