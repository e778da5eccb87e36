import { defineController, kinds } from '@belay/runtime';
import { expect, test } from 'vitest';
import { deploymentSpec, podSpec } from '../support/cluster.ts';
import { statefulSet } from './corpus/support.ts';
import { creator, exploreHere, reader } from './support.ts';

const idler = defineController({ name: 'idler', for: kinds.Secret, reconcile() {} });
const undisturbed = async (scenario) =>
  expect(
    (await exploreHere({ controllers: () => [idler], standIns: true, replay: 'none', ...scenario })).findings,
  ).toEqual([]);
const namesOf = async ({ client, namespace }, kind) =>
  (await client.list(kind, { namespace })).map(({ name }) => name);
const holding = ({ status }) =>
  status.conditions.filter((each) => each.status === 'True').map(({ type }) => type);

test('Deployments, Jobs and Pods become ready, fail or stay pending by the rule', () =>
  undisturbed({
    standIns: { outcome: ({ name }) => name },
    async arrange(world) {
      for (const name of ['ready', 'failed', 'pending']) {
        await creator(world)(kinds.Deployment, name, { spec: deploymentSpec });
        await creator(world)(kinds.Job, name, {
          spec: { template: { spec: { ...podSpec, restartPolicy: 'Never' } } },
        });
        await creator(world)(kinds.Pod, name, { spec: podSpec });
      }
    },
    async settled(world) {
      const read = reader(world);
      expect((await read(kinds.Deployment, 'ready')).status).toMatchObject({
        readyReplicas: 1,
        observedGeneration: 1,
      });
      expect(holding(await read(kinds.Deployment, 'pending'))).toEqual(['Progressing']);
      expect(holding(await read(kinds.Deployment, 'failed'))).toEqual([]);
      expect(holding(await read(kinds.Job, 'ready'))).toContain('Complete');
      expect(holding(await read(kinds.Job, 'failed'))).toContain('Failed');
      expect((await read(kinds.Job, 'pending')).status.active).toBe(1);
      expect(holding(await read(kinds.Pod, 'ready'))).toContain('Ready');
      expect((await read(kinds.Pod, 'failed')).status.containerStatuses[0].state.waiting.reason).toBe(
        'CrashLoopBackOff',
      );
      return (await read(kinds.Pod, 'pending')).status.phase === 'Pending';
    },
  }));

test("a StatefulSet's Pods come, roll and go, and a claim binds, outlives its Pod and goes once it is deleted", () => {
  const get = ({ client, namespace }, kind, name) => client.get(kind, { namespace, name });
  const edit = async (world, spec) => (await get(world, kinds.StatefulSet, 'db')).patch({ spec });
  return undisturbed({
    arrange: (world) => creator(world)(kinds.StatefulSet, 'db', statefulSet({ replicas: 2, storage: '1Gi' })),
    steps: [
      async (world) => {
        expect((await reader(world)(kinds.StatefulSet, 'db')).status.readyReplicas).toBe(2);
        expect((await reader(world)(kinds.PersistentVolumeClaim, 'data-db-1')).status.phase).toBe('Bound');
        await edit(world, { replicas: 1, template: statefulSet({ image: 'db:2' }).spec.template });
      },
      async (world) => {
        expect(await namesOf(world, kinds.Pod)).toEqual(['db-0']);
        expect((await reader(world)(kinds.Pod, 'db-0')).spec.containers[0].image).toBe('db:2');
        for (const name of ['data-db-0', 'data-db-1'])
          await (await get(world, kinds.PersistentVolumeClaim, name)).delete();
      },
      async (world) => {
        expect(await namesOf(world, kinds.PersistentVolumeClaim)).toEqual(['data-db-0']);
        await (await get(world, kinds.StatefulSet, 'db')).delete({ propagationPolicy: 'Foreground' });
      },
    ],
    async settled(world) {
      const left = [kinds.StatefulSet, kinds.Pod, kinds.PersistentVolumeClaim].map((kind) =>
        namesOf(world, kind),
      );
      return (await Promise.all(left)).flat().length === 0;
    },
  });
});

test('a handler that waits for a workload is not left waiting', () =>
  undisturbed({
    controllers: () => [
      defineController({
        name: 'waiter',
        for: kinds.Deployment,
        async reconcile(deployment) {
          await deployment.waitFor(({ status }) => status.readyReplicas, { timeoutMs: 20_000 });
          await deployment.patch({ metadata: { labels: { seen: 'ready' } } });
        },
      }),
    ],
    arrange: (world) => creator(world)(kinds.Deployment, 'web', { spec: deploymentSpec }),
    settled: async (world) => (await reader(world)(kinds.Deployment, 'web')).metadata.labels,
    runTimeoutMs: 15_000,
  }));

test('a rule that gives no outcome is refused', () =>
  expect(
    undisturbed({
      standIns: { outcome: () => true },
      arrange: (world) => creator(world)(kinds.Pod, 'db', { spec: podSpec }),
      settled: () => true,
    }),
  ).rejects.toThrow("must return 'ready', 'failed' or 'pending', not true (for Pod db)"));
