import { notAsync } from '../util/thrown.ts';
import type { Lifecycle } from './lifecycle.ts';
import type { ManagerOptions } from './options.ts';
import type { Check, Runnable } from './runnable.ts';

/** The lines of `/healthz` and `/readyz`. `serving` are the runnables that serve webhooks. */
export function probes(
  { name, healthCheck }: ManagerOptions,
  lifecycle: Lifecycle,
  serving: readonly Runnable[] = [],
) {
  function checks(probe: 'liveness' | 'readiness', asked: readonly Runnable[]): Check[] {
    const lines = asked.flatMap((runnable) => runnable[probe]?.() ?? []);
    return healthCheck ? [...lines, { name, problem: notAsync(healthCheck()) }] : lines;
  }
  return {
    liveness: () => checks('liveness', lifecycle.runnables),
    // Only ready Pods get webhook calls, and a cache may need those for conversion. Were readiness to wait for the
    // caches, they would wait for each other. A failing watch would also take the webhooks from the whole cluster.
    readiness(): Check[] {
      const serves = serving.length > 0;
      const problem = lifecycle.end ? 'stopping' : lifecycle.hasStarted || serves ? undefined : 'starting';
      return [{ name: 'manager', problem }, ...checks('readiness', serves ? serving : lifecycle.runnables)];
    },
  };
}
