import { defineKind, kinds } from '@belay/runtime';
import { beforeAll, describe, expect, test } from 'vitest';
import { pinOf } from '../../packages/runtime/src/client/handle.ts';
import { childOf, deploymentWith, isRealWrite, jobWith, oneChild } from '../support/children.ts';
import { installCrds, podSpec, Widget } from '../support/cluster.ts';

beforeAll(() => installCrds([Widget]));
const { ConfigMap, Deployment, Job, PersistentVolumeClaim, Pod, Secret, Service, StatefulSet } = kinds;
const RuntimeClass = defineKind({
  apiVersion: 'node.k8s.io/v1',
  kind: 'RuntimeClass',
  plural: 'runtimeclasses',
  namespaced: false,
});
const containersOf = ({ spec }) => spec.template.spec.containers;
const stranger = childOf({ name: 'stranger', uid: '00000000-0000-0000-0000-000000000001' });

/** Creates the child as client-go does. */
function post(s, kind, fieldManager, { metadata, ...fields }) {
  const { connection, permit } = pinOf(s.owner).caller;
  const body = JSON.stringify({ ...fields, metadata: { name: 'child', ...metadata } });
  return connection.send({
    verb: 'create',
    kind,
    namespace: s.namespace,
    query: { fieldManager },
    body,
    permit,
  });
}

test.each([
  [{ adopts: true }, /unknown option 'adopts'. Did you mean 'adopt'/],
  [{ takeFieldsFrom: 'helm' }, /'takeFieldsFrom' must be an array/],
  [{ initialOnly: ['spec.replicas'] }, /JSON pointer/],
  [{ initialOnly: ['/metadata/ownerReferences'] }, /only to labels or annotations/],
])('%j is refused before anything is written', async (options, message) => {
  const s = await oneChild(ConfigMap, options);
  await s.want({});
  expect(await s.failure()).toMatch(message);
  expect(s.writes()).toEqual([]);
});

describe('adopt', () => {
  test('without it, the error names it and does not advise deleting', async () => {
    const s = await oneChild(Secret);
    await s.create(Secret, 'child');
    await s.want({});
    expect(await s.failure()).toMatch(/adopt: true/);
    expect(await s.failure()).not.toMatch(/delet/i);
  });

  test('a restored Secret is adopted, and keeps its password and its other owners', async () => {
    const s = await oneChild(Secret, { adopt: true, initialOnly: ['/stringData/password'] });
    const other = { ...stranger.ownerReferences[0], controller: false };
    const { uid } = await s.create(Secret, 'child', {
      metadata: { ownerReferences: [other] },
      data: { password: 'b2xk' },
    });
    expect(await s.reach({ stringData: { password: 'new', user: 'a' } })).toMatchObject({
      metadata: { uid, ownerReferences: [other, { uid: s.owner.uid, controller: true }] },
      data: { password: 'b2xk', user: 'YQ==' },
    });
  });

  test.each([
    ['gets a controller', (_, map) => map.patch({ metadata: stranger }), /belongs to Widget stranger/],
    ['stops matching', (_, map) => map.patch({ data: { mine: 'no' } }), /declined/],
    [
      'is replaced',
      (s, map) => s.replace(ConfigMap, map, { data: { mine: 'no' } }).then(({ object }) => object),
      /declined/,
    ],
  ])('an object that %s while we adopt it is left alone', async (_, change, message) => {
    const s = await oneChild(ConfigMap, {
      adopt: ({ data }) => data.mine === 'yes',
      takeFieldsFrom: ['someone-else'],
    });
    const map = await s.create(ConfigMap, 'child', { data: { mine: 'yes' } });
    const held = s.proxy.hold(isRealWrite);
    await s.want({ data: { a: '1' } });
    await held.arrived;
    const changed = await change(s, map);
    held.release();
    expect(await s.failure()).toMatch(message);
    expect(await s.live()).toEqual(changed);
  });

  test.each([
    ['orphaning its children', (s) => s.owner.delete({ propagationPolicy: 'Orphan' })],
    ['replaced', (s) => s.replace(Widget, s.owner)],
  ])('an owner that is %s, unknown to the cache, adopts nothing', async (_, change) => {
    const s = await oneChild(ConfigMap, { adopt: true });
    await s.reach({});
    const owners = s.proxy.watches({ resource: 'widgets' });
    owners.pause();
    await change(s);
    const runs = s.runs.length;
    const orphan = await (await s.child()).patch({ metadata: { ownerReferences: null } });
    await expect.poll(async () => s.runs.length > runs && (await s.queue()).length === 0).toBe(true);
    owners.resume();
    await s.idle();
    expect([await s.live(), s.problems()]).toEqual([orphan, []]);
  });
});

