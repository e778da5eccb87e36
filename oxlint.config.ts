import { defineConfig } from 'oxlint';

/** The folders of the runtime. Each imports only from those before it; docs/architecture.md says what they hold. */
const layers =
  'util model crd queue api client cache controller install manager webhooks rbac testing cli'.split(' ');

const typesOnly = {
  group: ['@kubernetes/client-node'],
  allowTypeImports: true,
  message: "Importing client-node's code doubles a process's memory. Only api/ may, and on demand.",
};

function importsOf(layer: string, index: number) {
  const later = [...layers.slice(index + 1).map((name) => `${name}/**`), 'index.ts'];
  const upwards = {
    group: later.flatMap((path) => [`../${path}`, `../../${path}`, `../../../${path}`]),
    message: 'Import only from the folders before this one; see docs/architecture.md.',
  };
  const patterns = layer === 'api' ? [upwards] : [upwards, typesOnly];
  return {
    files: [`packages/runtime/src/${layer}/**`],
    rules: { 'no-restricted-imports': ['error', { patterns }] },
  };
}

const publicApiOnly = { group: ['**/runtime/src/**'], message: 'Examples use the public API only.' };

export default defineConfig({
  plugins: ['typescript', 'oxc', 'import'],
  categories: { correctness: 'error' },
  rules: {
    'import/no-cycle': ['error', { ignoreTypes: false }],
    'typescript/no-floating-promises': 'error',
    'typescript/no-misused-promises': 'error',
    'typescript/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    'typescript/no-explicit-any': 'error',
    'no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }],
  },
  overrides: [
    ...layers.map(importsOf),
    {
      files: ['packages/examples/**'],
      rules: { 'no-restricted-imports': ['error', { patterns: [publicApiOnly] }] },
    },
    { files: ['packages/runtime/src/**/*.test.ts'], rules: { 'no-restricted-imports': 'off' } },
  ],
});
