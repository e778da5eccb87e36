import type { Registry } from 'prom-client';
import type { Connection } from '../api/connection.ts';
import { readObject } from '../api/objects.ts';
import type { Clock } from '../util/clock.ts';
import { IncarnationMismatchError } from '../model/errors.ts';
import type { Kind } from '../model/kind.ts';
import { counter } from '../util/metrics.ts';
import type { ObjectName, Reference } from '../model/objects.ts';
import type { Write } from './write-record.ts';

/** On whose behalf requests are made: a lone client, a manager, or one run of a handler. */
export interface Scope {
  readonly connection: Connection;
  readonly metrics: HandleMetrics;
  readonly clock: Clock;
  /** The `controller` label of metrics; empty outside a controller. */
  readonly controller: string;
  readonly fieldManager: string;
  /** Aborts when the work is no longer wanted, which ends a `waitFor`. */
  readonly signal?: AbortSignal;
  /** Cuts off requests in flight. A mismatch does not: the server's verdict on such a write is the true one. */
  readonly cutOff?: AbortSignal;
  /** Throws if no write may start now. */
  readonly guard?: () => void;
  /** The object whose disappearance makes `guard` throw a mismatch. */
  readonly subject?: { readonly kind: Kind; readonly reference: Reference };
  /** Marks writes, so that their echoes can be recognised. */
  readonly author?: object;
  readonly onWrite?: (write: Write) => void;
}

export type HandleMetrics = ReturnType<typeof handleMetrics>;

export function handleMetrics(registry: Registry) {
  return {
    mismatches: counter(
      registry,
      'belay_incarnation_mismatches_total',
      'Calls refused because their object was replaced or is gone.',
      ['controller', 'kind', 'verb', 'reason'],
    ),
    conflicts: counter(
      registry,
      'belay_conflict_retries_total',
      'Writes made again because another writer came first.',
      ['controller', 'kind'],
    ),
  };
}

/** The uid that has the name now, by a live read. */
export async function occupantOf(
  scope: Scope,
  kind: Kind,
  { namespace, name }: ObjectName,
): Promise<string | undefined> {
  return (await readObject(scope.connection, { kind, namespace, name, signal: scope.cutOff }))?.metadata.uid;
}

/** Makes the error for a refused call, and counts it. */
export function mismatch(
  scope: Scope,
  { kind }: Kind,
  expected: Reference,
  verb: string,
  actualUid: string | undefined,
): IncarnationMismatchError {
  const error = new IncarnationMismatchError({ kind, expected, verb, actualUid });
  scope.metrics.mismatches.inc({ controller: scope.controller, kind, verb, reason: error.reason });
  return error;
}
