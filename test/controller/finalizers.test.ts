import { kinds, requeueAfter } from '@belay/runtime';
import { idle, manualClock } from '@belay/runtime/testing';
import { expect, test } from 'vitest';
import { gate, installCrds, isWrite, Widget } from '../support/cluster.ts';
import { controlling } from '../support/controller.ts';

const { ConfigMap } = kinds;
const finalizer = 'example.com/cleanup';
const selected = { metadata: { labels: { ours: 'yes' } } };

async function finalizing(options = {}, managerOptions = {}) {
  const finalized = [];
  const finalize = (handle, ctx) => (finalized.push(handle.uid), options.finalize?.(handle, ctx));
  return { ...(await controlling({ finalizer, ...options, finalize }, managerOptions)), finalized };
}

test('the finalizer is in place before the first reconcile, and stays until finalize returns nothing', async () => {
  const clock = manualClock();
  const results = [requeueAfter(2000), requeueAfter(2000)];
  const s = await finalizing(
    { filter: (_, previous) => !previous, finalize: () => results.shift() },
    { clock },
  );
  const map = await s.create(ConfigMap, 'a');
  await s.idle();
  expect(s.runs.map(({ object }) => object.metadata.finalizers)).toEqual([[finalizer]]);

  await map.delete();
  for (const times of [1, 2]) {
    await s.idle();
    expect([s.finalized.length, (await map.get()).metadata.finalizers]).toEqual([times, [finalizer]]);
    expect(await s.metric('controller_runtime_active_workers')).toBe(0);
    clock.advance(2000);
  }
  await s.idle();
  expect([await s.read(ConfigMap, 'a'), s.finalized.length, s.runs.length, s.problems()]).toEqual([
    undefined,
    3,
    1,
    [],
  ]);
  expect(s.writes().map(({ method }) => method)).toEqual(['PUT', 'PUT']);
});

test("a ported operator's finalizer without a slash is finalized, also once the object has left the selector", async () => {
  await installCrds([Widget]);
  const old = 'finalizer.example.com';
  const s = await finalizing({ for: Widget, finalizer: old, labelSelector: 'ours' });
  const widget = await s.create(Widget, 'a', {
    metadata: { ...selected.metadata, finalizers: [old] },
    spec: {},
  });
  await s.idle();
  await widget.patch({ metadata: { labels: { ours: null } } });
  await widget.delete();
  await s.idle();
  expect([s.finalized, await s.read(Widget, 'a')]).toEqual([[widget.uid], undefined]);
});

test("a failing finalize keeps the finalizer, and another's finalizer outlives ours", async () => {
  const s = await finalizing({
    finalize: (_, ctx) => (ctx.attempt < 3 ? Promise.reject(new Error('no')) : undefined),
  });
  const map = await s.create(ConfigMap, 'a', { metadata: { finalizers: ['example.com/theirs'] } });
  await s.idle();
  await map.delete();
  await s.idle();
  expect([s.finalized.length, (await map.get()).metadata.finalizers]).toEqual([3, ['example.com/theirs']]);
});

test('an object whose deletion overtakes the finalizer is neither reconciled nor finalized', async () => {
  const s = await finalizing();
  const held = s.proxy.hold(isWrite);
  const map = await s.create(ConfigMap, 'a', { metadata: { finalizers: ['example.com/theirs'] } });
  await held.arrived;
  await map.delete();
  held.release();
  await s.idle();
  expect([s.runs, s.finalized, s.problems()]).toEqual([[], [], []]);
});

test("removing the last finalizer cannot delete a successor, or take the successor's finalizer", async () => {
  const s = await finalizing();
  const map = await s.create(ConfigMap, 'a');
  await s.idle();
  const held = s.proxy.hold(isWrite);
  await map.delete();
  await held.arrived;
  const successor = await s.replace(ConfigMap, map, { metadata: { finalizers: [finalizer] } });
  const before = successor.object;
  held.release();
  await s.idle();
  expect([await successor.get(), s.finalized]).toEqual([before, [map.uid]]);
});

