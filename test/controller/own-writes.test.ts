import { defineController, kinds, requeueAfter, TerminalError } from '@belay/runtime';
import { idle, manualClock } from '@belay/runtime/testing';
import { Subject } from 'rxjs';
import { beforeAll, describe, expect, test } from 'vitest';
import { deploymentSpec, gate, installCrds, isWrite, stage, Widget } from '../support/cluster.ts';
import { controlling } from '../support/controller.ts';

beforeAll(() => installCrds([Widget]));
const { ConfigMap, Secret } = kinds;

/** Runs `steps` one for each run of one object, while the watches deliver nothing. */
async function behindTheWatch(steps, options = {}) {
  const triggers = new Subject();
  const seen = [];
  const s = await controlling((s) => ({
    triggers,
    watches: [{ kind: Secret }],
    before: () =>
      Promise.all([
        s.create(ConfigMap, 'a', { metadata: { labels: { ours: 'yes' } } }),
        s.create(Secret, 'old'),
      ]),
    async reconcile(handle, ctx, n) {
      if (n > 1) seen.push(await steps.shift()?.(handle, ctx, s));
    },
    ...options,
  }));
  await s.idle();
  const watches = await s.lag();
  for (let i = steps.length; i > 0; i--) {
    triggers.next({ namespace: s.namespace, name: 'a' });
    await expect.poll(s.queue).toEqual([]);
  }
  return { ...s, seen, watches };
}

test('a run never sees an object older than our last write to it', async () => {
  const s = await behindTheWatch([(map) => map.patch({ data: { a: '1' } }), (map) => map.object]);
  expect(s.seen[1].data).toEqual({ a: '1' });
  expect(s.proxy.requests.filter(({ verb }) => verb === 'get')).toEqual([]);
});

test.each([
  ['deleted', (map) => map.delete()],
  ['taken out of the selector', (map) => map.patch({ metadata: { labels: null } })],
])('an object that we have %s does not run again', async (_, write) => {
  const s = await behindTheWatch([write, () => 'ran again'], { labelSelector: 'ours' });
  expect(s.seen).toHaveLength(1);
});

test('cached reads show what we created and deleted', async () => {
  const s = await behindTheWatch([
    async ({ namespace }, ctx) => {
      await ctx.client.create(Secret, { metadata: { namespace, name: 'new' } });
      await (await ctx.get(Secret, { name: 'old' })).delete();
    },
    async (_, ctx) => [
      (await ctx.list(Secret)).map(({ name }) => name),
      await ctx.get(Secret, { name: 'old' }),
    ],
  ]);
  expect(s.seen[1]).toEqual([['new'], undefined]);
});

test('what we created and deleted does not show up while the watch catches up', async () => {
  const seen = [];
  const s = await controlling({ for: Secret, reconcile: ({ name }) => void seen.push(name) });
  const watches = await s.lag();
  await (
    await s.manager.client.create(Secret, { metadata: { namespace: s.namespace, name: 'brief' } })
  ).delete();
  await s.create(Secret, 'marker');
  watches.split();
  watches.resume();
  await s.idle();
  expect(seen).toEqual(['marker']);
});

test('after a lost reply the next run reads live', async () => {
  const s = await behindTheWatch([
    (map, _, { proxy }) => {
      proxy.intercept(isWrite, async (x) => (await x.forward(), x.reset()), { once: true });
      return map.patch({ data: { a: '1' } }).catch(({ code }) => code);
    },
    (map) => map.object.data,
  ]);
  expect(s.seen).toEqual(['BELAY_CONNECTION', { a: '1' }]);
  expect(s.writes()).toHaveLength(1);
});

describe.each([
  ['patch', (w, n) => w.patch({ spec: { n } })],
  ['patchStatus', (w, n) => w.patchStatus({ status: { deep: { n } } })],
  ['jsonPatch', (w, n) => w.jsonPatch([{ op: 'add', path: '/spec/n', value: n }])],
  ['update', (w, n) => w.update(({ spec }) => (spec.n = n))],
  ['apply', (w, n) => w.apply({ spec: { [`field${n}`]: n } })],
  ['scale', (w, n) => w.scale(n + 1)],
  [
    'applyChild',
    ({ name }, n, ctx) => ctx.applyChild(ConfigMap, { metadata: { name }, data: { n: String(n) } }),
  ],
])('the echo of %s', (_, write) => {
  const writing = (then) => ({
    for: Widget,
    owns: [ConfigMap],
    reconcile: (w, ctx, n) => write(w, n, ctx).then(then),
  });

  test("does not shorten a timer, while another writer's change does", async () => {
    const s = await controlling(writing(() => requeueAfter(60_000)));
    const widget = await s.create(Widget, 'a');
    await s.idle();
    expect(s.runs).toHaveLength(1);
    await widget.patch({ metadata: { labels: { a: '1' } } });
    await s.idle();
    expect(s.runs).toHaveLength(2);
  });

  test('does not revive a terminal error, even if it overtakes the reply', async () => {
    const s = await controlling(writing(() => Promise.reject(new TerminalError('no'))));
    const reply = s.proxy.holdReply(isWrite);
    await s.create(Widget, 'a');
    await reply.arrived;
    // Each watch delivers in order, so once a later object is in, the echo is too.
    await s.create(Widget, 'later');
    const children = async () => (await s.admin.list(ConfigMap, { namespace: s.namespace })).length;
    await expect.poll(async () => (await s.metric('belay_cache_objects')) - (await children())).toBe(2);
    reply.release();
    await s.idle();
    expect(s.runs.filter(({ name }) => name === 'a')).toHaveLength(1);
  });
});

