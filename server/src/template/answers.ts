/** Finds a template's questions in a description, going only by the text as it is now. */
import type { Draft } from '../draft/draft';
import type { DescriptionSection } from '../draft/sections';
import { groupBy } from '../text/group';
import { isQuestion, newQuestion, type Answer, type TemplatePart, type Template } from './model';
import { piecesOf, piecesWithin } from './pieces';
import { SectionMatch } from './section-match';

/** A section of a description, with the parts that the template has for it. */
interface PairedSection {
  section: DescriptionSection;
  parts: TemplatePart[];
}

/**
 * The parts of a section that the template lacks, but that has a known title or is in the config.
 */
function partsOfOwnSection({ role, heading }: DescriptionSection): TemplatePart[] {
  if (role === 'kind' || role === 'release-note' || role === 'docs') {
    return [];
  }
  const kind = role === 'issues' ? 'issue' : 'text';
  const question = newQuestion(kind, 'paragraphs', heading.title);
  return [{ ...question, role, isOptional: role === 'reviewer-notes' }];
}

/** Pairs a description's sections with the template's. Each of the template's is used once. */
function pairSections(draft: Draft, template: Template): PairedSection[] {
  const unpaired = groupBy(template.sections.slice(1), (section) => section.id);
  const pairs: PairedSection[] = [];
  for (const section of draft.sections) {
    const counterpart = unpaired.get(section.id)?.shift();
    if (counterpart) {
      pairs.push({ section, parts: counterpart.parts });
    } else if (section.exact) {
      pairs.push({ section, parts: partsOfOwnSection(section) });
    }
  }
  return pairs;
}

function asksForDescription(part: TemplatePart): boolean {
  return isQuestion(part) && part.role === 'description';
}

/**
 * The parts to look for above the first heading. The change is described there only if no section
 * below asks for the description.
 */
function partsAtTop(template: Template, pairs: readonly PairedSection[]): TemplatePart[] {
  const parts = template.sections[0]?.parts ?? [];
  const isAskedBelow = pairs.some((pair) => pair.parts.some(asksForDescription));
  if (isAskedBelow) {
    return parts.filter((part) => !asksForDescription(part));
  }
  if (parts.some(asksForDescription)) {
    return parts;
  }
  return [...parts, { ...newQuestion('text', 'paragraphs'), role: 'description' }];
}

/**
 * What a description has at each of the template's questions, in text order. A question whose
 * section or slot has been deleted has no place, and is left out.
 */
export function answersIn(draft: Draft, template: Template): Answer[] {
  const pieces = piecesOf(draft);
  const pairs = pairSections(draft, template);

  function answersBetween(
    start: number,
    next: PairedSection | undefined,
    parts: TemplatePart[],
  ): Answer[] {
    const body = { start, end: next?.section.start ?? draft.text.length };
    return new SectionMatch(draft, parts, piecesWithin(pieces, body), body).answers();
  }

  const answers = answersBetween(0, pairs[0], partsAtTop(template, pairs));
  for (const [index, { section, parts }] of pairs.entries()) {
    answers.push(...answersBetween(section.body.start, pairs[index + 1], parts));
  }
  return answers.sort((a, b) => a.span.start - b.span.start);
}
