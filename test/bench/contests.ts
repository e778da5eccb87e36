// The measurements that compare processes. They run in this order, since each leaves the server fuller.
import { setTimeout as sleep } from 'node:timers/promises';
import { kinds } from '@belay/runtime';
import { startFaultProxy } from '@belay/runtime/testing';
import { ACCOUNT } from './contestants/job.ts';

export const NAMESPACES = 2000;
export const OBJECTS = 10_000;

export async function inParallel(items, work) {
  const rest = items.values();
  await Promise.all(
    Array.from({ length: 16 }, async () => {
      for (const item of rest) await work(item);
    }),
  );
}
export const upTo = (count) => Array.from({ length: count }, (_, i) => i);

/** The check that a contestant did all the work. Resolves to the accounts. */
async function allAccounts({ client }, count) {
  for (let tries = 0; tries < 600; tries++, await sleep(200)) {
    const accounts = await client.list(kinds.ServiceAccount, { fieldSelector: `metadata.name=${ACCOUNT}` });
    if (accounts.length === count) return accounts;
  }
  throw new Error('A contestant did not create every ServiceAccount.');
}

export async function addNamespaces({ client }) {
  await inParallel(upTo(NAMESPACES - (await client.list(kinds.Namespace)).length), (i) =>
    client.create(kinds.Namespace, { metadata: { name: `ns-${i}` } }),
  );
  await inParallel(await client.list(kinds.Namespace), ({ name }) =>
    client.ensure(kinds.ServiceAccount, { metadata: { namespace: name, name: ACCOUNT } }),
  );
}

export async function addObjects({ client }) {
  await inParallel(upTo(OBJECTS), (i) => {
    const text = (key) => [key, `${i} ${crypto.randomUUID()} `.repeat(10).slice(0, 370)];
    const annotations = Object.fromEntries(['a', 'b', 'c', 'd'].map(text));
    return client.create(kinds.ServiceAccount, {
      metadata: { namespace: 'default', name: `bulk-${i}`, labels: { shard: `s${i % 3}` }, annotations },
    });
  });
}

export async function addLargeObjects({ client }) {
  await inParallel(upTo(5500), (i) => {
    const large = i % 11 === 0;
    const metadata = { namespace: 'default', name: `map-${i}`, labels: large ? { large: '' } : {} };
    return client.create(kinds.ConfigMap, {
      metadata,
      data: { text: crypto.randomUUID().repeat(large ? 5556 : 1) },
    });
  });
}

export async function startUp(arena, name) {
  await using contestant = await arena.start(name);
  await sleep(2000);
  const idleMb = contestant.rssMb();
  // V8 keeps the memory of a background compilation until some code next runs.
  const namespace = await arena.client.get(kinds.Namespace, { name: 'default' });
  await namespace.patch({ metadata: { labels: { changed: crypto.randomUUID() } } });
  await sleep(500);
  return { readyMs: contestant.readyMs, idleMb, wokenMb: contestant.rssMb() };
}

/** Every account is deleted, and the contestant creates it again: one event, one reconcile, one write and its echo. */
export async function writes(arena, name) {
  const before = arena.connections();
  await using contestant = await arena.start(name);
  let accounts = await allAccounts(arena, NAMESPACES);
  await sleep(500);
  const result = {};
  for (const pass of ['cold', 'warm']) {
    const cpuMs = contestant.cpuMs();
    await inParallel(accounts, (account) => account.delete());
    accounts = await allAccounts(arena, NAMESPACES);
    result[`${pass}CpuMs`] = (contestant.cpuMs() - cpuMs) / NAMESPACES;
    result[`${pass}Connections`] = arena.connections() - before;
  }
  return { ...result, writePeakMb: contestant.peakMb() };
}

/** Both watch the same changes at once, because the server's own pauses are longer than what separates them. */
export async function latency(arena) {
  const changes = 1000;
  await using belay = await arena.start('Belay');
  await using bare = await arena.start('bare');
  const namespaces = (await arena.client.list(kinds.Namespace)).slice(0, changes);
  await sleep(1000);
  belay.lines.length = bare.lines.length = 0;
  const began = performance.now();
  const sent = [];
  for (const [i, namespace] of namespaces.entries()) {
    await sleep(Math.max(0, began + i * 10 - performance.now()));
    sent.push(namespace.patch({ metadata: { annotations: { sent: String(process.hrtime.bigint()) } } }));
  }
  await Promise.all(sent);
  await sleep(300);
  return { Belay: percentiles(belay, changes), bare: percentiles(bare, changes) };
}

function percentiles({ lines }, changes) {
  const samples = lines
    .filter((line) => line.startsWith('latency'))
    .map((line) => Number(line.split(' ')[1]));
  if (samples.length !== changes)
    throw new Error(`A contestant handled ${samples.length} of ${changes} changes.`);
  samples.sort((a, b) => a - b);
  return { p50Ms: samples[changes * 0.5], p99Ms: samples[changes * 0.99] };
}

export async function sync(arena, name) {
  await using contestant = await arena.start(name);
  await sleep(1000);
  const result = { syncPeakMb: contestant.peakMb(), syncCpuMs: contestant.cpuMs() };
  // Only a contestant that has synced, and is watching, notices this.
  await (await arena.client.get(kinds.ServiceAccount, { namespace: 'default', name: ACCOUNT })).delete();
  await allAccounts(arena, NAMESPACES);
  return result;
}

/** Long enough for each watch to be renewed. */
export async function steadyState(arena) {
  await using proxy = await startFaultProxy({ kubeconfig: arena.kubeconfig });
  await using contestant = await arena.start('Belay', { KUBECONFIG: proxy.kubeconfig });
  await sleep(1000);
  proxy.requests.length = 0;
  await sleep(40_000);
  const watches = proxy.requests.filter(({ verb }) => verb === 'watch').length;
  if (!watches) throw new Error(`No watch was renewed:\n${contestant.lines.join('\n')}`);
  return { steadyWatches: watches, steadyOthers: proxy.requests.length - watches };
}
