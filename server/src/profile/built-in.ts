import type { Dialect } from '../dialects/dialect';
import { FALLBACKS } from '../dialects/index';
import { NO_VOCABULARY } from '../prose/vocabulary';
import { describeLabel } from './kinds';
import { placeholderCategories, writeNote } from './note-form';
import { namesIn, type Labels, type Profile, type SectionSpec } from './profile';

/** The placeholders that templates commonly have. */
const PLACEHOLDERS = [
  '<link>',
  '<url>',
  '<issue number>',
  '<issue_number>',
  '<issue link>',
  '<link to kep>',
  '<kep link>',
  '<link to issue>',
];

/** A template with a dialect's sections, or else with only its empty note. */
function templateOf({ sections, note }: Dialect): string {
  if (sections) {
    const texts = sections.map(({ title, slot }) => {
      const heading = `#### ${title}\n\n`;
      return slot ? `${heading}${slot}\n` : heading;
    });
    return texts.join('\n');
  }
  if (!note) {
    return '';
  }
  const emptyNote = writeNote(note, { text: '', categories: placeholderCategories(note) });
  return `\n\n${emptyNote}\n`;
}

function sectionsOf({ sections = [] }: Dialect): SectionSpec[] {
  return sections.map(({ role, title, required }) => ({
    id: role,
    role,
    title,
    heading: `#### ${title}`,
    required,
  }));
}

function labelsOf({ labels }: Dialect): Labels {
  if (!labels) {
    return { known: new Map(), completeGroups: [], renamed: {}, source: 'repository' };
  }
  return {
    known: new Map(labels.names.map(describeLabel)),
    completeGroups: labels.completeGroups,
    renamed: labels.renamed ?? {},
    source: 'built-in',
  };
}

/** The profile of a project of which only the dialect is known. Its `checkers` are added later. */
export function profileOf(dialect: Dialect): Profile {
  const { id, name, note, programs, labels, requiredLabels = [] } = dialect;
  const hasNoteOrBot = note !== undefined || programs.length > 0;
  return {
    dialect: { id, name },
    note,
    title: dialect.title,
    requiredBy: 'this project',
    programs,
    checkers: [],
    template: templateOf(dialect),
    guidance: new Set(),
    placeholders: hasNoteOrBot ? PLACEHOLDERS : [],
    sections: sectionsOf(dialect),
    labels: labelsOf(dialect),
    kinds: namesIn(labels?.names ?? [], 'kind'),
    wantsKind: requiredLabels.some(({ groups }) => groups.includes('kind')),
    requiredLabels,
    branchRules: dialect.branchRules ?? {},
    inertGroups: dialect.inertGroups ?? [],
    keepOpen: dialect.keepOpen ?? { repositories: [], kinds: [] },
    style: dialect.style ?? {},
    vocabulary: dialect.vocabulary ?? NO_VOCABULARY,
    severities: {},
  };
}

/** Kubernetes' profile, which also applies to a draft outside any repository. */
export const KUBERNETES = profileOf(FALLBACKS.outsideRepository);