test('a handler that changes its object on every run backs off in place of spinning', async () => {
  const clock = manualClock();
  const s = await controlling(
    { reconcile: (map, _, n) => map.patch({ data: { n: String(n) } }).then(() => {}) },
    { clock },
  );
  await s.create(ConfigMap, 'a');
  for (const ms of [5, 10, 20, 40]) {
    await expect
      .poll(s.queue)
      .toMatchObject([{ reason: 'echo', nextRun: new Date(clock.now() + ms).toISOString() }]);
    clock.advance(ms);
  }
  await s.ran(6);
});

test.each([
  ['elsewhere', { data: { theirs: '1' } }],
  ['that includes ours', { data: { ours: '2', theirs: '1' } }],
])(
  "another writer's change %s is not mistaken for the echo of a patch that changed nothing",
  async (_, change) => {
    const paused = gate();
    const s = await controlling({
      async reconcile(map, _, n) {
        if (n === 1) await paused.pass().then(() => map.patch({ data: { ours: change.data.ours ?? '1' } }));
        return requeueAfter(60_000);
      },
    });
    const map = await s.create(ConfigMap, 'a', { data: { ours: '1' } });
    await paused.reached;
    const watches = await s.lag();
    const { metadata } = await map.patch(change);
    paused.open();
    await expect.poll(s.queue).toMatchObject([{ reason: 'requeue' }]);
    expect(s.writes()[0].reply.metadata.resourceVersion).toBe(metadata.resourceVersion);
    watches.resume();
    await s.idle();
    expect(s.runs).toHaveLength(2);
  },
);

test('a deletion is never an echo', async () => {
  const s = await controlling({ reconcile: (map) => map.delete().then(() => requeueAfter(60_000)) });
  await s.create(ConfigMap, 'a', { metadata: { finalizers: ['example.com/theirs'] } });
  await s.idle();
  expect(s.runs.map(({ object }) => Boolean(object.metadata.deletionTimestamp))).toEqual([false, true]);
});

test('to another controller, the echo is an ordinary change', async () => {
  const s = await stage();
  const seen = [];
  const common = { for: ConfigMap, namespace: s.namespace };
  const writer = defineController({
    ...common,
    name: 'writer',
    reconcile: (map) => map.patch({ data: { a: '1' } }).then(() => {}),
  });
  const reader = defineController({
    ...common,
    name: 'reader',
    reconcile: (map) => (seen.push(map.object.data), requeueAfter(60_000)),
  });
  const manager = await s.manage([writer, reader]);
  await s.create(ConfigMap, 'a');
  await idle(manager);
  expect(seen).toEqual([undefined, { a: '1' }]);
  expect(s.proxy.watches().open).toBe(1);
});

test.each([
  ['stringData', (secret, n) => secret.patch({ stringData: { n: String(n) } })],
  [
    'a list with defaults, and a respelled value',
    ({ name }, n, ctx) => {
      const containers = [{ name: 'main', image: `image:${n}`, resources: { limits: { cpu: `0.${n}` } } }];
      const spec = { ...deploymentSpec, template: { ...deploymentSpec.template, spec: { containers } } };
      return ctx.applyChild(kinds.Deployment, { metadata: { name }, spec });
    },
  ],
])('an echo is recognised although the server stores something else than was sent: %s', async (_, write) => {
  const triggers = new Subject();
  const s = await controlling({
    for: Secret,
    triggers,
    reconcile: (secret, ctx, n) => write(secret, n, ctx).then(() => requeueAfter(60_000)),
  });
  const secret = await s.create(Secret, 'a');
  for (let i = 0; i < 4; i++) await s.idle().then(() => triggers.next(secret));
  await s.idle();
  expect(s.runs).toHaveLength(5);
});

test("a write by another object's run is not mistaken for the echo of a patch that changed nothing", async () => {
  const paused = gate();
  const s = await controlling((s) => ({
    watches: [{ kind: Secret }],
    before: () => s.create(Secret, 'shared', { metadata: { labels: { a: '1' } } }),
    async reconcile({ name }, ctx, n) {
      const shared = await ctx.get(Secret, { name: 'shared' });
      if (n === 1) await paused.pass();
      await shared.patch({ metadata: { labels: { [name]: '1' } } });
      return requeueAfter(60_000);
    },
  }));
  const watches = s.proxy.watches({ resource: 'secrets' });
  watches.pause();
  await s.create(ConfigMap, 'a');
  await paused.reached;
  await s.create(ConfigMap, 'b');
  await expect.poll(() => s.writes()[0]?.status).toBe(200);
  paused.open();
  await expect.poll(s.queue).toMatchObject([{ reason: 'requeue' }, { reason: 'requeue' }]);
  watches.resume();
  await s.idle();
  expect(s.runs.map(({ name }) => name)).toEqual(['a', 'b', 'a']);
});
