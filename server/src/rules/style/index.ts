import type { Description } from '../../analysis/analysis';
import { CLOSING_KEYWORD } from '../../draft/references';
import { commandFacts } from '../../profile/commands';
import { problemsIn, type ProseProblem, type Topic } from '../../prose/index';
import type { StyleGuide } from '../../prose/style';
import { shiftFix } from '../../text/fix';
import { groupBy } from '../../text/group';
import { oncePer } from '../../text/lazy';
import { matchesOf, matchSpan, shift, type Span } from '../../text/span';
import { realNotes } from '../note/meaning';
import { lineBelow, wrappedNote } from '../note/wrapped-lines';
import { inBlock, SOURCES, type Declaration, type Problem, type Rule } from '../rule';

/** What each of the prose engine's topics is called as a rule, and how the reference explains it. */
const DECLARATIONS: Record<Topic, Pick<Declaration, 'id' | 'summary' | 'why' | 'source' | 'fix' | 'examples'>> = {
  'commit-prefix': {
    id: 'style-commit-prefix',
    summary: 'The note starts like a conventional commit, with `fix:` or `feat(scope):`.',
    why: 'The changelog sorts notes by kind already, and its readers are users.',
    fix: 'Removes the type and keeps any scope as a prefix. Unless a verb or a fault follows, it only offers to.',
    examples: [{ wrong: inBlock('chore: Removed the gadget cache.'), right: inBlock('Removed the gadget cache.') }],
  },
  'self-reference': {
    id: 'style-self-reference',
    summary: 'The note speaks of "this PR", "I" or "we".',
    why: 'The note is read in a changelog, far from the pull request and its author.',
    source: SOURCES.guide,
    fix: 'Starts the sentence with its verb, in the house tense. Where that would not work, it offers "this release".',
    examples: [{ wrong: inBlock('This PR removes the gadget cache.'), right: inBlock('Removed the gadget cache.') }],
  },
  tense: {
    id: 'style-past-tense',
    summary: 'The note opens with a verb in another tense than the house style has, which is mostly the past.',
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
      { wrong: inBlock('The `--gadget-limit` flag has been removed.'), right: inBlock('Removed the `--gadget-limit` flag.') },
    ],
  },
  capital: {
    id: 'style-capital',
    summary: 'A sentence of the note starts in lower case, or with a capital where the house style has none.',
    why: 'The note is published as it is written, in a list of sentences.',
    source: SOURCES.guide,
    fix: 'Changes the case of the word. If it may be a name, it only offers to.',
    examples: [{ wrong: inBlock('removed the gadget cache.'), right: inBlock('Removed the gadget cache.') }],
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
    examples: [{ wrong: inBlock('Sped up `kube-schedular`.'), right: inBlock('Sped up `kube-scheduler`.') }],
  },
  period: {
    id: 'style-period',
    summary:
      'The note, or a paragraph of it, has no final punctuation, or has a period where the house style has none.',
    why: "The Kubernetes release team's checks want every note to end with `.`, `!` or `?`.",
    fix: 'Adds or removes the period.',
    examples: [{ wrong: inBlock('Removed the gadget cache'), right: inBlock('Removed the gadget cache.') }],
  },
  vague: {
    id: 'style-vague',
    summary: 'The note names nothing that changed.',
    why: 'A user reads the changelog to learn whether a release affects them.',
    source: SOURCES.guide,
    examples: [{ wrong: inBlock('Fixed some bugs.'), right: inBlock('Fixed a leak in the gadget cache.') }],
  },
};

const COMMAND_OR_KEYWORD = new RegExp(
  String.raw`^/([\w-]+)(?!\S).*|\b${CLOSING_KEYWORD}(?=:?[ \t]{1,9}(?:[\w./-]{0,140}#\d|GH-\d|https?:))`,
  'gim',
);

/** The commands and closing keywords in a note. An edit there would change what the bots and GitHub do. */
const liveParts = (text: string): Span[] =>
  matchesOf(COMMAND_OR_KEYWORD, text)
    .filter(([, command]) => command === undefined || commandFacts(command) !== undefined)
    .map((match) => matchSpan(match));

/** Most keystrokes leave the note as it is, and its check is a sixth of their time. */
const problemsUnder = oncePer((guide: StyleGuide) =>
  oncePer((text: string) => problemsIn(text, guide, liveParts(text))),
);

/** The problems in a note's words, and how they become those of the text that holds it. */
export interface StyledNote {
  problems: readonly ProseProblem[];
  /** Nothing for a problem that another rule reports there. */
  place(problem: ProseProblem): Problem | undefined;
}

const notesToStyle = (description: Description): StyledNote[] =>
  realNotes(description).flatMap((note): StyledNote[] => {
    const { draft, profile } = description;
    const { text, content } = note;
    // Half a sentence cannot be checked.
    if (profile.note && wrappedNote(draft, profile.note, note)) return [];
    const mayGoOn = lineBelow(draft, content.end) !== undefined;
    const place: StyledNote['place'] = ({ topic, span, message, fixes }) => {
      if (topic === 'code-span' && profile.note?.plainText) return undefined;
      const isSure = !(mayGoOn && topic === 'period');
      const placed = fixes.map(({ title, edits, auto }) =>
        shiftFix({ title, edits, auto: auto && isSure }, content.start),
      );
      return { span: shift(span, content.start), message, fixes: placed };
    };
    return [{ problems: problemsUnder(profile)(text), place }];
  });

function problemsByTopic(notes: readonly StyledNote[]): ReadonlyMap<string, Problem[]> {
  const placed = notes.flatMap((note) =>
    note.problems.flatMap((found) => {
      const problem = note.place(found);
      return problem ? { topic: found.topic, ...problem } : [];
    }),
  );
  return groupBy(placed, ({ topic }) => topic);
}

/** The style rules for one kind of subject, which says where its notes are. */
export function styleRules<Subject extends object>(notesOf: (subject: Subject) => StyledNote[]): Rule<Subject>[] {
  // The prose engine runs once for all of them.
  const problemsOf = oncePer((subject: Subject) => problemsByTopic(notesOf(subject)));
  return Object.entries(DECLARATIONS).map(([topic, declaration]) => ({
    group: 'style',
    severity: 'info',
    scope: 'note',
    source: SOURCES.releaseTeam,
    ...declaration,
    check: (subject) => problemsOf(subject).get(topic) ?? [],
  }));
}

export const STYLE_RULES: readonly Rule[] = styleRules(notesToStyle);
