import { once } from 'node:events';
import { defineController, kinds } from '@belay/runtime';
import { idle } from '@belay/runtime/testing';
import { describe, expect, test } from 'vitest';
import { gate, podSpec, stage } from '../support/cluster.ts';
import { livingIn, probe } from '../support/sidecar.ts';

const LASTING = { leaseDurationMs: 300_000, renewDeadlineMs: 200_000, retryPeriodMs: 30 };
const LISTS = { resource: 'configmaps', verb: 'list' };
const codeOf = (promise) =>
  promise.then(
    () => 'written',
    ({ code }) => code,
  );

/** One replica, in the Pod `app-0`, with the ConfigMap `a`. A rival holds the Lease until the test calls `vacate`. */
async function contest() {
  const s = await stage();
  const [pod, map] = await Promise.all([
    s.create(kinds.Pod, 'app-0', { spec: podSpec }),
    s.create(kinds.ConfigMap, 'a'),
  ]);
  const rival = { spec: { holderIdentity: 'rival', leaseDurationSeconds: 300 } };
  const lease = await s.create(kinds.Lease, 'test', rival);
  livingIn(pod);
  const controller = (name, options) =>
    defineController({ name, for: kinds.ConfigMap, namespace: s.namespace, ...options });
  const answers = [];
  return {
    ...s,
    pod,
    map,
    answers,
    leaderOnly: (reconcile) => controller('leader-only', { reconcile }),
    everywhere: (reconcile = (_, ctx) => void answers.push(ctx.isLeader())) =>
      controller('everywhere', { needsLeaderElection: false, reconcile }),
    start: (controllers, options) =>
      s.manage(controllers, { sidecar: true, leaderElection: LASTING, ...options }),
    vacate: () => lease.patch({ spec: { holderIdentity: '' } }),
    depose: () => lease.patch(rival),
    holder: async () => (await s.read(kinds.Lease, 'test')).spec.holderIdentity,
    said: (text) => expect.poll(() => s.lines.some(({ msg }) => msg.includes(text))).toBe(true),
    probes: ({ port }) =>
      Promise.all(['/healthz', '/readyz'].map(async (path) => (await probe(port, path)).status)),
  };
}

