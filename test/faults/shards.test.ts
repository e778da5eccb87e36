import { kinds, requeueAfter } from '@belay/runtime';
import { describe, expect } from 'vitest';
import { eventually, test, until } from './scene.ts';

const FINALIZER = 'example.com/cleanup';
const TRACKING = `tracked.${FINALIZER}`;
const inShard = (shard) => ({ metadata: { labels: { shard } } });

/** Runs a shard, and notes each call of its handlers in `calls`. Without a name it is no shard, and runs everything. */
function startShard(scene, calls, name, { finalize = () => {}, ...options } = {}) {
  const note = (what, object) => void calls.push(`${name ?? 'whole'} ${what} ${object}`);
  return scene.running({
    shard: name && { name, labelSelector: `shard=${name}` },
    controller: {
      finalizer: FINALIZER,
      reconcile: (map) => note('reconciles', map.name),
      finalize: (map) => (note('finalizes', map.name), finalize()),
      removed: ({ metadata }, { cause }) => note(`sees ${cause}`, metadata.name),
    },
    ...options,
  });
}

const finalizations = (calls) => [...new Set(calls.filter((call) => call.includes('finalizes')))];
const trackedBy = (scene, shard) =>
  eventually(async () => expect((await scene.read('x')).metadata.labels[TRACKING]).toBe(shard));
const gone = (scene) => until(async () => !(await scene.read('x')));

describe.concurrent('a shard', () => {
  test('gets its slice from the server, and a Lease of its own', async ({ scene }) => {
    const calls = [];
    const leaderElection = { namespace: scene.namespace };
    await Promise.all([
      scene.create('x', inShard('a')),
      scene.create('y', inShard('b')),
      scene.create('nobodys'),
    ]);
    const [a] = await Promise.all(
      ['a', 'b'].map((name) => startShard(scene, calls, name, { leaderElection })),
    );
    await eventually(() => expect(new Set(calls)).toEqual(new Set(['a reconciles x', 'b reconciles y'])));

    const leases = await scene.admin.list(kinds.Lease, { namespace: scene.namespace });
    expect(leases.map(({ name }) => name)).toEqual(['test-a', 'test-b']);
    const selectors = [...a.sent('list'), ...a.sent('watch')].map(({ query }) => query.labelSelector);
    expect(new Set(selectors)).toEqual(new Set(['shard=a', `${TRACKING}=a`]));
  });

  test('hands an object over without finalizing it, and the new shard finalizes it in the end', async ({
    scene,
  }) => {
    const calls = [];
    await Promise.all(['a', 'b'].map((name) => startShard(scene, calls, name)));
    const map = await scene.create('x', inShard('a'));
    await until(() => calls.includes('a reconciles x'));
    await map.patch(inShard('b'));
    await until(() => calls.includes('b reconciles x') && calls.includes('a sees unselected x'));
    expect((await scene.read('x')).metadata).toMatchObject({
      finalizers: [FINALIZER],
      labels: { [TRACKING]: 'b' },
    });
    expect(finalizations(calls)).toEqual([]);

    await map.delete();
    await gone(scene);
    expect(finalizations(calls)).toEqual(['b finalizes x']);
  });

  test.for([
    ['to a shard that does not run', 'b'],
    ['out of every shard', null],
  ])('still finalizes what was moved %s, even after a restart', async ([, destination], { scene }) => {
    const calls = [];
    const before = await startShard(scene, calls, 'a');
    const map = await scene.create('x', inShard('a'));
    await trackedBy(scene, 'a');
    await before.manager.stop();
    await map.patch(inShard(destination));
    await map.delete();
    await startShard(scene, calls, 'a');
    await gone(scene);
    expect(finalizations(calls)).toEqual(['a finalizes x']);
  });

  test('finishes the finalization of an object that is moved to it halfway', async ({ scene }) => {
    const calls = [];
    await startShard(scene, calls, 'a', { finalize: () => requeueAfter(3_600_000) });
    await startShard(scene, calls, 'b');
    const map = await scene.create('x', inShard('a'));
    await trackedBy(scene, 'a');
    await map.delete();
    await until(() => calls.includes('a finalizes x'));
    await map.patch(inShard('b'));
    await gone(scene);
    expect(finalizations(calls)).toEqual(['a finalizes x', 'b finalizes x']);
  });

  test('that lags does not take the tracking label of an object that has moved on', async ({ scene }) => {
    const calls = [];
    const [a] = await Promise.all(['a', 'b'].map((name) => startShard(scene, calls, name)));
    const late = a.proxy.hold({ verb: 'update' });
    const map = await scene.create('x', inShard('a'));
    await late.arrived;
    await map.patch(inShard('b'));
    await trackedBy(scene, 'b');
    late.release();
    await until(() => calls.includes('a sees unselected x'));
    await trackedBy(scene, 'b');
    expect(calls).not.toContain('a reconciles x');
  });

  test('can be given up: a manager without shards finalizes what it left', async ({ scene }) => {
    const calls = [];
    const a = await startShard(scene, calls, 'a');
    const map = await scene.create('x', inShard('a'));
    await trackedBy(scene, 'a');
    await a.manager.stop();
    await map.delete();
    await startShard(scene, calls, undefined);
    await gone(scene);
    expect(finalizations(calls)).toEqual(['whole finalizes x']);
  });

  test('with an empty selector is refused', async ({ scene }) => {
    await expect(scene.replica({ shard: { name: 'a', labelSelector: '' } })).rejects.toThrow(
      'selects every object',
    );
  });
});
