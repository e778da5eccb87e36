import { defineController, kinds } from '@belay/runtime';
import { expect, test } from 'vitest';
import { creator, expectClean, exploreHere, reader, replays, strikes } from './support.ts';

/** Each ConfigMap gets a bucket in a fake cloud. `handlers` makes the controller's handlers from that fake. */
function bucketScenario(handlers, fields) {
  const buckets = new Map();
  let created = 0;
  const cloud = {
    create(owner) {
      buckets.set(`bucket-${++created}`, owner);
      return `bucket-${created}`;
    },
    find: (owner) => [...buckets].find(([, each]) => each === owner)?.[0],
    remove: (owner) => void buckets.delete(cloud.find(owner)),
  };
  return {
    controllers: () => [defineController({ name: 'buckets', for: kinds.ConfigMap, ...handlers(cloud) })],
    async arrange(world) {
      buckets.clear();
      await creator(world)(kinds.ConfigMap, 'photos');
    },
    settled: async (world) => buckets.has((await reader(world)(kinds.ConfigMap, 'photos')).data?.bucket),
    invariants: {
      'no owner has two buckets': () => new Set(buckets.values()).size === buckets.size,
      async 'every bucket has a live owner'(world) {
        const owner = await reader(world)(kinds.ConfigMap, 'photos');
        expect([...buckets.values()].filter((uid) => uid !== owner?.metadata.uid)).toEqual([]);
      },
    },
    ...fields,
  };
}

const finalizing = (cloud) => ({ finalizer: 'example.com/bucket', finalize: (map) => cloud.remove(map.uid) });
const findOrCreate = (cloud) => async (map) => {
  const bucket = cloud.find(map.uid) ?? cloud.create(map.uid);
  await map.update((draft) => (draft.data = { bucket }));
};

test('a resource that only memory protects from being made twice is caught after a crash', async () => {
  const forgetful = (cloud) => {
    const made = new Map();
    return {
      ...finalizing(cloud),
      async reconcile(map) {
        if (map.object.data) return;
        if (!made.has(map.uid)) made.set(map.uid, cloud.create(map.uid));
        await map.patch({ data: { bucket: made.get(map.uid) } });
      },
    };
  };
  const report = await exploreHere(
    bucketScenario(forgetful, { faults: ['lost-reply', 'crash', 'crash-before'] }),
  );
  expect(strikes(report)).toEqual(['crash-before: patch configmaps/photos']);
  expect(report.findings[0].message).toContain('The invariant "no owner has two buckets" does not hold');
});

test('a resource that no finalizer guards is caught leaking when its owner goes while the process is down', async () => {
  const unguarded = (cloud) => ({
    reconcile: findOrCreate(cloud),
    removed: (last) => cloud.remove(last.metadata.uid),
  });
  const report = await exploreHere(
    bucketScenario(unguarded, {
      steps: [
        async ({ client, namespace }) =>
          (await client.get(kinds.ConfigMap, { namespace, name: 'photos' })).delete(),
      ],
      settled: async (world) => !(await reader(world)(kinds.ConfigMap, 'photos')),
      faults: ['delete', 'crash', 'crash-and-delete'],
    }),
  );
  expect(replays(report).sort()).toEqual([
    'crash @ step 1',
    'crash-and-delete @ buckets on photos: update configmaps/photos',
  ]);
  expect(report.findings[0].message).toContain('The invariant "every bucket has a live owner" does not hold');
});

test('a finalizer and a look-up by uid pass, although a finalizer removed by force leaks', () =>
  expectClean(
    bucketScenario((cloud) => ({ ...finalizing(cloud), reconcile: findOrCreate(cloud) })),
    19,
  ));

/** The four options that every scenario has, for a controller that sends nothing to Kubernetes. */
function recordScenario(handlers) {
  const records = new Set();
  return {
    controllers: () => [
      defineController({
        name: 'records',
        for: kinds.ConfigMap,
        reconcile: ({ uid }) => void records.add(uid),
        ...handlers(records),
      }),
    ],
    arrange: (world) => (records.clear(), creator(world)(kinds.ConfigMap, 'host')),
    async settled({ client, namespace }) {
      const live = await client.list(kinds.ConfigMap, { namespace });
      return live.length === records.size && live.every(({ uid }) => records.has(uid));
    },
  };
}

test('a leak is caught by `settled` alone, although the controller writes nothing to Kubernetes', async () => {
  const report = await exploreHere(
    recordScenario((records) => ({ removed: ({ metadata }) => void records.delete(metadata.uid) })),
  );
  expect(strikes(report)).toEqual(['crash-and-delete: return']);
  expect(report.findings[0].message).toMatch(
    /on ConfigMap host, returned\..* deleted before the restart.*settled returned false/,
  );
});

test('the same `settled` passes a controller with a finalizer', () =>
  expectClean(
    recordScenario((records) => ({
      finalizer: 'example.com/record',
      finalize: ({ uid }) => void records.delete(uid),
    })),
    8,
  ));

test('a child that only a missing controller manager keeps is no leak', () =>
  expectClean(
    {
      controllers: () => [
        defineController({
          name: 'claims',
          for: kinds.ConfigMap,
          owns: [kinds.PersistentVolumeClaim],
          async reconcile({ name }, ctx) {
            const spec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
            await ctx.applyChild(kinds.PersistentVolumeClaim, { metadata: { name }, spec });
          },
        }),
      ],
      arrange: (world) => creator(world)(kinds.ConfigMap, 'a'),
      async settled({ client, namespace }) {
        const count = async (kind) => (await client.list(kind, { namespace })).length;
        return (await count(kinds.ConfigMap)) === (await count(kinds.PersistentVolumeClaim));
      },
      faults: ['delete', 'crash-and-delete'],
    },
    3,
  ));

test('a `settled` that waits for a handler does not hang the run that has none', () => {
  let called;
  return expectClean(
    {
      controllers: () => [
        defineController({ name: 'caller', for: kinds.ConfigMap, reconcile: () => called.resolve(true) }),
      ],
      arrange: (world) => ((called = Promise.withResolvers()), creator(world)(kinds.ConfigMap, 'a')),
      settled: () => called.promise,
      faults: ['crash-and-delete'],
    },
    2,
  );
});
