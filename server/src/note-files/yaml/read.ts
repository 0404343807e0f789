/** Reads a note file's YAML into values that know where they stand. */
import { isAlias, isMap, isScalar, isSeq, type Alias, type ParsedNode, type Scalar } from 'yaml';
import { parseStream, spanOf, type YamlDocument } from '../../formats/krel/map/parse';
import { spanAt, trimmed, type Span } from '../../text/span';

export interface YamlValue {
  shape: 'empty' | 'scalar' | 'list' | 'mapping';
  span: Span;
  /** Of a scalar. A number or a flag is given as it is written. */
  text: string;
  isString: boolean;
  style?: Scalar.Type;
  items: YamlValue[];
  fields: YamlField[];
}

export interface YamlField {
  name: string;
  key: Span;
  value: YamlValue;
}

export interface YamlFile {
  root: YamlValue;
  /** Why it does not load. */
  error?: { offset: number; cause: string };
  /** Where a further document starts, if one has anything in it. */
  secondDocument?: number;
}

/** No tool reads deeper than a list in a mapping in a mapping, and an alias may contain itself. */
const DEEPEST = 4;
/** Aliases can multiply a short text into a huge one. The `yaml` package has this limit too. */
const MOST_ALIASES = 100;

const emptyAt = (span: Span): YamlValue => ({
  shape: 'empty',
  span,
  text: '',
  isString: false,
  items: [],
  fields: [],
});

class Converter {
  error: YamlFile['error'];
  private aliases = 0;

  constructor(
    private readonly source: string,
    private readonly document: YamlDocument,
  ) {}

  /** An absent node, such as the value of a bare `key:`, is placed at `offsetIfAbsent`. */
  convert(node: ParsedNode | null, offsetIfAbsent: number, depth: number): YamlValue {
    if (!node) {
      return emptyAt(spanAt(offsetIfAbsent));
    }
    const empty = emptyAt(trimmed(this.source, spanOf(node)));
    if (depth > DEEPEST) {
      return empty;
    }
    if (isAlias(node)) {
      const target = this.follow(node, empty.span.start);
      return target ? this.convert(target, offsetIfAbsent, depth + 1) : empty;
    }
    if (isScalar(node)) {
      if (node.value === null) {
        return empty;
      }
      const isString = typeof node.value === 'string';
      const text = typeof node.value === 'string' ? node.value : node.source;
      return { ...empty, shape: 'scalar', text, isString, style: node.type };
    }
    if (isSeq(node)) {
      const items = node.items.map((item) => this.convert(item, empty.span.start, depth + 1));
      return { ...empty, shape: 'list', items };
    }
    if (!isMap(node)) {
      return empty;
    }
    const fields = node.items.map((pair) => {
      const key = this.convert(pair.key, empty.span.start, depth + 1);
      return {
        name: key.text,
        key: key.span,
        value: this.convert(pair.value, key.span.end, depth + 1),
      };
    });
    return { ...empty, shape: 'mapping', fields };
  }

  /** The value that an alias such as `*name` stands for. If it cannot be had, that is the error. */
  private follow(alias: Alias, offset: number): ParsedNode | undefined {
    this.aliases += 1;
    if (this.aliases > MOST_ALIASES) {
      this.error ??= { offset, cause: `it has more than ${MOST_ALIASES} aliases` };
      return undefined;
    }

    const target = alias.resolve(this.document);
    if (!target) {
      // It is nearly always Markdown, as in `note: *Faster* starts`.
      this.error ??= { offset, cause: 'a value that starts with `*` is an alias' };
    }
    return target as ParsedNode | undefined;
  }
}

const hasContent = ({ contents }: YamlDocument): boolean =>
  contents !== null && !(isScalar(contents) && contents.value === null);

/**
 * `within` limits it to a part of the text, such as front matter. Offsets count from the start of
 * the whole.
 */
export function readYamlNote(text: string, within = spanAt(0, text.length)): YamlFile {
  const source = '\n'.repeat(within.start) + text.slice(within.start, within.end);
  const nothing = emptyAt(spanAt(within.start));
  let documents: YamlDocument[];
  try {
    documents = parseStream(source);
  } catch {
    return { root: nothing, error: { offset: within.start, cause: 'it is nested too deeply' } };
  }
  const [first, ...others] = documents;
  if (!first) {
    return { root: nothing };
  }
  const [error] = first.errors;
  if (error) {
    return { root: nothing, error: { offset: error.pos[0], cause: error.message } };
  }
  const converter = new Converter(source, first);
  const root = converter.convert(first.contents, within.start, 0);
  return { root, error: converter.error, secondDocument: others.find(hasContent)?.range[0] };
}

export const fieldOf = ({ fields }: YamlValue, name: string): YamlField | undefined =>
  fields.find((field) => field.name === name);

/** The value, or its key if nothing is written. */
export const spanOfField = ({ key, value }: YamlField): Span =>
  value.shape === 'empty' ? key : value.span;
