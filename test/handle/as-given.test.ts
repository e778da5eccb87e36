// What is given is what is stored. The yardstick is a real POST of the same manifest.
import { ApiError, defineResource, kinds } from '@belay/runtime';
import * as fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { z } from 'zod';
import { LiveClient } from '../../packages/runtime/src/client/client.ts';
import { deploymentSpec, installCrds, isWrite, stage, Widget } from '../support/cluster.ts';
import { controlling } from '../support/controller.ts';

const { ConfigMap, Deployment, HorizontalPodAutoscaler, PodDisruptionBudget, Secret, Service } = kinds;
const customKind = (group) =>
  defineResource({
    apiVersion: `${group}.example.com/v1`,
    kind: 'Note',
    plural: 'notes',
    namespaced: true,
    spec: z.object({
      text: z.string().optional(),
      size: z.int().min(0).default(1),
      maybe: z.string().nullish(),
      tags: z.array(z.string()).optional(),
      free: z.looseObject({}).optional(),
    }),
  });
const Note = customKind('as-given');
beforeAll(() => installCrds([Widget, Note]));

async function post({ admin }, kind, manifest) {
  const { connection, permit } = LiveClient.callerOf(admin);
  const { resourceVersion: _, ...metadata } = manifest.metadata;
  const body = JSON.stringify({ apiVersion: kind.apiVersion, kind: kind.kind, ...manifest, metadata });
  const query = { fieldValidation: 'Strict', dryRun: 'All' };
  return JSON.parse(
    await connection.send({ verb: 'create', kind, namespace: metadata.namespace, query, body, permit }),
  );
}

/** All that a caller can tell, less what differs between any two objects. */
const visible = (creating) =>
  creating.then(
    ({
      metadata: { uid: _u, creationTimestamp: _c, managedFields: _m, resourceVersion: _v, ...metadata },
      ...rest
    }) => ({
      ...rest,
      metadata: { ...metadata, name: metadata.generateName ? metadata.name.slice(0, -5) : metadata.name },
    }),
    (error) => (error instanceof ApiError ? [error.statusCode, error.reason] : Promise.reject(error)),
  );

const text = fc.string({
  unit: fc.constantFrom(...'a "\\#:\n\t\0\x7f\x85\u2028\ufeff\uffff'.split(''), '😀', '\ud800', '\\ud800'),
  maxLength: 6,
});
const optional = (fields) => fc.record(fields, { requiredKeys: [] });
const orNull = (value) => fc.option(value, { freq: 4 });
const metadata = optional({
  name: fc.constantFrom('free', 'free', 'taken', 'Not_Valid', ''),
  labels: orNull(fc.constant({ a: 'b' })),
  annotations: optional({ note: orNull(text) }),
  finalizers: fc.constant(['example.com/x']),
  uid: fc.constant('0e7f1b1c-0000-4000-8000-000000000000'),
  resourceVersion: fc.constant('7'),
  creationTimestamp: orNull(fc.constant('2020-01-01T00:00:00Z')),
  deletionTimestamp: fc.constant('2020-01-01T00:00:00Z'),
  deletionGracePeriodSeconds: fc.constant(0),
}).map((each) => (each.name ? each : { ...each, generateName: 'gen-' }));
const port = fc.record({ port: fc.constantFrom(80, 81), name: fc.constantFrom('a', 'b') });
const key = fc.oneof(text, fc.constantFrom('<<', 'null', '1', 'k'.repeat(1100)));
const bodies = fc.oneof(
  fc.tuple(
    fc.constant(ConfigMap),
    optional({ data: orNull(optional({ a: orNull(text), b: text })), immutable: orNull(fc.boolean()) }),
  ),
  fc.tuple(
    fc.constant(Secret),
    optional({ data: fc.constant({ a: 'YQ==' }), stringData: optional({ a: text, b: text }) }),
  ),
  fc.tuple(
    fc.constant(Service),
    fc.record({
      spec: fc.record({ clusterIP: fc.constant('None'), ports: fc.array(port, { maxLength: 2 }) }),
    }),
  ),
  fc.tuple(
    fc.constant(Note),
    fc.record({
      spec: optional({
        text: orNull(text),
        size: orNull(fc.integer({ min: -1, max: 9 })),
        maybe: orNull(text),
        tags: orNull(fc.array(text, { maxLength: 2 })),
        free: fc.dictionary(key, fc.oneof(text, fc.constantFrom(null, 1e21, 1.5e-7, -0, {}, [], [null])), {
          maxKeys: 3,
          noNullPrototype: true,
        }),
      }),
    }),
  ),
);

