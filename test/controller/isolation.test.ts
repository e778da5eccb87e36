import { connect } from 'node:net';
import { defineIndex, kinds, TerminalError } from '@belay/runtime';
import { of, concat, NEVER } from 'rxjs';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { LiveClient } from '../../packages/runtime/src/client/client.ts';
import { installCrds, Widget } from '../support/cluster.ts';
import { controlling } from '../support/controller.ts';

const { ConfigMap } = kinds;
beforeAll(() => installCrds([Widget]));

/** Below the client, which refuses to write such a thing. */
function createRaw(s, name, spec) {
  const { connection, permit } = LiveClient.callerOf(s.admin);
  const body = `{"apiVersion":"${Widget.apiVersion}","kind":"Widget","metadata":{"name":"${name}"},"spec":${spec}}`;
  return connection.send({ verb: 'create', kind: Widget, namespace: s.namespace, body, permit });
}
const nested = (levels) => `${'{"a":'.repeat(levels)}9007199254740993${'}'.repeat(levels)}`;

test('an object nested 3,000 deep stops no other, can be patched, and is refused by name for a PUT', async () => {
  const s = await controlling((s) => ({
    for: Widget,
    before: () => Promise.all([createRaw(s, 'deep', nested(3000)), createRaw(s, 'plain', nested(3))]),
    async reconcile(widget) {
      await widget.patchStatus({ status: { big: 2 ** 60 } });
      await widget.addFinalizer('example.com/x');
    },
  }));
  await createRaw(s, 'later', nested(3000));
  await expect.poll(async () => (await s.queue()).map(({ state }) => state)).toEqual(['parked', 'parked']);
  expect((await s.queue())[0].lastError).toMatch(
    /Widget .*\/deep: it is nested deeper than the limit of 500/,
  );
  for (const name of ['deep', 'later']) expect((await s.read(Widget, name)).status).toEqual({ big: 2 ** 60 });
  const { connection } = LiveClient.callerOf(s.admin);
  const text = await connection.send({ verb: 'get', kind: Widget, namespace: s.namespace, name: 'plain' });
  expect(text).toMatch(/example\.com\/x.*9007199254740993/);
  // Other tests list Widgets across the cluster, through a proxy.
  for (const name of ['deep', 'later'])
    await (await s.admin.get(Widget, { namespace: s.namespace, name })).delete();
});

function revokedProxy() {
  const { proxy, revoke } = Proxy.revocable({}, {});
  revoke();
  return proxy;
}
const boom = () => {
  throw new Error('boom');
};
const withGetter = (object, key) => Object.defineProperty(object, key, { get: boom, enumerable: true });
const oddities = {
  'a frozen condition': () => Object.assign(new Error('x'), { condition: Object.freeze({ message: 'm' }) }),
  'a frozen error': () => Object.freeze(new Error('x')),
  'a frozen cause': () => new Error('x', { cause: Object.freeze(new Error('y')) }),
  'a getter': () => withGetter(new Error('x'), 'detail'),
  'no message': () => withGetter(new Error(), 'message'),
  'no cause': () => withGetter(new Error('x'), 'cause'),
  'a symbol for a message': () => Object.assign(new Error(), { message: Symbol('m') }),
  'a cycle': () => ((error) => Object.assign(error, { cause: error, self: error }))(new Error('x')),
  'a toJSON': () => Object.assign(new Error('x'), { part: { toJSON: boom } }),
  'an aggregate': () => new AggregateError([Object.freeze(new Error('y')), revokedProxy()]),
  'a requeue getter': () => withGetter({}, 'requeue'),
  'a then getter': () => withGetter({}, 'then'),
  'a revoked proxy': revokedProxy,
  'no prototype': () => Object.create(null),
  'a symbol': () => Symbol('s'),
  'a bigint': () => 1n,
  null: () => null,
};

test('whatever a handler throws or returns is a retry, which the queue can show', async () => {
  const makers = Object.values(oddities);
  const s = await controlling({
    backoff: { baseMs: 60_000 },
    reconcile({ name }) {
      const [how, index] = name.split('-');
      if (how === 'throw') throw makers[index]();
      return makers[index]();
    },
  });
  await Promise.all(
    makers.flatMap((_, i) => ['throw', 'return'].map((how) => s.create(ConfigMap, `${how}-${i}`))),
  );
  const retrying = async () =>
    (await s.queue()).filter(({ reason, lastError }) => reason === 'retry' && lastError !== undefined);
  await expect.poll(retrying).toHaveLength(2 * makers.length);
  expect(s.problems()).toHaveLength(2 * makers.length);
});

