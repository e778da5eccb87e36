// How Belay's own cost grows. Each figure comes from probe.ts, in a fresh process.
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { kinds } from '@belay/runtime';
import { startFaultProxy } from '@belay/runtime/testing';
import { image } from './arena.ts';

const growth = (prefix, small, large) => ({
  [`${prefix}Time`]: large.ms / small.ms,
  [`${prefix}Memory`]: large.mb / small.mb,
  [`${prefix}KeptMb`]: large.keptMb,
});

export async function queueGrowth(arena) {
  return growth(
    'queue',
    await arena.probe('queue', { keys: 100_000 }),
    await arena.probe('queue', { keys: 1_000_000 }),
  );
}

/** Creating 100,000 objects on the real server takes minutes, so one of its objects is replayed under many names. */
export async function objectGrowth(arena) {
  const { object } = await arena.client.get(kinds.ServiceAccount, { namespace: 'default', name: 'bulk-0' });
  const copy = (i) =>
    JSON.stringify({
      ...object,
      metadata: { ...object.metadata, name: `copy-${i}`, uid: `uid-${i}`.padEnd(36, '0') },
    });
  let listed = 0;
  const watches = [];
  const server = createServer((request, response) => {
    const query = Object.fromEntries(new URL(request.url, 'http://replay').searchParams);
    if (query.watch) return watches.push(response.writeHead(200)) && response.flushHeaders();
    if (query.type) return void play(query.type, Number(query.count), response.end());
    const from = Number(query.continue ?? 0);
    const to = Math.min(listed, from + Number(query.limit));
    const items = Array.from({ length: to - from }, (_, i) => copy(from + i));
    response.end(
      `{"metadata":{"resourceVersion":"1","continue":"${to < listed ? to : ''}"},"items":[${items.join()}]}`,
    );
  });
  async function play(type, count) {
    while (!watches.at(-1)?.writable || watches.at(-1).destroyed || watches.at(-1).writableEnded)
      await once(server, 'request');
    const watch = watches.at(-1);
    listed = type === 'DELETED' ? 0 : count;
    if (type === 'EXPIRE') return watch.end('{"type":"ERROR","object":{"code":410}}\n');
    for (let i = 0; i < count; i++)
      if (!watch.write(`{"type":"${type}","object":${copy(i)}}\n`)) await once(watch, 'drain');
  }
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  const folder = mkdtempSync(`${tmpdir()}/belay-replay-`);
  const kubeconfig = `${folder}/kubeconfig`;
  writeFileSync(
    kubeconfig,
    JSON.stringify({
      'current-context': 'a',
      contexts: [{ name: 'a', context: { cluster: 'a' } }],
      clusters: [{ name: 'a', cluster: { server: url } }],
    }),
  );
  try {
    const measure = (count) => arena.probe('objects', { kubeconfig, url, count });
    return growth('cache', await measure(10_000), await measure(100_000));
  } finally {
    server.close().closeAllConnections();
    rmSync(folder, { recursive: true });
  }
}

export async function relist(arena) {
  await using proxy = await startFaultProxy({ kubeconfig: arena.kubeconfig });
  proxy.intercept({ name: 'expire-now' }, () => proxy.watches().expire());
  const result = await arena.probe('relist', { kubeconfig: proxy.kubeconfig });
  if (proxy.requests.filter(({ verb }) => verb === 'watch').length < 2)
    throw new Error('The relist did not finish.');
  return result;
}

export async function largeObjects(arena) {
  return { largePeakMb: await largePeak(arena, false), metadataPeakMb: await largePeak(arena, true) };
}

async function largePeak(arena, metadataOnly) {
  await using proxy = await startFaultProxy({ kubeconfig: arena.kubeconfig });
  const watches = proxy.watches({ resource: 'configmaps' });
  const watching = async () => {
    while (!watches.open) await sleep(20);
    proxy.requests.length = 0;
  };
  proxy.intercept({ name: 'expire-five-times' }, async () => {
    for (let i = 0; i < 5; i++) await watching().then(() => watches.expire());
    await watching();
  });
  const result = await arena.probe('large', { kubeconfig: proxy.kubeconfig, metadataOnly }, image);
  if (result.objects !== 500) throw new Error(`The cache holds ${result.objects} objects.`);
  return result.largePeakMb;
}

export async function shards(arena) {
  const measure = (labelSelector) => arena.probe('shard', { kubeconfig: arena.kubeconfig, labelSelector });
  const whole = await measure('shard');
  const parts = [await measure('shard=s0'), await measure('shard=s1'), await measure('shard=s2')];
  if (parts.reduce((sum, { objects }) => sum + objects, 0) !== whole.objects)
    throw new Error('The shards do not add up.');
  return { shardShare: Math.max(...parts.map(({ mb }) => mb)) / whole.mb };
}

export const backlog = (arena) => arena.probe('backlog', { kubeconfig: arena.kubeconfig });

const READERS = 5000;

/** ConfigMaps with three Secrets each, of which one has the ConfigMap's name. A tenth are labelled `few`. */
export async function addReaders({ client }) {
  await client.create(kinds.Namespace, { metadata: { name: 'readers' } });
  let next = 0;
  async function work() {
    for (let i; (i = next++) < READERS;) {
      const labels = { reader: '', of: `r${i}`, ...(i % 10 === 0 && { few: '' }) };
      const metadata = (suffix) => ({ namespace: 'readers', name: `r${i}${suffix}`, labels });
      await client.create(kinds.ConfigMap, { metadata: metadata('') });
      for (const suffix of ['', '-b', '-c'])
        await client.create(kinds.Secret, { metadata: metadata(suffix) });
    }
  }
  await Promise.all(Array.from({ length: 16 }, work));
}

async function read(arena, probe, labelSelector, expected) {
  const { found, ...figures } = await arena.probe(probe, {
    kubeconfig: arena.kubeconfig,
    namespace: 'readers',
    labelSelector,
  });
  if (found !== expected) throw new Error(`${probe} found ${found} Secrets, and not ${expected}.`);
  return figures;
}

export const ownReads = (arena) => read(arena, 'ownReads', 'reader', READERS);

export async function labelLists(arena) {
  const few = await read(arena, 'labelLists', 'few', (3 * READERS) / 10);
  const all = await read(arena, 'labelLists', 'reader', 3 * READERS);
  return { labelListTime: all.ms / few.ms };
}
