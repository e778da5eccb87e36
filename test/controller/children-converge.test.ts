import { defineResource, kinds } from '@belay/runtime';
import * as fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { z } from 'zod';
import { deploymentWith, isRealWrite, jobWith, oneChild } from '../support/children.ts';
import { installCrds, Widget } from '../support/cluster.ts';
import { controlling } from '../support/controller.ts';

const { Deployment, Job, Service, StatefulSet } = kinds;
const Store = defineResource({
  apiVersion: 'converge.example.com/v1',
  kind: 'Store',
  plural: 'stores',
  namespaced: true,
  spec: z
    .object({
      disk: z.object({ size: z.int() }).optional(),
      bucket: z.object({ url: z.string() }).optional(),
      min: z.int().optional(),
      max: z.int().optional(),
      id: z.string().optional(),
      note: z.string().optional(),
    })
    .meta({
      'x-kubernetes-validations': [
        { rule: 'has(self.disk) != has(self.bucket)', message: 'needs one backend' },
        { rule: '!has(self.min) || !has(self.max) || self.min <= self.max', message: 'min is above max' },
        { rule: '!has(oldSelf.id) || has(self.id)', message: 'id must stay' },
      ],
    }),
});
beforeAll(() => installCrds([Widget, Store]));

const podOf = ({ spec }) => spec.template.spec;
const mainOf = (object) => podOf(object).containers.find(({ name }) => name === 'main');

test("a Service's edited port is put back, and only that is removed and logged", async () => {
  const s = await oneChild(Service);
  const before = await s.reach({ spec: { ports: [{ port: 80 }] } });
  await (
    await s.child()
  ).update(({ spec }) => {
    spec.ports[0].port = 8080;
    spec.sessionAffinity = 'ClientIP';
  });
  await s.idle();
  const { spec } = await s.live();
  expect(spec).toMatchObject({
    ports: [{ port: 80 }],
    sessionAffinity: 'ClientIP',
    clusterIP: before.spec.clusterIP,
  });
  expect([s.removed(), s.errors()]).toEqual([['spec.ports[port=8080,protocol=TCP]'], []]);
});

test.each([false, true])(
  'a default gives way to the manifest (managedFields cleared: %s)',
  async (cleared) => {
    const s = await oneChild(Deployment, undefined, { owns: [] });
    await s.reach(deploymentWith());
    const held = s.proxy.hold(isRealWrite);
    await s.want(deploymentWith({}, {}, { strategy: { type: 'Recreate' } }));
    await held.arrived;
    await (
      await s.child()
    ).update((draft) => {
      podOf(draft).containers.push({ name: 'theirs', image: 'a' });
      if (cleared) draft.metadata.managedFields = [{}];
    });
    held.release();
    await s.idle();
    const after = await s.live();
    expect([after.spec.strategy, podOf(after).containers.length]).toEqual([{ type: 'Recreate' }, 2]);
    // What the repair wrote belongs to the manifest, and goes with it.
    if (!cleared) expect((await s.reach(deploymentWith())).spec.strategy.type).toBe('RollingUpdate');
  },
);

test("of another writer's container, only the mount of a dropped volume goes", async () => {
  const s = await oneChild(Deployment);
  await s.reach(deploymentWith({}, { volumes: [{ name: 'ours', emptyDir: {} }] }));
  const volumeMounts = ['ours', 'theirs'].map((name) => ({ name, mountPath: `/${name}` }));
  await (
    await s.child()
  ).update((draft) => {
    podOf(draft).volumes.push({ name: 'theirs', emptyDir: {} });
    podOf(draft).containers.unshift({ name: 'proxy', image: 'a', volumeMounts });
  });
  expect(podOf(await s.reach(deploymentWith()))).toMatchObject({
    containers: [{ name: 'proxy', volumeMounts: [volumeMounts[1]] }, { name: 'main' }],
    volumes: [{ name: 'theirs' }],
  });
});

