// Measurements of Belay against itself, from inside its process: `node --expose-gc probe NAME OPTIONS`.
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { createManager, defineController, kinds } from '@belay/runtime';
import { pino } from 'pino';
import { WorkQueue } from '../../packages/runtime/src/queue/workqueue.ts';

function heapMb() {
  gc();
  return process.memoryUsage().heapUsed / 2 ** 20;
}
function cpuMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}
async function until(condition) {
  while (!(await condition())) await sleep(20);
}

function manage(kubeconfig, controller, options) {
  const controllers = [
    defineController({
      name: 'probe',
      for: kinds.ServiceAccount,
      concurrency: 16,
      reconcile() {},
      ...controller,
    }),
  ];
  const manager = createManager({
    name: 'probe',
    kubeconfig,
    controllers,
    host: '127.0.0.1',
    port: 0,
    logger: pino({ level: 'silent' }),
    ...options,
  });
  const metric = async (name) =>
    (await manager.registry.getSingleMetric(name).get()).values.reduce((sum, { value }) => sum + value, 0);
  const drained = () => until(async () => (await metric('workqueue_depth')) === 0);
  return { manager, metric, drained };
}

const probes = {
  async queue({ keys }) {
    let ran = 0;
    const queue = new WorkQueue({
      concurrency: 16,
      clock: { now: Date.now },
      work: async () => (ran++, { type: 'done' }),
    });
    const empty = heapMb();
    let ms = -cpuMs();
    for (let i = 0; i < keys; i++) queue.add(`namespace/name-${i}`, 'backlog');
    ms += cpuMs();
    const mb = heapMb() - empty;
    ms -= cpuMs();
    queue.start();
    await until(() => ran === keys);
    ms += cpuMs();
    return { ms, mb, keptMb: heapMb() - empty + queue.depth.backlog };
  },

  /** The replay server sends a small batch first, so that compiled code is not counted as kept. */
  async objects({ kubeconfig, url, count }) {
    const { manager, metric, drained } = manage(kubeconfig);
    const play = async (type, size, cached) => {
      await fetch(`${url}/play?type=${type}&count=${size}`);
      await until(async () => (await metric('belay_cache_objects')) === cached);
      await drained();
    };
    await manager.start();
    await play('ADDED', 5000, 5000);
    await play('DELETED', 5000, 0);
    const empty = heapMb();
    const began = cpuMs();
    await play('EXPIRE', count, count);
    const result = { ms: cpuMs() - began, mb: heapMb() - empty };
    await play('DELETED', count, 0);
    return { ...result, keptMb: heapMb() - empty };
  },

  /** The highest live heap while the caller expires our watch, against the heap before. */
  async relist({ kubeconfig }) {
    const { manager, metric, drained } = manage(kubeconfig);
    await manager.start();
    await drained();
    const before = heapMb();
    await manager.client.get(kinds.Namespace, { name: 'expire-now' });
    let peak = before;
    await until(async () => (await metric('belay_watch_restarts_total')) > 0);
    for (const end = Date.now() + 5000; Date.now() < end; await sleep(10)) peak = Math.max(peak, heapMb());
    return { relistHeap: peak / before };
  },

  /** Peak RSS with a selected few large objects, while the caller expires our watch five times. */
  async large({ kubeconfig, metadataOnly }) {
    const large = { kind: kinds.ConfigMap, labelSelector: 'large', metadataOnly, map: () => [] };
    const { manager, metric } = manage(
      kubeconfig,
      { labelSelector: 'absent', watches: [large] },
      { requestTimeoutMs: 300_000 },
    );
    await manager.start();
    await manager.client.get(kinds.Namespace, { name: 'expire-five-times' });
    return {
      // Not `maxRSS`, which starts from what the parent process had.
      largePeakMb: Number(/VmHWM:\s+(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1]) / 1024,
      objects: await metric('belay_cache_objects'),
    };
  },

  async shard({ kubeconfig, labelSelector }) {
    const { manager, drained, metric } = manage(kubeconfig, {}, { shard: { name: 'a', labelSelector } });
    const empty = heapMb();
    await manager.start();
    await drained();
    return { mb: heapMb() - empty, objects: await metric('belay_cache_objects') };
  },

  /** Each ConfigMap reads a Secret of its own, which no declared watch covers. */
  async ownReads({ kubeconfig, namespace, labelSelector }) {
    let found = 0;
    const reconcile = async ({ name }, ctx) => {
      if (await ctx.get(kinds.Secret, { name })) found++;
    };
    const { manager, metric } = manage(kubeconfig, {
      for: kinds.ConfigMap,
      namespace,
      labelSelector,
      reconcile,
    });
    const sockets = () => readdirSync('/proc/self/fd').length;
    const before = sockets();
    let peak = before;
    const sampler = setInterval(() => (peak = Math.max(peak, sockets())), 20);
    await manager.start();
    await manager.firstPass();
    clearInterval(sampler);
    const requests = await metric('rest_client_requests_total');
    await sleep(40_000);
    return {
      found,
      readSockets: peak - before,
      readRestRate: ((await metric('rest_client_requests_total')) - requests) / 40,
    };
  },

  /** Each ConfigMap lists its three Secrets by label. The sync is not counted. */
  async labelLists({ kubeconfig, namespace, labelSelector }) {
    let found = 0;
    const { manager } = manage(kubeconfig, {
      for: kinds.ConfigMap,
      namespace,
      labelSelector,
      watches: [{ kind: kinds.Secret, labelSelector }],
      async reconcile({ name }, ctx) {
        began ??= cpuMs();
        const { length } = await ctx.list(kinds.Secret, { labelSelector: `${labelSelector},of=${name}` });
        found += length;
      },
    });
    let began;
    await manager.start();
    await manager.firstPass();
    return { found, ms: cpuMs() - began };
  },

  /** How many backlog runs start between a fresh change's arrival and its own start. */
  async backlog({ kubeconfig }) {
    const { promise, resolve } = Promise.withResolvers();
    let started = 0;
    let arrival;
    const { manager, metric } = manage(kubeconfig, {
      filter({ metadata }) {
        if (metadata.name === name) arrival = { started, at: performance.now() };
        return true;
      },
      async reconcile(handle) {
        if (handle.name === name)
          resolve({ overtakers: started - arrival.started, freshWaitMs: performance.now() - arrival.at });
        started++;
        await sleep(20);
      },
    });
    const name = `fresh-${process.pid}`;
    await manager.start();
    await manager.client.create(kinds.ServiceAccount, { metadata: { namespace: 'default', name } });
    return { ...(await promise), backlogLeft: await metric('workqueue_depth') };
  },
};

console.log(JSON.stringify(await probes[process.argv[2]](JSON.parse(process.argv[3]))));
process.exit();
