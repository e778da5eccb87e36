import { createClient, defineController, defineResource, kinds } from '@belay/runtime';
import { idle, manualClock } from '@belay/runtime/testing';
import { beforeAll, describe, expect, inject, test } from 'vitest';
import { z } from 'zod';
import { isRealWrite, oneChild } from '../support/children.ts';
import { installCrds, stage, Widget } from '../support/cluster.ts';
import { controlling } from '../support/controller.ts';

beforeAll(() => installCrds([Widget]));
const { ConfigMap, CustomResourceDefinition, HorizontalPodAutoscaler, Namespace } = kinds;
const refused = (s) => s.writes().filter(({ status }) => status >= 400);
const deleteNamespace = async (s, name = s.namespace) => {
  await (await s.admin.get(Namespace, { name })).delete();
  // Admission learns of it from a cache of its own.
  const probe = () =>
    s.admin.create(ConfigMap, { metadata: { namespace: name, name: 'probe' } }, { dryRun: true });
  await expect.poll(() => probe().catch(({ statusCode }) => statusCode)).toBe(403);
};

/** Lets the owner's requeue come due twice, and waits until it has asked for a third. */
async function retryTwice(s, clock) {
  const isWaiting = async () => Date.parse((await s.queue())[0]?.nextRun) > clock.now();
  for (let retries = 0; retries < 2; retries++) {
    await expect.poll(isWaiting).toBe(true);
    const runs = s.runs.length;
    clock.advance(10_000);
    await expect.poll(() => s.runs.length).toBeGreaterThan(runs);
  }
  await expect.poll(isWaiting).toBe(true);
}

describe('pruning', () => {
  test.each([
    ['field managers of their own', undefined],
    ['one field manager', 'shared'],
  ])(
    "two controllers with %s, in two managers, leave each other's children alone",
    async (_, fieldManager) => {
      const s = await stage();
      const managers = [];
      for (const name of ['a', 'b']) {
        const controller = defineController({
          name,
          fieldManager,
          for: Widget,
          namespace: s.namespace,
          owns: [ConfigMap],
          async reconcile({ object }, ctx) {
            if (object.spec.without !== name) await ctx.applyChild(ConfigMap, { metadata: { name } });
            // Adding a field to the other's child does not make it ours.
            const other = await ctx.get(ConfigMap, { name: name === 'a' ? 'b' : 'a' });
            if (other && !other.object.data) await other.patch({ data: { seen: name } });
            await ctx.pruneChildren();
          },
        });
        managers.push(await s.manage([controller], { registry: undefined }));
      }
      const deleted = async () => {
        for (const manager of [...managers, ...managers]) await idle(manager);
        return s.writes().flatMap(({ verb, name }) => (verb === 'delete' ? [name] : []));
      };
      const widget = await s.create(Widget, 'owner');
      expect(await deleted()).toEqual([]);
      await widget.patch({ spec: { without: 'b' } });
      expect(await deleted()).toEqual(['b']);
    },
  );

  test('a replica that applies a child without the signature starts no fight, and the child stays signed', async () => {
    const s = await oneChild(ConfigMap, undefined, { fieldManager: 'shared' });
    const { metadata, data } = await s.reach({ data: { a: '1' } });
    using earlier = createClient({ kubeconfig: inject('kubeconfig'), fieldManager: 'shared' });
    const child = await earlier.pin(ConfigMap, metadata);
    const applyUnsigned = async () => {
      await child.apply({ metadata: { ownerReferences: metadata.ownerReferences }, data }, { force: true });
      await s.idle();
      return (await s.live()).metadata;
    };
    const signed = await applyUnsigned();
    expect(signed.annotations).toEqual({ 'belay.dev/controller': 'test' });
    expect(await applyUnsigned()).toEqual(signed);
    expect((await s.reach({ data: { a: '2' } })).metadata.annotations).toEqual(signed.annotations);
  });

  test("a child whose manifest copies another controller's signature is still pruned", async () => {
    const s = await oneChild(ConfigMap, undefined, {
      async reconcile({ object }, ctx) {
        const metadata = { name: 'child', annotations: { 'belay.dev/controller': 'another', a: '1' } };
        if (object.spec.child) await ctx.applyChild(ConfigMap, { metadata });
        await ctx.pruneChildren();
      },
    });
    expect(await s.reach({})).toBeDefined();
    expect(await s.reach(undefined)).toBeUndefined();
  });

  test('a child that is applied in another version than `owns` names is kept, and pruned when unwanted', async () => {
    const spec = { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'a' }, maxReplicas: 5 };
    const v1 = { ...HorizontalPodAutoscaler, apiVersion: 'autoscaling/v1' };
    const s = await oneChild(HorizontalPodAutoscaler, undefined, {
      async reconcile({ object }, ctx) {
        if (object.spec.child) await ctx.applyChild(v1, { metadata: { name: 'child' }, spec });
        await ctx.pruneChildren();
      },
    });
    expect([Boolean(await s.reach({})), s.writes().length]).toEqual([true, 1]);
    expect(await s.reach(undefined)).toBeUndefined();
  });
});

