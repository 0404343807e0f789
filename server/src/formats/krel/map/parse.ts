/** Parses a YAML stream as leniently as krel's YAML library does. */
import { CST, isScalar, parseAllDocuments, visit, type Document, type ParsedNode } from 'yaml';
import { applyEdits, replace } from '../../../text/edits';
import { matchSpan, textOf, type Span } from '../../../text/span';

export type YamlDocument = Document.Parsed;

export function spanOf(node: ParsedNode): Span {
  const [start, end] = node.range;
  return { start, end };
}

const SINGLE_QUOTED = /'(?:[^']|'')*'/;
const DOUBLE_QUOTED = /"(?:[^"\\]|\\[^])*"/;
const QUOTED = new RegExp(`${SINGLE_QUOTED.source}|${DOUBLE_QUOTED.source}`, 'y');
/** Matches the `---` or `...` between two documents. */
const DOCUMENT_MARKER = /\n(?:---|\.\.\.)\s/;
const LONE_CR = /\r(?!\n)/g;
/** Each retry parses the whole file again, so their number is limited. */
const MOST_RETRIES = 20;

function parse(text: string): YamlDocument[] {
  return parseAllDocuments(text, { prettyErrors: false, logLevel: 'silent', uniqueKeys: false });
}

/** The text from a quote at `offset` to its closing quote, if that is in the same document. */
function quotedAt(text: string, offset: number): Span | undefined {
  QUOTED.lastIndex = offset;
  const match = QUOTED.exec(text);
  if (!match || DOCUMENT_MARKER.test(match[0])) {
    return undefined;
  }
  return matchSpan(match);
}

/**
 * The first quoted text that the parser gave up on because one of its later lines is not indented.
 */
function findUnindentedQuote(text: string, documents: readonly YamlDocument[]): Span | undefined {
  const document = documents.find(({ errors }) =>
    errors.some(({ code }) => code === 'MISSING_CHAR'),
  );
  if (!document) {
    return undefined;
  }

  let found: Span | undefined;
  visit(document, {
    Scalar(_, scalar) {
      const [start = text.length, parsedEnd = 0] = scalar.range ?? [];
      const quoted = quotedAt(text, start);
      if (!quoted || quoted.end <= parsedEnd) {
        return undefined;
      }
      found = quoted;
      return visit.BREAK;
    },
  });
  return found;
}

/** Gives the scalars that were parsed on one line the values that they have in the real text. */
function restoreValues(
  document: YamlDocument,
  text: string,
  joinedByStart: ReadonlyMap<number, Span>,
): void {
  visit(document, (_, node) => {
    if (!isScalar(node)) {
      return;
    }
    const span = joinedByStart.get(node.range?.[0] ?? -1);
    if (!span) {
      return;
    }

    const source = textOf(text, span);
    const type = source.startsWith('"') ? 'double-quoted-scalar' : 'single-quoted-scalar';
    node.value = CST.resolveAsScalar({ type, offset: span.start, indent: 0, source }).value;
  });
}

/**
 * Parses YAML as Go does, which ends a line at a lone CR too, and takes a quoted text to its
 * closing quote however its lines are indented.
 */
export function parseStream(source: string): YamlDocument[] {
  const text = source.replace(LONE_CR, '\n');
  const strictDocuments = parse(text);

  // The lines of each such quoted text are joined with blanks, which keeps every offset.
  const joinedByStart = new Map<number, Span>();
  let joinedText = text;
  let documents = strictDocuments;
  while (joinedByStart.size < MOST_RETRIES) {
    const span = findUnindentedQuote(joinedText, documents);
    if (!span) {
      break;
    }
    joinedByStart.set(span.start, span);
    const onOneLine = textOf(text, span).replace(/[\r\n]/g, ' ');
    joinedText = applyEdits(joinedText, [replace(span, onOneLine)]);
    documents = parse(joinedText);
  }

  const hasErrors = documents.some(({ errors }) => errors.length > 0);
  if (joinedByStart.size === 0 || hasErrors) {
    return strictDocuments;
  }
  for (const document of documents) {
    restoreValues(document, text, joinedByStart);
  }
  return documents;
}
