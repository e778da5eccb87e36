import { expect, test } from 'vitest';
import root from '../package.json' with { type: 'json' };
import runtime from '../packages/runtime/package.json' with { type: 'json' };

// An install from git gets the root manifest in place of the runtime's.
test("the root manifest mirrors the runtime's", () => {
  const { name, keywords, scripts, devDependencies, files, bin, exports, ...same } = runtime;
  const moved = JSON.parse(JSON.stringify({ bin, exports }).replaceAll(':"./', ':"./packages/runtime/'));
  const expected = {
    ...same,
    ...moved,
    files: [...files, 'package.json', 'README.md'].map((file) => `packages/runtime/${file}`),
  };
  expect(Object.fromEntries(Object.keys(expected).map((key) => [key, root[key]]))).toEqual(expected);
  // npm builds the runtime with the root's tools.
  for (const tool of ['typescript', '@types/node', 'vitest', 'zod'])
    expect(root.devDependencies[tool]).toBe(devDependencies[tool]);
});