test('a finalizer that someone strips is put back, whatever the filter says', async () => {
  const s = await finalizing({ filter: (_, previous) => !previous });
  const map = await s.create(ConfigMap, 'a');
  await s.idle();
  await map.removeFinalizer(finalizer);
  await s.idle();
  expect((await map.get()).metadata.finalizers).toEqual([finalizer]);
});

test.each(['running', 'down'])(
  'leaving the selector cleans nothing up, and a later deletion is finalized (controller %s)',
  async (state) => {
    const s = await finalizing({ labelSelector: 'ours' });
    const map = await s.create(ConfigMap, 'a', selected);
    await s.idle();
    // Stored data: objects in users' clusters carry this label.
    expect((await map.get()).metadata.labels).toEqual({
      ours: 'yes',
      'tracked.example.com/cleanup': 'default',
    });
    await map.patch({ metadata: { labels: { ours: null } } });
    await s.idle();
    expect(s.finalized).toEqual([]);

    if (state === 'down') await s.manager.stop();
    await map.delete();
    await idle(state === 'down' ? await s.manage([s.controller]) : s.manager);
    expect([s.finalized, await s.read(ConfigMap, 'a')]).toEqual([[map.uid], undefined]);
  },
);

test('a selected object is finalized once, although two watches report its deletion', async () => {
  const s = await finalizing({ labelSelector: 'ours', finalize: () => requeueAfter(60_000) });
  const map = await s.create(ConfigMap, 'a', selected);
  await s.idle();
  const tracking = s.proxy.watches(({ query }) => query.labelSelector !== 'ours');
  const selecting = s.proxy.watches(({ query }) => query.labelSelector === 'ours');
  tracking.pause();
  await map.delete();
  await expect.poll(() => s.finalized.length).toBe(1);
  tracking.resume();
  await s.idle();
  expect([s.finalized.length, selecting.open]).toEqual([1, 1]);
});

test("instances that divide the objects by a field do not finalize each other's", async () => {
  const s = await finalizing({
    for: kinds.Secret,
    fieldSelector: 'type=example.com/a',
    finalize: () => requeueAfter(60_000),
  });
  const other = await s.manage([
    { ...s.controller, name: 'other', fieldSelector: 'type=example.com/b', finalize() {} },
  ]);
  const secret = await s.create(kinds.Secret, 'a', { type: 'example.com/a' });
  await s.idle();
  await secret.delete();
  await Promise.all([s.idle(), idle(other)]);
  expect([s.finalized, (await secret.get()).metadata.finalizers]).toEqual([[secret.uid], [finalizer]]);
});

test('an object whose labels are all wiped is still finalized', async () => {
  const s = await finalizing({ labelSelector: 'ours' });
  const map = await s.create(ConfigMap, 'a', selected);
  await s.idle();
  await map.patch({ metadata: { labels: null } });
  await s.idle();
  await map.delete();
  await s.idle();
  expect([s.finalized, await s.read(ConfigMap, 'a')]).toEqual([[map.uid], undefined]);
});

test('a finalize that has written to its object is still revoked by a replacement', async () => {
  const paused = gate();
  const s = await finalizing({
    finalize: (map, ctx) => map.update((draft) => (draft.data = { a: '1' })).then(() => paused.pass(ctx)),
  });
  const map = await s.create(ConfigMap, 'a');
  await s.idle();
  await map.delete();
  const ctx = await paused.reached;
  await s.replace(ConfigMap, map);
  await expect.poll(() => ctx.signal.aborted).toBe(true);
});

test('finalize may apply a child', async () => {
  const s = await finalizing({
    finalize: (_, ctx) => ctx.applyChild(kinds.Secret, { metadata: { name: 'cleanup' } }).then(() => {}),
  });
  const map = await s.create(ConfigMap, 'a');
  await s.idle();
  await map.delete();
  await s.idle();
  expect([await s.read(ConfigMap, 'a'), (await s.read(kinds.Secret, 'cleanup')).kind]).toEqual([
    undefined,
    'Secret',
  ]);
});
