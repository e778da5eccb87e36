import type { Connection } from '../api/connection.ts';
import { readObject } from '../api/objects.ts';
import { IncarnationMismatchError } from '../model/errors.ts';
import type { Kind } from '../model/kind.ts';
import type { KubeObject, ObjectName, Reference } from '../model/objects.ts';
import type { Clock } from '../util/clock.ts';
import type { ClientMetrics } from './metrics.ts';
import type { Permit } from './permit.ts';
import type { Write } from './write-record.ts';

/** On whose behalf requests are made: a lone client, a manager, or one reconcile. */
export interface Caller {
  readonly connection: Connection;
  readonly metrics: ClientMetrics;
  readonly clock: Clock;
  readonly fieldManager: string;
  readonly permit: Permit;
  /** Cancels requests as the permit does, for one operation that was given a signal of its own. */
  readonly signal?: AbortSignal | undefined;
  /** Set for a reconcile: whose it is, and the object that it is for. */
  readonly reconciling?: { readonly controller: string; readonly kind: Kind; readonly object: Reference };
  /** Told of each write as it starts. */
  readonly onWrite?: (write: Write) => void;
}

/** What cuts off this caller's requests. */
export function signalOf({ permit, signal }: Caller): AbortSignal {
  return signal ? AbortSignal.any([permit.abortedSignal, signal]) : permit.abortedSignal;
}

/** The same caller, whose requests `signal` cuts off too. */
export function until(caller: Caller, signal: AbortSignal | undefined): Caller {
  if (!signal) return caller;
  return { ...caller, signal: caller.signal ? AbortSignal.any([caller.signal, signal]) : signal };
}

/** Whatever has the name now, straight from the server. */
export function readLive(
  caller: Caller,
  kind: Kind,
  { namespace, name }: ObjectName,
): Promise<KubeObject | undefined> {
  return readObject(caller.connection, { kind, namespace, name, signal: signalOf(caller) });
}

/** The uid that has the name now, if any. */
export async function liveUid(caller: Caller, kind: Kind, name: ObjectName): Promise<string | undefined> {
  return (await readLive(caller, kind, name))?.metadata.uid;
}

export function metricLabels({ reconciling }: Caller, { kind }: Kind) {
  return { controller: reconciling?.controller ?? '', kind };
}

/** Makes the error for a call that was refused because its object was replaced or is gone, and counts it. */
export function mismatch(
  caller: Caller,
  kind: Kind,
  expected: Reference,
  verb: string,
  actualUid: string | undefined,
): IncarnationMismatchError {
  const error = new IncarnationMismatchError({ kind: kind.kind, expected, verb, actualUid });
  caller.metrics.mismatches.inc({ ...metricLabels(caller, kind), verb, reason: error.reason });
  return error;
}
