// A manager with `crds` only adds to them.
import { createManager, defineController, prepareInstall } from '@belay/runtime';
import { startFaultProxy } from '@belay/runtime/testing';
import { schemas } from '@belay/runtime/zod/kubernetes';
import { pino } from 'pino';
import { expect, inject, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { LiveClient } from '../../packages/runtime/src/client/client.ts';
import { installCrds } from '../../packages/runtime/src/manager/crds.ts';
import { belay, scratch } from '../cli/support.ts';
import { isWrite } from '../support/cluster.ts';
import { deniedRequests } from '../support/rbac.ts';
import { Crd, disks, policy, specSchema } from './support.ts';

const size = z.int().optional();
const RULES = 'x-kubernetes-validations';

/** Starts a release's manager without controllers, as only its CRDs matter. */
const start = (s, kind, options = {}) => s.manage([], { crds: [kind], ...options });
const unapplied = (s, reason) => s.metric('belay_crd_unapplied_changes', { kind: 'Disk', reason });

test("after a rollback the old release runs, and none of its writes loses a newer object's fields", async () => {
  const s = await disks();
  const V2 = s.release(
    {
      size: z.int().max(100),
      tier: z.enum(['hot', 'cold']),
      policy,
      zone: z.string(),
      mounts: z.array(z.object({ path: z.string(), mode: z.string() })),
    },
    { status: { backup: z.string() } },
  );
  const V1 = s.release({
    size: z.int().max(10),
    tier: z.enum(['hot']),
    mounts: z.array(z.object({ path: z.string() })),
  });
  await (await start(s, V2)).stop();
  const spec = { size: 50, tier: 'cold', policy: 'Retain', zone: 'a', mounts: [{ path: '/', mode: 'ro' }] };
  await (await s.create(V2, 'data', { spec })).patchStatus({ status: { backup: 'b1' } });

  const old = defineController({
    name: 'old',
    for: V1,
    namespace: s.namespace,
    async reconcile(disk) {
      await disk.update((draft) => void (draft.metadata.labels = { seen: 'yes' }));
      await disk.setCondition({ type: 'Ready', status: 'True', reason: 'Done' });
    },
  });
  const first = await s.manage([old], { crds: [V1] });
  // An object without release 2's required fields is accepted, which also shows that the server has the new schema.
  await s.createSoon(V1, 'plain', { spec: { size: 1, tier: 'hot', mounts: [{ path: '/' }] } });
  await (
    await s.admin.get(V1, { namespace: s.namespace, name: 'data' })
  ).patch({ metadata: { labels: { seen: null } } });
  for (const name of ['data', 'plain']) {
    await expect
      .poll(() => s.read(V1, name))
      .toMatchObject({ metadata: { labels: { seen: 'yes' } }, status: { conditions: [{ type: 'Ready' }] } });
  }
  const said = s.problems().find((line) => line.startsWith('Keeping'));
  for (const part of [
    '.spec.policy is removed',
    '.spec.mounts[].mode',
    '.status.backup',
    '"cold"',
    'from 100 to 10',
  ])
    expect(said).toContain(part);
  expect(await unapplied(s, 'narrowing')).toBe(6);
  await first.stop();

  await start(s, V2);
  expect(await s.read(V2, 'data')).toMatchObject({ spec, status: { backup: 'b1' } });
});

test('a new release gets its new fields, and a new required one is named before the CRD is applied', async () => {
  const s = await disks();
  await (await start(s, s.release({ size }))).stop();
  expect(s.problems()).toEqual([]);

  const V2 = s.release({ size, policy, zone: z.string() });
  const held = s.proxy.hold(isWrite);
  const starting = start(s, V2);
  await held.arrived;
  expect(s.problems()).toEqual([expect.stringContaining('.spec.zone is now required')]);
  held.release();
  await starting;
  const crd = await s.liveCrd();
  expect(Object.keys(specSchema(crd).properties)).toEqual(['policy', 'size', 'zone']);
  expect(specSchema(crd).required).toBeUndefined();
  expect(crd.metadata.managedFields).toContainEqual(
    expect.objectContaining({ manager: 'test', operation: 'Apply' }),
  );
});

test('a field that another release adds between the read and the write stays', async () => {
  const s = await disks();
  await (await start(s, s.release({ size }))).stop();
  const held = s.proxy.hold(isWrite);
  const starting = start(s, s.release({ size, mine: size }));
  await held.arrived;
  await start(s, s.release({ size, theirs: size }), { kubeconfig: inject('kubeconfig') });
  held.release();
  await starting;
  expect(Object.keys(specSchema(await s.liveCrd()).properties)).toEqual(['mine', 'size', 'theirs']);
});

test('a CRD that cannot be joined is left alone and reported, and the manager runs', async () => {
  const s = await disks();
  const bounded = z.array(z.string().max(8)).max(8);
  const spec = z.object({ size, tags: bounded, extra: z.string().max(8).default('x') }).meta({
    [RULES]: [{ rule: 'self.tags.all(a, self.tags.all(b, !(a + b).contains(self.extra + a)))' }],
  });
  await (await start(s, s.release({}, { spec }))).stop();
  const { spec: before } = await s.liveCrd();

  const changedType = await start(s, s.release({ size: z.string(), tags: bounded }));
  expect(s.problems().at(-1)).toMatch(
    /Left the CRD .* v1 \.spec\.size is of type integer in the cluster, and string/,
  );
  expect(await unapplied(s, 'conflict')).toBe(1);
  await changedType.stop();

  // The rule on the kept field is too costly for lists without a bound.
  await start(s, s.release({ size, tags: z.array(z.string()) }));
  expect(s.problems().at(-1)).toMatch(/Left the CRD .* the server refuses their join/);
  expect((await s.liveCrd()).spec).toEqual(before);
});

test('a CRD that is invalid by itself still fails the start', async () => {
  const s = await disks();
  await (await start(s, s.release({ size }))).stop();
  const typo = z
    .int()
    .optional()
    .meta({ [RULES]: [{ rule: 'slef > 0' }] });
  await expect(start(s, s.release({ size, typo }))).rejects.toMatchObject({ statusCode: 422 });
});

test("someone else's CRD keeps its versions and conversion, under the RBAC that release 0.1 generated", async () => {
  const s = await disks();
  const V1 = s.release({ size, policy });
  const [v1] = s.release({ size }).crd.spec.versions;
  const v2 = { ...s.release({ capacity: size }).crd.spec.versions[0], name: 'v2', storage: false };
  // With no objects, the server never calls it.
  const clientConfig = { service: { namespace: s.namespace, name: 'absent', port: 443 } };
  const conversion = { strategy: 'Webhook', webhook: { conversionReviewVersions: ['v1'], clientConfig } };
  await (
    await prepareInstall(s.admin, [{ ...V1.crd, spec: { ...V1.crd.spec, versions: [v1, v2], conversion } }])
  ).apply();

  const proxy = await startFaultProxy({ kubeconfig: await s.crdOnlyKubeconfig() });
  onTestFinished(() => proxy.stop());
  await start(s, V1, { kubeconfig: proxy.kubeconfig });

  const crd = await s.liveCrd();
  expect(crd.spec).toMatchObject({ conversion, versions: [V1.crd.spec.versions[0], v2] });
  expect(
    deniedRequests(proxy, s.namespace).filter((message) => !message.includes('list resource "disks"')),
  ).toEqual([]);
  // Its owner can still change the conversion without a conflict.
  const owner = crd.metadata.managedFields.find(({ manager }) => manager === 'test');
  expect(owner.fieldsV1['f:spec']).not.toHaveProperty('f:conversion');
  await (await s.admin.get(Crd, { name: s.name })).delete();
});

test('conversion settings that a newer release applied outlast an older one', async () => {
  const s = await disks();
  const V1 = s.release({ size });
  const clientConfig = { service: { namespace: s.namespace, name: 'absent', port: 443 } };
  const conversion = { strategy: 'Webhook', webhook: { conversionReviewVersions: ['v1'], clientConfig } };
  await (await start(s, V1)).stop();
  await (await start(s, { ...V1, crd: { ...V1.crd, spec: { ...V1.crd.spec, conversion } } })).stop();
  await start(s, V1);
  expect((await s.liveCrd()).spec.conversion).toEqual(conversion);
});

test('a standby adds the version that its caches need, and no write through either version loses a field', async () => {
  const s = await disks();
  const [V1, V2] = [s.release({ size, legacy: size }), s.release({ size, policy }, { version: 'v2' })];
  const leaderElection = { namespace: s.namespace };
  await start(s, V1, { leaderElection });
  await expect.poll(() => s.writes().some(({ resource }) => resource === 'leases')).toBe(true);
  const watcher = defineController({ name: 'new', for: V2, namespace: s.namespace, reconcile() {} });
  await s.manage([watcher], { crds: [V2], leaderElection });

  const spec = { size: 1, legacy: 2, policy: 'Retain' };
  await s.createSoon(V2, 'data', { spec });
  for (const kind of [V1, V2]) {
    const disk = await s.admin.get(kind, { namespace: s.namespace, name: 'data' });
    await disk.update((draft) => void (draft.metadata.labels = { [kind.apiVersion.slice(-2)]: '' }));
  }
  expect((await s.read(V2, 'data')).spec).toEqual(spec);
});

test('a union that gains a variant goes through an upgrade and a rollback with its checks', async () => {
  const s = await disks();
  const variant = (type, fields) => z.object({ type: z.literal(type), ...fields });
  const [local, nfs] = [variant('local', { path: z.string().min(1) }), variant('nfs', { host: z.string() })];
  const cloud = variant('cloud', { bucket: z.string(), host: z.string().max(3) });
  const V1 = s.release({ source: z.discriminatedUnion('type', [local, nfs]) });
  const V2 = s.release({ source: z.discriminatedUnion('type', [local, nfs, cloud]) });
  for (const release of [V1, V2, V1]) await (await start(s, release)).stop();
  expect(s.problems().filter((line) => !line.startsWith('Keeping'))).toEqual([]);

  await s.createSoon(V2, 'good', { spec: { source: { type: 'cloud', bucket: 'b', host: 'h' } } });
  for (const source of [
    { type: 'cloud', host: 'h' },
    { type: 'cloud', bucket: 'b', host: 'long' },
    { type: 'nfs' },
    { type: 'local', path: '' },
    { type: 'local', path: 'p', host: 'h' },
  ])
    await expect(s.create(V2, 'bad', { spec: { source } }), JSON.stringify(source)).rejects.toMatchObject({
      statusCode: 422,
    });
});

test('a restart changes nothing and reports nothing, though the server respells a large CRD', async () => {
  const s = await disks();
  const V1 = s.release({ policy, main: schemas.Container.optional(), mode: z.enum(['a', 'b']).nullish() });
  await (await start(s, V1)).stop();
  await start(s, V1);
  expect((await s.liveCrd()).metadata.generation).toBe(1);
  expect(s.problems()).toEqual([]);
  expect(await unapplied(s, 'narrowing')).toBe(0);
});

test('two definitions of one kind are refused alike by the manager and by belay manifests', async () => {
  const s = await disks();
  const [V1, V2] = [s.release({ size }), s.release({ size }, { version: 'v2' })];
  const message = `${s.name} is given twice, as ${V1.apiVersion} and as ${V2.apiVersion}, and differs. Keep one of them.`;
  expect(() => createManager({ name: 'test', controllers: [], crds: [V1, V2] })).toThrow(message);
  await s.manage([], { crds: [V1, s.release({ size })] });

  const [first, second] = [V1, V2].map((kind) => JSON.stringify(kind));
  const { path } = scratch({
    'crds.mjs': `export default { name: 'test', controllers: [], crds: [${first}, ${second}] };`,
    'for.mjs': `export default { name: 'test', controllers: [{ name: 'a', for: ${first}, reconcile() {} }], crds: [${second}] };`,
  });
  const [twice, chosen] = await Promise.all(
    ['crds.mjs', 'for.mjs'].map((file) => belay(['manifests', file, '--only=crds'], { cwd: path }).ended),
  );
  expect(twice).toEqual({ code: 1, output: expect.stringContaining(message) });
  // A controller may use another version than the one in `crds`, which then has the last word.
  expect(chosen).toEqual({ code: 0, output: expect.stringContaining('name: v2') });
});

test("a test's CRD with a changed type takes effect, unless an object would lose data", async () => {
  const s = await disks();
  const install = (kind) =>
    installCrds(LiveClient.callerOf(s.client), [kind], {
      onlyMissing: false,
      log: pino({ level: 'silent' }),
    });
  await install(s.release({ size }));
  const V2 = s.release({ size: z.string(), policy });
  await install(V2);
  expect(specSchema(await s.liveCrd()).properties.size.type).toBe('string');

  await s.createSoon(V2, 'data', { spec: { size: 'big', policy: 'Retain' } });
  await expect(install(s.release({ size }))).rejects.toThrow(/would lose data.*\/data/);
});
