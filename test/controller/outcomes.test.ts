import { kinds, requeueAfter, requeueAt, TerminalError } from '@belay/runtime';
import { manualClock } from '@belay/runtime/testing';
import { expect, test } from 'vitest';
import { gate } from '../support/cluster.ts';
import { controlling } from '../support/controller.ts';

const { ConfigMap } = kinds;
const retries = (s, reason) =>
  s.metric('belay_reconcile_retries_total', reason && { controller: 'test', reason });

test('a handler that returns nothing runs once for each change, and leaves nothing behind', async () => {
  const s = await controlling({});
  const map = await s.create(ConfigMap, 'a');
  await s.idle();
  await map.patch({ data: { a: '1' } });
  await s.idle();
  expect(s.runs.map(({ object }) => object)).toEqual([
    expect.objectContaining({ kind: 'ConfigMap' }),
    map.object,
  ]);
  expect(await s.queue()).toEqual([]);
  expect(
    await s.metric('controller_runtime_reconcile_total', { controller: 'test', result: 'success' }),
  ).toBe(2);
});

test('a requeue runs the object at that time by ctx.now, even months away', async () => {
  const clock = manualClock();
  const start = clock.now();
  const months = 90 * 86_400_000;
  const results = [requeueAfter(1000), requeueAt(new Date(start + months))];
  const s = await controlling({ reconcile: () => results.shift() }, { clock });
  await s.create(ConfigMap, 'a');
  for (const ms of [999, 1, months - 1001, 1, 0]) {
    await s.idle();
    clock.advance(ms);
  }
  expect(s.runs.map(({ ctx }) => ctx.now - start)).toEqual([0, 1000, months]);
  expect(await retries(s)).toBe(0);
});

test('a delay at or below zero is neither dropped nor immediate, and is counted', async () => {
  const clock = manualClock();
  const results = [
    () => requeueAfter(0),
    () => requeueAfter(-1),
    (now) => requeueAt(now - 1),
    (now) => requeueAt(now),
  ];
  const s = await controlling({ reconcile: (_, ctx) => results.shift()?.(ctx.now) }, { clock });
  await s.create(ConfigMap, 'a');
  for (const [i, ms] of [5, 10, 20, 40].entries()) {
    await expect
      .poll(s.queue)
      .toMatchObject([{ reason: 'clamp', nextRun: new Date(clock.now() + ms).toISOString() }]);
    expect(s.runs).toHaveLength(i + 1);
    clock.advance(ms);
  }
  await s.ran(5);
  expect(await s.metric('belay_requeue_clamped_total', { controller: 'test' })).toBe(4);
});

test.each([
  [requeueAfter(NaN), /requeueAfter\(NaN\)/],
  [requeueAfter(Infinity), /requeueAfter\(Infinity\)/],
  [requeueAfter('5'), /requeueAfter\('5'\)/],
  [requeueAt(new Date('soon')), /requeueAt\(NaN\)/],
  [5000, /returned 5000. Return nothing/],
  [null, /returned null/],
  [new Error('no'), /Throw it instead/],
  [{ metadata: { uid: 'an edited copy' } }, /returned an object/],
  [{ requeueAfter: 5 }, /returned an object/],
])('returning %o is a failure that names the cause, and is retried', async (result, message) => {
  const s = await controlling({ reconcile: (_, ctx) => (ctx.attempt === 1 ? result : undefined) });
  await s.create(ConfigMap, 'a');
  await s.idle();
  expect(s.problems()).toEqual([expect.stringMatching(message)]);
  expect([s.runs.length, await retries(s, 'bad_result')]).toEqual([2, 1]);
});

test("a handler may return a write's promise, which counts as returning nothing", async () => {
  const writes = {
    patch: (map) => map.patch({ data: { a: 'b' } }),
    child: (map, ctx) => ctx.applyChild(kinds.Secret, { metadata: { name: map.name } }),
    delete: (map) => map.delete(),
    spare: (map) => map.deleteIf(() => false),
  };
  const s = await controlling({ reconcile: (map, ctx) => writes[map.name](map, ctx) });
  for (const name of Object.keys(writes)) await s.create(ConfigMap, name);
  await s.idle();
  expect(new Set(s.runs.map(({ name }) => name)).size).toBe(4);
  expect([s.problems(), await s.queue()]).toEqual([[], []]);
});