test('a dropped serviceAccountName does not come back from its deprecated copy', async () => {
  const s = await oneChild(Deployment);
  await s.reach(deploymentWith({}, { serviceAccountName: 'admin' }));
  expect(podOf(await s.reach(deploymentWith())).serviceAccountName).toBeUndefined();
});

test('an invalid manifest removes nothing, and the error names its field', async () => {
  const s = await oneChild(Deployment, { recreate: true });
  const before = await s.reach(deploymentWith());
  s.proxy.requests.length = 0;
  await s.want(deploymentWith({}, {}, { replicas: -1 }));
  expect(await s.failure()).toMatch(/422 Invalid: spec.replicas: Invalid value: -1/);
  expect(await s.live()).toEqual(before);
  expect(s.writes()).toHaveLength(4);
});

test('a repair does not undo an edit that comes between, nor touch a child that was given away', async () => {
  const s = await oneChild(Deployment);
  await s.reach(deploymentWith());
  const held = s.proxy.hold(
    (request) => isRealWrite(request) && JSON.stringify(request.query).includes('interim'),
  );
  await s.want(deploymentWith({}, {}, { strategy: { type: 'Recreate' } }));
  await held.arrived;
  const orphan = await (await s.child()).patch({ metadata: { ownerReferences: null } });
  held.release();
  expect(await s.failure()).toMatch(/has no owner/);
  expect(await s.live()).toEqual(orphan);
});

// The property. Each kind has a generator of valid specs. The other writer's edit is a second such spec, written over
// the first with a PUT, together with a few fields that no manifest mentions and that stand in nobody's way.
const one = fc.constantFrom;
const maybe = (...values) => one(undefined, ...values);
const port = { port: 80 };
const container = fc.record({
  livenessProbe: maybe(
    { httpGet: port },
    { tcpSocket: port, periodSeconds: 3 },
    { exec: { command: ['x'] } },
  ),
  env: maybe(
    [{ name: 'A', value: '1' }],
    [{ name: 'A', valueFrom: { fieldRef: { fieldPath: 'metadata.name' } } }],
  ),
  ports: maybe([{ name: 'http', containerPort: 80 }], [{ name: 'http', containerPort: 8080 }]),
  resources: maybe({ limits: { cpu: '1' } }, { requests: { cpu: '2' } }),
});
const volume = maybe({ emptyDir: {} }, { configMap: { name: 'a' } }, { secret: { secretName: 'a' } });
const workload = (spec) =>
  fc.tuple(container, volume, fc.boolean(), fc.record(spec)).map(([main, source, mounted, rest]) => {
    const volumeMounts = source && mounted ? [{ name: 'v', mountPath: '/v' }] : undefined;
    return deploymentWith({ ...main, volumeMounts }, { volumes: source && [{ name: 'v', ...source }] }, rest)
      .spec;
  });
const workloadEdit = {
  add: (draft) => {
    (mainOf(draft).env ??= []).push({ name: 'THEIRS', value: '1' });
    podOf(draft).containers.unshift({ name: 'theirs', image: 'a' });
    draft.spec.minReadySeconds = 7;
  },
  kept: (live) => [
    mainOf(live).env?.some(({ name }) => name === 'THEIRS'),
    podOf(live).containers.length === 2,
    live.spec.minReadySeconds === 7,
  ],
};
const setting = (fields) => ({
  add: ({ spec }) => Object.assign(spec, fields),
  kept: ({ spec }) => Object.entries(fields).map(([key, value]) => spec[key] === value),
});

