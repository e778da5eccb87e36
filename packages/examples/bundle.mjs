import { build } from 'esbuild';

/** Bundles each entry point into one file that needs nothing but Node. */
export function bundle(entryPoints, outdir, extension = '.js', overrides = {}) {
  return build({
    entryPoints,
    outdir,
    outExtension: { '.js': extension },
    bundle: true,
    minify: true,
    platform: 'node',
    format: 'esm',
    target: 'node22',
    conditions: ['belay-source', 'module'],
    // pino and prom-client are CommonJS, and require Node's built-in modules.
    banner: {
      js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
    },
    logLevel: 'warning',
    ...overrides,
  });
}
