import type { Informers } from '../cache/informers.ts';
import { BelayError, messageOf } from '../model/errors.ts';
import { abortable } from '../util/wait.ts';
import type { Check, Runnable } from './runnable.ts';

/** Starts the declared watches, and is up once each has listed its objects. A standby keeps them running too. */
export function caches(informers: Informers): Runnable {
  return {
    async start(signal) {
      informers.start();
      await abortable(Promise.all(informers.watches.map(({ informer }) => informer.whenSynced)), signal);
    },
    stop: () => informers.stop(),
    readiness: () => watchChecks(informers),
  };
}

/** Says which watches the start was still waiting for, and why. */
export function syncTimeout(informers: Informers, timeoutMs: number): Error {
  const causes = informers.watches
    .filter(({ informer }) => !informer.synced)
    .map(({ labels, feed }) => `${labels.kind}: ${messageOf(feed.health.lastError ?? 'no answer yet.')}`);
  return new BelayError(
    'BELAY_TIMEOUT',
    `The caches did not sync within ${timeoutMs} ms. ${causes.join(' ')}`,
  );
}

/** A watch that a handler started counts once it has worked. Until then, its errors are that handler's. */
function watchChecks(informers: Informers): Check[] {
  const checks = new Map<string, Check>();
  for (const { informer, feed, labels, declared } of informers.watches) {
    const { healthy, lastError } = feed.health;
    const name = `watch ${labels.kind} (${labels.scope})`;
    if (checks.get(name)?.problem || (!declared && !informer.synced)) continue;
    const cause = lastError ?? (informer.synced ? 'no sign of life' : 'not synced yet');
    checks.set(name, { name, problem: healthy ? undefined : messageOf(cause) });
  }
  return [...checks.values()];
}
