import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import tseslint from 'typescript-eslint';

/** Each layer of the server may import only the layers before it. */
const PURE_LAYERS =
  'text prose notes dialects profile draft template outcome analysis formats note-files rules assist'.split(' ');
const INNER_LAYERS = [...PURE_LAYERS, 'workspace', 'service'];
const LAYERS = [...INNER_LAYERS, 'node', 'lsp', 'cli'];

const forbid = (files, patterns, rules = {}) => ({
  files,
  rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }], ...rules },
});
const folders = (names, message) => ({ regex: `^(\\.\\./)+(${names.join('|')})(/|$)`, message });
const noEditor = { regex: '^vscode$', message: 'Only the client may use the editor API.' };
const noInputOutput = {
  regex: '^(node:|vscode|@octokit)|/common/(protocol|replace-file|github/(?!types$))',
  message: 'This layer is pure: no disk, network, editor or protocol.',
};
const handedInputOutput = {
  regex:
    '^(node:(?!path$)|vscode(?!-languageserver-types$)|@octokit)|/common/(protocol|replace-file|github/(?!(addresses|issue-card|site|types)$))',
  allowTypeImports: true,
  message: 'This layer is handed its files, git and GitHub; see workspace/system.ts.',
};
const throughService = {
  regex: `^(\\.\\./)+(${[...PURE_LAYERS, 'workspace'].join('|')}|service(?=/))(/|$)`,
  allowTypeImports: true,
  message: 'Ask the service, so that the editor and the command line cannot disagree.',
};
const throughWriteFiles = {
  selector: "MemberExpression[property.name='replace']:matches([object.name='files'], [object.property.name='files'])",
  message: 'Write with writeFiles in workspace/write.ts.',
};
const synchronous = {
  selector: ':function[async=true], AwaitExpression, ImportExpression',
  message: 'This layer is synchronous. Wait in workspace or service, and hand it the result.',
};
const oneNameToALine = {
  selector:
    ':matches(VariableDeclarator[id.type=ArrayPattern] > ArrayExpression.init, AssignmentExpression[left.type=ArrayPattern] > ArrayExpression.right)',
  message: 'Give each name a line of its own.',
};
const forbidSyntax = (files, ...selectors) => ({
  files,
  rules: { 'no-restricted-syntax': ['error', oneNameToALine, ...selectors] },
});

function serverLayer(layer) {
  const later = LAYERS.slice(LAYERS.indexOf(layer) + 1);
  // The bots do not parse Markdown, so the outcome may not borrow the draft's reading.
  const barred = [...later, 'client', ...(layer === 'outcome' ? ['draft'] : [])];
  const direction = folders(barred, `${layer} may not depend on this; see docs/architecture.md.`);
  const files = [`server/src/${layer}/**`];
  if (layer === 'node') return forbid(files, [direction, noEditor]);
  if (!INNER_LAYERS.includes(layer))
    return forbid(files, [
      direction,
      noEditor,
      throughService,
      { regex: 'replace-file', message: throughWriteFiles.message },
    ]);
  const isPure = PURE_LAYERS.includes(layer);
  const globals = ['process', 'fetch', 'Date', 'performance', 'setTimeout', ...(isPure ? ['Promise'] : [])];
  return forbid(files, [direction, isPure ? noInputOutput : handedInputOutput], {
    'no-restricted-globals': ['error', ...globals],
  });
}

export default defineConfig(
  { ignores: ['dist', 'release', '.test-output', '.vscode-test'] },
  js.configs.recommended,
  {
    files: ['**/*.mjs'],
    languageOptions: { globals: { process: 'readonly', console: 'readonly' } },
  },
  {
    files: ['**/*.{ts,mts}'],
    extends: [tseslint.configs.strictTypeChecked, tseslint.configs.stylisticTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    linterOptions: { reportUnusedDisableDirectives: 'error' },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
    },
  },
  {
    files: ['{client,common,server,scripts}/**/*.ts'],
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts'],
      'import-x/resolver-next': [createNodeResolver({ extensions: ['.ts', '.js', '.json'] })],
    },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      curly: 'error',
      'no-nested-ternary': 'error',
      'import-x/no-cycle': ['error', { includeTypes: true, ignoreExternal: true }],
    },
  },
  LAYERS.map(serverLayer),
  // A later entry replaces an earlier one's list.
  forbidSyntax(['{client,common,server,scripts}/**/*.ts']),
  forbidSyntax(['server/**'], throughWriteFiles),
  forbidSyntax(['server/src/workspace/write.ts']),
  forbidSyntax([`server/src/{${PURE_LAYERS.join(',')}}/**`], throughWriteFiles, synchronous),
  forbid(['client/**'], [folders(['server'], 'The client reaches the server through the protocol.')]),
  forbid(['common/**'], [folders(['server', 'client'], 'common/ is shared, so it depends on neither side.'), noEditor]),
);
