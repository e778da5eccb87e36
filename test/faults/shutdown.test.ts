import { createServer } from 'node:net';
import { describe, expect } from 'vitest';
import { listen } from './gateway.ts';
import { test } from './operator.ts';
import { until, writesOnceAborted } from './scene.ts';

const busy = (exchange) => exchange.respond({ status: 429, headers: { 'retry-after': '200' } });

describe.concurrent.for([
  ['an idle watch', 'watch', () => {}],
  ['a hung list', 'list', (exchange) => exchange.hang()],
  ['a wait between two lists', 'list', busy],
])('during %s', ([, verb, fault]) => {
  function reaches(proxy) {
    proxy.intercept({ verb }, fault);
    return until(() => proxy.requests.some((request) => request.verb === verb));
  }

  test('SIGTERM ends the process with 0, and with no socket or timer left', async ({ scene, operator }) => {
    const proxy = await scene.proxy();
    const [child] = await Promise.all([operator({ proxy }), reaches(proxy)]);
    child.signal('SIGTERM');
    expect(await child.exitCode).toBe(0);
    expect(child.output()).toContain('nothing left');
    expect(child.output()).not.toMatch(/"(error|fatal)"/);
  });

  test('stop() closes every connection and the port', async ({ scene }) => {
    const r = await scene.replica();
    const started = r.manager.start().catch(({ code }) => code);
    await reaches(r.proxy);
    await r.manager.stop();
    expect(await r.manager.done).toEqual({ reason: 'stopped' });
    expect(await started).toBe(verb === 'list' ? 'BELAY_STOPPED' : undefined);
    await expect(r.probe('/healthz')).rejects.toThrow('fetch failed');
    await until(() => r.proxy.connections.open === 0);
  });
});

describe.concurrent('shutdown', () => {
  test('is not ready while it drains, and aborts what outlasts drainTimeoutMs', async ({ scene }) => {
    const order = [];
    const reconcile = writesOnceAborted(order);
    await scene.create('a');
    const r = await scene.running({ drainTimeoutMs: 3000, controller: { reconcile } });
    const stopped = r.manager.stop();
    expect(await r.probe('/readyz')).toEqual({ status: 503, text: expect.stringContaining('stopping') });
    await stopped;
    expect(order).toEqual(['running', 'BELAY_STOPPED']);
    expect(r.sent('patch')).toEqual([]);
  });

  test('is cut short by a second signal, with 1', async ({ scene, operator }) => {
    await scene.create('a');
    const child = await operator({ drainTimeoutMs: 200_000 });
    await child.says('reconciling');
    child.signal('SIGINT');
    await child.says('Stopping on SIGINT');
    child.signal('SIGTERM');
    expect(await child.exitCode).toBe(1);
  });

  test('follows a failed start, with 1 and the cause', async ({ operator, onTestFinished }) => {
    const child = await operator({ port: await listen(createServer(), '127.0.0.1', onTestFinished) });
    expect(await child.exitCode).toBe(1);
    expect(child.output()).toContain("Set 'port'");
  });
});
