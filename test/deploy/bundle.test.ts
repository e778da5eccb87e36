import { expect, test } from 'vitest';
import { bundle } from '../../packages/examples/bundle.mjs';

// One other character, even in a regular expression, costs an idle controller about 2 MiB.
test("a controller's bundle is all ASCII", async () => {
  const entry = { controller: 'test/bench/contestants/belay.ts' };
  const { outputFiles } = await bundle(entry, 'unused', '.mjs', { write: false });
  expect(outputFiles[0].text.match(/[^\p{ASCII}].{0,40}/gu)).toBeNull();
});