describe('a sidecar in an election', () => {
  test('is ready after the first pass of the work that every replica does, whatever the Lease does', async () => {
    const s = await contest();
    s.proxy.intercept({ resource: 'leases' }, (exchange) => exchange.respond({ status: 403, body: {} }));
    const held = gate();
    const led = [];
    const manager = await s.start([s.everywhere(() => held.pass()), s.leaderOnly(() => void led.push(1))]);
    await Promise.all([held.reached, s.said('Cannot claim the lease')]);
    expect(await s.probes(manager)).toEqual([200, 503]);
    held.open();
    await manager.firstPass();
    expect([await s.probes(manager), led]).toEqual([[200, 200], []]);
  });

  test('catches up before each term, and stays ready meanwhile', async () => {
    const s = await contest();
    const seen = [];
    const leaderOnly = s.leaderOnly(({ object }) => void seen.push(object.data?.term));
    const manager = await s.start([s.everywhere(), leaderOnly]);
    await manager.firstPass();
    for (const term of ['first', 'second']) {
      s.proxy.watches({ resource: 'configmaps' }).pause();
      await s.map.patch({ data: { term } });
      const list = s.proxy.hold(LISTS);
      await s.vacate();
      await list.arrived;
      expect([await s.probes(manager), s.answers.at(-1)]).toEqual([[200, 200], false]);
      list.release();
      await expect.poll(() => [seen.at(-1), s.answers.at(-1)]).toEqual([term, true]);
      await s.depose();
      await expect.poll(() => s.answers.at(-1)).toBe(false);
    }
    expect(seen).toEqual(['first', 'second']);
  });

  test("that is deposed has its leader's reconciles aborted and refused, while the others write on", async () => {
    const s = await contest();
    const [leading, deposed] = [gate(), gate()];
    const results = [];
    const leaderOnly = s.leaderOnly(async (map, ctx) => {
      void leading.pass();
      await once(ctx.signal, 'abort');
      results.push(await codeOf(map.patch({ data: { late: 'yes' } })));
      results.push(await codeOf(manager.pod.patch({ metadata: { labels: { late: 'yes' } } })));
      await deposed.pass();
    });
    const copy = s.everywhere(async ({ object }, ctx) => {
      if (object.data) await ctx.pod.patch({ metadata: { labels: object.data } });
    });
    const manager = await s.start([leaderOnly, copy]);
    await s.vacate();
    await leading.reached;
    await s.depose();
    await deposed.reached;
    expect(results).toEqual(['BELAY_LEASE_LOST', 'BELAY_LEASE_LOST']);

    await s.map.patch({ data: { copied: 'yes' } });
    await expect
      .poll(async () => (await s.read(kinds.Pod, 'app-0')).metadata.labels)
      .toEqual({ copied: 'yes' });
    deposed.open();
    await idle(manager);
    expect(await codeOf(manager.pod.patch({ metadata: { labels: { later: 'yes' } } }))).toBe('written');
    expect(await s.probes(manager)).toEqual([200, 200]);
    expect(s.problems()).toEqual([expect.stringContaining('It is now held by rival.')]);
  });

  test("that leads again still refuses the manager's writes while a handler of the last term runs", async () => {
    const s = await contest();
    const stuck = gate();
    const write = () => codeOf(manager.pod.patch({ metadata: { labels: { late: 'yes' } } }));
    const results = [];
    const leaderOnly = s.leaderOnly(async () => {
      await stuck.pass();
      results.push(await write());
    });
    const manager = await s.start([leaderOnly, s.everywhere()]);
    await s.vacate();
    await stuck.reached;
    await s.depose();
    await expect.poll(() => s.answers.at(-1)).toBe(false);
    await s.vacate();
    await expect.poll(() => s.answers.at(-1)).toBe(true);
    stuck.open();
    // The second is the new term's reconcile of the same object, which has waited for the first.
    await expect.poll(() => results).toEqual(['BELAY_LEASE_LOST', 'written']);
  });

  test('that loses the Lease while catching up catches up afresh in its next term', async () => {
    const s = await contest();
    const seen = [];
    await s.start([s.leaderOnly(({ object }) => void seen.push(object.data?.term))]);
    s.proxy.watches({ resource: 'configmaps' }).pause();
    const list = s.proxy.hold(LISTS);
    await s.vacate();
    await list.arrived;
    await s.depose();
    await s.said('It is now held by rival');
    list.release();
    await expect
      .poll(() => s.proxy.requests.findLast(({ resource }) => resource === 'configmaps').verb)
      .toBe('watch');
    s.proxy.watches({ resource: 'configmaps' }).pause();
    await s.map.patch({ data: { term: "the rival's" } });
    await s.vacate();
    await expect.poll(() => seen).toEqual(["the rival's"]);
  });

  test('refuses a handle that the leader has kept, from the moment that its Pod is gone', async () => {
    const s = await contest();
    const kept = Promise.withResolvers();
    const stuck = gate();
    const aborted = Promise.withResolvers();
    const manager = await s.start([
      s.leaderOnly((map) => kept.resolve(map)),
      s.everywhere(async (_, { signal }) => {
        signal.addEventListener('abort', aborted.resolve);
        await stuck.pass();
      }),
    ]);
    await s.vacate();
    const map = await kept.promise;
    await Promise.all([s.pod.delete({ gracePeriodSeconds: 0 }), aborted.promise]);
    expect(await codeOf(map.patch({ data: { late: 'yes' } }))).toBe('BELAY_STOPPED');
    stuck.open();
    expect((await manager.done).reason).toBe('pod-lost');
  });

  test('that cannot catch up gives up the Lease, lives on, and leads later', async () => {
    const s = await contest();
    const leaderElection = { leaseDurationMs: 1000, renewDeadlineMs: 900, retryPeriodMs: 30 };
    const manager = await s.start([s.everywhere()], { leaderElection, syncTimeoutMs: 1500 });
    const heal = s.proxy.intercept(LISTS, (exchange) => exchange.reset());
    await s.vacate();
    await s.said('Gave up the lease');
    expect([(await probe(manager.port, '/healthz')).status, s.answers]).toEqual([200, [false]]);
    heal();
    await expect.poll(() => s.answers.at(-1)).toBe(true);
  });

  test('still ends when its Pod is replaced, and calls no onStop', async () => {
    const s = await contest();
    const calls = [];
    const manager = await s.start([s.everywhere()], { onStop: () => calls.push(1) });
    await s.vacate();
    await expect.poll(() => s.answers.at(-1)).toBe(true);
    await s.replace(kinds.Pod, s.pod, { spec: podSpec });
    expect([(await manager.done).reason, calls, await s.holder()]).toEqual(['pod-lost', [], '']);
  });
});

