import { defaultExclude, defineConfig } from 'vitest/config';

export default defineConfig({
  // Workspace packages resolve to their sources, so tests need no build.
  ssr: { resolve: { conditions: ['belay-source'] } },
  test: {
    // Cluster tests mostly wait, and every worker may start a control plane of its own.
    maxWorkers: 3,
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
          exclude: [...defaultExclude, 'test/node/**', 'test/package/**', 'test/bench/**'],
          globalSetup: ['packages/runtime/src/testing/global-setup.ts'],
        },
      },
    ],
  },
});
