/** Parses a YAML stream as leniently as krel's YAML library does. */
import { CST, isScalar, parseAllDocuments, visit, type Document, type ParsedNode } from 'yaml';
import { applyEdits, replace } from '../../../text/edits';
import { matchSpan, textOf, type Span } from '../../../text/span';

export type YamlDocument = Document.Parsed;

export const spanOf = ({ range: [start, end] }: ParsedNode): Span => ({ start, end });

const QUOTED = /'(?:[^']|'')*'|"(?:[^"\\]|\\[^])*"/y;
const MOST_RETRIES = 20;

const parse = (text: string): YamlDocument[] =>
  parseAllDocuments(text, { prettyErrors: false, logLevel: 'silent', uniqueKeys: false });

/** A quoted text that the parser gave up on because one of its later lines is not indented. */
function shallowQuote(text: string, documents: readonly YamlDocument[]): Span | undefined {
  const document = documents.find(({ errors }) => errors.some(({ code }) => code === 'MISSING_CHAR'));
  let found: Span | undefined;
  if (!document) return undefined;
  visit(document, {
    Scalar(_, { range }) {
      QUOTED.lastIndex = range?.[0] ?? text.length;
      const match = QUOTED.exec(text);
      if (!match || matchSpan(match).end <= (range?.[1] ?? 0) || /\n(?:---|\.\.\.)\s/.test(match[0])) return undefined;
      found = matchSpan(match);
      return visit.BREAK;
    },
  });
  return found;
}

/** Go ends a line at a lone CR too, and takes a quoted text to its closing quote however its lines are indented. */
export function parseStream(source: string): YamlDocument[] {
  const text = source.replace(/\r(?!\n)/g, '\n');
  const strict = parse(text);
  const flattened = new Map<number, Span>();
  let documents = strict;
  let current = text;
  for (let span; flattened.size < MOST_RETRIES && (span = shallowQuote(current, documents));) {
    flattened.set(span.start, span);
    current = applyEdits(current, [replace(span, textOf(text, span).replace(/[\r\n]/g, ' '))]);
    documents = parse(current);
  }
  if (flattened.size === 0 || documents.some(({ errors }) => errors.length > 0)) return strict;
  for (const document of documents) {
    visit(document, (_, node) => {
      const span = isScalar(node) && flattened.get(node.range?.[0] ?? -1);
      if (!span) return;
      const type = text[span.start] === '"' ? 'double-quoted-scalar' : 'single-quoted-scalar';
      node.value = CST.resolveAsScalar({ type, offset: span.start, indent: 0, source: textOf(text, span) }).value;
    });
  }
  return documents;
}
