import type { ObjectHistory } from '../controller/why/history.ts';
import { fullMessageOf } from '../model/errors.ts';
import type { BucketsView, Inspection, QueuedObject } from './inspection.ts';

/** What `/debug/queue` serves. */
export interface QueueReport {
  readonly now: string;
  readonly active: boolean;
  readonly buckets?: BucketsView | undefined;
  readonly objects: readonly {
    readonly controller: string;
    readonly kind: string;
    readonly object: string;
    readonly uid: string | undefined;
    readonly state: QueuedObject['state'];
    readonly reason: QueuedObject['reason'];
    /** Failures in a row. */
    readonly attempts: number;
    readonly lastError: string | undefined;
    readonly nextRun: string | undefined;
  }[];
  /** Of the objects that were reconciled most recently, or of those that `?object=` names. Older managers lack it. */
  readonly history?: readonly ObjectHistory[] | undefined;
}

/** The last time that a Date can hold. */
const END_OF_TIME = 8.64e15;

export function queueReport(
  { queued, active, buckets }: Inspection,
  now: number,
  history?: readonly ObjectHistory[],
): QueueReport {
  const objects = queued.map(({ controller, kind, key, uid, state, reason, failures, error, dueAt }) => ({
    controller,
    kind,
    object: key,
    uid,
    state,
    reason,
    attempts: failures,
    lastError: failures ? fullMessageOf(error) : undefined,
    nextRun: dueAt === undefined ? undefined : new Date(Math.min(dueAt, END_OF_TIME)).toISOString(),
  }));
  return { now: new Date(now).toISOString(), active, buckets, objects, history };
}
