// A new leader catches up before it reconciles anything.
//
// The race. A standby's caches are warm, but nothing says how far behind they are:
//
//   1. The leader creates a volume outside the cluster, stores its id in the status, and releases the Lease.
//   2. The standby's watch is some seconds behind, or has gone silent. Its requests for the Lease work, and it wins.
//   3. It reconciles its cached object, which has no id, and creates a second volume.
//
// Waiting for the watch cannot close this. The Lease's resourceVersion says nothing about other resources, which may
// have an etcd of their own, and a bookmark cannot be asked for. So once the Lease is won, each cache is compared with
// a consistent list, and its watch starts again from there.
//
// Not promised: a write that the last leader sent, and that had not been stored when we took the Lease.
import type { Logger } from 'pino';
import type { Informers } from '../cache/informers.ts';
import { BelayError, messageOf } from '../model/errors.ts';
import { abortable, settlesWithin } from '../util/wait.ts';

interface CatchUpOptions {
  readonly informers: Informers;
  readonly log: Logger;
  /** After this long it gives up, so that the Lease goes to a replica that may be able to. */
  readonly timeoutMs: number;
}

export type CatchUp = ReturnType<typeof catchUp>;

export function catchUp({ informers, log, timeoutMs }: CatchUpOptions) {
  let inProgress = 0;

  async function start(signal: AbortSignal): Promise<void> {
    const startedAt = performance.now();
    log.info('Catching up with the cluster before the first reconcile');
    inProgress++;
    const inTime = await settlesWithin(abortable(informers.catchUp(), signal), timeoutMs);
    inProgress--;
    signal.throwIfAborted();
    if (!inTime) {
      const causes = new Set(
        informers.watches.flatMap(({ feed }) => feed.health.lastError ?? []).map(messageOf),
      );
      const problem = `The new leader's caches did not catch up within ${timeoutMs} ms.`;
      throw new BelayError('BELAY_TIMEOUT', [problem, ...causes].join(' '));
    }
    log.info({ tookMs: Math.round(performance.now() - startedAt) }, 'Caught up');
  }

  return { start, inProgress: () => inProgress > 0 };
}
