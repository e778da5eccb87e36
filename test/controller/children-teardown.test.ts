import { defineController, defineResource, kinds } from '@belay/runtime';
import { idle } from '@belay/runtime/testing';
import { beforeAll, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { oneChild } from '../support/children.ts';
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

  test("when the child's CRD is deleted, and the owner tries again later", async () => {
    const names = { apiVersion: 'teardown.example.com/v1', kind: 'Part', plural: 'parts', namespaced: true };
    const Part = defineResource({ ...names, spec: z.object({}) });
    await installCrds([Part]);
    const s = await oneChild(Part);
    await s.create(Part, 'slow', { metadata: { finalizers: ['a.io/slow'] }, spec: {} });
    await s.reach({ spec: {} });
    await (await s.admin.get(CustomResourceDefinition, { name: 'parts.teardown.example.com' })).delete();
    await expect.poll(() => refused(s).length).toBe(1);
    const runs = s.runs.length;
    await s.owner.patch({ spec: { replicas: 2 } });
    await expect.poll(async () => s.runs.length > runs && (await s.queue())[0]?.nextRun).toBeTruthy();
    expect([s.problems(), refused(s).length]).toEqual([[], 1]);
    await s.manager.stop();
    await (await s.admin.get(Part, { namespace: s.namespace, name: 'slow' })).removeFinalizer('a.io/slow');
  });

  test("when the child's namespace is deleted under an owner that has none", async () => {
    const s = await controlling(({ namespace }) => ({
      for: kinds.ClusterRole,
      namespace: undefined,
      fieldSelector: `metadata.name=${namespace}`,
      reconcile: async (_, ctx) => {
        await ctx.applyChild(ConfigMap, { metadata: { namespace, name: 'a' } });
      },
    }));
    await deleteNamespace(s);
    const role = await s.admin.create(kinds.ClusterRole, { metadata: { name: s.namespace } });
    await expect.poll(() => refused(s).length).toBe(1);
    await role.patch({ metadata: { labels: { a: '1' } } });
    await expect.poll(async () => s.runs.length > 1 && (await s.queue())[0]?.nextRun).toBeTruthy();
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