test('removed may return a deletion that sends nothing', async () => {
  let calls = 0;
  const s = await controlling(({ create }) => ({
    before: () => create(kinds.Secret, 'a'),
    async removed({ metadata }, ctx) {
      calls++;
      return (await ctx.client.get(kinds.Secret, metadata)).deleteIf(() => false);
    },
  }));
  const map = await s.create(ConfigMap, 'a');
  await s.idle();
  await map.delete();
  await expect.poll(() => calls).toBeGreaterThan(0);
  await expect.poll(s.queue).toEqual([]);
  expect([calls, s.problems()]).toEqual([1, []]);
});

test("a finalize that returns a write's promise is done, and one that returns a boolean keeps its finalizer", async () => {
  const s = await controlling(({ namespace }) => ({
    finalizer: 'example.com/x',
    backoff: { baseMs: 600_000 },
    async finalize(map, ctx) {
      if (map.name === 'done') return map.patch({ data: { a: 'b' } });
      // The second deletion finds the name free, and answers false. The false below means "not yet" all the same.
      const secret = await ctx.client.create(kinds.Secret, { metadata: { namespace, name: 'a' } });
      await secret.delete();
      await secret.delete();
      return false;
    },
  }));
  const maps = [await s.create(ConfigMap, 'done'), await s.create(ConfigMap, 'not-yet')];
  await s.idle();
  for (const map of maps) await map.delete();
  await expect.poll(() => s.read(ConfigMap, 'done')).toBeUndefined();
  await expect.poll(s.problems).toEqual([expect.stringContaining('finalize returned false')]);
  expect((await s.read(ConfigMap, 'not-yet')).metadata.finalizers).toEqual(['example.com/x']);
});

test('a handler that throws is retried until it succeeds, and its log names the uid', async () => {
  const s = await controlling({
    reconcile: (_, ctx) => (ctx.attempt < 4 ? Promise.reject(new Error('not yet')) : undefined),
  });
  const { uid } = await s.create(ConfigMap, 'a');
  await s.idle();
  expect(s.runs.map(({ ctx }) => ctx.attempt)).toEqual([1, 2, 3, 4]);
  expect(s.lines.filter(({ level }) => level === 50)).toMatchObject(
    Array(3).fill({ controller: 'test', uid, err: { message: 'not yet' } }),
  );
  const scrape = await (await s.get('/metrics')).text();
  expect(scrape).toContain('belay_reconcile_retries_total{controller="test",reason="error"} 3');
  expect(scrape).toContain('controller_runtime_reconcile_errors_total{controller="test"} 3');
  expect(scrape).not.toContain(uid);
});

test('a TerminalError is logged and counted, and waits for the next change', async () => {
  const s = await controlling({ reconcile: () => Promise.reject(new TerminalError('bad spec')) });
  const map = await s.create(ConfigMap, 'a');
  await s.idle();
  expect(await s.queue()).toMatchObject([
    { uid: map.uid, state: 'parked', attempts: 1, lastError: 'bad spec' },
  ]);
  await map.patch({ data: { a: '1' } });
  await s.idle();
  expect(await s.metric('controller_runtime_terminal_reconcile_errors_total')).toBe(2);
  expect([s.problems().length, await retries(s)]).toEqual([2, 0]);
  await map.delete();
  await expect.poll(s.queue).toEqual([]);
});

