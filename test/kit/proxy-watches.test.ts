import { expect, test } from 'vitest';
import { proxiedNamespace } from './proxied-namespace.ts';

/** A watch under control, and a second one that shows when the proxy has had an event. */
async function watched(query = '') {
  const kit = await proxiedNamespace();
  const witness = await kit.client.watch(kit.path, '&allowWatchBookmarks=false');
  const watch = await kit.client.watch(kit.path, query);
  const control = kit.proxy.watches((request) => !request.query.allowWatchBookmarks);
  async function add(name, data) {
    await kit.create(kit.direct, name, data);
    await expect.poll(witness.names).toContain(name);
  }
  return { ...kit, watch, witness, control, add };
}

test('a pause buffers events, also on a later watch, and resume delivers them in order', async () => {
  const { client, path, watch, control, add } = await watched();
  control.pause();
  const later = await client.watch(path);
  await add('a');
  await add('b');
  expect([control.open, watch.names(), later.names()]).toEqual([2, [], []]);
  control.resume();
  await expect.poll(watch.names).toEqual(['a', 'b']);
  await expect.poll(later.names).toEqual(['a', 'b']);
});

test('a silenced watch stays open past the end that the server gave it', async () => {
  const { client, path, watch, control, add } = await watched('&timeoutSeconds=2');
  expect(control.silence()).toBe(1);
  const later = await client.watch(path, '&timeoutSeconds=2');
  await add('a');
  await expect.poll(() => later.state).toBe('ended');
  expect([watch.state, watch.names(), later.names()]).toEqual(['open', [], ['a']]);
  watch.close();
  await expect.poll(() => control.open).toBe(0);
});

test.each([
  ['reset', 'ECONNRESET'],
  ['end', 'ended'],
])('%s leaves the matching watch %s and the others alone', async (fault, state) => {
  const { watch, control, add } = await watched();
  expect(control[fault]()).toBe(1);
  await expect.poll(() => watch.state).toBe(state);
  await add('a');
  expect([control.open, watch.names()]).toEqual([0, []]);
});

test('expire drops buffered events and ends with a 410 in the stream', async () => {
  const { watch, control, add } = await watched();
  control.pause();
  await add('skipped');
  control.expire();
  await expect.poll(() => watch.state).toBe('ended');
  expect(watch.events()).toMatchObject([
    { type: 'ERROR', object: { kind: 'Status', code: 410, reason: 'Expired' } },
  ]);
});

test('split sends single bytes that add up to the event, until it is stopped', async () => {
  const { watch, control, add } = await watched();
  const stop = control.split();
  await add('a', { text: 'ü🧗' });
  await expect.poll(watch.names).toEqual(['a']);
  expect(watch.events()[0].object.data).toEqual({ text: 'ü🧗' });
  expect(new Set(watch.chunks.map((chunk) => chunk.length))).toEqual(new Set([1]));
  stop();
  await add('b', { text: 'x'.repeat(300_000) });
  await expect.poll(watch.names).toEqual(['a', 'b']);
  expect(watch.chunks.length).toBeLessThan(2000);
});
