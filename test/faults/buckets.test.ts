import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { defineResource, kinds, requeueAfter } from '@belay/runtime';
import { Subject } from 'rxjs';
import { describe, expect, vi } from 'vitest';
import { parse } from 'yaml';
import { z } from 'zod';
import { formatStatus } from '../../packages/runtime/src/cli/status/text.ts';
import { Gate } from '../../packages/runtime/src/manager/election/gate.ts';
import { leaseSettings } from '../../packages/runtime/src/manager/election/record.ts';
import { bucketOf } from '../../packages/runtime/src/manager/election/roster.ts';
import { isWrite, recordingLogger } from '../support/cluster.ts';
import { eventually, failure, test, until, writesOnceAborted } from './scene.ts';

vi.setConfig({ maxConcurrency: 6 });

/** For tests in which a Lease has to run out. In the others it never does, however busy the machine. */
const BRIEF = { leaseDurationMs: 5000, renewDeadlineMs: 4500 };
const refuse = (status) => (exchange) => exchange.respond({ status, body: failure(status, 'Refused') });

/** A started replica. `buckets: undefined` is plain election. */
async function join(scene, buckets, { timings, prepare, ...options } = {}) {
  const lasting = { leaseDurationMs: 300_000, renewDeadlineMs: 200_000, retryPeriodMs: 300 };
  const leaderElection = { namespace: scene.namespace, buckets, ...lasting, ...timings };
  const replica = await scene.replica({ leaderElection, debug: true, ...options });
  prepare?.(replica.proxy);
  await replica.manager.start();
  const held = () => [...(replica.manager.inspect().buckets?.states.entries() ?? [])];
  const calls = () => replica.proxy.requests.filter(({ name, status }) => name === 'test' && status).length;
  return {
    ...replica,
    held: () => held().flatMap(([bucket, state]) => (state === 'running' ? [bucket] : [])),
    leads: async () => (await replica.metric('leader_election_master_status')) === 1,
    /** Lets it look at the gate this many more times. */
    async rounds(count) {
      const before = calls();
      await until(() => calls() >= before + count);
    },
  };
}

/** The gates of that many replicas, without their managers, so that a test can have many and step them itself. */
async function gatesOf(scene, count) {
  const { connection } = (await scene.replica()).manager.inspect();
  const { logger, problems } = recordingLogger();
  const leaderElection = { namespace: scene.namespace, leaseDurationMs: 300_000, renewDeadlineMs: 200_000 };
  const settings = leaseSettings({ name: 'test', leaderElection }, connection, logger);
  const gates = Array.from({ length: count }, () => new Gate(16, settings));
  return { gates, problems, renew: (gate) => gate.renew(false, new AbortController().signal) };
}

const shares = (replicas, sizes) =>
  eventually(() => expect(replicas.map((each) => each.held().length).sort()).toEqual(sizes));
const holderOf = async (scene, name = 'test') => (await scene.read(name, kinds.Lease)).spec.holderIdentity;

/** The nth name that falls in that bucket. Of two buckets, the second is the one that a newcomer gets. */
function nameIn({ namespace }, bucket, count = 2, nth = 0) {
  const names = Array.from({ length: 200 }, (_, i) => `map-${i}`);
  return names.filter((name) => bucketOf(`${namespace}/${name}`, count) === bucket)[nth];
}

