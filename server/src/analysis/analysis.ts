import type { Unchecked } from '../../../common/report';
import { isByBot } from '../draft/bot-text';
import { findDescriptions, wholeDocument, type DescriptionPlace } from '../draft/descriptions';
import { parseDraft, type Draft } from '../draft/draft';
import type { Reference } from '../draft/references';
import {
  notesReadBy,
  predict,
  type Outcome,
  type ProgramResult,
  type Trace,
} from '../outcome/outcome';
import { checkTitle, type TitleRefusal, type TitleResult } from '../outcome/title-check';
import { keptNoteBlockers } from '../profile/kept-notes';
import type { Profile } from '../profile/profile';
import type { Blocker } from '../profile/program';
import type { Excerpt } from '../text/excerpt';
import { splitLines, type Line } from '../text/lines';
import { touches, type Span } from '../text/span';
import { descriptionBlockers, isSettledByMerge, titleBlockers } from './blockers';
import { issueKey, issueName, uncheckedIn, type Context } from './context';
import { readByForm } from './form-check';
import { pullFactsOf } from './pull-facts';

export interface Title {
  text: string;
  /**
   * Where the title is, if it is in the file. The offsets count from the description's start, so
   * they are negative above it.
   */
  span?: Span;
}

/** One description, read both as its author means it and as the bots will. */
export interface Description {
  /** Where the description lies in the document. Offsets in it count from its own start. */
  excerpt: Excerpt;
  draft: Draft;
  outcome: Outcome;
  trace: Trace;
  /**
   * How each program reads the notes: first the one that guards the merge, and last the one that
   * publishes. Where none is known, the one result is that of holding the notes to their form.
   */
  programResults: ProgramResult[];
  blockers: Blocker[];
  /** The label that the merge waits for, which only a maintainer can give. */
  awaitedLabel?: string;
  /** Whether a program wrote the description, as its author or its first words show. */
  isAutomated: boolean;
  title?: Title;
  /** Why the repository's rule for titles is broken. */
  titleRefusal?: TitleRefusal;
  /** The checks whose result is not known. */
  unchecked: Unchecked[];
  /** The references that merging closes. */
  closing: Reference[];
  profile: Profile;
  context: Context;
}

/** One version of a file, parsed once for every feature. */
export interface Analysis {
  text: string;
  lines: Line[];
  descriptions: Description[];
  context: Context;
}

/** Whether merging can close issues, which only a pull request to the default branch does. */
export function mayClose(draft: Draft, context: Context): boolean {
  const { pull, branch } = context;
  if (pull) {
    return pull.baseBranch === pull.defaultBranch;
  }

  // A cherry-pick goes to a release branch.
  if (draft.cherryPick) {
    return false;
  }
  return draft.isMergeMessage || branch?.isBaseDefault !== false;
}

function closingReferences(draft: Draft, context: Context): Reference[] {
  if (!mayClose(draft, context)) {
    return [];
  }
  return draft.references.filter((reference) => reference.keyword);
}

function uncheckedOf(draft: Draft, context: Context, titleResult: TitleResult): Unchecked[] {
  if (draft.isMergeMessage || context.pull?.state === 'merged') {
    return [];
  }

  const unchecked = uncheckedIn(context);
  const file = context.profile.title?.workflow;
  const { unknownBecause } = titleResult;
  if (file === undefined || unknownBecause === undefined) {
    return unchecked;
  }
  return [
    { file, message: `This workflow checks the title, but ${unknownBecause}.` },
    ...unchecked,
  ];
}

/** What is known of a description besides its text. */
type DescriptionFacts = Pick<Description, 'excerpt' | 'title' | 'context'>;

function describe(body: string, facts: DescriptionFacts, isMergeMessage: boolean): Description {
  const { excerpt, title, context } = facts;
  const { profile } = context;
  const draft = parseDraft(body, profile, context.host, isMergeMessage);
  const isAutomated = context.pull?.author?.endsWith('[bot]') === true || isByBot(body);

  const pull = pullFactsOf(draft, title?.text, context);
  const prediction = predict(body, profile, pull);
  let { outcome, programResults } = prediction;
  if (programResults.length === 0) {
    programResults = [readByForm(draft, profile, pull.labels, isAutomated)];
    outcome = { ...outcome, ...notesReadBy(programResults) };
  }

  const titleResult = profile.title && !isMergeMessage ? checkTitle(profile.title, pull) : {};
  let blockers = descriptionBlockers(prediction, programResults);
  if (isMergeMessage) {
    blockers = blockers.filter((blocker) => !isSettledByMerge(blocker));
  } else {
    blockers.push(...keptNoteBlockers(context.keptNotes, pull));
    blockers.push(...titleBlockers(profile, titleResult.refusal));
  }

  return {
    excerpt,
    draft,
    outcome,
    trace: prediction.trace,
    programResults,
    blockers,
    awaitedLabel: prediction.awaitedLabel,
    isAutomated,
    title,
    titleRefusal: titleResult.refusal,
    unchecked: uncheckedOf(draft, context, titleResult),
    closing: closingReferences(draft, context),
    profile,
    context,
  };
}

/** The same description with another text, to see what an edit would do. */
export function withBody(description: Description, body: string): Description {
  return describe(body, description, description.draft.isMergeMessage);
}

/** A title that is given wins over the file's own, and that over the open pull request's. */
function titleOf(place: DescriptionPlace, context: Context): Title | undefined {
  const written = place.title;
  const given = context.title;
  const isOverridden = given !== undefined && given !== written?.text && !place.isMergeMessage;
  if (written && !isOverridden) {
    return { text: written.text, span: written };
  }

  const text = given ?? context.pull?.title;
  return text === undefined ? undefined : { text };
}

function descriptionPlaces(text: string, context: Context): DescriptionPlace[] {
  // What GitHub holds is one description, whatever it quotes.
  if (context.pull) {
    return [wholeDocument(text, context.pull.body)];
  }
  return findDescriptions(text, context.profile.template);
}

export function analyse(text: string, context: Context): Analysis {
  const descriptions = descriptionPlaces(text, context).map((place) => {
    const facts = { excerpt: place.body, title: titleOf(place, context), context };
    return describe(place.body.text, facts, place.isMergeMessage);
  });

  // Most files are one description, whose lines need not be split again.
  const firstDraft = descriptions[0]?.draft;
  const lines = firstDraft?.text === text ? firstDraft.lines : splitLines(text);
  return { text, lines, descriptions, context };
}

/** The description that holds an offset of the file. */
export function descriptionAt(analysis: Analysis, offset: number): Description | undefined {
  return analysis.descriptions.findLast((description) => touches(description.excerpt, offset));
}

/** The names of the issues that merging closes, once each and in order. */
export function closedIssues({ closing, context }: Description): string[] {
  const names = new Map<string, string>();
  for (const reference of closing) {
    const key = issueKey(context, reference);
    if (!names.has(key)) {
      names.set(key, issueName(context, reference));
    }
  }
  return [...names.values()];
}
