import { defineConfig } from 'vitest/config';

// Apart from `npm test`, because it installs from the npm registry and takes minutes.
export default defineConfig({
  test: { dir: import.meta.dirname, testTimeout: 600_000, hookTimeout: 300_000 },
});
