/** What keeps a pull request from merging. It rests on the outcome, so silencing a rule does not hide it. */
import type { Description } from '../analysis/analysis';
import { NOTE_NEEDED } from '../outcome/prow-note';
import { namesIn } from '../profile/profile';
import { closesIssue } from '../rules/issue/title-closes-issue';
import { lacksCategory } from '../rules/note/note-category';
import { anchorFor, openingLine } from '../rules/placement';
import { isTooLong } from '../rules/structure/body-too-long';
import { spanAt, type Span } from '../text/span';

export interface Blocker {
  span: Span;
  message: string;
  /** The rules whose finding says the same, perhaps better. */
  explainedBy: RegExp;
}

const NOTE_RULES = /^note-/;

function noteBlocker({ draft, outcome, profile: { dialect, wantsNote } }: Description): Blocker | undefined {
  const place = { span: draft.note?.opening ?? anchorFor(draft, 'release-note'), explainedBy: NOTE_RULES };
  if (dialect.id === 'prometheus' && wantsNote) {
    const lines = outcome.note.split('\n');
    const passes =
      outcome.note === 'NONE' || (outcome.note !== '' && !lines.some((line) => lacksCategory(line, dialect)));
    return passes ? undefined : { ...place, message: "Prometheus' release-notes check will fail." };
  }
  // Prow lets a cherry-pick rely on its parent's note.
  if (outcome.noteLabel !== NOTE_NEEDED || (draft.cherryPick && outcome.note === '')) return undefined;
  return {
    ...place,
    message: outcome.note === '' ? 'Prow finds no release note.' : 'A deprecation needs a release note.',
  };
}

export function blockersOf(description: Description): Blocker[] {
  const { draft, outcome, profile, title, trace } = description;
  const isKubernetes = profile.dialect.generator;
  const titleSpan = title?.span ?? openingLine(draft);
  const when = (holds: boolean, span: Span, message: string, explainedBy = /^$/): Blocker | undefined =>
    holds ? { span, message, explainedBy } : undefined;
  const lacksKind = isKubernetes && !draft.isMergeMessage && namesIn(outcome.labels, 'kind').length === 0;
  const blockers = [
    when(
      isKubernetes && closesIssue(title?.text ?? ''),
      titleSpan,
      'The title closes an issue.',
      /^title-closes-issue$/,
    ),
    when(
      profile.dialect.prow && /^\W?WIP\b/i.test(title?.text ?? ''),
      titleSpan,
      'The title marks it as work in progress.',
    ),
    when(lacksKind, anchorFor(draft, 'kind'), 'No kind will be set.', /^kind-missing$/),
    noteBlocker(description),
    when(outcome.hold, trace.holdCommands[0] ?? openingLine(draft), 'It is on hold until someone comments `/unhold`.'),
    when(isTooLong(draft.text), spanAt(draft.text.length), 'The description is too long.', /^body-too-long$/),
  ];
  return blockers.filter((blocker) => blocker !== undefined);
}
