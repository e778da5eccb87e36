import { defineController, kinds, requeueAfter } from '@belay/runtime';
import { expect, test } from 'vitest';
import { creator, expectClean, exploreHere, plainClients, reader, strikes } from './support.ts';

/** One controller, whose options `make` builds afresh for each process, and the ConfigMap `job`. */
const scenario = (make, fields) => ({
  controllers: ({ kubeconfig }) => [
    defineController({ name: 'worker', for: kinds.ConfigMap, ...make(plainClients(kubeconfig)) }),
  ],
  arrange: (world) => creator(world)(kinds.ConfigMap, 'job'),
  settled: async (world) => (await reader(world)(kinds.ConfigMap, 'job')).data?.state === 'done',
  ...fields,
});
async function finish(map) {
  await map.update((draft) => (draft.data = { ...draft.data, state: 'done' }));
}

const oneSecret = {
  'there is one Secret at most': async ({ client, namespace }) =>
    (await client.list(kinds.Secret, { namespace })).length <= 1,
};
const secretFor = ({ namespace }) => ({ metadata: { namespace, generateName: 'key-' } });

test('a lost reply exposes a create that is simply repeated', async () => {
  const make = () => ({
    async reconcile(map, ctx) {
      if (!map.object.data) await ctx.client.create(kinds.Secret, secretFor(map));
      await finish(map);
    },
  });
  const report = await exploreHere(
    scenario(make, { invariants: oneSecret, faults: ['lost-reply', 'crash'] }),
  );
  // Two faults find it, and it is one bug.
  expect(report.findings).toMatchObject([
    {
      replay: 'lost-reply @ worker on job: create secrets/key-',
      alsoFoundBy: ['crash @ worker on job: create secrets/key-'],
      differences: ['Secret key-* #2 exists; undisturbed, it does not.'],
    },
  ]);
});

test('a lagging watch exposes a cache that was bypassed, and cannot fool one that was not', async () => {
  const creating = (create) =>
    scenario(
      (clients) => ({
        watches: [{ kind: kinds.Secret }],
        async reconcile(map, ctx) {
          if ((await ctx.list(kinds.Secret)).length === 0) await create(map, ctx, clients);
          await finish(map);
        },
      }),
      { invariants: oneSecret, faults: ['watch-lag', 'lost-reply'] },
    );
  const plain = creating((map, _, { core }) =>
    core.createNamespacedSecret({ namespace: map.namespace, body: secretFor(map) }),
  );
  expect(strikes(await exploreHere(plain))).toEqual(['watch-lag: create secrets/key-']);
  await expectClean(
    creating((map, ctx) => ctx.client.create(kinds.Secret, secretFor(map))),
    5,
  );
});

test("a lagging watch exposes a controller that counts on the order of a step's writes", async () => {
  const make = () => ({
    filter: (map, previous) => !previous || map.data?.secret !== previous.data?.secret,
    watches: [{ kind: kinds.Secret }],
    async reconcile(map, ctx) {
      const name = map.object.data?.secret;
      if (!name || map.object.data.state) return;
      const state = (await ctx.get(kinds.Secret, { name })) ? 'done' : 'failed';
      await map.patch({ data: { state } });
    },
  });
  const step = async (world) => {
    await creator(world)(kinds.Secret, 'key');
    const job = await world.client.get(kinds.ConfigMap, { namespace: world.namespace, name: 'job' });
    await job.patch({ data: { secret: 'key' } });
  };
  const report = await exploreHere(scenario(make, { steps: [step], faults: ['watch-lag'] }));
  expect(strikes(report)).toEqual(['watch-lag: step 1']);
});

test('a relist exposes a filter that waits for one particular state', async () => {
  const make = () => ({ filter: (map) => map.data?.phase === 'ready', reconcile: finish });
  const step = async ({ client, namespace }) => {
    const job = await client.get(kinds.ConfigMap, { namespace, name: 'job' });
    for (const phase of ['ready', 'running']) await job.patch({ data: { phase } });
  };
  const report = await exploreHere(scenario(make, { steps: [step], faults: ['relist'] }));
  expect(strikes(report)).toEqual(['relist: step 1']);
});

