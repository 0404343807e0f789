import type { Unchecked } from '../../../common/report';
import { isByBot } from '../draft/bot-text';
import { findDescriptions, wholeDocument, type DescriptionPlace } from '../draft/descriptions';
import { parseDraft, type Draft } from '../draft/draft';
import type { Reference } from '../draft/references';
import { predict, type Prediction } from '../outcome/outcome';
import { checkTitle, type TitleRefusal, type TitleResult } from '../outcome/title-check';
import { keptNoteBlockers } from '../profile/kept-notes';
import { runs, type Profile } from '../profile/profile';
import type { Blocker, PullFacts } from '../profile/program';
import type { Excerpt } from '../text/excerpt';
import { splitLines, type Line } from '../text/lines';
import { touches, type Span } from '../text/span';
import { commandsWillRun, issueKey, issueName, uncheckedIn, type Context } from './context';
import { readByForm } from './form-check';

export interface Title {
  text: string;
  /** Counted from the description's start, so negative above it. Absent if the title is not in the file. */
  span?: Span;
}

/** One description, read both as its author means it and as the bots will. */
export interface Description extends Prediction {
  /** Where it lies in the document. Offsets in a description count from its own start; see `text/excerpt`. */
  excerpt: Excerpt;
  draft: Draft;
  /** A program wrote it, as its author or its first words show. */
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

/** Only a pull request to the default branch closes anything, and a cherry-pick goes to a release branch. */
export const mayClose = (draft: Draft, { pull, branch }: Context): boolean =>
  pull
    ? pull.baseBranch === pull.defaultBranch
    : !draft.cherryPick && (draft.isMergeMessage || branch?.isBaseDefault !== false);

type Place = Pick<Description, 'excerpt' | 'title' | 'context'>;

function pullFactsOf({ title, context }: Place, { cherryPick, isMergeMessage }: Draft): PullFacts {
  const { pull, issues, profile } = context;
  // The branch at hand says nothing of a change that is merged.
  const branch = isMergeMessage ? undefined : context.branch;
  const owners = runs(profile, 'prow-commands') && !isMergeMessage ? context.owners : undefined;
  const isOpen = !commandsWillRun(context);
  return {
    repository: context.repository,
    title: title?.text,
    labels: [...(pull?.labels ?? []), ...(owners?.labels.map(({ label }) => label) ?? [])],
    knowsOwners: isOpen || (owners !== undefined && (branch?.commits.length ?? 0) > 0),
    isOpen,
    isDraft: pull?.state === 'draft',
    // A cherry-pick's text says where it goes, whichever branch is checked out.
    baseBranch: pull?.baseBranch ?? cherryPick?.branch ?? branch?.base,
    commits: branch?.commits ?? [],
    changedFiles: branch?.changedFiles,
    labelsOf(number) {
      const fact = issues?.get(issueKey(context, { number }));
      return fact === 'absent' ? [] : fact?.labels;
    },
  };
}

function titleBlockers({ title: form }: Profile, { refusal }: TitleResult): Blocker[] {
  if (!form || !refusal) return [];
  if (form.checkedBy) return [{ topic: 'title', message: `The title will fail ${form.checkedBy}.` }];
  if (form.workflow === undefined) return [];
  const message = `The repository's title check will fail if it runs, because ${refusal.cause}.`;
  return [{ topic: 'title', message, isDoubtful: true }];
}

function uncheckedOf(context: Context, { unknownBecause }: TitleResult): Unchecked[] {
  const unchecked = uncheckedIn(context);
  const file = context.profile.title?.workflow;
  if (file === undefined || unknownBecause === undefined) return unchecked;
  return [{ file, message: `This workflow checks the title, but ${unknownBecause}.` }, ...unchecked];
}

function describe(body: string, place: Place, isMergeMessage: boolean): Description {
  const { excerpt, title, context } = place;
  const { profile } = context;
  const draft = parseDraft(body, profile, context.host, isMergeMessage);
  const closing = mayClose(draft, context) ? draft.references.filter(({ keyword }) => keyword) : [];
  const pull = pullFactsOf(place, draft);
  const isAutomated = context.pull?.author?.endsWith('[bot]') === true || isByBot(body);
  const prediction = predict(body, profile, pull, () => readByForm(draft, profile, pull.labels, isAutomated));
  // A merged change got its labels somehow.
  const blockers = prediction.blockers.filter(
    ({ topic }) => !isMergeMessage || !['kind', 'label', 'title-length'].includes(topic),
  );
  const titleResult = profile.title && !isMergeMessage ? checkTitle(profile.title, pull) : {};
  if (!isMergeMessage) blockers.push(...keptNoteBlockers(context.keptNotes, pull));
  blockers.push(...titleBlockers(profile, titleResult));
  return {
    excerpt,
    draft,
    isAutomated,
    title,
    titleRefusal: titleResult.refusal,
    unchecked: isMergeMessage || context.pull?.state === 'merged' ? [] : uncheckedOf(context, titleResult),
    closing,
    profile,
    context,
    ...prediction,
    blockers,
  };
}

/** The same description with another text, to see what an edit would do. */
export const withBody = (description: Description, body: string): Description =>
  describe(body, description, description.draft.isMergeMessage);

/** A title that is given wins over the file's own, and that over the open pull request's. */
function titleOf(written: DescriptionPlace['title'], isMergeMessage: boolean, context: Context): Title | undefined {
  const { title: given, pull } = context;
  const isOverridden = given !== undefined && given !== written?.text && !isMergeMessage;
  if (written && !isOverridden) return { text: written.text, span: written };
  const text = given ?? pull?.title;
  return text === undefined ? undefined : { text };
}

export function analyse(text: string, context: Context): Analysis {
  // What GitHub holds is one description, whatever it quotes.
  const places = context.pull
    ? [wholeDocument(text, context.pull.body)]
    : findDescriptions(text, context.profile.template);
  const descriptions = places.map(({ body, title, isMergeMessage }) => {
    return describe(
      body.text,
      { excerpt: body, title: titleOf(title, isMergeMessage, context), context },
      isMergeMessage,
    );
  });
  const [only] = descriptions;
  const lines = only?.draft.text === text ? only.draft.lines : splitLines(text);
  return { text, lines, descriptions, context };
}

/** The description that holds an offset of the file. */
export const descriptionAt = ({ descriptions }: Analysis, offset: number): Description | undefined =>
  descriptions.findLast((it) => touches(it.excerpt, offset));

/** The issues that merging closes, once each and in order. */
export function closedIssues({ closing, context }: Description): string[] {
  const names = new Map<string, string>();
  for (const reference of closing) {
    const key = issueKey(context, reference);
    if (!names.has(key)) names.set(key, issueName(context, reference));
  }
  return [...names.values()];
}
