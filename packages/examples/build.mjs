// Bundles each src/<example>/main.ts into one file, dist/<example>.js, that needs nothing but Node.
import { existsSync, readdirSync } from 'node:fs';
import { build } from 'esbuild';

const examples = readdirSync('src').filter((name) => existsSync(`src/${name}/main.ts`));

await build({
  entryPoints: Object.fromEntries(examples.map((name) => [name, `src/${name}/main.ts`])),
  outdir: 'dist',
  bundle: true,
  minify: true,
  platform: 'node',
  format: 'esm',
  target: 'node24',
  conditions: ['belay-source', 'module'],
  // pino and prom-client are CommonJS, and require Node's built-in modules.
  banner: {
    js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
  },
  logLevel: 'warning',
});
