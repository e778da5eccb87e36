import { setImmediate as tick } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { mapConcurrently } from './concurrently.ts';

const items = Array.from({ length: 20 }, (_, i) => i);

test('a slow item holds up no other, and the results keep their order', async () => {
  const last = Promise.withResolvers();
  const results = await mapConcurrently(items, async (item) => {
    if (item === 0) await last.promise;
    if (item === 19) last.resolve();
    return item;
  });
  expect(results).toEqual(items);
});

test("after a failure nothing starts, and the earliest item's error is thrown once all have ended", async () => {
  const ended = [];
  const mapping = mapConcurrently(items, async (item) => {
    if (item !== 5) await tick();
    ended.push(item);
    if (item === 2 || item === 5) throw new Error(`item ${item}`);
  });
  await expect(mapping).rejects.toThrow('item 2');
  expect(ended).toEqual([5, 0, 1, 2, 3, 4, 6, 7]);
});
