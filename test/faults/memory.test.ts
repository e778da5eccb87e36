import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { test } from './operator.ts';
import { until } from './scene.ts';

const MIB = 2 ** 20;

test(
  '2,000 reconnects and 10,000 writes leave the heap and the sockets flat',
  { timeout: 400_000 },
  async ({ scene, operator }) => {
    const { object } = await scene.create('a');
    const proxy = await scene.proxy();
    let version = Number(object.metadata.resourceVersion);
    const next = (namespace) => ({
      ...object,
      metadata: { ...object.metadata, namespace, resourceVersion: String(++version) },
    });

    // The proxy answers by itself, as only the client is being measured. One watch in four is reset.
    const parked = [];
    let watches = 0;
    let resetting = true;
    async function* oneEvent({ namespace }) {
      await new Promise((resolve) => parked.push(resolve));
      const cut = resetting && watches++ % 4 === 0;
      yield `${JSON.stringify({ type: 'MODIFIED', object: next(namespace) })}\n`;
      if (cut) await sleep(20).then(() => Promise.reject(new Error('cut')));
    }
    proxy.intercept({ verb: 'watch' }, (exchange) =>
      exchange.respond({ status: 200, body: oneEvent(exchange.request) }),
    );
    proxy.intercept({ verb: 'patch' }, (exchange) =>
      exchange.respond({ status: 200, body: next(scene.namespace) }),
    );
    const namespace = [scene.namespace, ...Array.from({ length: 99 }, (_, i) => `${scene.namespace}-${i}`)];
    const child = await operator({ proxy, namespace, passive: true, watchTimeoutMs: 600_000 });
    await until(() => parked.length === namespace.length);

    async function work(reconnects, writes) {
      // A write is remembered until its watch has caught up, so the two take turns.
      for (let i = 0; i < reconnects / 100; i++) {
        await child.ask('write', { name: 'a', times: (100 * writes) / reconnects });
        for (const resume of parked.splice(0)) resume();
        await until(() => parked.length === namespace.length);
      }
      return { heap: await child.ask('heap'), ...proxy.connections };
    }
    const warm = await work(500, 2000);
    const after = await work(1500, 8000);
    expect(after.heap - warm.heap).toBeLessThan(1.5 * MIB);
    expect(after.open - warm.open).toBeLessThan(10);

    // A reset costs its own connection and the idle ones beside it, so reuse shows only once the resets have stopped.
    resetting = false;
    const calm = await work(200, 200);
    const calmer = await work(300, 300);
    expect(calmer.total - calm.total).toBeLessThan(30);
  },
);

test('relists fetch only what is selected, in pages, and do not double the heap', async ({
  scene,
  operator,
}) => {
  const child = await operator({ passive: true, watchTimeoutMs: 600_000 });
  const { proxy } = child;
  await until(() => proxy.watches().open);
  const idle = await child.ask('heap');
  const data = { text: 'x'.repeat(50_000) };
  for (let i = 0; i < 250; i++)
    await scene.create(`map-${i}`, { data, metadata: { labels: i < 50 ? { ignored: 'yes' } : {} } });

  const peaks = [];
  let listed = 0;
  proxy.intercept({ verb: 'list' }, async (exchange) => {
    await exchange.forward();
    const { items, metadata } = exchange.request.reply;
    listed += items.length;
    // By the last page, a naive relist holds nearly two copies of everything.
    if (!metadata.continue) peaks.push(await child.ask('heap'));
  });
  for (let relists = 1; relists <= 5; relists++) {
    await until(() => proxy.watches().expire());
    await until(() => peaks.length === relists && proxy.watches().open);
    await scene.create(`small-${relists}`);
    proxy.requests.length = 0;
  }
  expect(listed).toBe(5 * 200 + 10);
  const cache = (await child.ask('heap')) - idle;
  expect(cache).toBeGreaterThan(200 * 50_000);
  expect((Math.max(...peaks) - idle) / cache).toBeLessThan(1.3);
});
