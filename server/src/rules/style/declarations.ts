import type { ProseTopic } from '../../prose/index';
import { inBlock, SOURCES, type Declaration } from '../rule';

type StyleDeclaration = Pick<Declaration, 'id' | 'summary' | 'why' | 'source' | 'fix' | 'examples'>;

/**
 * What each of the prose engine's topics is called as a rule, and how the reference explains it.
 */
export const DECLARATIONS: Record<ProseTopic, StyleDeclaration> = {
  'commit-prefix': {
    id: 'style-commit-prefix',
    summary: 'The note starts like a conventional commit, with `fix:` or `feat(scope):`.',
    why: 'The changelog sorts notes by kind already, and its readers are users.',
    fix: 'Removes the type and keeps any scope as a prefix. Unless a verb or a fault follows, it only offers to.',
    examples: [
      {
        wrong: inBlock('chore: Removed the gadget cache.'),
        right: inBlock('Removed the gadget cache.'),
      },
    ],
  },
  'self-reference': {
    id: 'style-self-reference',
    summary: 'The note speaks of "this PR", "I" or "we".',
    why: 'The note is read in a changelog, far from the pull request and its author.',
    source: SOURCES.guide,
    fix: 'Starts the sentence with its verb, in the house tense. Where that would not work, it offers "this release".',
    examples: [
      {
        wrong: inBlock('This PR removes the gadget cache.'),
        right: inBlock('Removed the gadget cache.'),
      },
    ],
  },
  tense: {
    id: 'style-past-tense',
    summary:
      'The note opens with a verb in another tense than the house style has, which is mostly the past.',
    why: 'A changelog is read after the release, so it tells what was done.',
    source: SOURCES.guide,
    fix: 'Changes the verb, with any verbs joined to it. Unless each plainly records a change, it only offers to.',
    examples: [
      {
        wrong: inBlock('Drop the gadget cache and simplify the retries.'),
        right: inBlock('Dropped the gadget cache and simplified the retries.'),
      },
    ],
  },
  wording: {
    id: 'style-wording',
    summary:
      'The note says "X is now Beta" or "X has been removed", and not what was done. It applies where the house style has `formulas`.',
    why: 'A changelog is quicker to scan when like changes are worded alike, and each starts with what was done.',
    fix: 'Starts the sentence with the verb. Where the sentence could be about something else, it only offers to.',
    examples: [
      {
        wrong: inBlock('The `FastGadgets` feature gate is now Beta and enabled by default.'),
        right: inBlock('Promoted the `FastGadgets` feature gate to Beta, enabled by default.'),
      },
      {
        wrong: inBlock('The `--gadget-limit` flag has been removed.'),
        right: inBlock('Removed the `--gadget-limit` flag.'),
      },
    ],
  },
  capital: {
    id: 'style-capital',
    summary:
      'A sentence of the note starts in lower case, or with a capital where the house style has none.',
    why: 'The note is published as it is written, in a list of sentences.',
    source: SOURCES.guide,
    fix: 'Changes the case of the word. If it may be a name, it only offers to.',
    examples: [
      { wrong: inBlock('removed the gadget cache.'), right: inBlock('Removed the gadget cache.') },
    ],
  },
  'code-span': {
    id: 'style-code-span',
    summary: 'A flag, metric, field, feature gate, command, path or version is not in a code span.',
    why: 'Readers scan a changelog for the names that they use, and Markdown can garble a bare one.',
    fix: 'Adds the backticks. For a name that could be an API kind or a product, it only offers to.',
    examples: [
      {
        wrong: inBlock('Added the --gadget-limit flag to kubectl drain.'),
        right: inBlock('Added the `--gadget-limit` flag to `kubectl drain`.'),
      },
    ],
  },
  terminology: {
    id: 'style-terminology',
    summary: "A term or version is not written the project's way, or an article is missing.",
    why: 'Notes by many authors are published as one document, and readers search it for one spelling.',
    fix: "Writes the project's spelling, or adds the article.",
    examples: [
      {
        wrong: inBlock('Fixed bug where pods lost their gadgets on k8s 1.36.'),
        right: inBlock('Fixed a bug where Pods lost their gadgets on Kubernetes `v1.36`.'),
      },
    ],
  },
  spelling: {
    id: 'style-spelling',
    summary: "A word is one slip away from a name in the project's vocabulary.",
    why: 'Readers search a changelog for the names that they use.',
    fix: 'Offers the name.',
    examples: [
      { wrong: inBlock('Sped up `kube-schedular`.'), right: inBlock('Sped up `kube-scheduler`.') },
    ],
  },
  period: {
    id: 'style-period',
    summary:
      'The note, or a paragraph of it, has no final punctuation, or has a period where the house style has none.',
    why: "The Kubernetes release team's checks want every note to end with `.`, `!` or `?`.",
    fix: 'Adds or removes the period.',
    examples: [
      { wrong: inBlock('Removed the gadget cache'), right: inBlock('Removed the gadget cache.') },
    ],
  },
  vague: {
    id: 'style-vague',
    summary: 'The note names nothing that changed.',
    why: 'A user reads the changelog to learn whether a release affects them.',
    source: SOURCES.guide,
    examples: [
      { wrong: inBlock('Fixed some bugs.'), right: inBlock('Fixed a leak in the gadget cache.') },
    ],
  },
};
