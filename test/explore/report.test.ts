import { randomUUID } from 'node:crypto';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createClient, defineController, defineKind, defineResource, kinds } from '@belay/runtime';
import { expect, inject, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { stage } from '../support/cluster.ts';
import { asMergePatch, creator, expectClean, exploreHere, plainClients, reader } from './support.ts';

/** Has one finding among twelve runs: it patches by name. */
const flawed = {
  controllers: ({ kubeconfig }) => [
    defineController({
      name: 'worker',
      for: kinds.ConfigMap,
      async reconcile({ namespace, name, object }) {
        const patch = { namespace, name, body: { data: { state: 'done' } } };
        if (!object.data) await plainClients(kubeconfig).core.patchNamespacedConfigMap(patch, asMergePatch);
      },
    }),
  ],
  arrange: (world) =>
    creator(world)(kinds.ConfigMap, 'job', { metadata: { name: undefined, generateName: 'job-' } }),
  settled: async ({ client, namespace }) =>
    (await client.list(kinds.ConfigMap, { namespace }))[0].object.data,
};

test('a finding replays alone, although namespace and names differ in each run', async () => {
  const [finding] = (await exploreHere({ ...flawed, budget: { runs: 2 } })).findings;
  expect(finding.replay).toBe('replace @ worker on job-: patch configmaps/job-');

  const faults = [];
  const arrange = (world) => (faults.push(world.fault), flawed.arrange(world));
  const again = await exploreHere({ ...flawed, arrange, replay: finding.replay });
  expect(faults).toEqual(['none', 'replace']);
  expect(again).toMatchObject({ runs: 2, complete: true, findings: [{ replay: finding.replay }] });
  await expect(exploreHere({ ...flawed, replay: 'crash @ elsewhere' })).rejects.toThrow(
    "has no run 'crash @ elsewhere'",
  );
});

test('a budget of runs cuts it short, says what it skipped, and progress counts up to there', async () => {
  const progress = [];
  const report = await exploreHere({
    ...flawed,
    budget: { runs: 3 },
    onProgress: (each) => progress.push(each),
  });
  expect(report).toMatchObject({ runs: 3, complete: false });
  expect(report.skipped).toHaveLength(9);
  expect(report.skipped).toContainEqual({
    fault: 'crash',
    request: 'patch configmaps/job-',
    replay: 'crash @ worker on job-: patch configmaps/job-',
    reason: 'budget',
  });
  expect(progress).toMatchObject([0, 1, 1].map((findings, i) => ({ runs: i + 1, planned: 12, findings })));
});

test('a budget of time still lets the undisturbed run finish', async () => {
  const report = await exploreHere({ ...flawed, budget: { timeMs: 1 } });
  expect(report).toMatchObject({ runs: 1, complete: false, skipped: { length: 11 } });
});

test('a scenario that fails with no fault says so, with the last error', async () => {
  const reconcile = () => Promise.reject(new Error('no licence'));
  const controllers = () => [defineController({ name: 'worker', for: kinds.ConfigMap, reconcile })];
  const report = await exploreHere({ ...flawed, controllers });
  expect(report).toMatchObject({ runs: 1, complete: false, findings: [{ fault: 'none' }] });
  expect(report.findings[0].message).toMatch(
    /^No fault was injected.*settled returned undefined.*no licence\.$/,
  );
});

test('a scenario in which the controllers do nothing is refused, not passed', async () => {
  await expect(exploreHere({ ...flawed, arrange() {}, settled: () => true })).rejects.toThrow('did nothing');
});

test.each([
  [{ controlPlane: 'path' }, "'controlPlane' must be a control plane, or { kubeconfig }"],
  [{ settled: undefined }, "'settled' must be a function"],
  [{ faults: ['crashes'] }, '\'faults\' must be an array in which each item is one of "replace"'],
  [{ budget: { ms: 5 } }, "budget: unknown option 'ms'"],
  [{ compare: { ignore: ['status.lastSeen'] } }, "such as '/status/lastSeen'"],
  [{ controllers() {} }, "'controllers' must return an array"],
])('bad options are refused: %o', (options, message) =>
  expect(exploreHere({ ...flawed, ...options })).rejects.toThrow(message),
);

test('an error in arrange rejects, and still everything is cleaned up and Date is itself again', async () => {
  using client = createClient({ kubeconfig: inject('kubeconfig') });
  const RealDate = Date;
  let job;
  const arrange = async (world) => {
    job = await creator(world)(kinds.ConfigMap, 'job', { metadata: { finalizers: ['example.com/stuck'] } });
    throw new Error('out of disk');
  };
  await expect(exploreHere({ ...flawed, arrange })).rejects.toThrow('out of disk');
  expect(await client.get(kinds.ConfigMap, job)).toBeUndefined();
  expect(await client.get(kinds.Namespace, { name: job.namespace })).toBeUndefined();
  expect(Date).toBe(RealDate);
});

test("cluster-scoped objects go between runs, and other tests' objects are neither run nor removed", async () => {
  const Zone = defineResource({
    apiVersion: `z${randomUUID().slice(0, 4)}.example.com/v1`,
    kind: 'Zone',
    plural: 'zones',
    namespaced: false,
    spec: z.object({ open: z.boolean().optional() }),
  });
  const other = await stage();
  const bystander = await other.create(kinds.ConfigMap, 'bystander');
  const seen = new Set();
  const note = (handle) => void seen.add(handle.name);
  await expectClean(
    {
      controllers: () => [
        defineController({
          name: 'zones',
          for: Zone,
          async reconcile(zone) {
            await zone.patch({ spec: { open: true } });
          },
        }),
        defineController({ name: 'unconfined', for: kinds.ConfigMap, reconcile: note }),
        defineController({ name: 'everywhere', for: kinds.ConfigMap, namespace: '*', reconcile: note }),
      ],
      async arrange(world) {
        await world.client.create(Zone, { metadata: { name: 'north' }, spec: {} });
        await creator(world)(kinds.ConfigMap, 'mine');
      },
      settled: async (world) => (await reader(world)(Zone, 'north')).spec.open,
      faults: ['replace'],
    },
    2,
  );
  expect([...seen]).toEqual(['mine']);
  expect(await other.admin.list(Zone)).toEqual([]);
  await bystander.get();
});

test('`crds` installs the CRDs in a file', async () => {
  const group = `f${randomUUID().slice(0, 4)}.example.com`;
  const names = { apiVersion: `${group}/v1`, kind: 'Gizmo', plural: 'gizmos', namespaced: true };
  const folder = await mkdtemp(join(tmpdir(), 'belay-crds-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  await writeFile(
    join(folder, 'gizmo.json'),
    JSON.stringify(defineResource({ ...names, spec: z.object({}) }).crd),
  );
  const Gizmo = defineKind(names);
  let seen;
  const report = await exploreHere({
    crds: [folder],
    controllers: () => [
      defineController({ name: 'gizmos', for: Gizmo, reconcile: ({ name }) => void (seen = name) }),
    ],
    arrange: (world) => creator(world)(Gizmo, 'a', { spec: {} }),
    settled: () => seen === 'a',
    replay: 'none',
  });
  expect(report.findings).toEqual([]);
});
