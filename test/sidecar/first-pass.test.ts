import { defineController, kinds, requeueAfter, TerminalError } from '@belay/runtime';
import { idle } from '@belay/runtime/testing';
import { expect, test } from 'vitest';
import { gate, stage } from '../support/cluster.ts';
import { kubeconfigFor, livingIn, probe } from '../support/sidecar.ts';

async function sidecar(names, reconcile, options = {}) {
  const s = await stage();
  livingIn({ namespace: s.namespace });
  const maps = await Promise.all(names.map((name) => s.create(kinds.ConfigMap, name)));
  const controller = defineController({ name: 'test', for: kinds.ConfigMap, reconcile });
  const manager = await s.manage([controller], { sidecar: true, ...options });
  const status = async (path) => (await probe(manager.port, path)).status;
  return { ...s, maps, manager, status };
}

test("the namespace is the Pod's, or else the context's, unless a controller names one", async () => {
  const [own, other] = await Promise.all([stage(), stage()]);
  await Promise.all([own, other].map((s) => s.create(kinds.ConfigMap, 'a')));
  const kubeconfig = kubeconfigFor(own, { namespace: other.namespace });
  const seenWith = async (options) => {
    const seen = [];
    const reconcile = ({ namespace }) => void seen.push(namespace);
    const controller = defineController({ name: 'test', for: kinds.ConfigMap, reconcile, ...options });
    const manager = await own.manage([controller], { sidecar: true, kubeconfig });
    await manager.firstPass();
    await manager.stop();
    return seen;
  };
  livingIn({ namespace: own.namespace });
  expect(await seenWith({})).toEqual([own.namespace]);
  expect(await seenWith({ namespace: other.namespace })).toEqual([other.namespace]);
  livingIn({});
  expect(await seenWith({})).toEqual([other.namespace]);
});

test('there is no election', async () => {
  const s = await sidecar(['a'], () => {});
  await s.manager.firstPass();
  expect(s.proxy.requests.filter(({ resource }) => resource !== 'configmaps')).toEqual([]);
});

test.for([
  ['returned', () => undefined],
  ['asked for a requeue', () => requeueAfter(3_600_000)],
  ['thrown TerminalError', () => Promise.reject(new TerminalError('no'))],
])('an object has passed once its handler has %s', async ([, ending]) => {
  const held = gate();
  const s = await sidecar(['quick', 'slow'], ({ name }) =>
    name === 'slow' ? held.pass().then(ending) : undefined,
  );
  await held.reached;
  await expect
    .poll(() => probe(s.manager.port, '/readyz'))
    .toMatchObject({
      status: 503,
      text: expect.stringContaining('1 objects have not passed'),
    });
  expect(await s.status('/healthz')).toBe(200);
  held.open();
  await s.manager.firstPass();
  expect(await s.status('/readyz')).toBe(200);
});

test.for(['succeeds', 'is deleted', 'is replaced'])(
  'an object that fails holds the pass until it %s',
  async (how) => {
    let failures = 0;
    let broken = true;
    const s = await sidecar(['a'], () =>
      broken ? Promise.reject(new Error(`no ${++failures}`)) : undefined,
    );
    let passed = false;
    const firstPass = s.manager.firstPass().then(() => (passed = true));
    await expect.poll(() => failures).toBeGreaterThan(2);
    expect([passed, await s.status('/readyz')]).toEqual([false, 503]);
    if (how === 'succeeds') broken = false;
    else await (how === 'is deleted' ? s.maps[0].delete() : s.replace(kinds.ConfigMap, s.maps[0]));
    await firstPass;
    expect(await s.status('/readyz')).toBe(200);
  },
);

test('with no objects it is ready at once, and one that comes later cannot take that back', async () => {
  const held = gate();
  const s = await sidecar([], () => held.pass());
  await s.manager.firstPass();
  await s.create(kinds.ConfigMap, 'late');
  await held.reached;
  expect(await s.status('/readyz')).toBe(200);
});

test('the pass waits for the list, even if that turns out to be empty', async () => {
  const s = await stage();
  livingIn({ namespace: s.namespace });
  const list = s.proxy.hold({ verb: 'list' });
  const manager = s.manager([defineController({ name: 'test', for: kinds.ConfigMap, reconcile() {} })], {
    sidecar: true,
  });
  let passed = false;
  const firstPass = manager.firstPass().then(() => (passed = true));
  const started = manager.start();
  await list.arrived;
  expect([(await probe(manager.port, '/readyz')).status, passed]).toEqual([503, false]);
  list.release();
  await Promise.all([started, firstPass]);
});

test('firstPass rejects if the manager ends first', async () => {
  const s = await sidecar(['a'], () => Promise.reject(new Error('no')));
  const outcome = s.manager.firstPass().catch(({ code }) => code);
  await s.manager.stop();
  expect(await outcome).toBe('BELAY_STOPPED');
});

test('healthCheck fails both probes for as long as it names a problem', async () => {
  let problem = 'warming up';
  const s = await sidecar([], () => {}, { healthCheck: () => problem });
  for (const path of ['/healthz', '/readyz'])
    expect(await probe(s.manager.port, path)).toEqual({
      status: 503,
      text: expect.stringContaining(problem),
    });
  problem = undefined;
  expect([await s.status('/healthz'), await s.status('/readyz')]).toEqual([200, 200]);
});

test('an API outage neither ends a sidecar nor fails /healthz', async () => {
  const s = await sidecar(['a'], () => {}, { watchTimeoutMs: 200 });
  await expect.poll(() => s.proxy.watches().open).toBe(1);
  const recover = s.proxy.intercept({}, (exchange) => exchange.reset());
  s.proxy.watches().reset();
  await expect.poll(() => s.metric('belay_watch_restarts_total')).toBeGreaterThan(3);
  expect([await s.status('/healthz'), await s.status('/readyz')]).toEqual([200, 503]);
  recover();
  await idle(s.manager);
  await expect.poll(() => s.status('/readyz')).toBe(200);
});
