import { rmSync } from 'node:fs';
import { hostname } from 'node:os';
import { kinds } from '@belay/runtime';
import { describe, expect, vi } from 'vitest';
import { findBinary } from '../../packages/runtime/src/testing/control-plane/binaries.ts';
import { Sandbox } from '../../packages/runtime/src/testing/control-plane/sandbox.ts';
import { isWrite } from '../support/cluster.ts';
import { test } from './operator.ts';
import { eventually, failure, until, writesOnceAborted } from './scene.ts';

vi.setConfig({ maxConcurrency: 8 });

const LEASE = { resource: 'leases' };
const RENEWAL = { resource: 'leases', verb: 'update' };
/** For tests in which a lease has to run out. In the others it never does, however busy the machine. */
const brief = ({ namespace }) => ({
  namespace,
  leaseDurationMs: 6000,
  renewDeadlineMs: 4000,
  retryPeriodMs: 250,
});
const lasting = ({ namespace }) => ({
  namespace,
  leaseDurationMs: 300_000,
  renewDeadlineMs: 200_000,
  retryPeriodMs: 250,
});

const leaseOf = (scene) => scene.admin.get(kinds.Lease, { namespace: scene.namespace, name: 'test' });
const record = async (scene) => (await leaseOf(scene)).object.spec;
const leads = async (replica) => (await replica.metric('leader_election_master_status')) === 1;
const leaseCalls = ({ proxy }) =>
  proxy.requests.filter(({ resource, status }) => resource === 'leases' && status);

async function leader(scene, leaderElection, options = {}) {
  const replica = await scene.running({ leaderElection, ...options });
  await until(() => leads(replica));
  return replica;
}

async function moreLeaseCalls(replica, count) {
  const before = leaseCalls(replica).length;
  await until(() => leaseCalls(replica).length >= before + count);
}

