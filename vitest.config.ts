import { join } from 'node:path';
import { defaultExclude, defineConfig } from 'vitest/config';
import { SlowestFirst } from './test/support/slowest-first.ts';

// The control planes trade memory for fewer garbage collections. `test.env` would not reach the shared one.
process.env.GOGC ??= '300';

const compileCache = JSON.stringify(join(import.meta.dirname, 'test/support/compile-cache.cjs'));

/** These repeat whole scenarios many times over, and are the test of no single rule. `npm run test:long` runs them. */
const long = ['test/soak/soak.test.ts', 'test/explore/{corpus,examples,sandbox,webapp}.test.ts'];
const globalSetup = ['packages/runtime/src/testing/global-setup.ts'];

export default defineConfig({
  // Workspace packages resolve to their sources, so tests need no build.
  ssr: { resolve: { conditions: ['belay-source'] } },
  test: {
    // Cluster tests often wait, so it takes four to keep two cores busy. Each may start a control plane of its own.
    maxWorkers: 4,
    // A worker keeps its modules from file to file. Loading them anew costs more than most files' tests do.
    isolate: false,
    sequence: { sequencer: SlowestFirst },
    // Not NODE_COMPILE_CACHE, which `belay manifests` would keep from the module that it loads.
    env: { NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ''} --require=${compileCache}` },
    testTimeout: 120_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 15_000 } },
    projects: [
      { extends: true, test: { name: 'unit', include: ['packages/**/*.test.ts'] } },
      {
        extends: true,
        test: {
          name: 'cluster',
          include: ['test/**/*.test.ts'],
          exclude: [...defaultExclude, 'test/node/**', 'test/package/**', 'test/bench/**', ...long],
          globalSetup,
        },
      },
      { extends: true, test: { name: 'long', include: long, globalSetup } },
    ],
  },
});