test('create gives what a POST gives, or fails as it does', async () => {
  const s = await stage();
  await Promise.all([
    s.create(ConfigMap, 'taken'),
    s.create(Secret, 'taken'),
    s.create(Note, 'taken', { spec: {} }),
  ]);
  const property = fc.asyncProperty(bodies, metadata, async ([kind, body], meta) => {
    const manifest = { ...body, metadata: { ...meta, namespace: s.namespace } };
    const ours = s.admin.create(kind, manifest, { dryRun: true }).then(({ object }) => object);
    expect(await visible(ours)).toEqual(await visible(post(s, kind, manifest)));
  });
  await fc.assert(property, { seed: 12, numRuns: 250 });
});

test('every character of Unicode survives create and apply', async () => {
  const s = await stage();
  const handle = await s.create(ConfigMap, 'applied');
  for (let first = 0; first < 0x110000; first += 0x22000) {
    const all = Array.from({ length: 0x22000 }, (_, i) => String.fromCodePoint(first + i)).join('');
    const data = { all };
    const created = await s.create(ConfigMap, `created-${first}`, { data });
    const applied = await handle.apply({ data });
    // Not toBe, whose diff of such strings would take minutes.
    expect([created.object.data.all === all.toWellFormed(), applied.data.all === all.toWellFormed()]).toEqual(
      [true, true],
    );
    await created.delete();
  }
  await handle.delete();
});

const status = (code, reason, details) => (exchange) =>
  exchange.respond({
    status: code,
    body: JSON.stringify({ kind: 'Status', code, reason, details, message: 'no' }),
  });
const sent = (s) => s.writes().filter(({ resource, query }) => resource === 'configmaps' && !query.dryRun);

test.for([400, 403, 422])(
  'a create that admission denies with %i is sent once, unless the name is taken',
  async (code) => {
    const s = await stage();
    s.proxy.intercept({ verb: 'apply' }, status(code));
    const create = () => s.client.create(ConfigMap, { metadata: { namespace: s.namespace, name: 'a' } });
    await expect(create()).rejects.toMatchObject({ statusCode: code });
    expect(sent(s)).toHaveLength(1);
    await s.create(ConfigMap, 'a');
    await expect(create()).rejects.toMatchObject({ reason: 'AlreadyExists' });
  },
);

test.for([
  status(400, 'BadRequest'),
  status(409, 'Conflict'),
  status(422, 'Invalid', { causes: [{ field: 'metadata.resourceVersion' }] }),
  status(500),
])('a server that refuses the resourceVersion of a create gets a POST (%#)', async (refusal) => {
  const s = await stage();
  s.proxy.intercept({ verb: 'apply' }, refusal);
  await s.client.create(ConfigMap, { metadata: { namespace: s.namespace, name: 'a' } });
  expect(await s.read(ConfigMap, 'a')).toBeDefined();
});

test("a taken name is AlreadyExists even where a POST would first trip over that object's own port", async () => {
  const s = await stage();
  const { object } = await s.create(Service, 'a', { spec: { type: 'NodePort', ports: [{ port: 80 }] } });
  const again = s.create(Service, 'a', { spec: { type: 'NodePort', ports: object.spec.ports } });
  await expect(again).rejects.toMatchObject({ reason: 'AlreadyExists' });
});

test('a passing 500 is not taken for that, since the write may have landed', async () => {
  const s = await stage();
  s.proxy.intercept(isWrite, status(500), { once: true });
  const creating = s.client.create(ConfigMap, { metadata: { namespace: s.namespace, name: 'a' } });
  await expect(creating).rejects.toMatchObject({ statusCode: 500 });
  expect(sent(s)).toHaveLength(1);
});

