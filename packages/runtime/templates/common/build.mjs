// Bundles the program into one file that needs nothing but Node.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build, transform } from 'esbuild';

/** For Node, rxjs offers its CommonJS build, which a bundle must hold and run whole. Its ES modules can be shaken. */
const shakeRxjs = {
  name: 'shake-rxjs',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^rxjs$/ }, async ({ kind, resolveDir }) => {
      const { path } = await bundler.resolve('rxjs/package.json', { kind, resolveDir });
      const modules = join(path, '../dist/esm/index.js');
      // A dependency may bring rxjs 6, which has no such folder.
      return existsSync(modules) ? { path: modules, sideEffects: false } : undefined;
    }),
};

/**
 * A log names an error by its class, and bundling renames classes. esbuild's own `keepNames` would also name every
 * closure each time that one is made, so it is applied only to the files that declare a subclass.
 */
const keepClassNames = {
  name: 'keep-class-names',
  setup: (bundler) =>
    bundler.onLoad({ filter: /\.[cm]?[jt]s$/ }, async ({ path }) => {
      const source = await readFile(path, 'utf8');
      if (!/\bclass(\s+[^\s<{]+)?(<([^{]*|.*)>)?\s+extends\b/.test(source)) return undefined;
      const loader = path.endsWith('ts') ? 'ts' : 'js';
      return { contents: (await transform(source, { keepNames: true, loader, sourcefile: path })).code };
    }),
};

await build({
  entryPoints: ['src/main.ts'],
  outfile: 'dist/main.mjs',
  bundle: true,
  // Node holds the whole source in memory, so comments and spaces go. Names stay, for stack traces.
  minifyWhitespace: true,
  lineLimit: 200,
  platform: 'node',
  format: 'esm',
  target: 'node22',
  plugins: [shakeRxjs, keepClassNames],
  // Some dependencies are CommonJS, and require Node's built-in modules.
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
  },
  logLevel: 'warning',
});
