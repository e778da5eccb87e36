import { kinds } from '@belay/runtime';
import { expect, test } from 'vitest';
import { applicable, apply } from '../../packages/runtime/src/client/apply.ts';
import { pinOf } from '../../packages/runtime/src/client/handle.ts';
import { removedByApply } from '../../packages/runtime/src/model/managed-fields.ts';
import { deploymentSpec, isWrite, stage } from '../support/cluster.ts';

const { ConfigMap, Deployment, HorizontalPodAutoscaler } = kinds;
const managersOf = ({ metadata }) => metadata.managedFields.map(({ manager }) => manager).sort();

/** Applies through the proxy, taking the fields of `someone-else`, which is the admin's field manager. */
async function takeOver(s, kind, name, manifest, policy = {}) {
  const pin = pinOf(await s.client.get(kind, { namespace: s.namespace, name }));
  const defaults = { method: 'apply', finalizers: 'follow', takeFieldsFrom: ['someone-else'] };
  return apply(pin, applicable('apply', kind, manifest), { ...defaults, ...policy });
}

test('what the manifest lacks goes, and removedByApply says so beforehand', async () => {
  const s = await stage();
  const withContainers = (...containers) => ({
    spec: { ...deploymentSpec, template: { ...deploymentSpec.template, spec: { containers } } },
  });
  const main = { name: 'main', image: 'a', ports: [{ containerPort: 80 }] };
  const old = withContainers(
    { ...main, env: [{ name: 'NO_AUTH', value: '1' }] },
    { name: 'old', image: 'a' },
  );
  const { object } = await s.create(Deployment, 'a', old);
  const manifest = withContainers(main);
  const removed = removedByApply(object, manifest, { fieldManager: 'belay', from: ['someone-else'] });
  expect(removed.map(({ name }) => name).sort()).toEqual([
    'spec.template.spec.containers[name=main].env',
    'spec.template.spec.containers[name=old]',
  ]);
  const after = await takeOver(s, Deployment, 'a', manifest);
  expect(after.spec.template.spec.containers).toMatchObject([main]);
  expect(after.spec.template.spec.containers[0].env).toBeUndefined();
  expect(managersOf(after)).not.toContain('someone-else');
});

test.each([
  ['at once', false],
  ['after an apply of ours', true],
])('fields that were written in another API version are taken %s', async (_, appliedBefore) => {
  const s = await stage();
  const spec = { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'a' }, maxReplicas: 5 };
  const v1 = { ...HorizontalPodAutoscaler, apiVersion: 'autoscaling/v1' };
  // Version 1 has no `behavior`, and shows it as an annotation.
  const behavior = { scaleDown: { stabilizationWindowSeconds: 33 } };
  await s.create(HorizontalPodAutoscaler, 'a', { spec: { ...spec, minReplicas: 3, behavior } });
  if (appliedBefore) await takeOver(s, v1, 'a', { spec }, { takeFieldsFrom: [] });
  await takeOver(s, v1, 'a', { spec });
  const after = await s.read(HorizontalPodAutoscaler, 'a');
  expect([after.spec.minReplicas, after.spec.behavior]).toEqual([1, undefined]);
  expect(after.metadata.managedFields).toMatchObject([{ operation: 'Apply', apiVersion: 'autoscaling/v1' }]);
});

test.each([
  ['follow', undefined, ['PUT', 'PATCH', 'PATCH']],
  ['add', ['old.example/x'], ['PATCH', 'PATCH']],
])("under '%s', no PATCH removes a finalizer of the old manager", async (finalizers, left, methods) => {
  const s = await stage();
  await s.create(ConfigMap, 'a', { metadata: { finalizers: ['old.example/x'] }, data: { old: '1' } });
  const after = await takeOver(s, ConfigMap, 'a', { data: { a: '1' } }, { finalizers });
  expect([after.data, after.metadata.finalizers]).toEqual([{ a: '1' }, left]);
  expect(s.writes().map(({ method }) => method)).toEqual(methods);
});

test('a takeover that stops between its two writes is finished by any later apply', async () => {
  const s = await stage();
  await s.create(ConfigMap, 'a', { data: { old: '1' } });
  const judge = (live) => managersOf(live).includes('someone-else') || Promise.reject(new Error('crash'));
  await expect(takeOver(s, ConfigMap, 'a', { data: { a: '1' } }, { judge })).rejects.toThrow('crash');
  const after = await takeOver(s, ConfigMap, 'a', { data: { a: '1' } }, { takeFieldsFrom: [] });
  expect(after.data).toEqual({ a: '1' });
});

test('a takeover keeps the record of a write that came between', async () => {
  const s = await stage();
  const map = await s.create(ConfigMap, 'a', { data: { old: '1' } });
  const held = s.proxy.hold(isWrite);
  const taking = takeOver(s, ConfigMap, 'a', { data: { a: '1' } });
  await held.arrived;
  await map.patch({ data: { late: '1' } });
  held.release();
  expect((await taking).data).toEqual({ a: '1' });
});

test('a takeover never strips a successor', async () => {
  const s = await stage();
  const map = await s.create(ConfigMap, 'a', { data: { old: '1' } });
  const held = s.proxy.hold(isWrite);
  const taking = takeOver(s, ConfigMap, 'a', { data: { a: '1' } });
  await held.arrived;
  const successor = await s.replace(ConfigMap, map, { data: { old: '2' } });
  held.release();
  await expect(taking).rejects.toMatchObject({ reason: 'replaced' });
  expect(await s.read(ConfigMap, 'a')).toEqual(successor.object);
});
