import { defineController, kinds, requeueAfter } from '@belay/runtime';
import { idle, manualClock } from '@belay/runtime/testing';
import { pino } from 'pino';
import { Subject } from 'rxjs';
import { expect, test } from 'vitest';
import { gate, stage } from '../support/cluster.ts';
import { controlling } from '../support/controller.ts';

const { ConfigMap, Secret, ServiceAccount } = kinds;

/** Gives the messages about reconciles that have been logged since it was last called. */
function reader(s, pattern = / because /) {
  let read = 0;
  return async () => {
    await idle(s.manager);
    const lines = s.lines.slice(read, (read = s.lines.length));
    const messages = lines.filter(({ phase, msg }) => phase && pattern.test(msg)).map(({ msg }) => msg);
    return messages.map((text) => text.replaceAll(`${s.namespace}/`, '').replace(/ after \d+ ms/, ''));
  };
}

test('each reconcile logs which object and which change woke it, and never a value', async () => {
  const triggers = new Subject();
  let map, secret;
  const s = await controlling(({ create }) => ({
    async before() {
      map = await create(ConfigMap, 'a');
      secret = await create(Secret, 'login', { stringData: { password: 'hunter2' } });
    },
    owns: [ServiceAccount],
    watches: [{ kind: kinds.LimitRange, map: () => [{ name: 'a' }] }],
    triggers,
    async reconcile(_, ctx) {
      await ctx.get(Secret, { name: 'login' });
      await ctx.applyChild(ServiceAccount, { metadata: { name: 'robot' } });
    },
  }));
  const logged = reader(s);
  const because = async () => (await logged()).map((text) => text.replace('Reconciling because ', ''));
  expect(await because()).toEqual([
    'it was there when the manager started',
    'the last reconcile wrote something',
  ]);

  await map.patch({ metadata: { labels: { 'example.com/tier': 'hunter2' } }, data: { size: 'hunter2' } });
  expect(await because()).toEqual(['it changed (/metadata/labels/example.com~1tier, /data/size)']);
  await secret.patch({ stringData: { password: 'hunter3' } });
  expect(await because()).toEqual(['Secret login, which it read, changed (/data/password)']);
  await s.create(kinds.LimitRange, 'limits');
  expect(await because()).toEqual(['the watched LimitRange limits was added']);
  triggers.next({ namespace: s.namespace, name: 'a' });
  expect(await because()).toEqual(['a trigger named it']);
  await (await s.admin.get(ServiceAccount, { namespace: s.namespace, name: 'robot' })).delete();
  expect((await because())[0]).toBe('its child ServiceAccount robot was deleted');

  const report = await (await s.get('/debug/queue?object=a')).text();
  expect(report).toContain('/data/password');
  expect(JSON.stringify(s.lines) + report).not.toMatch(/hunter|aHVudGVy/);
});

test('a reconcile logs its writes and its outcome, and an own write that woke nothing is no cause', async () => {
  const clock = manualClock(0);
  const s = await controlling(
    {
      async reconcile(map, ctx, n) {
        if (n === 2) throw new Error('not yet');
        if (n === 3) return;
        await map.patch({ data: { a: 'b' } });
        await map.patch({ data: { a: 'b' } });
        const manifest = {
          metadata: { namespace: map.namespace, name: 's' },
          stringData: { key: 'hunter2' },
        };
        const secret = await ctx.client.create(Secret, manifest);
        await secret.jsonPatch([{ op: 'remove', path: '/data/absent' }]).catch(() => {});
        await secret.delete();
        return requeueAfter(1000);
      },
    },
    { clock },
  );
  const logged = reader(s, /./);
  await s.create(ConfigMap, 'a');
  expect(await logged()).toEqual([
    'Reconciling because it was added',
    'Ended: asked for a requeue. Writes: patch ConfigMap a (changed /data/a); patch ConfigMap a (changed nothing); ' +
      'create Secret s (created); patch Secret s (refused); delete Secret s (deleted)',
  ]);
  clock.advance(1000);
  await expect.poll(async () => (await s.queue())[0]).toMatchObject({ state: 'waiting', reason: 'retry' });
  clock.advance(1000);
  expect(await logged()).toEqual([
    'Reconciling because its requeue was due',
    'Ended: failed, and will be retried. Writes: none',
    'Reconciling because the last attempt failed',
    'Ended: done. Writes: none',
  ]);
});

test('what happens during a reconcile is merged into the causes of the next', async () => {
  const busy = gate();
  const triggers = new Subject();
  let seen = 0;
  const s = await controlling({ triggers, filter: () => ++seen > 0, reconcile: () => busy.pass() });
  const map = await s.create(ConfigMap, 'a');
  await busy.reached;
  await map.patch({ data: { x: '1' } });
  await map.patch({ data: { y: '1' } });
  await expect.poll(() => seen).toBe(3);
  triggers.next(map);
  busy.open();
  expect(await reader(s)()).toEqual([
    'Reconciling because it was added',
    'Reconciling because it changed (/data/x, /data/y); a trigger named it',
  ]);
});

test('finalize, removed and a replacement say why too', async () => {
  const s = await controlling({ finalizer: 'example.com/x', finalize() {}, removed() {} });
  const logged = reader(s, /./);
  const map = await s.create(ConfigMap, 'a');
  expect((await logged())[1]).toBe('Ended: done. Writes: update ConfigMap a (changed /metadata/finalizers)');
  await map.delete();
  await expect.poll(() => s.read(ConfigMap, 'a')).toBeUndefined();
  expect(await logged()).toEqual([
    'Finalizing because it is being deleted',
    'Ended: done. Writes: update ConfigMap a (deleted)',
    'Calling removed because it was deleted',
    'Ended: done. Writes: none',
  ]);
  await s.create(ConfigMap, 'a');
  expect((await logged())[0]).toBe('Reconciling because it was replaced');
});

test.each([true, { buckets: 2 }])(
  'with leaderElection %o, the first cause is that the object was acquired',
  async (leaderElection) => {
    const s = await stage();
    await s.create(ConfigMap, 'a');
    const controller = defineController({
      name: 'maps',
      for: ConfigMap,
      namespace: s.namespace,
      reconcile() {},
    });
    await s.manage([controller], { leaderElection: { ...leaderElection, namespace: s.namespace } });
    await expect.poll(() => s.lines.find(({ causes }) => causes)?.causes).toEqual([{ type: 'acquired' }]);
  },
);

test('at info level the history is kept without a line in the log, and the level can be lowered later', async () => {
  const lines = [];
  const logger = pino({ level: 'info' }, { write: (line) => lines.push(JSON.parse(line)) });
  const s = await controlling({}, { logger });
  const map = await s.create(ConfigMap, 'a');
  await s.idle();
  const { history } = await (await s.get('/debug/queue?object=a')).json();
  expect(history[0].reconciles).toMatchObject([
    { phase: 'reconcile', uid: map.uid, causes: [{ type: 'object', change: 'added' }], outcome: 'done' },
  ]);
  expect(lines.map(({ msg }) => msg)).toEqual(['Started']);

  logger.level = 'debug';
  await map.patch({ data: { x: '1' } });
  await s.idle();
  expect(lines[1].msg).toBe('Reconciling because it changed (/data/x)');
});
