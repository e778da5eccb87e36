// npm cannot install a subfolder of a git repository, so the root manifest stands in for the runtime's, and
// npm runs this in its clone. The workspace's own `pnpm install` runs it too, and needs no build.
import { existsSync } from 'node:fs';

if (!existsSync(new URL('../node_modules/.pnpm', import.meta.url)))
  await import('../packages/runtime/scripts/build.mjs');
