import type { Category, Dialect } from './dialect';

/** A category whose pull requests need no entry in the changelog. */
const withoutEntry = (name: string): Category => ({
  name: `${name} (changelog entry is not required)`,
  none: true,
});
const example = (categories: string): string =>
  `### Changelog category\n${categories}\n\n### Changelog entry\nFree idle parts sooner.`;

export const clickhouse: Dialect = {
  id: 'clickhouse',
  name: 'ClickHouse',
  places: [{ repositories: ['clickhouse/clickhouse'] }],
  signs: ['Changelog category'],
  note: {
    syntax: 'section',
    marker: '### Changelog entry',
    categoriesIn: 'list',
    categoryHeading: '### Changelog category',
    categories: [
      { name: 'Backward Incompatible Change' },
      { name: 'New Feature' },
      { name: 'Experimental Feature' },
      { name: 'Performance Improvement' },
      { name: 'Improvement' },
      { name: 'Critical Bug Fix (crash, data loss, RBAC)' },
      { name: 'Bug Fix (user-visible misbehavior in an official stable release)' },
      { name: 'Build/Testing/Packaging Improvement' },
      ...['Not for changelog', 'Documentation', 'CI Fix or Improvement'].map(withoutEntry),
    ],
    required: true,
  },
  programs: ['clickhouse-check'],
  verified: 'source',
  about:
    'Its check (before March 2026) wants one category, and a paragraph of text unless that category needs no entry.',
  examples: { right: example('- Improvement'), wrong: example('- New Feature\n- Improvement') },
};
