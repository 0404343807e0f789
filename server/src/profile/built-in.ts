import type { Dialect } from '../dialects/dialect';
import { FALLBACKS } from '../dialects/index';
import { NO_VOCABULARY } from '../prose/vocabulary';
import { describeLabel } from './kinds';
import { placeholderCategories, writeNote } from './note-form';
import { namesIn, type Profile } from './profile';

const PLACEHOLDERS = 'link|url|issue number|issue_number|issue link|link to kep|kep link|link to issue'.split('|');

function templateOf({ sections, note }: Dialect): string {
  if (sections) return sections.map(({ title, slot }) => `#### ${title}\n\n${slot ? `${slot}\n` : ''}`).join('\n');
  if (!note) return '';
  return `\n\n${writeNote(note, { text: '', categories: placeholderCategories(note) })}\n`;
}

/** What holds for a project of which only the dialect is known. The models of its own programs are added later. */
export function profileOf(dialect: Dialect): Profile {
  const { id, name, note, programs, labels, sections = [], requiredLabels = [] } = dialect;
  return {
    dialect: { id, name },
    note,
    title: dialect.title,
    requiredBy: 'this project',
    programs,
    checkers: [],
    template: templateOf(dialect),
    guidance: new Set(),
    placeholders: (note ?? programs[0]) === undefined ? [] : PLACEHOLDERS.map((it) => `<${it}>`),
    sections: sections.map(({ role, title, required }) => ({
      id: role,
      role,
      title,
      heading: `#### ${title}`,
      required,
    })),
    labels: {
      known: new Map(labels?.names.map(describeLabel)),
      completeGroups: labels?.completeGroups ?? [],
      renamed: labels?.renamed ?? {},
      source: labels ? 'built-in' : 'repository',
    },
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

/** It applies outside any repository. */
export const KUBERNETES = profileOf(FALLBACKS.outsideRepository);