describe.concurrent('leader election', () => {
  test('shares a Lease with kube-controller-manager, in both directions', async ({
    scene,
    onTestFinished,
  }) => {
    const first = await leader(scene, brief(scene));
    const { holderIdentity: ours } = await record(scene);
    const sandbox = new Sandbox();
    onTestFinished(() => sandbox.close());
    const rival = { proxy: await scene.proxy() };
    const program = sandbox.run(findBinary('kube-controller-manager'), [
      `--kubeconfig=${rival.proxy.kubeconfig}`,
      '--secure-port=0',
      '--controllers=ttl',
      `--leader-elect-resource-namespace=${scene.namespace}`,
      '--leader-elect-resource-name=test',
      '--leader-elect-lease-duration=6s',
      '--leader-elect-renew-deadline=5s',
      '--leader-elect-retry-period=250ms',
    ]);
    /** Has the standby look on for longer than a lease. */
    async function waitsItsTurn(standby) {
      await moreLeaseCalls(standby, 1);
      const end = performance.now() + 6000;
      await until(() => performance.now() > end);
      await moreLeaseCalls(standby, 1);
      expect(leaseCalls(standby).filter(isWrite)).toEqual([]);
    }

    await waitsItsTurn(rival);
    await first.manager.stop();
    await until(async () => ![ours, ''].includes((await record(scene)).holderIdentity));
    const second = await scene.running({ leaderElection: brief(scene) });
    await waitsItsTurn(second);
    await program.kill();
    await until(() => leads(second));
    expect((await record(scene)).leaseTransitions).toBe(2);
  });

  test("writes client-go's record, and one of several rivals wins", async ({ scene }) => {
    const rivals = await Promise.all([1, 2, 3].map(() => scene.replica({ leaderElection: lasting(scene) })));
    const gates = rivals.map(({ proxy }) => proxy.hold({ ...LEASE, verb: 'create' }));
    await Promise.all(rivals.map(({ manager }) => manager.start()));
    await Promise.all(gates.map(({ arrived }) => arrived));
    for (const gate of gates) gate.release();
    await Promise.all(rivals.map((rival) => moreLeaseCalls(rival, 3)));

    expect((await Promise.all(rivals.map(leads))).filter(Boolean)).toHaveLength(1);
    expect(rivals.flatMap((rival) => rival.problems())).toEqual([]);
    const microTime = expect.stringMatching(/:\d\d\.\d{6}Z$/);
    expect(await record(scene)).toEqual({
      holderIdentity: expect.stringContaining(`${hostname()}_`),
      leaseDurationSeconds: 300,
      leaseTransitions: 0,
      acquireTime: microTime,
      renewTime: microTime,
    });
  });

  test('leaves a standby warm, ready and silent until the lease is released', async ({ scene }) => {
    const first = await leader(scene, lasting(scene));
    const standby = await scene.running({ leaderElection: { ...lasting(scene), retryPeriodMs: 1000 } });
    await scene.create('a');
    await until(async () => (await standby.metric('belay_cache_objects')) === 1);
    await moreLeaseCalls(standby, 1);
    expect(await standby.ready()).toBe(true);
    expect([standby.seen.size, standby.proxy.requests.filter(isWrite)]).toEqual([0, []]);

    await first.manager.stop();
    const released = leaseCalls(first).at(-1).reply.spec;
    expect(released).toMatchObject({ holderIdentity: '', leaseDurationSeconds: 1 });
    await until(standby.equalsServer);
    // One to start, and one to catch up.
    expect(standby.sent('list')).toHaveLength(2);
    const { acquireTime, leaseTransitions } = await record(scene);
    expect(leaseTransitions).toBe(1);
    // 2.2 retry periods, and as much again for a busy machine.
    expect(Date.parse(acquireTime) - Date.parse(released.renewTime)).toBeLessThan(2 * 2200);
  });

  test("makes a newcomer wait a whole lease by its own clock, whatever the holder's says", async ({
    scene,
  }) => {
    const spec = {
      holderIdentity: 'other',
      leaseDurationSeconds: 2,
      renewTime: '2001-01-01T00:00:00.000000Z',
    };
    await scene.create('test', { spec }, kinds.Lease);
    const began = Date.now();
    await leader(scene, lasting(scene));
    expect(Date.parse((await record(scene)).acquireTime) - began).toBeGreaterThanOrEqual(2000);
  });

  test('outlasts a lost reply, a failed renewal, and an edited or deleted Lease', async ({ scene }) => {
    const r = await leader(scene, lasting(scene));
    const { holderIdentity } = await record(scene);
    r.proxy.intercept(RENEWAL, (exchange) => exchange.forward().then(() => exchange.reset()), { once: true });
    r.proxy.intercept(RENEWAL, (exchange) => exchange.respond({ status: 500 }), { once: true });
    await moreLeaseCalls(r, 5);
    await (await leaseOf(scene)).patch({ metadata: { labels: { kept: 'yes' } } });
    await moreLeaseCalls(r, 4);
    expect((await leaseOf(scene)).object.metadata.labels).toEqual({ kept: 'yes' });
    await (await leaseOf(scene)).delete();
    await eventually(async () => expect((await record(scene)).holderIdentity).toBe(holderIdentity));
    expect(await leads(r)).toBe(true);
  });

  test('ends a term as soon as the Lease shows another holder', async ({ scene }) => {
    const r = await leader(scene, lasting(scene));
    await (await leaseOf(scene)).patch({ spec: { holderIdentity: 'usurper' } });
    expect(await r.manager.done).toMatchObject({
      reason: 'lease-lost',
      error: { message: expect.stringContaining('usurper') },
    });
    expect((await record(scene)).holderIdentity).toBe('usurper');
  });

  test.for([
    ['fail', (exchange) => exchange.respond({ status: 500, body: failure(500, 'InternalError') })],
    ['hang', (exchange) => exchange.hang()],
  ])(
    'aborts the work of a leader whose renewals %s, before the standby takes over',
    async ([, fault], { scene }) => {
      const order = [];
      const reconcile = writesOnceAborted(order);
      await scene.create('a');
      const first = await leader(scene, brief(scene), { controller: { reconcile } });
      await scene.running({
        leaderElection: brief(scene),
        controller: { reconcile: () => void order.push('takeover') },
      });
      first.proxy.intercept(LEASE, fault);

      await until(() => order.includes('takeover'));
      expect(order).toEqual(['running', 'BELAY_LEASE_LOST', 'takeover']);
      expect((await first.manager.done).reason).toBe('lease-lost');
      expect(first.sent('patch')).toEqual([]);
    },
  );

  test('does not take the Lease back with a renewal that was under way at the release', async ({ scene }) => {
    const r = await leader(scene, lasting(scene));
    const renewal = r.proxy.hold(RENEWAL);
    const renewing = await renewal.arrived;
    const release = r.proxy.holdReply(RENEWAL);
    const stopped = r.manager.stop();
    await release.arrived;
    renewal.release();
    await until(() => renewing.status === 409);
    // There is no event to wait for, so give a wrong write some round trips' time.
    for (let i = 0; i < 20; i++) expect((await record(scene)).holderIdentity).toBe('');
    release.release();
    await stopped;
  });

  test('leaves the Lease to expire while a handler ignores its signal', async ({ scene }) => {
    const entered = Promise.withResolvers();
    const reconcile = () => new Promise(() => entered.resolve());
    const r = await leader(scene, lasting(scene), { drainTimeoutMs: 50, controller: { reconcile } });
    await scene.create('a');
    await entered.promise;
    await r.manager.stop();
    expect((await record(scene)).holderIdentity).not.toBe('');
  });

  test('is not ready, and says why, while it may not read the Lease', async ({ scene }) => {
    await leader(scene, lasting(scene));
    const standby = await scene.running({ leaderElection: lasting(scene) });
    const forbidden = { status: 403, body: failure(403, 'Forbidden') };
    const mend = standby.proxy.intercept(LEASE, (exchange) => exchange.respond(forbidden));
    await moreLeaseCalls(standby, 3);
    expect(await standby.probe('/readyz')).toEqual({
      status: 503,
      text: expect.stringMatching(/lease: .*resources: \["leases"\]/),
    });
    expect(standby.problems()).toHaveLength(1);
    mend();
    await until(standby.ready);
  });

  test('refuses timings that cannot work together', async ({ scene }) => {
    for (const leaderElection of [{ leaseDurationMs: 10_000 }, { retryPeriodMs: 9000 }])
      await expect(scene.replica({ leaderElection })).rejects.toThrow('must be above');
  });
});

