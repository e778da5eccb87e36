import { defineController, kinds, requeueAt, TerminalError } from '@belay/runtime';
import { reconcileOnce } from '@belay/runtime/testing';
import { expect, inject, test } from 'vitest';
import { podSpec, stage } from '../support/cluster.ts';

const controlPlane = { kubeconfig: inject('kubeconfig') };
const worker = (namespace, options) =>
  defineController({ name: 'worker', for: kinds.ConfigMap, namespace, ...options });

test('it reconciles that object once and no other, and gives the outcome, the writes and the Events', async () => {
  const { namespace, create } = await stage();
  const [map] = await Promise.all([create(kinds.ConfigMap, 'app'), create(kinds.ConfigMap, 'other')]);
  const seen = [];
  const controller = worker(namespace, {
    owns: [kinds.Secret],
    filter: () => false,
    async reconcile(handle, ctx) {
      seen.push([handle.name, ctx.now]);
      await ctx.applyChild(kinds.Secret, { metadata: { name: 'key' }, data: { a: btoa('1') } });
      await handle.patch({ data: { state: 'done' } });
      ctx.event('Normal', 'Done', 'It is done');
      return requeueAt(5000);
    },
  });
  const result = await reconcileOnce(controller, map, { controlPlane, now: 2000 });
  expect(seen).toEqual([['app', 2000]]);
  expect(result).toMatchObject({
    outcome: 'requeue',
    requeueAfterMs: 3000,
    object: { data: { state: 'done' } },
    writes: ['create secrets/key', 'patch configmaps/app'],
    events: [{ type: 'Normal', reason: 'Done', message: 'It is done' }],
  });
  expect(result.written(kinds.Secret)).toMatchObject([{ data: { a: btoa('1') } }]);
});

test('an error is an outcome, and an object that is being deleted gets finalize', async () => {
  const { namespace, create } = await stage();
  const map = await create(kinds.ConfigMap, 'app');
  const error = new TerminalError('no licence');
  const controller = worker(namespace, {
    finalizer: 'example.com/once',
    reconcile: () => Promise.reject(error),
    finalize() {},
  });
  expect(await reconcileOnce(controller, map, { controlPlane })).toMatchObject({
    outcome: 'terminal',
    error,
  });
  await map.delete();
  expect(await reconcileOnce(controller, map, { controlPlane })).toMatchObject({
    outcome: 'done',
    object: undefined,
  });
});

test('a sidecar gets its Pod', async () => {
  const { create } = await stage();
  const [map, pod] = await Promise.all([
    create(kinds.ConfigMap, 'app'),
    create(kinds.Pod, 'own', { spec: podSpec }),
  ]);
  const reconcile = async (_, ctx) => {
    await ctx.pod.patch({ metadata: { labels: { seen: 'yes' } } });
  };
  const { writes } = await reconcileOnce(worker(undefined, { reconcile }), map, { controlPlane, pod });
  expect(writes).toEqual(['patch pods/own']);
});

test('an object that the controller does not select is an error, not a wait', async () => {
  const { namespace, create } = await stage();
  const map = await create(kinds.ConfigMap, 'app');
  const controller = worker(namespace, { labelSelector: 'absent', reconcile() {} });
  await expect(reconcileOnce(controller, map, { controlPlane })).rejects.toThrow(
    `worker does not select ${namespace}/app`,
  );
  await expect(reconcileOnce(controller, map.object, { controlPlane })).rejects.toThrow('takes a handle');
});