test("the log keeps an error's class, fields and causes", async () => {
  class QuotaError extends Error {}
  const error = Object.assign(new QuotaError('full', { cause: new Error('disk') }), { limit: { gib: 5 } });
  const s = await controlling({ reconcile: () => Promise.reject(Object.freeze(error)) });
  await s.create(ConfigMap, 'a');
  await expect
    .poll(() => s.lines.find(({ err }) => err)?.err)
    .toMatchObject({ type: 'QuotaError', message: 'full: disk', limit: { gib: 5 } });
});

test('a value that hides itself with toJSON stays hidden in the log', async () => {
  const token = { value: 'hunter2', toJSON: () => '[redacted]' };
  const s = await controlling({ reconcile: () => Promise.reject(Object.assign(new Error('x'), { token })) });
  await s.create(ConfigMap, 'a');
  await expect.poll(() => s.lines.find(({ err }) => err)?.err.token).toBe('[redacted]');
});

test('a filter, a map, an index or a trigger that misbehaves stops nothing', async () => {
  const frozen = () => Promise.reject(Object.freeze(new Error('x')));
  const byNothing = defineIndex(ConfigMap, frozen);
  const s = await controlling({
    filter: frozen,
    watches: [
      { kind: ConfigMap, map: frozen },
      { kind: ConfigMap, map: () => [{ name: Symbol('s') }] },
    ],
    triggers: concat(of({ namespace: Symbol('s'), name: 'a' }, null, withGetter({}, 'name')), NEVER),
    reconcile: async (_, ctx) => {
      await ctx.list(ConfigMap, { where: byNothing('x') });
    },
  });
  await s.create(ConfigMap, 'a');
  await s.create(ConfigMap, 'b');
  await expect.poll(() => new Set(s.runs.map(({ name }) => name)).size).toBe(2);
  for (const source of ['The filter', 'A map', 'An index', 'A trigger', 'The triggers'])
    await expect.poll(() => s.problems().some((line) => line.startsWith(source))).toBe(true);
});

test('a value that a handler returns by mistake is never shown', async () => {
  const s = await controlling({ reconcile: ({ name }) => (name === 'a' ? 'hunter2' : ['hunter2']) });
  await Promise.all(['a', 'b'].map((name) => s.create(ConfigMap, name)));
  await expect.poll(async () => (await s.queue()).filter(({ lastError }) => lastError)).toHaveLength(2);
  expect(JSON.stringify([await s.queue(), s.lines])).not.toContain('hunter2');
});

test('a TerminalError is terminal when it is wrapped, too', async () => {
  const s = await controlling({
    reconcile: () => Promise.reject(new Error('x', { cause: new TerminalError('y') })),
  });
  await s.create(ConfigMap, 'a');
  await expect.poll(s.queue).toMatchObject([{ state: 'parked', lastError: 'x: y' }]);
});

test('handlers that never end give up their workers, up to 100 of them, and keep their objects', async () => {
  const hung = [];
  onTestFinished(() => hung.forEach((end) => end()));
  const s = await controlling({
    concurrency: 4,
    timeoutMs: 20,
    reconcile: ({ name }, _, count) =>
      name === 'fine' || count > 105 ? undefined : new Promise((end) => hung.push(end)),
  });
  const first = await Promise.all([0, 1, 2, 3].map((i) => s.create(ConfigMap, `hangs-${i}`)));
  await s.ran(4);
  await first[0].patch({ data: { changed: 'yes' } });
  await s.create(ConfigMap, 'fine');
  await s.ran(5);
  expect(s.runs[4].name).toBe('fine');

  for (let i = 4; i < 110; i++) await s.create(ConfigMap, `hangs-${i}`);
  await expect.poll(() => s.metric('controller_runtime_reconcile_timeouts_total')).toBe(104);
  await expect.poll(() => s.metric('workqueue_depth')).toBe(6);
  hung[1]();
  await expect.poll(() => s.metric('workqueue_depth')).toBe(0);
});

test('a flood of pipelined scrapes is cut off, and other connections are served', async () => {
  const s = await controlling({});
  const socket = connect(s.manager.port, '127.0.0.1').on('error', () => {});
  let received = '';
  socket.on('data', (chunk) => (received += chunk));
  socket.write('GET /metrics HTTP/1.1\r\nHost: x\r\n\r\n'.repeat(2000));
  await new Promise((resolve) => socket.on('close', resolve));
  expect(received.split('HTTP/1.1 200').length).toBeLessThan(100);
  expect((await s.get('/metrics')).status).toBe(200);
});
