import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { createOnigScanner, createOnigString, loadWASM } from 'vscode-oniguruma';
import { INITIAL, parseRawGrammar, Registry, type IGrammar } from 'vscode-textmate';

export const ROOT_SCOPE = 'text.html.markdown.pr-description';

/** Markdown's grammar names many more; the tokenizer skips those that are missing. */
const GRAMMAR_FILES: Readonly<Record<string, string>> = {
  [ROOT_SCOPE]: '../../syntaxes/pr-description.tmLanguage.json',
  'text.html.markdown': 'tm-grammars/grammars/markdown.json',
  'text.html.basic': 'tm-grammars/grammars/html.json',
  'text.html.derivative': 'tm-grammars/grammars/html-derivative.json',
  'source.go': 'tm-grammars/grammars/go.json',
  'source.yaml': 'tm-grammars/grammars/yaml.json',
};

export interface Token {
  readonly line: number;
  readonly text: string;
  readonly scopes: readonly string[];
}

const locate = createRequire(__filename).resolve;

export async function loadGrammar(): Promise<IGrammar> {
  await loadWASM(readFileSync(locate('vscode-oniguruma/release/onig.wasm')));
  const registry = new Registry({
    onigLib: Promise.resolve({ createOnigScanner, createOnigString }),
    loadGrammar: (scope) => {
      const file = GRAMMAR_FILES[scope];
      return Promise.resolve(file === undefined ? null : parseRawGrammar(readFileSync(locate(file), 'utf8'), file));
    },
  });
  const grammar = await registry.loadGrammar(ROOT_SCOPE);
  if (grammar === null) throw new Error(`No grammar has the scope ${ROOT_SCOPE}.`);
  return grammar;
}

export function tokenize(grammar: IGrammar, text: string): Token[] {
  let state = INITIAL;
  return text.split('\n').flatMap((lineText, line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(lineText, state);
    state = ruleStack;
    return tokens.map(({ startIndex, endIndex, scopes }) => ({
      line,
      text: lineText.slice(startIndex, endIndex),
      scopes,
    }));
  });
}

/** The stretches of text that have a scope, or a more specific form of it. None spans two lines. */
export function textsWithScope(tokens: readonly Token[], scope: string): string[] {
  const texts: string[] = [];
  let openLine: number | undefined;
  for (const { line, text, scopes } of tokens) {
    const matches = scopes.some((name) => `${name}.`.startsWith(`${scope}.`));
    if (matches) texts.push((openLine === line ? (texts.pop() ?? '') : '') + text);
    openLine = matches ? line : undefined;
  }
  return texts.filter((text) => text !== '');
}
