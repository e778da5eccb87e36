import { kinds, requeueAfter } from '@belay/runtime';
import { expect, test } from 'vitest';
import { gate } from '../support/cluster.ts';
import { controlling } from '../support/controller.ts';

const { ConfigMap } = kinds;
const selected = { metadata: { labels: { ours: 'yes' } } };

test.each([{}, { labelSelector: 'ours' }])(
  'a replacement revokes the run; `removed` and then the successor follow (%o)',
  async (options) => {
    const paused = gate();
    const story = [];
    const s = await controlling({
      ...options,
      async reconcile(handle, _, n) {
        story.push(`reconcile ${handle.uid}`);
        if (n > 1) return;
        await paused.pass(handle);
        return requeueAfter(60_000);
      },
      removed: (last, ctx) => void story.push(`${ctx.cause} ${last.metadata.uid}`),
    });
    const map = await s.create(ConfigMap, 'a', selected);
    const handle = await paused.reached;
    const successor = await s.replace(ConfigMap, map, selected);
    const { ctx } = s.runs[0];
    await expect.poll(() => ctx.signal.aborted).toBe(true);

    const refused = {
      name: 'IncarnationMismatchError',
      reason: 'replaced',
      expectedUid: map.uid,
      actualUid: successor.uid,
    };
    await expect(handle.delete()).rejects.toMatchObject({ ...refused, verb: 'delete' });
    await expect(
      ctx.client.create(kinds.Secret, { metadata: { namespace: s.namespace, name: 'a' } }),
    ).rejects.toMatchObject(refused);
    await expect((await ctx.client.get(ConfigMap, map)).patch({ data: {} })).rejects.toMatchObject(refused);
    expect([s.writes(), story.length, await s.metric('belay_incarnation_mismatches_total')]).toEqual([
      [],
      1,
      3,
    ]);

    paused.open();
    await s.idle();
    expect(story).toEqual([`reconcile ${map.uid}`, `replaced ${map.uid}`, `reconcile ${successor.uid}`]);
    expect([await s.queue(), s.problems()]).toEqual([[], []]);
  },
);

test('a replacement found by a relist is a removal and an addition, which no filter hides, and backoff stays behind', async () => {
  const removed = [];
  const s = await controlling({
    backoff: { baseMs: 60_000 },
    filter: (_, previous) => !previous,
    reconcile: (_, __, n) => (n === 1 ? Promise.reject(new Error('no')) : undefined),
    removed: (last, ctx) => void removed.push([last.metadata.uid, ctx.cause, ctx.attempt]),
  });
  const map = await s.create(ConfigMap, 'a');
  await s.ran(1);
  const watches = await s.lag();
  const successor = await s.replace(ConfigMap, map);
  watches.expire();
  watches.resume();
  await s.idle();
  expect(removed).toEqual([[map.uid, 'replaced', 1]]);
  expect([s.runs[1].uid, s.runs[1].ctx.attempt]).toEqual([successor.uid, 1]);
});

test('a run that deleted its own object may finish, even if the watch says so before the reply', async () => {
  const s = await controlling({
    async reconcile(handle, ctx) {
      await handle.delete();
      await ctx.client.create(kinds.Secret, { metadata: { namespace: handle.namespace, name: 'receipt' } });
    },
  });
  const reply = s.proxy.holdReply({ verb: 'delete' });
  await s.create(ConfigMap, 'a');
  await reply.arrived;
  await expect.poll(() => s.metric('belay_cache_objects')).toBe(0);
  reply.release();
  await s.idle();
  expect(await s.read(kinds.Secret, 'receipt')).toBeDefined();
});

test('a successor that its predecessor created gets a run', async () => {
  const s = await controlling({
    async reconcile({ namespace, name }, ctx, n) {
      if (n > 1) return;
      await (await ctx.client.get(ConfigMap, { namespace, name })).delete();
      await ctx.client.create(ConfigMap, { metadata: { namespace, name } });
    },
  });
  await s.create(ConfigMap, 'a');
  await s.ran(2);
  expect(s.runs[1].uid).not.toBe(s.runs[0].uid);
});

test('leaving the selector is no mismatch, and `removed` can tell it from a deletion', async () => {
  const paused = gate();
  const causes = {};
  const s = await controlling({
    labelSelector: 'ours',
    async reconcile(handle) {
      if (handle.name !== 'unlabelled') return;
      await paused.pass();
      await handle.patch({ data: { finished: 'yes' } });
    },
    removed: ({ metadata }, ctx) => void (causes[metadata.name] = ctx.cause),
  });
  const unlabelled = await s.create(ConfigMap, 'unlabelled', selected);
  await paused.reached;
  await unlabelled.patch({ metadata: { labels: null } });
  await (await s.create(ConfigMap, 'deleted', selected)).delete();
  await expect.poll(() => causes).toEqual({ deleted: 'deleted' });
  paused.open();
  await s.idle();
  expect(causes).toEqual({ deleted: 'deleted', unlabelled: 'unselected' });
  expect([(await unlabelled.get()).data, await s.metric('belay_incarnation_mismatches_total')]).toEqual([
    { finished: 'yes' },
    0,
  ]);
});

test('`removed` has a working client and is retried, and each departed uid is seen off in order', async () => {
  const paused = gate();
  const story = [];
  const s = await controlling({
    reconcile: ({ uid }) => void story.push(`reconcile ${uid}`),
    async removed({ metadata: { namespace, uid } }, ctx) {
      await paused.pass();
      if (ctx.attempt === 1) throw new Error('not yet');
      await ctx.client.create(kinds.Secret, { metadata: { namespace, name: uid } });
      story.push(`removed ${uid}`);
    },
  });
  const first = await s.create(ConfigMap, 'a');
  await s.idle();
  const second = await s.replace(ConfigMap, first);
  await paused.reached;
  const third = await s.replace(ConfigMap, second);
  await s.create(ConfigMap, 'marker').then(() => s.ran(2));
  story.pop();
  paused.open();
  await s.idle();
  expect(story).toEqual([
    `reconcile ${first.uid}`,
    `removed ${first.uid}`,
    `removed ${second.uid}`,
    `reconcile ${third.uid}`,
  ]);
});