const cases = [
  {
    kind: Deployment,
    specs: workload({ strategy: maybe({ type: 'Recreate' }, { rollingUpdate: { maxSurge: 2 } }) }),
    ...workloadEdit,
  },
  {
    kind: StatefulSet,
    specs: workload({
      serviceName: one('a'),
      updateStrategy: maybe({ type: 'OnDelete' }, { type: 'RollingUpdate', rollingUpdate: { partition: 1 } }),
    }),
    ...workloadEdit,
  },
  {
    kind: Service,
    specs: fc
      .tuple(
        one(
          {},
          { type: 'ClusterIP' },
          { type: 'NodePort', externalTrafficPolicy: 'Local' },
          { type: 'LoadBalancer', loadBalancerSourceRanges: ['10.0.0.0/8'] },
          { type: 'ExternalName', externalName: 'example.com' },
        ),
        one(
          [port],
          [{ port: 8080 }],
          [{ name: 'a', port: 81 }],
          [
            { name: 'a', ...port },
            { name: 'b', port: 53, protocol: 'UDP' },
          ],
        ),
        one({}, { sessionAffinity: 'None' }, { sessionAffinity: 'ClientIP' }),
      )
      .map(([type, ports, affinity]) => ({ ...type, ports, ...affinity })),
    ...setting({ publishNotReadyAddresses: true }),
  },
  {
    kind: Job,
    specs: fc
      .record({ parallelism: maybe(1, 3), suspend: maybe(true, false), activeDeadlineSeconds: maybe(60, 90) })
      .map((spec) => jobWith('a', { ...spec, completions: 3 }).spec),
    ...setting({ ttlSecondsAfterFinished: 70 }),
    // The server has put the Job's uid in these.
    fixed: ({ selector, template }) => ({ selector, template }),
  },
  {
    kind: Store,
    specs: fc
      .tuple(
        one({ disk: { size: 1 } }, { bucket: { url: 'a' } }),
        one({}, { min: 5 }, { max: 2 }, { min: 1, max: 9 }),
      )
      .map(([backend, range]) => ({ ...backend, ...range })),
    ...setting({ id: 'theirs', note: 'theirs' }),
  },
];

/** Whether each field of `wanted` is in `live`. Lists may have more items. */
const contains = (live, wanted) =>
  Array.isArray(wanted)
    ? wanted.every((item) => live?.some((each) => contains(each, item)))
    : typeof wanted === 'object'
      ? live !== undefined && Object.entries(wanted).every(([key, value]) => contains(live[key], value))
      : live === wanted;

test.each(cases)(
  '$kind.kind: after any valid edit, any valid manifest is reached',
  async ({ kind, specs, add, kept, fixed }) => {
    // Each call is made on demand, so that the controller does not undo the edit before the next manifest is there.
    let call;
    const s = await controlling({
      for: Widget,
      owns: [kind],
      async reconcile(_, ctx) {
        const current = call;
        call = undefined;
        await current?.(ctx);
      },
    });
    const owner = await s.create(Widget, 'owner');
    let count = 0;
    const applyChild = async (name, spec) => {
      await s.idle();
      const { promise, resolve, reject } = Promise.withResolvers();
      call = (ctx) =>
        ctx.applyChild(kind, { metadata: { name }, spec }).then(({ object }) => resolve(object), reject);
      await owner.patch({ spec: { replicas: ++count + 1 } });
      return promise;
    };

    const json = specs.map((spec) => JSON.parse(JSON.stringify(spec)));
    const property = fc.asyncProperty(json, json, json, async (first, edit, second) => {
      const name = `child-${count}`;
      const child = await s.admin.pin(kind, (await applyChild(name, first)).metadata);
      await child.update((draft) => {
        draft.spec = structuredClone({ ...edit, ...fixed?.(draft.spec) });
        draft.metadata.annotations = { theirs: '1' };
        add(draft);
      });
      const live = await applyChild(name, second);
      expect(contains(live.spec, second), JSON.stringify(live.spec)).toBe(true);
      expect([live.metadata.uid, live.metadata.annotations.theirs]).toEqual([child.uid, '1']);
      expect(kept(live)).not.toContain(false);
      expect(kept(live)).not.toContain(undefined);
      expect((await applyChild(name, second)).metadata).toEqual(live.metadata);
    });
    await fc.assert(property, {
      seed: 13,
      numRuns: 8,
      endOnFailure: true,
    });
    // Otherwise the generator has stopped producing anything that a plain apply cannot do.
    if (kind !== Job) expect(s.problems().join()).toContain('the server refuses the manifest beside that');
  },
);
