import { defineController, defineResource, kinds } from '@belay/runtime';
import { idle } from '@belay/runtime/testing';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { installCrds, stage } from '../support/cluster.ts';

const { ConfigMap, CustomResourceDefinition } = kinds;

test('optional kinds are waited for by nobody, followed when their CRD comes, and let go when it goes', async () => {
  const s = await stage();
  const { namespace } = s;
  const Monitor = defineResource({
    apiVersion: `${namespace}.example.com/v1`,
    kind: 'Monitor',
    plural: 'monitors',
    namespaced: true,
    spec: z.object({}),
  });
  const seen = [];
  const monitors = [];
  const apps = defineController({
    name: 'apps',
    for: ConfigMap,
    namespace,
    owns: [{ kind: Monitor, optional: true }],
    async reconcile({ name }, ctx) {
      const served = ctx.isServed(Monitor);
      seen.push(`${served} ${(await ctx.list(Monitor)).length}`);
      if (served && !removing) await ctx.applyChild(Monitor, { metadata: { name }, spec: {} });
      await ctx.pruneChildren();
    },
  });
  const own = defineController({
    name: 'monitors',
    for: Monitor,
    optional: true,
    namespace,
    reconcile: ({ name }) => void monitors.push(name),
    removed: (_, { cause }) => void monitors.push(cause),
  });
  let removing = false;
  await s.create(ConfigMap, 'a');
  const manager = await s.manage([apps, own], { leaderElection: { namespace } });
  const ready = async () => (await fetch(`http://127.0.0.1:${manager.port}/readyz`)).status;
  await idle(manager);
  expect([seen, await ready()]).toEqual([['false 0'], 200]);

  await installCrds([Monitor]);
  await expect.poll(() => seen.at(-1)).toBe('true 1');
  await expect.poll(() => monitors).toEqual(['a']);

  removing = true;
  await (await s.admin.get(CustomResourceDefinition, Monitor.crd.metadata)).delete();
  await expect.poll(() => seen.at(-1)).toBe('false 0');
  await expect.poll(() => monitors.at(-1)).toBe('deleted');
  await expect.poll(ready).toBe(200);
  expect(s.problems()).toEqual([]);
});

test('isServed says how to declare a kind that is not followed', async () => {
  const s = await stage();
  const reconcile = (_, ctx) => void ctx.isServed(kinds.Job);
  await s.create(ConfigMap, 'a');
  await s.manage([defineController({ name: 'test', for: ConfigMap, namespace: s.namespace, reconcile })]);
  await expect
    .poll(() => s.problems()[0])
    .toContain("{ kind, optional: true } for Job to 'owns' or 'watches'");
});

test('objects that live on in another version are not reported as deleted when ours is withdrawn', async () => {
  const s = await stage();
  const names = { kind: 'Monitor', plural: 'monitors', namespaced: true };
  const Monitor = defineResource({
    apiVersion: `${s.namespace}.example.com/v1`,
    ...names,
    spec: z.object({}),
  });
  await installCrds([Monitor]);
  await s.create(Monitor, 'a', { spec: {} });
  const removals = [];
  const options = { name: 'test', for: Monitor, optional: true, namespace: s.namespace, reconcile() {} };
  await s.manage([defineController({ ...options, removed: (_, { cause }) => void removals.push(cause) })]);
  const crd = await s.admin.get(CustomResourceDefinition, Monitor.crd.metadata);
  await crd.update(({ spec }) => {
    const [v1] = spec.versions;
    spec.versions = [
      { ...v1, served: false },
      { ...v1, name: 'v2', storage: false },
    ];
  });
  await expect.poll(() => s.problems()[0]).toMatch(/The watch failed.*404/);
  expect(removals).toEqual([]);
  await crd.update(({ spec }) => (spec.versions[0].served = true));
  await crd.delete();
  await expect.poll(() => removals).toEqual(['deleted']);
});
