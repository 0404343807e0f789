/** Picks the question that takes the commits' text, and the one that takes their issues. */
import { CLOSING_KEYWORD } from '../draft/references';
import { isQuestion, slotOf, type Part, type Question, type TemplateSection } from './model';
import { newQuestion } from './questions';
import { asksForDescription, hasOtherTopic, titleAsksForDescription } from './wording';

interface Candidate {
  question: Question;
  section: TemplateSection;
}

/** From the surest sign to the weakest. */
const SIGNS_OF_DESCRIPTION: ((candidate: Candidate, index: number) => boolean)[] = [
  ({ section, question }) => section.role === 'description' && question.place === 'paragraphs',
  ({ question }) => titleAsksForDescription(question.title),
  ({ section, question }) => titleAsksForDescription(section.heading?.title ?? '') && question.place === 'paragraphs',
  ({ question }) => asksForDescription(question.sample) && !hasOtherTopic(question.title),
  ({ question }) => asksForDescription(question.guidance) && !hasOtherTopic(question.title),
  // A first question on no known topic is the description's, in other words or in another language.
  ({ question }, index) =>
    index === 0 && !question.isOptional && question.place === 'paragraphs' && !hasOtherTopic(question.title),
];

const CLOSES = new RegExp(`^${CLOSING_KEYWORD}`, 'i');

const SIGNS_OF_ISSUES: ((candidate: Candidate) => boolean)[] = [
  ({ question }) => slotOf(question) !== undefined && CLOSES.test(question.sample),
  ({ section }) => section.role === 'issues',
  ({ question }) => question.title !== '',
  () => true,
];

function best(candidates: Candidate[], signs: typeof SIGNS_OF_DESCRIPTION): Candidate | undefined {
  for (const sign of signs) {
    const found = candidates.find(sign);
    if (found) return found;
  }
  return undefined;
}

const isComment = (part?: Part): boolean => part !== undefined && !isQuestion(part) && part.key.startsWith('<!--');

/** Where no question asks for it, the description opens the text, or follows an issue's slot that does. */
function addDescription(top: TemplateSection): Candidate {
  const question = newQuestion('text', 'paragraphs');
  const firstVisible = top.parts.findIndex((part) => !isComment(part));
  const opening = top.parts[firstVisible];
  let index = 0;
  if (opening && isQuestion(opening) && opening.kind === 'issue') {
    index = firstVisible + 1;
    while (isComment(top.parts[index])) index++;
  }
  top.parts.splice(index, 0, question);
  return { question, section: top };
}

/** A comment above the first heading often repeats what a heading asks. It is then no question of its own. */
function dropRepeats(top: TemplateSection, chosen: Question): void {
  const isRepeat = (part: Part): boolean =>
    isQuestion(part) &&
    part !== chosen &&
    part.kind === chosen.kind &&
    part.place === 'paragraphs' &&
    part.title + part.sample === '';
  top.parts = top.parts.filter((part) => !isRepeat(part));
}

function giveRole(
  { question, section }: Candidate,
  role: 'description' | 'issues',
  all: readonly TemplateSection[],
): void {
  question.role = role;
  const isAskedByHeading = question.title === section.heading?.title;
  const isOnlyQuestion = section.parts.filter(isQuestion).length === 1;
  if (!isAskedByHeading || section.role !== undefined || all.some((it) => it.role === role)) return;
  if (role === 'description' || isOnlyQuestion) section.id = section.role = role;
}

export function assignRoles(top: TemplateSection, sections: readonly TemplateSection[]): void {
  const all = [top, ...sections];
  const candidates = all.flatMap((section) =>
    section.parts.filter(isQuestion).map((question) => ({ question, section })),
  );

  const texts = candidates.filter(({ question }) => question.kind === 'text' && question.place !== 'code-block');
  const description = best(texts, SIGNS_OF_DESCRIPTION) ?? addDescription(top);
  giveRole(description, 'description', all);
  description.question.isOptional = false;
  dropRepeats(top, description.question);

  const issueQuestions = candidates.filter(({ question }) => question.kind === 'issue');
  const issues = best(issueQuestions, SIGNS_OF_ISSUES);
  if (!issues) return;
  giveRole(issues, 'issues', all);
  dropRepeats(top, issues.question);
  for (const { question } of issueQuestions) question.isOptional ||= question !== issues.question;
}