describe('takeFieldsFrom', () => {
  test("the old manager's container goes and is logged, and a third manager's field stays", async () => {
    const adopt = ({ metadata }) => metadata.managedFields.some(({ manager }) => manager === 'helm');
    const s = await oneChild(Deployment, { adopt, takeFieldsFrom: ['helm'] });
    await post(s, Deployment, 'helm', deploymentWith({ name: 'old' }));
    await (await s.child()).patch({ spec: { minReadySeconds: 3 } });
    const after = await s.reach(deploymentWith());
    expect(after.spec).toMatchObject({
      minReadySeconds: 3,
      template: { spec: { containers: [{ name: 'main' }] } },
    });
    expect(s.removed()).toEqual(['spec.template.spec.containers[name=old]']);
  });

  test('what goes is logged also when a repair removes it, and so are finalizers', async () => {
    const s = await oneChild(Deployment, { takeFieldsFrom: ['helm'] });
    const metadata = { ...childOf(s.owner), finalizers: ['helm.example/old'] };
    await post(s, Deployment, 'helm', { metadata, ...deploymentWith({ name: 'old' }) });
    await (await s.child()).patch({ spec: { strategy: { rollingUpdate: { maxSurge: 2 } } } });
    await s.reach(deploymentWith({}, {}, { strategy: { type: 'Recreate' } }));
    expect(s.removed()).toEqual(
      expect.arrayContaining([
        'metadata.finalizers[helm.example/old]',
        'spec.template.spec.containers[name=old]',
        'spec.strategy.rollingUpdate',
      ]),
    );
  });

  test('it works on a child that is otherwise right', async () => {
    const s = await oneChild(ConfigMap, { takeFieldsFrom: ['someone-else'] });
    await s.reach({ data: { a: '1' } });
    await (await s.child()).patch({ data: { b: '1' } });
    await s.idle();
    expect((await s.live()).data).toEqual({ a: '1' });
  });

  test('a child that is given away in mid-flight is not stripped', async () => {
    const s = await oneChild(ConfigMap, { takeFieldsFrom: ['helm'] });
    await post(s, ConfigMap, 'helm', { metadata: childOf(s.owner), data: { old: '1' } });
    const held = s.proxy.hold(isRealWrite);
    await s.want({});
    await held.arrived;
    const given = await (await s.child()).patch({ metadata: stranger });
    held.release();
    expect(await s.failure()).toMatch(/belongs to Widget stranger/);
    expect(await s.live()).toEqual(given);
  });

  test("without it, what the controller's own POST wrote goes, and what it patches later stays", async () => {
    let patched;
    const s = await oneChild(ConfigMap, undefined, {
      async reconcile({ object: { spec } }, ctx) {
        if (!spec.child) return;
        const child = await ctx.applyChild(ConfigMap, { metadata: { name: 'child' }, ...spec.child });
        patched ??= await child.patch({ data: { patched: '1' } });
      },
    });
    await post(s, ConfigMap, 'test', { metadata: childOf(s.owner), data: { a: '1', DISABLE_AUTH: 'true' } });
    expect((await s.reach({ data: { a: '1' } })).data).toEqual({ a: '1', patched: '1' });
    expect((await s.reach({ data: { b: '1' } })).data).toEqual({ b: '1', patched: '1' });
  });
});

