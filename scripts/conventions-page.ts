import type { Dialect, NoteForm } from '../server/src/dialects/dialect';
import { holderName, noneInWords, shortName } from '../server/src/profile/note-form';

const VERIFIED: Readonly<Record<Dialect['verified'], string>> = {
  answers: "against the real program's answers",
  source: "against the program's source",
  documents: "from the project's documents",
};
const MOST_REPOSITORIES = 4;

const code = (text: string): string => `\`${text}\``;

function repositoriesOf(places: Dialect['places']): string {
  const names = new Set<string>();
  for (const { repositories, ifNoteIsShown } of places) {
    const footnote = ifNoteIsShown ? '¹' : '';
    for (const name of repositories) {
      names.add(code(name) + footnote);
    }
  }
  return [...names].slice(0, MOST_REPOSITORIES).join(', ') || 'any other';
}

function formOf(note: NoteForm | undefined): string {
  if (!note) {
    return 'none';
  }
  const marker =
    note.categoriesIn === 'tag' ? `${note.marker}:TYPE` : note.marker || 'CATEGORY AUDIENCE';
  return `${code(marker)} ${holderName(note)}${note.required ? '' : ', optional'}`;
}

const namesOf = (categories: NonNullable<NoteForm['categories']>): string =>
  categories.map((category) => code(shortName(category.name))).join(', ');

function howToGoWithout(note: NoteForm): string {
  const words = noneInWords(note);
  if (words !== undefined) {
    return words;
  }
  return note.noneLabel ? `the label ${code(note.noneLabel)}` : 'leave it out';
}

function factsOf({ note, style }: Dialect): string[] {
  const facts: string[] = [];
  if (note?.categories) {
    const others = note.anyCategory ? ', and others' : '';
    facts.push(`Categories: ${namesOf(note.categories)}${others}`);
  }
  if (note?.subcategories) {
    facts.push(`Then: ${namesOf(note.subcategories)}`);
  }
  if (note) {
    facts.push(`No note: ${howToGoWithout(note)}`);
  }
  if (style?.tense) {
    facts.push(`Tense: ${style.tense}`);
  }
  return facts;
}

function entry(dialect: Dialect): string {
  const { name, about, examples } = dialect;
  const lines = factsOf(dialect).map((fact) => `- ${fact}`);
  const samples = Object.entries({ Right: examples.right, Wrong: examples.wrong }).map(
    ([label, text]) => `${label}:\n\n~~~text\n${text}\n~~~`,
  );
  return [`### ${name}`, about, lines.join('\n'), ...samples].join('\n\n');
}

export const conventionsPage = (dialects: readonly Dialect[]): string => `# Conventions

<!-- Generated from server/src/dialects by \`npm run generate\`. -->

A dialect is one project's way of writing notes, with the programs that read them. [Configuration](configuration.md) says
how one is chosen, and how a team declares its own.

| dialect | repositories | note | verified |
| --- | --- | --- | --- |
${dialects.map((it) => `| ${code(it.id)} | ${repositoriesOf(it.places)} | ${formOf(it.note)} | ${VERIFIED[it.verified]} |`).join('\n')}

¹ Where the template, or else the description, shows that form of note. A check that is one repository's script is
claimed for another only if that has the script too.

"Answers" means that the model gives what the real program returned on a [corpus](figures.md). The others were not run.
Unless dated, each entry holds for August 2026.

## Entries

${dialects.map(entry).join('\n\n')}
`;
