import type { Line } from '../text/lines';
import type { Span } from '../text/span';
import type { Outline } from './outline';
import type { Heading, DescriptionSection } from './sections';

/** The parts of a parsed description in which notes are searched for. `Draft` explains each. */
export interface NoteSource extends Outline {
  text: string;
  lines: readonly Line[];
  authored: string;
  botText: readonly Span[];
  headings: readonly Heading[];
  sections: readonly DescriptionSection[];
}