describe.concurrent('a process', () => {
  test.for(['stopped', 'blocked'])(
    'that was %s past its lease starts no write, and exits with 1',
    async (how, { scene, operator, onTestFinished }) => {
      const sandbox = new Sandbox();
      onTestFinished(() => sandbox.close());
      const blockWhile = how === 'blocked' ? sandbox.write('block', '') : undefined;
      await scene.create('a');
      const sleeper = await operator({ leaderElection: brief(scene), blockWhile });
      await sleeper.says('reconciling');
      if (!blockWhile) sleeper.signal('SIGSTOP');
      await leader(scene, lasting(scene));

      if (blockWhile) rmSync(blockWhile);
      else for (const signal of ['SIGUSR2', 'SIGCONT']) sleeper.signal(signal);
      expect(await sleeper.exitCode).toBe(1);
      expect(sleeper.output()).toContain('refused with BELAY_LEASE_LOST');
      expect(sleeper.proxy.requests.filter(({ verb }) => verb === 'patch')).toEqual([]);
    },
  );

  test('that leads drains on SIGTERM, renewing meanwhile, then releases and exits with 0', async ({
    scene,
    operator,
  }) => {
    await scene.create('a');
    const first = await operator({ leaderElection: lasting(scene), drainTimeoutMs: 100_000 });
    await first.says('reconciling');
    const standby = await scene.running({ leaderElection: lasting(scene) });
    first.signal('SIGTERM');
    await first.says('Stopping on SIGTERM');
    await scene.create('too-late');
    await moreLeaseCalls(first, 3);
    expect(await leads(standby)).toBe(false);

    first.signal('SIGUSR2');
    expect(await first.exitCode).toBe(0);
    expect(first.output().match(/reconciling|nothing left/g)).toEqual(['reconciling', 'nothing left']);
    expect((await until(() => standby.seen.get('a'))).data).toEqual({ by: 'process' });
  });

  test('that stands by exits with 0 on SIGTERM, having run and written nothing', async ({
    scene,
    operator,
  }) => {
    await scene.create('a');
    const first = await leader(scene, lasting(scene));
    const standby = await operator({ leaderElection: lasting(scene) });
    await moreLeaseCalls(standby, 2);
    standby.signal('SIGTERM');
    expect(await standby.exitCode).toBe(0);
    expect(standby.output().match(/reconciling|nothing left/g)).toEqual(['nothing left']);
    expect(standby.proxy.requests.filter(isWrite)).toEqual([]);
    expect(await leads(first)).toBe(true);
  });
});
