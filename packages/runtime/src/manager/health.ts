import type { Caches } from '../cache/caches.ts';
import type { Engine } from '../controller/engine.ts';
import { fullMessageOf, messageOf } from '../model/errors.ts';
import type { KeyStatus } from '../queue/contract.ts';

export interface Check {
  readonly name: string;
  readonly problem?: string | undefined;
}

/** Only what a restart would cure. An API outage is not among those. */
export function liveness(engines: readonly Engine[]): Check[] {
  return engines.map(({ definition, worker }) => {
    const stuck = worker.stuck().length;
    return {
      name: `controller ${definition.name}`,
      problem: stuck ? `${stuck} handlers have ignored their timeout` : undefined,
    };
  });
}

/** A watch that a handler started counts once it has worked; until then, its errors are that handler's. */
export function watchChecks(caches: Caches): Check[] {
  const checks = new Map<string, Check>();
  for (const { informer, labels, declared } of caches.watches) {
    const { healthy, lastError } = informer.reflector;
    const name = `watch ${labels.kind} (${labels.scope})`;
    if (checks.get(name)?.problem || (!declared && !informer.synced)) continue;
    const cause = lastError ?? (informer.synced ? 'no sign of life' : 'not synced yet');
    checks.set(name, { name, problem: healthy ? undefined : messageOf(cause) });
  }
  return [...checks.values()];
}

export function firstPassChecks(engines: readonly Engine[]): Check[] {
  return engines.map(({ definition, unpassed: { size } }) => ({
    name: `first pass ${definition.name}`,
    problem: size ? `${size} objects have not passed yet` : undefined,
  }));
}

/** What `/debug/queue` serves. */
export interface QueueReport {
  readonly now: string;
  /** False on a standby, and while the caches sync: nothing runs then. */
  readonly active: boolean;
  readonly objects: readonly {
    readonly controller: string;
    readonly kind: string;
    readonly object: string;
    readonly uid: string | undefined;
    readonly state: KeyStatus['state'];
    readonly reason: KeyStatus['reason'];
    /** Failures in a row. */
    readonly attempts: number;
    readonly lastError: string | undefined;
    readonly nextRun: string | undefined;
  }[];
}

/** The last time that a Date can hold. */
const END_OF_TIME = 8.64e15;

export function queueReport(engines: readonly Engine[], active: boolean, now: number): QueueReport {
  const objects = engines.flatMap((engine) =>
    [...engine.queue.status()].map(({ key, state, reason, failures, error, dueAt }) => ({
      controller: engine.definition.name,
      kind: engine.definition.for.kind,
      object: key,
      uid: engine.uidOf(key),
      state,
      reason,
      attempts: failures,
      lastError: failures ? fullMessageOf(error) : undefined,
      nextRun: dueAt === undefined ? undefined : new Date(Math.min(dueAt, END_OF_TIME)).toISOString(),
    })),
  );
  return { now: new Date(now).toISOString(), active, objects };
}