describe('recreate', () => {
  const set = (spec) => deploymentWith({}, {}, spec);
  const nodePort = { type: 'NodePort', ports: [{ port: 80, nodePort: 30013 }] };
  const balanced = (loadBalancerClass) => ({
    spec: { ...nodePort, type: 'LoadBalancer', loadBalancerClass },
  });

  test('without it, a short error leads with the field and names it', async () => {
    const s = await oneChild(Job);
    await s.reach(jobWith('a'));
    await s.want(jobWith('b'));
    expect(await s.failure()).toMatch(/^[^.]*: Cannot change spec.template of Job .*recreate: true/);
    expect((await s.failure()).length).toBeLessThan(400);
  });

  test.each([
    ['a Job', Job, jobWith('a'), jobWith('b')],
    ['a StatefulSet', StatefulSet, set({ serviceName: 'a' }), set({ serviceName: 'b' })],
    [
      'an immutable Secret',
      Secret,
      { immutable: true, data: { a: 'YQ==' } },
      { immutable: true, data: { a: 'Yg==' } },
    ],
    ['a Service that holds its own node port', Service, balanced('a.io/a'), balanced('a.io/b')],
  ])('%s is replaced', async (_, kind, first, second) => {
    const s = await oneChild(kind, { recreate: true });
    const before = await s.reach(first);
    const after = await s.reach(second);
    expect(after).toMatchObject(second);
    expect(after.metadata.uid).not.toBe(before.metadata.uid);
  });

  const claim = (mode) => ({ spec: { accessModes: [mode], resources: { requests: { storage: '1Gi' } } } });
  const deleting = (serviceName) =>
    set({ serviceName, persistentVolumeClaimRetentionPolicy: { whenDeleted: 'Delete' } });
  test.each([
    ['a claim', PersistentVolumeClaim, claim('ReadWriteOnce'), claim('ReadWriteMany'), /would delete data/],
    [
      'a StatefulSet that would take its claims along',
      StatefulSet,
      deleting('a'),
      deleting('b'),
      /would delete data/,
    ],
    [
      'a Job whose successor would be refused',
      Job,
      jobWith('a'),
      jobWith(''),
      /not recreated.*image: Required/,
    ],
  ])('%s is never deleted', async (_, kind, first, second, message) => {
    const s = await oneChild(kind, { recreate: true });
    const before = await s.reach(first);
    await s.want(second);
    expect(await s.failure()).toMatch(message);
    expect(await s.live()).toEqual(before);
  });

  test('a child that was right until someone changed and froze it is recreated', async () => {
    const s = await oneChild(ConfigMap, { recreate: true });
    await s.reach({ data: { a: '1' } });
    await (await s.child()).patch({ data: { a: 'bad' }, immutable: true });
    await expect.poll(async () => (await s.live())?.data).toEqual({ a: '1' });
  });

  test('an immutable field that a takeover would remove is named', async () => {
    const s = await oneChild(PersistentVolumeClaim, { adopt: true, takeFieldsFrom: ['someone-else'] });
    const spec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
    await s.create(PersistentVolumeClaim, 'child', { spec: { ...spec, storageClassName: 'fast' } });
    await s.want({ spec });
    expect(await s.failure()).toContain('The manifest would remove spec.storageClassName; to keep the child');
    await s.want({ spec: { ...spec, storageClassName: 'fast' }, metadata: { labels: { a: 'b' } } });
    await expect.poll(async () => (await s.live()).metadata.labels).toEqual({ a: 'b' });
  });

  test('a Pod that admission makes differ from its manifest is not recreated for ever', async () => {
    const s = await oneChild(Pod, { recreate: true });
    const scheduling = { nodeSelector: { theirs: '1' } };
    await s.admin.create(RuntimeClass, { metadata: { name: s.namespace }, handler: 'a', scheduling });
    await s.want({ spec: { ...podSpec, runtimeClassName: s.namespace, nodeSelector: { ours: '1' } } });
    await s.idle();
    const pod = await s.child();
    await pod.patch({ metadata: { labels: { a: '1' } } });
    expect(await s.failure()).toMatch(/spec of Pod.*created from this very manifest/);
    expect((await s.live()).metadata.uid).toBe(pod.uid);
  });

  test.each([
    ['replaced', (s, job) => s.replace(Job, job, jobWith('c')).then(({ object }) => object)],
    ['given away', (_, job) => job.patch({ metadata: stranger })],
  ])('a child that is %s while the deletion is in flight survives', async (_, change) => {
    const s = await oneChild(Job, { recreate: true });
    await s.reach(jobWith('a'));
    const held = s.proxy.hold({ verb: 'delete' });
    await s.want(jobWith('b'));
    await held.arrived;
    const changed = await change(s, await s.child());
    held.release();
    await s.failure();
    expect(await s.live()).toEqual(changed);
  });

  test('a child whose owner is orphaning it, unknown to the cache, survives', async () => {
    const s = await oneChild(Job, { recreate: true });
    const before = await s.reach(jobWith('a'));
    const held = s.proxy.hold(isRealWrite);
    await s.want(jobWith('b'));
    await held.arrived;
    s.proxy.watches({ resource: 'widgets' }).pause();
    await s.owner.delete({ propagationPolicy: 'Orphan' });
    held.release();
    await expect.poll(() => s.queue()).toEqual([]);
    expect([await s.live(), s.problems()]).toEqual([before, []]);
  });

  test('a child that takes a while to go is deleted once, and created when it has gone', async () => {
    const s = await oneChild(Job, { recreate: true });
    await s.reach(jobWith('a'));
    const job = await s.child();
    await job.addFinalizer('a.io/slow');
    expect((await s.reach(jobWith('b'))).metadata.deletionTimestamp).toBeDefined();
    await job.removeFinalizer('a.io/slow');
    await s.idle();
    expect(containersOf(await s.live())).toMatchObject([{ image: 'b' }]);
    expect(s.writes().filter(({ verb }) => verb === 'delete')).toHaveLength(1);
  });
});

