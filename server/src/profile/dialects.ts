export const DIALECT_IDS = ['kubernetes', 'prow', 'prometheus', 'cilium', 'github'] as const;

export type DialectId = (typeof DIALECT_IDS)[number];

/** Which programs are known to read a project's descriptions, and how its note is written. */
export interface Dialect {
  id: DialectId;
  name: string;
  /** Prow runs the commands and labels the note. */
  prow: boolean;
  /** Kubernetes' changelog generator publishes the note. */
  generator: boolean;
  /** The tag of the note's code block. */
  noteTag: string;
  /** Whether `NONE` says that there is no note. Otherwise the block is deleted. */
  hasNone: boolean;
  /** If there are any, every line of a note starts with one of them in brackets. */
  categories: Readonly<Record<string, string>>;
}

const BASE = { prow: false, generator: false, noteTag: 'release-note', hasNone: true, categories: {} };

export const DIALECTS: Readonly<Record<DialectId, Dialect>> = {
  kubernetes: { ...BASE, id: 'kubernetes', name: 'Kubernetes', prow: true, generator: true },
  prow: { ...BASE, id: 'prow', name: 'Prow', prow: true },
  prometheus: {
    ...BASE,
    id: 'prometheus',
    name: 'Prometheus',
    noteTag: 'release-notes',
    categories: {
      FEATURE: 'Something new that users can do.',
      ENHANCEMENT: 'An improvement to something that exists.',
      PERF: 'Less time or memory for the same work.',
      BUGFIX: 'Wrong behaviour is corrected.',
      SECURITY: 'A vulnerability is closed.',
      CHANGE: 'Existing behaviour is now different.',
    },
  },
  cilium: { ...BASE, id: 'cilium', name: 'Cilium', hasNone: false },
  github: { ...BASE, id: 'github', name: 'plain GitHub' },
};