describe('teardown is quiet', () => {
  test('when the namespace is deleted and the child goes first, with one refused write', async () => {
    const s = await oneChild(ConfigMap);
    await s.reach({});
    await deleteNamespace(s);
    await (await s.child()).delete();
    await s.idle();
    await s.reach({ data: { a: '1' } });
    expect([s.problems(), refused(s).length]).toEqual([[], 1]);
  });

  test('for a plain create or an Event in the namespace that is going', async () => {
    const s = await controlling({
      async reconcile({ namespace, object }, ctx) {
        if (!object.data) return;
        ctx.event('Normal', 'Copying', 'now');
        await ctx.client.create(kinds.Secret, { metadata: { namespace, name: 'copy' } });
      },
    });
    const map = await s.create(ConfigMap, 'a');
    await deleteNamespace(s);
    await map.patch({ data: { a: '1' } });
    await s.idle();
    expect(s.problems()).toEqual([]);
    expect(
      refused(s)
        .map(({ resource }) => resource)
        .sort(),
    ).toEqual(['events', 'secrets']);
  });

  test('when the owner is deleted and its children are orphaned', async () => {
    const s = await oneChild(ConfigMap);
    await s.reach({});
    await s.owner.delete({ propagationPolicy: 'Orphan' });
    await (await s.child()).patch({ metadata: { ownerReferences: null } });
    await s.idle();
    expect([s.problems(), refused(s)]).toEqual([[], []]);
  });

  test.each([
    ['with its owner', { propagationPolicy: 'Foreground' }, undefined],
    ['alone, and is created again', undefined, { a: '2' }],
  ])('when a child is deleted during our apply, %s', async (_, ownerDeletion, data) => {
    const s = await oneChild(ConfigMap);
    await s.reach({ data: { a: '1' } });
    const held = s.proxy.hold(isRealWrite);
    await s.want({ data: { a: '2' } });
    await held.arrived;
    s.proxy.watches().pause();
    if (ownerDeletion) await s.owner.delete(ownerDeletion);
    await (await s.child()).delete();
    held.release();
    await expect.poll(async () => s.problems().length > 0 || (await s.queue()).length === 0).toBe(true);
    expect([s.problems(), (await s.live())?.data]).toEqual([[], data]);
  });

  test("when the child's CRD is deleted, with one refused write however long that takes", async () => {
    const names = { apiVersion: 'teardown.example.com/v1', kind: 'Part', plural: 'parts', namespaced: true };
    const Part = defineResource({ ...names, spec: z.object({}) });
    await installCrds([Part]);
    const clock = manualClock();
    const s = await oneChild(Part, undefined, {}, { clock });
    await s.create(Part, 'slow', { metadata: { finalizers: ['a.io/slow'] }, spec: {} });
    await s.reach({ spec: {} });
    await (await s.admin.get(CustomResourceDefinition, { name: 'parts.teardown.example.com' })).delete();
    await expect.poll(() => refused(s).length).toBe(1);
    await retryTwice(s, clock);
    expect([s.problems(), refused(s).length]).toEqual([[], 1]);
    await s.manager.stop();
    await (await s.admin.get(Part, { namespace: s.namespace, name: 'slow' })).removeFinalizer('a.io/slow');
  });

  test("when the child's namespace is deleted under an owner that has none", async () => {
    const clock = manualClock();
    const s = await controlling(
      ({ namespace }) => ({
        for: kinds.ClusterRole,
        namespace: undefined,
        fieldSelector: `metadata.name=${namespace}`,
        reconcile: async (_, ctx) => {
          await ctx.applyChild(ConfigMap, { metadata: { namespace, name: 'a' } });
        },
      }),
      { clock },
    );
    await deleteNamespace(s);
    await s.admin.create(kinds.ClusterRole, { metadata: { name: s.namespace } });
    await expect.poll(() => refused(s).length).toBe(1);
    await retryTwice(s, clock);
    expect([s.problems(), refused(s).length]).toEqual([[], 1]);
  });

  test('but not if `finalize` cannot have its child, since the owner is then stuck', async () => {
    const finalize = async (_, ctx) => {
      await ctx.applyChild(ConfigMap, { metadata: { name: 'cleanup' } });
    };
    const s = await oneChild(ConfigMap, undefined, { finalizer: 'a.io/cleanup', finalize });
    await deleteNamespace(s);
    await s.owner.delete();
    expect(await s.failure()).toMatch(/403 Forbidden/);
  });
});