test('a timeout revokes the run and retries it, but the name stays held until the handler settles', async () => {
  const stuck = gate();
  const s = await controlling({
    timeoutMs: 100,
    reconcile: (handle, _, n) => (n === 1 ? stuck.pass(handle) : undefined),
  });
  const map = await s.create(ConfigMap, 'a');
  const handle = await stuck.reached;
  await expect.poll(() => s.runs[0].ctx.signal.aborted).toBe(true);
  await expect(handle.patch({ data: { late: 'yes' } })).rejects.toMatchObject({ code: 'BELAY_TIMEOUT' });
  await map.patch({ data: { a: '1' } });
  await expect.poll(async () => (await s.get('/healthz')).status).toBe(503);
  expect([s.runs.length, s.writes()]).toEqual([1, []]);
  stuck.open();
  await s.idle();
  expect([s.runs[1].ctx.attempt, await retries(s, 'timeout'), (await s.get('/healthz')).status]).toEqual([
    2, 1, 200,
  ]);
});

test("a mismatch on the run's own object ends its work, with no retry and no error, even if wrapped", async () => {
  const paused = gate();
  const s = await controlling({
    async reconcile(handle, _, n) {
      if (n > 1) return;
      await paused.pass();
      await handle
        .patch({ data: { by: 'stale' } })
        .catch((cause) => Promise.reject(new Error('wrapped', { cause })));
    },
  });
  const map = await s.create(ConfigMap, 'a');
  await paused.reached;
  const watches = await s.lag();
  const successor = await s.replace(ConfigMap, map);
  paused.open();
  await expect.poll(s.queue).toEqual([]);
  watches.resume();
  await s.idle();
  expect(s.runs.map(({ uid }) => uid)).toEqual([map.uid, successor.uid]);
  expect((await successor.get()).data).toBeUndefined();
  expect(
    await s.metric('belay_incarnation_mismatches_total', {
      controller: 'test',
      verb: 'patch',
      reason: 'replaced',
    }),
  ).toBe(1);
  expect([s.problems(), await retries(s)]).toEqual([[], 0]);
});

test('a mismatch on another object is retried', async () => {
  const s = await controlling({
    async reconcile({ namespace }, ctx) {
      if (ctx.attempt === 1) await ctx.client.pin(kinds.Secret, { namespace, name: 'a', uid: 'earlier' });
    },
  });
  await s.create(ConfigMap, 'a');
  await s.idle();
  expect([s.runs.length, await retries(s, 'mismatch')]).toEqual([2, 1]);
});

test('at most `concurrency` objects run at once, and a fresh change passes the start-up backlog', async () => {
  const busy = gate();
  const s = await controlling((s) => ({
    concurrency: 2,
    before: () => Promise.all(Array.from('abcdef', (name) => s.create(ConfigMap, name))),
    reconcile: () => busy.pass(),
  }));
  await s.create(ConfigMap, 'fresh');
  await expect.poll(() => s.metric('workqueue_depth')).toBe(5);
  expect(await s.metric('controller_runtime_active_workers')).toBe(2);
  busy.open();
  await s.idle();
  expect(s.runs.map(({ name }) => name)).toEqual(['a', 'b', 'fresh', 'c', 'd', 'e', 'f']);
});

test('a handler cannot corrupt the cache', async () => {
  const s = await controlling({
    reconcile(handle, ctx) {
      if (ctx.attempt === 1) handle.object.data.a = 'corrupt';
    },
  });
  await s.create(ConfigMap, 'a', { data: { a: '1' } });
  await s.idle();
  expect(s.runs[1].object.data).toEqual({ a: '1' });
});

test('what a failed run has left running writes no more, and its cause shows in the queue', async () => {
  const straggler = gate();
  let late;
  const s = await controlling({
    backoff: { baseMs: 60_000 },
    reconcile(map) {
      late = straggler.pass().then(() => map.patch({ data: { late: 'yes' } }));
      return Promise.all([late, Promise.reject(new Error('fetch failed', { cause: new Error('refused') }))]);
    },
  });
  await s.create(ConfigMap, 'a');
  await expect.poll(s.queue).toMatchObject([{ lastError: 'fetch failed: refused' }]);
  straggler.open();
  await expect(late).rejects.toMatchObject({ code: 'BELAY_STOPPED' });
  expect(s.writes()).toEqual([]);
});
