/** Picks the question that takes the commits' text, and the one that takes their issues. */
import { CLOSING_KEYWORD } from '../draft/references';
import {
  isQuestion,
  newQuestion,
  slotOf,
  type TemplatePart,
  type Question,
  type TemplateSection,
} from './model';
import { asksForDescription, hasOtherTopic, titleAsksForDescription } from './wording';

/** A question that may be given a role, and the section that it stands in. */
interface RoleCandidate {
  question: Question;
  section: TemplateSection;
}

function candidatesIn(section: TemplateSection): RoleCandidate[] {
  return section.parts.filter(isQuestion).map((question) => ({ question, section }));
}

/** A first question on no known topic asks for the description, perhaps in another language. */
function presumedDescription(first: RoleCandidate | undefined): RoleCandidate | undefined {
  if (!first) {
    return undefined;
  }
  const { isOptional, place, title } = first.question;
  if (isOptional || place !== 'paragraphs' || hasOtherTopic(title)) {
    return undefined;
  }
  return first;
}

/** The question that asks for the description, going from the surest sign to the weakest. */
function findDescription(candidates: readonly RoleCandidate[]): RoleCandidate | undefined {
  const texts = candidates.filter(
    ({ question }) => question.kind === 'text' && question.place !== 'code-block',
  );
  const inParagraphs = texts.filter(({ question }) => question.place === 'paragraphs');
  const onNoOtherTopic = texts.filter(({ question }) => !hasOtherTopic(question.title));
  return (
    inParagraphs.find(({ section }) => section.role === 'description') ??
    texts.find(({ question }) => titleAsksForDescription(question.title)) ??
    inParagraphs.find(({ section }) => titleAsksForDescription(section.heading?.title ?? '')) ??
    onNoOtherTopic.find(({ question }) => asksForDescription(question.sample)) ??
    onNoOtherTopic.find(({ question }) => asksForDescription(question.guidance)) ??
    presumedDescription(texts[0])
  );
}

const STARTS_WITH_CLOSING_KEYWORD = new RegExp(`^${CLOSING_KEYWORD}`, 'i');

/** Whether a question is a slot that closes the issue, as `Fixes #` does. */
function isClosingSlot(question: Question): boolean {
  return slotOf(question) !== undefined && STARTS_WITH_CLOSING_KEYWORD.test(question.sample);
}

/** Of the questions on issues, the main one, going from the surest sign to the weakest. */
function findMainIssue(candidates: readonly RoleCandidate[]): RoleCandidate | undefined {
  return (
    candidates.find(({ question }) => isClosingSlot(question)) ??
    candidates.find(({ section }) => section.role === 'issues') ??
    candidates.find(({ question }) => question.title !== '') ??
    candidates[0]
  );
}

/** The index of the first part that is no comment, from `start` on. */
function skipComments(parts: readonly TemplatePart[], start: number): number {
  const isComment = (part?: TemplatePart): boolean =>
    part !== undefined && !isQuestion(part) && part.key.startsWith('<!--');
  let index = start;
  while (isComment(parts[index])) {
    index++;
  }
  return index;
}

/** Where no question asks for the description, it opens the text, or follows an issue that does. */
function addDescription(top: TemplateSection): RoleCandidate {
  const firstVisible = skipComments(top.parts, 0);
  const opening = top.parts[firstVisible];
  const opensWithIssue = opening !== undefined && isQuestion(opening) && opening.kind === 'issue';
  const index = opensWithIssue ? skipComments(top.parts, firstVisible + 1) : 0;

  const question = newQuestion('text', 'paragraphs');
  top.parts.splice(index, 0, question);
  return { question, section: top };
}

/** Drops the questions of comments above the first heading that only repeat the `chosen` one. */
function dropRepeats(top: TemplateSection, chosen: Question): void {
  function isRepeat(part: TemplatePart): boolean {
    if (!isQuestion(part) || part === chosen) {
      return false;
    }
    const isAskedByComment = part.place === 'paragraphs' && part.title === '' && part.sample === '';
    return isAskedByComment && part.kind === chosen.kind;
  }
  top.parts = top.parts.filter((part) => !isRepeat(part));
}

/** Gives a question its role. A section whose heading asks it gets the role too, if none has it. */
function giveRole(
  { question, section }: RoleCandidate,
  role: 'description' | 'issues',
  sections: readonly TemplateSection[],
): void {
  question.role = role;

  const isAskedByHeading = question.title === section.heading?.title;
  const isRoleTaken = sections.some((other) => other.role === role);
  if (!isAskedByHeading || section.role !== undefined || isRoleTaken) {
    return;
  }

  const isOnlyQuestion = section.parts.filter(isQuestion).length === 1;
  if (role === 'description' || isOnlyQuestion) {
    section.role = role;
    section.id = role;
  }
}

/** Marks the questions for the description and the issues. `top` is above the first heading. */
export function assignRoles(top: TemplateSection, headed: readonly TemplateSection[]): void {
  const sections = [top, ...headed];
  const candidates = sections.flatMap(candidatesIn);

  const description = findDescription(candidates) ?? addDescription(top);
  giveRole(description, 'description', sections);
  description.question.isOptional = false;
  dropRepeats(top, description.question);

  const onIssues = candidates.filter(({ question }) => question.kind === 'issue');
  const mainIssue = findMainIssue(onIssues);
  if (!mainIssue) {
    return;
  }
  giveRole(mainIssue, 'issues', sections);
  dropRepeats(top, mainIssue.question);
  for (const other of onIssues) {
    if (other !== mainIssue) {
      other.question.isOptional = true;
    }
  }
}
