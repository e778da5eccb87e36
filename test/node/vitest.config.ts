import { defineConfig } from 'vitest/config';

export default defineConfig({
  ssr: { resolve: { conditions: ['belay-source'] } },
  test: {
    include: ['test/node/*.test.ts'],
    reporters: ['verbose', 'json'],
    maxWorkers: 2,
    testTimeout: 240_000,
    hookTimeout: 240_000,
    expect: { poll: { timeout: 120_000, interval: 250 } },
  },
});
