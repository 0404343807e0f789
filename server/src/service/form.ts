/** The form that a draft is filled in by. Its requests carry their own text, which may be ahead of the document's. */
import type { Answer, Guidance, Question, Stop } from '../../../common/form';
import { answerTo } from '../assist/answer';
import { stopsIn } from '../assist/form';
import { guidanceIn } from '../assist/guidance';
import type { CheckedDraft } from './documents';

export const stopsFor = ({ analysis }: CheckedDraft, { text }: { text: string }): Stop[] =>
  stopsIn(text, analysis.context);

export const answerFor = ({ analysis }: CheckedDraft, question: Question): Answer =>
  answerTo(question, analysis.context);

export const guidanceFor = ({ analysis }: CheckedDraft): Guidance[] => guidanceIn(analysis);