describe('initialOnly', () => {
  const initialOnly = ['/spec/replicas'];

  test('a field that the manifest drops or changes keeps its value', async () => {
    const s = await oneChild(Deployment, { initialOnly });
    await s.reach(deploymentWith({}, {}, { replicas: 8 }));
    expect((await s.reach(deploymentWith({ image: 'b' }))).spec.replicas).toBe(8);
    expect((await s.reach(deploymentWith({ image: 'c' }, {}, { replicas: 2 }))).spec.replicas).toBe(8);
  });

  test("an autoscaler's changes cost no write, and one in mid-flight is not undone", async () => {
    const s = await oneChild(Deployment, { initialOnly });
    await s.reach(deploymentWith({}, {}, { replicas: 2 }));
    const held = s.proxy.hold(isRealWrite);
    await s.want(deploymentWith({ image: 'b' }, {}, { replicas: 2 }));
    await held.arrived;
    await (await s.child()).scale(5);
    held.release();
    await s.idle();
    expect((await s.live()).spec.replicas).toBe(5);
    s.proxy.requests.length = 0;
    await (await s.child()).scale(6);
    await s.idle();
    expect([(await s.live()).spec.replicas, s.writes()]).toEqual([6, []]);
  });

  test("an index counts in the manifest's list, wherever the item is by now", async () => {
    const s = await oneChild(Deployment, { initialOnly: ['/spec/template/spec/containers/0/image'] });
    await s.reach(deploymentWith());
    await (
      await s.child()
    ).update((draft) => containersOf(draft).unshift({ name: 'theirs', image: 'proxy' }));
    const after = await s.reach(deploymentWith({ image: 'b', args: ['x'] }));
    expect(containersOf(after)).toMatchObject([{ image: 'proxy' }, { image: 'a', args: ['x'] }]);
  });

  test('it holds through a takeover', async () => {
    const s = await oneChild(Deployment, { initialOnly, adopt: true, takeFieldsFrom: ['helm'] });
    await post(s, Deployment, 'helm', deploymentWith({}, {}, { replicas: 8 }));
    expect((await s.reach(deploymentWith())).spec.replicas).toBe(8);
  });
});