describe.concurrent('buckets', () => {
  test('are shared evenly as replicas come and go, and no name runs in two places', async ({ scene }) => {
    const running = new Set();
    const overlaps = [];
    const lastOn = new Map();
    const on = (id) => ({
      controller: {
        async reconcile({ name }) {
          if (running.has(name)) overlaps.push(name);
          running.add(name);
          await sleep(100);
          running.delete(name);
          lastOn.set(name, id);
          return requeueAfter(1);
        },
      },
    });
    const names = [0, 1, 2, 3, 4, 5].map((bucket) => nameIn(scene, bucket, 6));
    for (const name of names) await scene.create(name);
    const a = await join(scene, 6, on('a'));
    await a.manager.firstPass();
    expect(lastOn.size).toBe(6);
    const b = await join(scene, 6, on('b'));
    await shares([a, b], [3, 3]);
    const c = await join(scene, 6, on('c'));
    await c.manager.firstPass();
    expect(c.held().map((bucket) => lastOn.get(names[bucket]))).toEqual(['c', 'c']);
    await shares([a, b, c], [2, 2, 2]);
    await eventually(async () =>
      expect([await a.leads(), await b.leads(), await c.leads()]).toEqual([false, false, true]),
    );
    const report = JSON.parse((await a.probe('/debug/queue')).text);
    expect(report.objects.map(({ object }) => bucketOf(object, 6)).sort()).toEqual(a.held());
    const status = formatStatus(report, `${scene.namespace}/${names[0]}`);
    expect(status).toContain('Of 6 buckets, this replica reconciles 0 1.');
    expect(status).toContain('is in bucket 0, which is given to this replica.');

    await c.manager.stop();
    await shares([a, b], [3, 3]);
    await until(() => ![...lastOn.values()].includes('c'));
    await until(b.leads);
    expect(overlaps).toEqual([]);
    expect([a, b, c].flatMap((each) => [...each.removals, ...each.problems()])).toEqual([]);
    const given = (replica) => replica.metric('belay_bucket_changes_total', { change: 'given' });
    expect(await Promise.all([a, b, c].map(given))).toEqual([4, 1, 2]);
    expect(await a.metric('belay_bucket_held')).toBe(3);

    await a.manager.stop();
    expect(await holderOf(scene)).toBe('belay-buckets-6');
    await b.manager.stop();
    const leases = await scene.admin.list(kinds.Lease, { namespace: scene.namespace });
    expect(leases.map(({ object }) => object.spec.holderIdentity)).toEqual(Array(8).fill(''));
  });

  test('move only once the giver has drained and the taker has caught up', async ({ scene }) => {
    const [stays, moves, deleted] = [nameIn(scene, 0), nameIn(scene, 1), nameIn(scene, 1, 2, 1)];
    const [entered, finish] = [Promise.withResolvers(), Promise.withResolvers()];
    const ran = [];
    async function reconcile(map) {
      ran.push(map.name);
      if (map.name !== moves) return;
      entered.resolve();
      await finish.promise;
      await map.patch({ data: { id: 'from the giver' } });
    }
    const doomed = await scene.create(deleted);
    await scene.create(moves);
    const giver = await join(scene, 2, { controller: { reconcile } });
    await entered.promise;
    const taker = await join(scene, 2);
    await until(() => taker.proxy.watches().open > 0);
    taker.proxy.watches().pause();
    await until(() => giver.held().length === 1);

    await scene.create(stays);
    await doomed.delete();
    await until(() => ran.includes(stays) && giver.removals.length > 0);
    await taker.rounds(3);
    expect([taker.held(), taker.seen.size]).toEqual([[], 0]);
    finish.resolve();
    expect((await until(() => taker.seen.get(moves))).data).toEqual({ id: 'from the giver' });
    expect([...taker.seen.keys()]).toEqual([moves]);
    expect([giver.removals, taker.removals]).toEqual([[`${deleted} deleted`], []]);
    expect(ran.filter((name) => name === moves)).toHaveLength(1);
  });

  test("take their objects' timers, watches, triggers and finalizers with them", async ({ scene }) => {
    const name = nameIn(scene, 1);
    const triggers = new Subject();
    const calls = [];
    const on = (id) => ({
      controller: {
        triggers,
        finalizer: 'example.com/test',
        finalize: () => void calls.push(`${id} finalize`),
        async reconcile(_, ctx) {
          await ctx.get(kinds.Secret, { name: 'absent' });
          calls.push(id);
          return requeueAfter(600_000);
        },
      },
    });
    const map = await scene.create(name);
    const giver = await join(scene, 2, on('giver'));
    await giver.manager.firstPass();
    const holdings = ({ queued, caches }) => [queued.length, caches.length];
    expect(holdings(giver.manager.inspect())).toEqual([1, 2]);
    const taker = await join(scene, 2, on('taker'));
    await taker.manager.firstPass();
    expect(holdings(giver.manager.inspect())).toEqual([0, 1]);

    calls.length = 0;
    triggers.next({ namespace: scene.namespace, name });
    await until(() => calls.length > 0);
    await map.delete();
    await until(() => taker.removals.length > 0);
    expect([calls, giver.removals]).toEqual([['taker', 'taker finalize'], []]);
  });

  test('do not wait for the Lease of a replica that has left the roster to expire', async ({ scene }) => {
    const leaver = await join(scene, 2);
    const taker = await join(scene, 2);
    await shares([leaver, taker], [1, 1]);
    leaver.proxy.intercept(({ name }) => name?.startsWith('bucket'), refuse(500));
    await leaver.manager.stop();
    await shares([taker], [2]);
  });

  test('stay with a handler that ignores its signal, and go on working there', async ({ scene }) => {
    const [stubborn, other] = [nameIn(scene, 1), nameIn(scene, 1, 2, 1)];
    const finish = Promise.withResolvers();
    const signals = new Map();
    const reconcile = ({ name }, { signal }) => (
      signals.set(name, signal),
      name === stubborn ? finish.promise : undefined
    );
    await scene.create(stubborn);
    await join(scene, 2, { timings: BRIEF, drainTimeoutMs: 50, controller: { reconcile } });
    await until(() => signals.has(stubborn));
    const taker = await join(scene, 2, { timings: BRIEF });
    await until(() => signals.get(stubborn).aborted);
    await scene.create(other);
    await until(() => signals.has(other));
    expect(taker.seen.size).toBe(0);
    finish.resolve();
    await until(() => taker.seen.size === 2);
  });

  test('are left to expire, with the gate, after a write that got no reply', async ({ scene }) => {
    await scene.create(nameIn(scene, 1));
    const reconcile = (map) => map.patch({ data: { late: 'yes' } }).then(() => {});
    let write;
    const prepare = (proxy) => (write = proxy.hold({ resource: 'configmaps', verb: 'patch' }));
    const only = await join(scene, 2, { prepare, drainTimeoutMs: 50, controller: { reconcile } });
    await write.arrived;
    await only.manager.stop();
    const holders = await Promise.all(
      ['test', 'bucket0.test', 'bucket1.test'].map((name) => holderOf(scene, name)),
    );
    expect(holders.map(Boolean)).toEqual([true, false, true]);
  });

  test('are all lost with the gate, which is one warning, also under the longest name', async ({ scene }) => {
    const name = 'n'.repeat(63);
    const only = await join(scene, 4, { name });
    await shares([only], [4]);
    const gate = await scene.admin.get(kinds.Lease, { namespace: scene.namespace, name });
    await gate.patch({ spec: { holderIdentity: 'another' } });
    await until(async () => (await only.metric('belay_bucket_changes_total', { change: 'lost' })) === 4);
    expect(only.problems()).toEqual([expect.stringContaining('It is now held by another.')]);
  });

  test('are lost one by one, which refuses their writes and ends nothing else', async ({ scene }) => {
    const [kept, lost] = [nameIn(scene, 0), nameIn(scene, 1)];
    const order = [];
    const otherLost = Promise.withResolvers();
    async function reconcile(map, ctx) {
      if (map.name === kept) {
        await otherLost.promise;
        await map.patch({ data: { ok: 'yes' } });
        return;
      }
      if (order.length > 0) return void order.push('again');
      await writesOnceAborted(order)(map, ctx);
      otherLost.resolve();
      const metadata = { namespace: scene.namespace, name: 'late' };
      await only.manager.client.create(kinds.Secret, { metadata }).catch(({ code }) => order.push(code));
    }
    for (const name of [kept, lost]) await scene.create(name);
    const only = await join(scene, 2, { timings: BRIEF, controller: { reconcile } });
    await until(() => order.length > 0);
    const mend = only.proxy.intercept({ name: 'bucket1.test' }, refuse(500));
    await until(async () => (await scene.read(kept)).data && order.length === 3);
    expect(only.held()).toEqual([0]);
    await only.manager.client.create(kinds.Secret, {
      metadata: { namespace: scene.namespace, name: 'fine' },
    });
    mend();
    await until(() => order.includes('again'));
    expect(order).toEqual(['running', 'BELAY_LEASE_LOST', 'BELAY_LEASE_LOST', 'again']);
    expect([only.removals, await only.metric('belay_bucket_changes_total', { change: 'lost' })]).toEqual([
      [],
      1,
    ]);
  });

  test('of a replica that is cut off move after one lease duration, and come back with it', async ({
    scene,
  }) => {
    const order = [];
    await scene.create(nameIn(scene, 0));
    const reconcile = (map, ctx) => (order.length > 0 ? undefined : writesOnceAborted(order)(map, ctx));
    const cutOff = await join(scene, 2, { timings: BRIEF, controller: { reconcile } });
    await until(() => order.length > 0);
    const other = await join(scene, 2, { controller: { reconcile: () => void order.push('takeover') } });
    await shares([cutOff, other], [1, 1]);
    const mend = cutOff.proxy.intercept({ resource: 'leases' }, (exchange) => exchange.hang());
    await until(() => order.includes('takeover'));
    expect(order).toEqual(['running', 'BELAY_LEASE_LOST', 'takeover']);
    // It did not watch the bucket's Lease for a second duration, which would have taken over thirty reads.
    const reads = other.sent('get').filter(({ name }) => name === 'bucket0.test');
    expect(reads.length).toBeLessThan(3);
    mend();
    await shares([cutOff, other], [1, 1]);
    const { annotations } = (await scene.read('test', kinds.Lease)).metadata;
    expect(Object.keys(annotations).filter((key) => key.includes('heartbeat'))).toHaveLength(2);
  });

  test('leave the CRDs to the newest replica, which adds to them before it reconciles', async ({ scene }) => {
    const names = { apiVersion: `${scene.namespace}.example.com/v1`, kind: 'Part', plural: 'parts' };
    const release = (spec) => [defineResource({ ...names, namespaced: true, spec: z.object(spec) })];
    await scene.create(nameIn(scene, 1));
    const old = await join(scene, 2, { crds: release({}) });
    await old.manager.firstPass();
    let write;
    const prepare = (proxy) =>
      (write = proxy.hold((request) => request.resource === 'customresourcedefinitions' && isWrite(request)));
    const next = await join(scene, 2, { crds: release({ size: z.number().optional() }), prepare });
    await write.arrived;
    await next.rounds(3);
    expect([await old.leads(), await next.leads(), next.seen.size]).toEqual([false, true, 0]);
    write.release();
    await until(() => next.seen.size === 1);
  });

  test('are not reconciled before the CRDs have the new fields, by a replica that does not lead', async ({
    scene,
  }) => {
    const names = { apiVersion: `${scene.namespace}.example.com/v1`, kind: 'Part', plural: 'parts' };
    const release = (spec) => [defineResource({ ...names, namespaced: true, spec: z.object(spec) })];
    await scene.admin.create(kinds.CustomResourceDefinition, release({})[0].crd);
    await scene.create('a');
    const prepare = (proxy) => proxy.intercept({ name: 'leader.test' }, refuse(500));
    const next = await join(scene, 2, { crds: release({ size: z.number().optional() }), prepare });
    await until(() => next.seen.size === 1);
    const crd = await scene.admin.get(kinds.CustomResourceDefinition, {
      name: `parts.${scene.namespace}.example.com`,
    });
    expect(JSON.stringify(crd.object.spec)).toContain('"size"');
  });

  test('are taken although a cache that a handler has read can no longer be listed', async ({ scene }) => {
    const giver = await join(scene, 2);
    const [reader, other] = [nameIn(scene, 1), nameIn(scene, 0)];
    const log = [];
    const triggers = new Subject();
    async function reconcile({ name }, ctx) {
      if (name !== reader) return void log.push(name);
      log.push(
        await ctx.get(kinds.Secret, { name }).then(
          () => 'read',
          ({ statusCode }) => statusCode,
        ),
      );
    }
    const taker = await join(scene, 2, { controller: { reconcile, triggers } });
    await until(() => taker.held().length === 1);
    await Promise.all([scene.create(reader), scene.create(other)]);
    await until(() => log.includes('read'));

    const allow = taker.proxy.intercept({ resource: 'secrets' }, refuse(403));
    await giver.manager.stop();
    await until(() => log.includes(other));
    // That cache may lack what the giver wrote, so it must not be read.
    triggers.next({ namespace: scene.namespace, name: reader });
    await until(() => log.at(-1) === 403);
    allow();
    await until(() => (triggers.next({ namespace: scene.namespace, name: reader }), log.at(-1) === 'read'));
  });

  test('that are lost while catching up do not end the process', async ({ scene }) => {
    const replica = await join(scene, 2, { timings: BRIEF, syncTimeoutMs: 6000 });
    await replica.manager.firstPass();
    const other = await join(scene, 2, { timings: BRIEF });
    await shares([replica, other], [1, 1]);
    const list = replica.proxy.hold({ verb: 'list' });
    await other.manager.stop();
    await list.arrived;
    const allow = replica.proxy.intercept({ resource: 'leases' }, refuse(500));
    await sleep(6500);
    allow();
    list.release();
    await shares([replica], [2]);
  });

  test('that are fewer than the replicas leave some to stand by', async ({ scene }) => {
    const replicas = await Promise.all([1, 2, 3].map(() => join(scene, 1)));
    await Promise.all(replicas.map(({ manager }) => manager.firstPass()));
    await shares(replicas, [0, 0, 1]);
    expect(await Promise.all(replicas.map((each) => each.ready()))).toEqual([true, true, true]);
    const holder = replicas.find((each) => each.held().length > 0);
    await holder.manager.stop();
    await shares(replicas, [0, 0, 1]);
  });
});