test('nothing is created while its CRD is being deleted', async () => {
  const s = await stage();
  const kind = customKind(s.namespace);
  await installCrds([kind]);
  const blocker = await s.create(kind, 'blocker', { spec: {}, metadata: { finalizers: ['example.com/x'] } });
  await (await s.admin.get(kinds.CustomResourceDefinition, kind.crd.metadata)).delete();
  await blocker.waitFor(({ metadata }) => metadata.deletionTimestamp);
  await expect(s.create(kind, 'late', { spec: {} })).rejects.toBeInstanceOf(ApiError);
  await blocker.removeFinalizer('example.com/x');
});

test("namespace: '*' lists every namespace", async () => {
  const s = await stage();
  const [labelSelector, labels] = [s.namespace, { [s.namespace]: '' }];
  await s.create(ConfigMap, 'a', { metadata: { labels } });
  expect(await s.client.list(ConfigMap, { namespace: '*', labelSelector })).toHaveLength(1);
  const mapped = [];
  const c = await controlling({
    watches: [{ kind: Secret, map: (_, list) => (mapped.push(list({ namespace: '*' }).length), []) }],
  });
  await c.create(ConfigMap, 'a');
  await c.ran(1);
  await c.create(Secret, 'a');
  await expect.poll(() => mapped).toEqual([1]);
});

test('a read through one version is never older than a write through another', async () => {
  const v1 = { ...HorizontalPodAutoscaler, apiVersion: 'autoscaling/v1' };
  const seen = [];
  const s = await controlling({
    watches: [{ kind: HorizontalPodAutoscaler }],
    async reconcile(_, ctx) {
      await s.lag();
      const scaleTargetRef = { apiVersion: 'apps/v1', kind: 'Deployment', name: 'a' };
      const read = async () => seen.push((await ctx.get(HorizontalPodAutoscaler, { name: 'a' }))?.object);
      const old = await ctx.client.create(v1, {
        metadata: { namespace: s.namespace, name: 'a' },
        spec: { scaleTargetRef, maxReplicas: 2 },
      });
      await read();
      await old.patch({ spec: { maxReplicas: 3 } });
      await read();
      await old.delete();
      await read();
    },
  });
  await s.create(ConfigMap, 'a');
  await expect
    .poll(() => seen.map((each) => each && `${each.apiVersion} ${each.spec.maxReplicas}`))
    .toEqual(['autoscaling/v2 2', 'autoscaling/v2 3', undefined]);
});

test("a condition's message is cut to the limit in bytes, between characters", async () => {
  const s = await stage();
  const budget = await s.create(PodDisruptionBudget, 'a', { spec: { minAvailable: 1 } });
  const { status } = await budget.setCondition({
    type: 'Odd',
    status: true,
    reason: 'Long',
    message: `a${'“😀'.repeat(9000)}`,
  });
  expect(status.conditions[0].message).toBe(`a${'“😀'.repeat(4681)}`);
});

test('the same condition is written once, also where the server drops its generation and its empty message', async () => {
  const s = await stage();
  const deployment = await s.client.pin(
    Deployment,
    await s.create(Deployment, 'a', { spec: deploymentSpec }),
  );
  for (let i = 0; i < 5; i++) await deployment.setCondition({ type: 'Odd', status: true, reason: 'Same' });
  expect(s.writes()).toHaveLength(1);
});

test('a status patch of more keys than a JSON patch may have is stored, and still pinned', async () => {
  const s = await stage();
  const widget = await s.create(Widget, 'a', { spec: {} });
  const status = (value) => ({
    status: { map: Object.fromEntries(Array.from({ length: 10_001 }, (_, i) => [`k${i}`, value])) },
  });
  await widget.patchStatus({ status: { map: { kept: 1 } } });
  await (await s.admin.pin(Widget, widget)).patch({ spec: { replicas: 2 } });
  expect((await widget.patchStatus(status(1))).status.map).toMatchObject({ kept: 1, k10000: 1 });
  await s.replace(Widget, widget, { spec: {} });
  await expect(widget.patchStatus(status(2))).rejects.toMatchObject({ reason: 'replaced' });
  expect((await s.read(Widget, 'a')).status).toBeUndefined();
});
