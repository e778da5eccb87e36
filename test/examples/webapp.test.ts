import { kinds } from '@belay/runtime';
import { idle, startControlPlane } from '@belay/runtime/testing';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { DIRECTORY, webapp } from '../../packages/examples/src/webapp/controller.ts';
import { WebApp } from '../../packages/examples/src/webapp/resource.ts';
import { installCrds, podSpec, stage } from '../support/cluster.ts';

let controlPlane;
beforeAll(async () => {
  controlPlane = await startControlPlane({ controllerManager: true });
  await installCrds([WebApp], controlPlane.kubeconfig);
});
afterAll(() => controlPlane.stop());

async function running(spec = {}) {
  const s = await stage(controlPlane.kubeconfig, { example: 'webapp' });
  const manager = await s.manage([webapp(s.namespace)]);
  const app = await s.create(WebApp, 'shop', { spec: { image: 'shop:1', ...spec } });
  await idle(manager);
  const ready = async () => (await app.get()).status.conditions[0];
  return { ...s, manager, app, ready, child: (kind) => s.admin.get(kind, app) };
}

test('a WebApp gets its children, and becomes ready when its Deployment does', async () => {
  const s = await running({ config: { MODE: 'fast' } });
  expect((await s.read(kinds.ConfigMap, 'shop')).data).toEqual({ MODE: 'fast' });
  expect((await s.read(kinds.Service, 'shop')).metadata.ownerReferences).toMatchObject([
    { uid: s.app.uid, controller: true },
  ]);
  expect((await s.read(kinds.ConfigMap, DIRECTORY)).data).toEqual({
    shop: `http://shop.${s.namespace}:8080`,
  });
  expect(await s.ready()).toMatchObject({ status: 'False', reason: 'RollingOut', observedGeneration: 1 });

  const pod = await s.create(kinds.Pod, 'shop-1', {
    metadata: { labels: { 'example.com/webapp': 'shop' } },
    spec: podSpec,
  });
  const state = { waiting: { reason: 'ImagePullBackOff' } };
  await pod.patchStatus({
    status: {
      containerStatuses: [{ name: 'main', image: '', imageID: '', ready: false, restartCount: 0, state }],
    },
  });
  await expect.poll(s.ready).toMatchObject({ reason: 'ImagePullBackOff' });

  const status = { observedGeneration: 1, replicas: 1, updatedReplicas: 1, readyReplicas: 1 };
  await (await s.child(kinds.Deployment)).patchStatus({ status });
  await expect.poll(s.ready).toMatchObject({ status: 'True', reason: 'Available' });
  expect(s.problems()).toEqual([]);
});

test('a steady state makes no writes, not even after a restart', async () => {
  const s = await running();
  await s.manager.stop();
  s.proxy.requests.length = 0;
  await idle(await s.manage([webapp(s.namespace)]));
  expect(await s.metric('controller_runtime_reconcile_total')).toBeGreaterThan(1);
  expect(s.writes().map(({ path }) => path)).toEqual([]);
});

test("drift is repaired, other managers' fields stay, and an unwanted child is pruned", async () => {
  const s = await running();
  await (
    await s.child(kinds.Deployment)
  ).patch({ metadata: { labels: { team: 'a' } }, spec: { replicas: 9 } });
  const map = await s.child(kinds.ConfigMap);
  await map.delete();
  await idle(s.manager);
  expect(await s.read(kinds.Deployment, 'shop')).toMatchObject({
    metadata: { labels: { team: 'a' } },
    spec: { replicas: 1 },
  });
  expect((await s.child(kinds.ConfigMap)).uid).not.toBe(map.uid);

  await s.app.patch({ spec: { expose: false } });
  await idle(s.manager);
  expect(await s.child(kinds.Service)).toBeUndefined();
  expect((await s.read(kinds.ConfigMap, DIRECTORY)).data).toBeUndefined();
});

test('it waits for its Secret and follows it, without caching any other', async () => {
  const s = await running({ secretName: 'keys' });
  expect(await s.ready()).toMatchObject({ reason: 'SecretMissing' });
  const events = async () =>
    (await s.admin.list(kinds.Event, { namespace: s.namespace })).map(({ object }) => object);
  await expect.poll(events).toMatchObject([{ reason: 'SecretMissing', involvedObject: { uid: s.app.uid } }]);

  await s.create(kinds.Secret, 'other');
  const secret = await s.create(kinds.Secret, 'keys', { stringData: { KEY: 'one' } });
  const checksum = async () => (await s.read(kinds.Deployment, 'shop'))?.spec.template.metadata.annotations;
  await expect.poll(checksum).toBeDefined();
  const first = await checksum();
  await secret.patch({ stringData: { KEY: 'two' } });
  await expect.poll(checksum).not.toEqual(first);
  expect(await s.metric('belay_cache_objects', { kind: 'Secret' })).toBe(1);
});

test('deleting it cleans the directory, and the garbage collector takes its children', async () => {
  const s = await running();
  await s.app.delete();
  const left = () =>
    Promise.all([WebApp, kinds.Deployment, kinds.Service, kinds.ConfigMap].map((kind) => s.child(kind)));
  await expect.poll(async () => (await left()).filter(Boolean).length, { timeout: 90_000 }).toBe(0);
  expect((await s.read(kinds.ConfigMap, DIRECTORY)).data).toBeUndefined();
  expect(s.problems()).toEqual([]);
});

test('its finalizer does not hold up the deletion of its namespace', async () => {
  const s = await running();
  await (await s.admin.get(kinds.Namespace, { name: s.namespace })).delete();
  await expect
    .poll(() => s.admin.get(kinds.Namespace, { name: s.namespace }), { timeout: 90_000 })
    .toBeUndefined();
});
