import { fenced, type Dialect } from './dialect';

const NOTES = fenced('', '== RELEASE NOTES ==\n\nGeneral Changes\n* Fix a leak in idle splits.');

export const presto: Dialect = {
  id: 'presto',
  name: 'Presto',
  places: [{ repositories: ['prestodb/presto'] }],
  signs: ['== RELEASE NOTES =='],
  note: {
    syntax: 'section',
    marker: '== RELEASE NOTES ==',
    fenced: true,
    bullet: '*',
    categoriesIn: 'subheading',
    anyCategory: true,
    categories: [
      'General',
      'Security',
      'JDBC Driver',
      'Web UI',
      'Hive Connector',
      'Verifier',
      'SPI',
    ].map((part) => ({
      name: `${part} Changes`,
    })),
    none: ['== NO RELEASE NOTE =='],
    required: true,
    plainText: true,
  },
  programs: ['presto-check'],
  style: { tense: 'imperative' },
  verified: 'source',
  about:
    'prestodb/presto-release-tools wants exactly one of the two blocks, and notes that start with one of ten verbs. They are published as reStructuredText, so no Markdown is added.',
  examples: { right: NOTES, wrong: `${NOTES}\n\n${fenced('', '== NO RELEASE NOTE ==')}` },
};
