import type { Guidance } from '../../../common/form';
import type { Analysis } from '../analysis/analysis';
import { offsetInDocument } from '../text/excerpt';
import { lineAt } from '../text/lines';
import { indexBefore, textOf } from '../text/span';

const evened = (text: string): string => text.replace(/\s+/g, ' ');

/** The template's comments that have several lines of their own. One that the author has written in is not among them. */
export function guidanceIn({ descriptions: [description, another], lines }: Analysis): Guidance[] {
  if (!description || another) return [];
  const { draft, excerpt, profile } = description;
  const { text, comments, headings } = draft;
  const template = evened(profile.template);
  const lineOf = (offset: number): number => indexBefore(lines, offsetInDocument(excerpt, offset));
  return comments.flatMap((comment): Guidance[] => {
    const [line, lastLine] = [lineOf(comment.start), lineOf(comment.end)];
    if (line === lastLine) return [];
    const whole = { start: lineAt(draft.lines, comment.start).start, end: lineAt(draft.lines, comment.end).end };
    const written = textOf(text, comment);
    if (textOf(text, whole).trim() !== written || !template.includes(evened(written))) return [];
    const index = indexBefore(headings, comment.start);
    const [heading, next] = [headings[index], headings[index + 1]];
    const section = { line: lineOf(heading?.start ?? 0), lastLine: next ? lineOf(next.start) - 1 : lines.length };
    // The middle is still inside if a line or two are added above before the editor folds it.
    return [{ line: Math.floor((line + lastLine) / 2), section }];
  });
}
