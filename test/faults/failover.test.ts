import { kinds } from '@belay/runtime';
import { describe, expect, vi } from 'vitest';
import { failure, test, until } from './scene.ts';

vi.setConfig({ maxConcurrency: 8 });

const election = ({ namespace }) => ({
  namespace,
  leaseDurationMs: 300_000,
  renewDeadlineMs: 200_000,
  retryPeriodMs: 100,
});
const CACHE_LISTS = { resource: 'configmaps', verb: 'list' };
const said = (replica, text) => replica.lines.some(({ msg }) => msg.startsWith(text));

/** A leader, and a standby whose watches deliver nothing from now on. `takeOver` stops the leader cleanly. */
async function pair(scene, controller, options = {}) {
  const leader = await scene.running({ leaderElection: election(scene), controller: controller('leader') });
  await until(() => said(leader, 'Caught up'));
  const standby = await scene.running({
    leaderElection: election(scene),
    controller: controller('standby'),
    ...options,
  });
  const watches = standby.proxy.watches();
  watches.pause();
  async function takeOver() {
    await leader.manager.stop();
    await standby.manager.firstPass();
  }
  return { leader, standby, takeOver, watches };
}

describe.concurrent('a new leader whose watch lags', () => {
  // A small cache is listed whole, and a large one by metadata.
  test.for([0, 40])('sees all that the last one wrote, among %i other objects', async (others, { scene }) => {
    await Promise.all(
      Array.from({ length: others }, (_, i) => scene.create(`other-${i}`, { data: { id: 'x' } })),
    );
    const [edited, deleted, replaced] = await Promise.all(
      ['edited', 'deleted', 'replaced'].map((name) => scene.create(name, { data: { id: 'old' } })),
    );
    const created = [];
    const seen = new Map();
    const { standby, takeOver } = await pair(scene, (who) => ({
      async reconcile(map) {
        if (who === 'standby') seen.set(map.name, map.object.data?.id);
        if (map.object.data?.id) return;
        created.push(`${who} ${map.name}`);
        await map.patch({ data: { id: 'new' } });
      },
    }));
    await Promise.all([edited.patch({ data: null }), deleted.delete(), replaced.delete()]);
    await Promise.all([scene.create('replaced'), scene.create('added')]);
    for (const name of ['edited', 'replaced', 'added'])
      await until(async () => (await scene.read(name)).data);

    await takeOver();
    await until(() => seen.size === others + 3);
    expect([...seen].filter(([, id]) => id !== 'x').sort(([a], [b]) => a.localeCompare(b))).toEqual([
      ['added', 'new'],
      ['edited', 'new'],
      ['replaced', 'new'],
    ]);
    expect(created.filter((each) => each.startsWith('standby'))).toEqual([]);
    const wholeLists = standby
      .sent('list')
      .filter(({ headers, query }) => !query.fieldSelector && !headers.accept.includes('Partial'));
    expect(wholeLists).toHaveLength(others ? 1 : 2);
  });

  test('does not bring back what `finalize` has removed, even when the old events arrive at last', async ({
    scene,
  }) => {
    const calls = [];
    const { watches, takeOver } = await pair(scene, (who) => ({
      finalizer: 'example.com/bucket',
      labelSelector: '!skip',
      reconcile: ({ name }) => void calls.push(`${who} ensure ${name}`),
      finalize: ({ name }) => void calls.push(`${who} remove ${name}`),
    }));
    const map = await scene.create('a');
    await until(() => calls.length > 0);
    await map.delete();
    await until(async () => !(await scene.read('a')));
    await takeOver();

    watches.resume();
    await scene.create('marker');
    await until(() => calls.includes('standby ensure marker'));
    expect(calls.filter((call) => /standby .* a$/.test(call))).toEqual([]);
  });

  test('catches up on the kinds that it only reads, too', async ({ scene }) => {
    const secret = await scene.create('s', { stringData: { v: 'old' } }, kinds.Secret);
    await scene.create('a');
    const seen = [];
    const { takeOver } = await pair(scene, (who) => ({
      watches: [{ kind: kinds.Secret }],
      async reconcile(_, ctx) {
        const { object } = await ctx.get(kinds.Secret, { name: 's' });
        if (who === 'standby') seen.push(atob(object.data.v));
      },
    }));
    await secret.patch({ stringData: { v: 'new' } });
    await takeOver();
    expect(seen).toEqual(['new']);
  });

  test('shows in /readyz, the log and a metric until it has caught up, and reconciles nothing', async ({
    scene,
  }) => {
    await scene.create('a');
    const { leader, standby } = await pair(scene, () => ({}));
    expect(await standby.metric('belay_leader_catching_up')).toBe(0);
    const list = standby.proxy.hold(CACHE_LISTS);
    await leader.manager.stop();
    await list.arrived;
    expect(await standby.probe('/readyz')).toMatchObject({
      status: 503,
      text: expect.stringContaining('catching up'),
    });
    expect([
      await standby.metric('belay_leader_catching_up'),
      said(standby, 'Catching up'),
      standby.seen.size,
    ]).toEqual([1, true, 0]);
    list.release();
    await standby.manager.firstPass();
    expect([await standby.metric('belay_leader_catching_up'), await standby.ready()]).toEqual([0, true]);
  });

  test('gives the Lease up if it cannot catch up', async ({ scene }) => {
    await scene.create('a');
    const { leader, standby } = await pair(scene, () => ({}), { syncTimeoutMs: 5000 });
    const body = JSON.stringify(failure(500, 'Broken'));
    standby.proxy.intercept(CACHE_LISTS, (exchange) => exchange.respond({ status: 500, body }));
    await leader.manager.stop();
    const { reason, error } = await standby.manager.done;
    expect([reason, standby.seen.size]).toEqual(['failed', 0]);
    expect(error.message).toMatch(/did not catch up.*Broken/);
    expect((await scene.read('test', kinds.Lease)).spec.holderIdentity).toBe('');
  });
});
