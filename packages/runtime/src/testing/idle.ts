import type { Connection } from '../api/connection.ts';
import { listObjects } from '../api/objects.ts';
import type { Informer } from '../cache/informer.ts';
import { BelayError } from '../model/errors.ts';
import { keyOf, type KubeObject } from '../model/objects.ts';
import { sleep } from '../util/wait.ts';
import { queueReport } from '../manager/health.ts';
import type { Manager } from '../manager/contract.ts';
import { Runtime } from '../manager/manager.ts';

/**
 * Resolves once the manager has nothing left to do: its caches equal the server, and no object is running, ready or
 * being retried. Requeues for later, and objects that threw `TerminalError`, do not count. It lists each watched kind.
 */
export async function idle(manager: Manager, { timeoutMs = 30_000 } = {}): Promise<void> {
  if (!(manager instanceof Runtime)) throw new TypeError('idle takes a manager from createManager.');
  const deadline = performance.now() + timeoutMs;
  const queuesIdle = () => manager.engines.every(({ queue }) => queue.idle);
  const runsSoFar = () => manager.engines.reduce((sum, { queue }) => sum + queue.turns, 0);

  for (; performance.now() < deadline; await sleep(10)) {
    if (!queuesIdle()) continue;
    const before = runsSoFar();
    const current = await Promise.all(
      manager.caches.watches.map(({ informer }) => isCurrent(manager.scope.connection, informer)),
    );
    if (current.every(Boolean) && queuesIdle() && runsSoFar() === before) return;
  }
  const { objects } = queueReport(manager.engines, true, manager.scope.clock.now());
  const busy = objects
    .slice(0, 10)
    .map((each) => `${each.object} is ${each.state} (${each.lastError ?? each.reason})`);
  throw new BelayError(
    'BELAY_TIMEOUT',
    `Not idle after ${timeoutMs} ms: ${busy.join('; ') || 'a cache is behind'}.`,
  );
}

/** Whether the cache equals the server, as far as the objects that `matter` go. */
export async function isCurrent(
  connection: Connection,
  informer: Informer,
  matter: (object: KubeObject) => boolean = () => true,
): Promise<boolean> {
  const live = new Map<string, string>();
  await listObjects(connection, informer.subset, undefined, (object) => {
    const { metadata } = object;
    if (matter(object) && (!informer.subset.terminatingOnly || metadata.deletionTimestamp))
      live.set(keyOf(metadata), metadata.resourceVersion);
  });
  const same = ([key, version]: [string, string]) =>
    informer.delivered(key)?.metadata.resourceVersion === version;
  const cached = [...informer.store.objects.values()].filter(matter);
  return informer.synced && live.size === cached.length && [...live].every(same);
}
