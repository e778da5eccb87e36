import { once } from 'node:events';
import { createServer } from 'node:http';
import { defineController, kinds, requeueAfter, TerminalError } from '@belay/runtime';
import { manualClock } from '@belay/runtime/testing';
import { expect, onTestFinished, test } from 'vitest';
import { formatStatus } from '../../packages/runtime/src/cli/status/text.ts';
import { gate, stage } from '../support/cluster.ts';
import { belay } from './support.ts';

const status = (...args) => belay(['status', ...args]).ended;

test('each waiting or running object is explained, and its error cannot drive the terminal', async () => {
  const { namespace, create, manager } = await stage();
  const busy = gate();
  const behaviours = {
    busy: () => busy.pass(),
    done: () => {},
    failing: () => Promise.reject(new Error('no\u001b[2J\u009b\r luck\n  uid         forged')),
    hopeless: () => Promise.reject(new TerminalError('bad spec')),
    later: () => requeueAfter(5_400_000),
  };
  const uids = {};
  for (const name of Object.keys(behaviours)) uids[name] = (await create(kinds.ConfigMap, name)).uid;
  const reconcile = (map) => behaviours[map.name]();
  const controller = defineController({ name: 'maps', for: kinds.ConfigMap, namespace, reconcile });
  const clock = manualClock(Date.parse('2030-01-01T00:00:00Z'));
  const running = manager([controller], { debug: true, clock });
  await running.start();
  const { port } = running;
  const states = async () =>
    (await (await fetch(`http://127.0.0.1:${port}/debug/queue`)).json()).objects.map(({ state }) => state);
  await expect.poll(states).toEqual(['running', 'waiting', 'parked', 'waiting']);

  const { code, output } = await status(`127.0.0.1:${port}`);
  expect(code).toBe(0);
  const [latest, ...blocks] = output.split('\n\n');
  expect(latest).toContain(
    `\n  ConfigMap ${namespace}/done (controller maps), under a second ago, because it was there when the manager started`,
  );
  expect(blocks.join('\n\n').replace(/00\.\d+Z/, '00.…Z')).toBe(`\
ConfigMap ${namespace}/failing (controller maps)
  uid         ${uids.failing}
  attempts    1 failed in a row
  last error  no\\u001b[2J\\u009b\\u000d luck
                uid         forged
  next run    in under a second, at 2030-01-01T00:00:00.…Z
  because     the last reconcile failed, and is retried with backoff

ConfigMap ${namespace}/hopeless (controller maps)
  uid         ${uids.hopeless}
  attempts    1 failed in a row
  last error  bad spec
  next run    when the object changes
  because     the handler threw a TerminalError, which is not retried

ConfigMap ${namespace}/busy (controller maps)
  uid         ${uids.busy}
  attempts    none failed
  next run    running now
  because     it was there when the manager started

ConfigMap ${namespace}/later (controller maps)
  uid         ${uids.later}
  attempts    none failed
  next run    in 1h 30m, at 2030-01-01T01:30:00.000Z
  because     the handler asked for a requeue

1 running, 3 waiting; 2 failing.
`);
  const one = await status(`http://127.0.0.1:${port}/debug/queue`, 'later');
  expect(one.output).toMatch(/^ConfigMap \S+\/later [^]*\n\n0 running, 1 waiting; 0 failing/m);
  expect(one.output.replace(/after \d+ ms/, 'after … ms')).toContain(`\
The last reconciles of ConfigMap ${namespace}/later (controller maps), oldest first:

reconcile at 2030-01-01T00:00:00.000Z, under a second ago
  uid         ${uids.later}
  because     it was there when the manager started
  writes      none
  ended       after … ms: asked for a requeue in 1h 30m
`);
  expect(one.output).not.toContain('/done');
});

test('a released manager, which keeps no history, still has its queue shown', () => {
  const objects = [
    { controller: 'maps', kind: 'ConfigMap', object: 'a/b', state: 'ready', reason: 'change' },
  ];
  const report = { now: '2030-01-01T00:00:00Z', active: true, objects };
  expect(formatStatus(report, 'b')).toMatch(/^This manager keeps no history[^]*ConfigMap a\/b[^]*1 waiting/);
  expect(formatStatus(report)).toMatch(/^ConfigMap a\/b/);
});

test('the queue is off unless asked for, and the error says how to ask', async () => {
  const { namespace, manager } = await stage();
  const controller = defineController({ name: 'maps', for: kinds.ConfigMap, namespace, reconcile() {} });
  const running = manager([controller]);
  await running.start();
  const { port } = running;
  expect(await status(`http://127.0.0.1:${port}/`)).toEqual({
    code: 1,
    output: expect.stringContaining('BELAY_DEBUG=true'),
  });
});

test('another server, no server and a password each get a clear error', async () => {
  const server = createServer((_, response) => response.end('{"objects":[null]}'));
  onTestFinished(() => void server.close());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = `127.0.0.1:${server.address().port}`;
  expect(await status(address)).toEqual({ code: 1, output: expect.stringContaining('Is this a Belay') });
  expect(await status(`me:hunter2@${address}`)).toEqual({
    code: 2,
    output: expect.not.stringContaining('hunter2'),
  });
  await once(server.close(), 'close');
  expect(await status(address)).toEqual({
    code: 1,
    output: expect.stringMatching(/ECONNREFUSED.*port-forward/),
  });
});