describe('ctx.isLeader', () => {
  test('ties a reconcile that was told yes to the term', async () => {
    const s = await contest();
    const told = gate();
    const results = [];
    await s.start([
      s.everywhere(async (_, ctx) => {
        if (!ctx.isLeader()) return void results.push('follows');
        void told.pass();
        await once(ctx.signal, 'abort');
        results.push(await codeOf(ctx.pod.patch({ metadata: { labels: { role: 'leader' } } })));
      }),
    ]);
    await s.vacate();
    await told.reached;
    await s.depose();
    await expect.poll(() => results).toEqual(['follows', 'BELAY_LEASE_LOST', 'follows']);
  });

  test("refuses the manager's writes while a reconcile that was told yes outlives the term", async () => {
    const s = await contest();
    const told = gate();
    const results = [];
    const label = (role) => codeOf(manager.pod.patch({ metadata: { labels: { role } } }));
    const role = s.everywhere(async (_, ctx) => {
      if (ctx.isLeader()) {
        void told.pass();
        await once(ctx.signal, 'abort');
        results.push(await label('leader'));
      } else if (results.length > 0) results.push(await label('follower'));
    });
    const manager = await s.start([role]);
    await s.vacate();
    await told.reached;
    await s.depose();
    await expect.poll(() => results).toEqual(['BELAY_LEASE_LOST', 'written']);
  });

  test('refuses the write of a reconcile that was paused past the deadline, before any timer has fired', async () => {
    const s = await contest();
    const result = Promise.withResolvers();
    const leaderElection = { leaseDurationMs: 1000, renewDeadlineMs: 900, retryPeriodMs: 30 };
    const paused = s.everywhere(async (_, ctx) => {
      if (!ctx.isLeader()) return;
      // With idle connections at hand, the write can leave in this turn of the event loop.
      await Promise.all([ctx.pod.get(), ctx.pod.get(), ctx.pod.get()]);
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 950);
      result.resolve(await codeOf(ctx.pod.patch({ metadata: { labels: { role: 'leader' } } })));
    });
    await s.start([paused], { leaderElection });
    await s.vacate();
    expect(await result.promise).toBe('BELAY_LEASE_LOST');
    await s.client.get(kinds.Pod, s.pod);
    expect(s.writes().filter(({ resource }) => resource === 'pods')).toEqual([]);
  });

  test('says no to a reconcile whose object is from before the catching up, and runs it again', async () => {
    const s = await contest();
    const held = gate();
    await s.start([s.everywhere((_, ctx) => held.pass().then(() => void s.answers.push(ctx.isLeader())))]);
    await held.reached;
    await s.vacate();
    await s.said('Caught up');
    held.open();
    await expect.poll(() => s.answers).toEqual([false, true]);
  });

  test.for([
    { where: 'an operator', election: {}, expected: [false, true] },
    { where: 'an operator with buckets', election: { buckets: 2 }, expected: [false, true] },
    { where: 'a manager without an election', expected: [true] },
  ])('works in $where, beside a controller that needs the Lease', async ({ election, expected }) => {
    const s = await contest();
    const led = [];
    const leaderElection = election && { ...LASTING, ...election, namespace: s.namespace };
    await s.start([s.everywhere(), s.leaderOnly(() => void led.push(1))], { sidecar: false, leaderElection });
    await expect.poll(() => s.answers).toEqual(expected.slice(0, 1));
    if (election) expect(led).toEqual([]);
    await s.vacate();
    await expect.poll(() => [s.answers, led.length]).toEqual([expected, 1]);
  });
});

describe('onStop', () => {
  test('writes to the Pod after the last reconcile, and before the Lease is released', async () => {
    const s = await contest();
    const marking = gate();
    const mark = s.leaderOnly(async (_, ctx) => {
      await marking.pass();
      await ctx.pod.patch({ metadata: { labels: { role: 'leader' } } });
    });
    const holders = [];
    async function onStop({ pod }) {
      await pod.patch({ metadata: { labels: { role: null } } });
      holders.push(await s.holder());
    }
    const manager = await s.start([mark], { onStop, drainTimeoutMs: 30_000 });
    await s.vacate();
    await marking.reached;
    const leader = await s.holder();
    const stopped = manager.stop();
    marking.open();
    await stopped;
    expect(s.writes().filter(({ resource }) => resource === 'pods')).toHaveLength(2);
    expect((await s.read(kinds.Pod, 'app-0')).metadata.labels).toBeUndefined();
    expect([holders, await s.holder(), s.problems()]).toEqual([[leader], '', []]);
  });

  test.for([
    ['throws', () => JSON.parse('{'), 'JSON'],
    ['hangs', () => new Promise(() => {}), 'ran past drainTimeoutMs'],
  ])('that %s does not hold up the stop, and the Lease is left to expire', async ([, onStop, message]) => {
    const s = await contest();
    const manager = await s.start([s.everywhere()], { onStop });
    await s.vacate();
    await expect.poll(() => s.answers.at(-1)).toBe(true);
    await manager.stop();
    expect(s.problems()).toEqual([expect.stringContaining(message)]);
    expect([(await manager.done).reason, Boolean(await s.holder())]).toEqual(['stopped', true]);
  });
});