describe.concurrent('the gate', () => {
  test.for([
    [undefined, 4],
    [4, undefined],
    [4, 2],
  ])('lets a rolling update from %s buckets to %s finish, with no overlap', async ([from, to], { scene }) => {
    await scene.create('a');
    const old = [await join(scene, from), await join(scene, from)];
    await until(() => old.some(({ seen }) => seen.size > 0));
    const next = [];
    for (const replica of old) {
      next.push(await join(scene, to));
      await next.at(-1).rounds(2);
      for (const each of next) {
        expect(await each.ready()).toBe(true);
        expect([each.seen.size, each.proxy.requests.filter(isWrite)]).toEqual([0, []]);
      }
      await replica.manager.stop();
      // The released Lease of plain election goes to whoever asks first, and nothing more needs to be shown.
      if (!from) break;
    }
    await old[1].manager.stop();
    await until(() => next.some(({ seen }) => seen.size > 0));
  });

  test('cannot be taken until the buckets that are held under it have been aborted', async ({ scene }) => {
    const order = [];
    await scene.create('a');
    const first = await join(scene, 2, {
      timings: BRIEF,
      controller: { reconcile: writesOnceAborted(order) },
    });
    await until(() => order.length > 0);
    await join(scene, undefined, { controller: { reconcile: () => void order.push('takeover') } });
    // The buckets' own Leases are still renewed.
    const mend = first.proxy.intercept({ name: 'test' }, refuse(500));
    await until(() => order.includes('takeover'));
    mend();
    await first.rounds(3);
    expect([order, first.held()]).toEqual([['running', 'BELAY_LEASE_LOST', 'takeover'], []]);
  });

  test('lets twenty replicas join at the same moment, and leave at the same moment', async ({ scene }) => {
    const { gates, problems, renew } = await gatesOf(scene, 20);
    await Promise.all(gates.map(renew));
    expect(gates.filter(({ term }) => term?.isRunning).length).toBe(20);
    await Promise.all(gates.map((gate) => gate.leave(false)));
    expect([await holderOf(scene), problems()]).toEqual(['', []]);
  });

  test('that has been deleted is no proof that its members have stopped', async ({ scene }) => {
    const { gates, renew } = await gatesOf(scene, 2);
    const [first, second] = gates;
    for (const gate of [first, second, first]) await renew(gate);
    await (await scene.admin.get(kinds.Lease, { namespace: scene.namespace, name: 'test' })).delete();
    for (const gate of [first, first]) await renew(gate);
    expect([first.members.length, first.hasOutlived(second.identity)]).toEqual([1, false]);
  });

  test('is left alone while the released version holds it, and taken when that lets go', async ({
    scene,
  }) => {
    const recorded = new URL('../release/c2ec142/stored.yaml', import.meta.url);
    const { heldLease, releasedLease } = parse(readFileSync(recorded, 'utf8'));
    const lease = await scene.create(
      'test',
      { spec: { ...heldLease.spec, leaseDurationSeconds: 300 } },
      kinds.Lease,
    );
    const next = await join(scene, 2);
    await next.rounds(3);
    expect([await next.ready(), next.proxy.requests.filter(isWrite)]).toEqual([true, []]);
    await lease.patch({ spec: releasedLease.spec });
    await shares([next], [2]);

    // That version waits for as long as the Lease has a holder, and its spec changes within its duration.
    const { spec } = await scene.read('test', kinds.Lease);
    expect(spec).toMatchObject({ holderIdentity: 'belay-buckets-2', leaseDurationSeconds: 300 });
    await next.rounds(2);
    expect((await scene.read('test', kinds.Lease)).spec).not.toEqual(spec);
  });

  test('lasts as long as the longest lease of any member', async ({ scene }) => {
    const seconds = async () => (await scene.read('test', kinds.Lease)).spec.leaseDurationSeconds;
    const patient = await join(scene, 2);
    await patient.manager.firstPass();
    await (await join(scene, 2, { timings: BRIEF })).rounds(3);
    expect(await seconds()).toBe(300);
    await patient.manager.stop();
    expect(await seconds()).toBe(5);
  });

  test('is not released by the last replica if another joins meanwhile', async ({ scene }) => {
    const last = await join(scene, 2);
    await last.manager.firstPass();
    const release = last.proxy.hold(
      ({ name, body }) => name === 'test' && body?.some?.(({ value }) => value === ''),
    );
    const stopped = last.manager.stop();
    await release.arrived;
    const newcomer = await join(scene, 2);
    await shares([newcomer], [2]);
    release.release();
    await stopped;
    await newcomer.rounds(2);
    expect([await holderOf(scene), newcomer.problems()]).toEqual(['belay-buckets-2', []]);
  });

  test('does not strike off a member whose heartbeat arrives at the last moment', async ({ scene }) => {
    const late = await join(scene, 2, { timings: BRIEF });
    await late.manager.firstPass();
    const judge = await join(scene, 2);
    await shares([late, judge], [1, 1]);
    const strike = judge.proxy.hold(({ body }) => body?.some?.(({ op }) => op === 'remove'));
    const mend = late.proxy.intercept({ name: 'test' }, refuse(500));
    const request = await strike.arrived;
    mend();
    await late.rounds(2);
    strike.release();
    expect(await until(() => request.status)).toBe(422);
  });

  test("keeps a replica from being ready while its RBAC lacks the buckets' Leases", async ({ scene }) => {
    await until((await join(scene, undefined)).leads);
    const prepare = (proxy) => proxy.intercept(({ name }) => name?.endsWith('.test'), refuse(403));
    const waiting = await join(scene, 2, { prepare });
    await until(async () => /\[-\] lease: .*bucket1\.test/.test((await waiting.probe('/readyz')).text));
  });

  test.for([0, 1.5, 257, '16'])('refuses %j buckets', async (buckets, { scene }) => {
    await expect(join(scene, buckets)).rejects.toThrow("'buckets' must be a whole number from 1 to 256");
  });
});