test('a deleted target exposes an error that is swallowed', async () => {
  const make = () => ({
    async reconcile({ namespace }, ctx) {
      const secret = await ctx.client.ensure(kinds.Secret, { metadata: { namespace, name: 'key' } });
      await secret.patch({ stringData: { key: 'value' } }).catch(() => {});
    },
  });
  const settled = (world) => reader(world)(kinds.Secret, 'key');
  const report = await exploreHere(scenario(make, { settled, faults: ['delete-target'] }));
  expect(strikes(report)).toEqual(['delete-target: patch secrets/key']);
});

test('a replacement exposes state that is kept by name, because a restart then reaches the goal', async () => {
  const make = () => {
    const started = new Set();
    return { reconcile: (map) => (started.has(map.name) ? undefined : (started.add(map.name), finish(map))) };
  };
  const report = await exploreHere(scenario(make, { faults: ['replace'] }));
  expect(strikes(report)).toEqual(['replace: update configmaps/job']);
});

test('a goal that names the replaced uid is out of reach, which is no finding', () => {
  let job;
  const arrange = async (world) => (job = await creator(world)(kinds.ConfigMap, 'job'));
  const settled = async () => (await job.get()).data.state === 'done';
  return expectClean(
    scenario(() => ({ reconcile: finish }), { arrange, settled, faults: ['replace', 'delete'] }),
    3,
  );
});

test('writes that never end are a finding, even when the goal is reached', async () => {
  const make = () => ({
    async reconcile(map) {
      await map.patch({ data: { state: 'done', at: crypto.randomUUID() } });
    },
  });
  const report = await exploreHere(scenario(make));
  expect(report).toMatchObject({ runs: 1, complete: false, findings: [{ fault: 'none' }] });
  expect(report.findings[0].message).toContain('"patch configmaps/job" is one of a series that never ends');
});

test('two writers that undo each other are a finding, although the runtime slows their fight down', async () => {
  const insisting = (name) =>
    defineController({
      name,
      for: kinds.ConfigMap,
      async reconcile(map) {
        await map.update((draft) => (draft.data = { state: 'done', owner: name }));
      },
    });
  const report = await exploreHere(scenario(undefined, { controllers: () => ['a', 'b'].map(insisting) }));
  expect(report.findings).toMatchObject([
    { fault: 'none', message: expect.stringContaining('is one of a series that never ends') },
  ]);
});

test('polling is no finding, however fast, and a goal that it takes a day to reach is reached', () => {
  const make = () => ({
    async reconcile(map, ctx) {
      const ripe = ctx.now > Date.parse(map.object.metadata.creationTimestamp) + 86_400_000;
      if (ripe) await finish(map);
      return requeueAfter(50);
    },
  });
  return expectClean(scenario(make, { faults: ['lost-reply'] }), 2);
});

test('a step does not get ahead of a controller that answers a failure with a requeue', () => {
  const make = () => ({
    reconcile: (map, ctx) =>
      ctx.client.ensure(kinds.Secret, { metadata: { namespace: map.namespace, name: 'key' } }).then(
        () => finish(map),
        () => requeueAfter(30_000),
      ),
  });
  const step = async (world) => expect((await reader(world)(kinds.ConfigMap, 'job')).data).toBeDefined();
  return expectClean(scenario(make, { steps: [step], faults: ['lost-reply'] }), 3);
});

test('a handler may wait for another controller', () => {
  const waiter = defineController({
    name: 'waiter',
    for: kinds.ConfigMap,
    async reconcile(map, ctx) {
      const key = await ctx.client.ensure(kinds.Secret, {
        metadata: { namespace: map.namespace, name: 'key' },
      });
      await key.waitFor(({ data }) => data);
      await finish(map);
    },
  });
  const filler = defineController({
    name: 'filler',
    for: kinds.Secret,
    async reconcile(secret) {
      await secret.patch({ stringData: { key: 'value' } });
    },
  });
  return exploreHere(scenario(undefined, { controllers: () => [waiter, filler], replay: 'none' })).then(
    (report) => expect(report).toEqual({ runs: 1, complete: true, findings: [], skipped: [] }),
  );
});
