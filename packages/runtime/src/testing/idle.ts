import type { Connection } from '../api/connection.ts';
import { listObjects } from '../api/objects.ts';
import { BelayError, hasStatus } from '../model/errors.ts';
import { keyOf, type KubeObject } from '../model/objects.ts';
import { sleep } from '../util/wait.ts';
import type { CacheView, QueuedObject } from '../manager/inspection.ts';
import { queueReport } from '../manager/queue-report.ts';
import type { Manager } from '../manager/contract.ts';
import { Runtime } from '../manager/manager.ts';

/**
 * Resolves once the manager has nothing left to do: its caches equal the server, and no object is running, ready or
 * being retried. Requeues for later, and objects that threw `TerminalError`, do not count. It lists each watched kind.
 */
export async function idle(manager: Manager, { timeoutMs = 30_000 } = {}): Promise<void> {
  if (!(manager instanceof Runtime)) throw new TypeError('idle takes a manager from createManager.');
  const deadline = performance.now() + timeoutMs;
  for (; performance.now() < deadline; await sleep(10)) {
    const before = manager.inspect();
    if (!before.queued.every(isAtRest)) continue;
    const current = await Promise.all(before.caches.map((cache) => isCurrent(before.connection, cache)));
    // A reconcile that came and went during the lists may have written something that they missed.
    const after = manager.inspect();
    if (current.every(Boolean) && after.queued.every(isAtRest) && after.reconciles === before.reconciles)
      return;
  }
  const { objects } = queueReport(manager.inspect(), Date.now());
  const busy = objects
    .slice(0, 10)
    .map((each) => `${each.object} is ${each.state} (${each.lastError ?? each.reason})`);
  throw new BelayError(
    'BELAY_TIMEOUT',
    `Not idle after ${timeoutMs} ms: ${busy.join('; ') || 'a cache is behind'}.`,
  );
}

function isAtRest({ state, reason }: QueuedObject): boolean {
  return (state === 'waiting' || state === 'parked') && (reason === 'requeue' || reason === 'terminal');
}

/** Whether the cache equals the server, as far as the objects that `matter` go. */
export async function isCurrent(
  connection: Connection,
  cache: CacheView,
  matter: (object: KubeObject) => boolean = () => true,
): Promise<boolean> {
  const live = new Map<string, string>();
  const served = await listObjects(connection, cache.spec, undefined, (object) => {
    const { metadata } = object;
    if (matter(object) && (!cache.spec.terminatingOnly || metadata.deletionTimestamp))
      live.set(keyOf(metadata), metadata.resourceVersion);
  }).then(
    () => true,
    (error: unknown) => (cache.spec.optional && hasStatus(error, 404) ? false : Promise.reject(error)),
  );
  const same = ([key, version]: [string, string]) =>
    cache.store.objects.get(key)?.metadata.resourceVersion === version;
  const cached = [...cache.store.objects.values()].filter(matter);
  return cache.synced && cache.served === served && live.size === cached.length && [...live].every(same);
}
