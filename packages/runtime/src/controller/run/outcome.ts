// The one place that says what each way for a reconcile to end means: for the queue, for the metrics and for the log.
import type { Level } from 'pino';
import { pinOf } from '../../client/handle.ts';
import { hasCode, IncarnationMismatchError, messageOf, TerminalError } from '../../model/errors.ts';
import { requeueAfter, requeueAt, type Requeue } from '../../model/results.ts';
import type { Outcome } from '../../queue/contract.ts';
import { field } from '../../util/json.ts';
import { isRecord, show, typeOf } from '../../util/options.ts';
import { findCause, safeCopyOf, wasReported } from '../../util/thrown.ts';
import type { ControllerMetrics } from '../metrics.ts';
import { teardownIn } from './children/teardown.ts';
import type { Reconcile } from './reconcile.ts';

/** controller-runtime counts panics. These are what JavaScript throws where Go would panic. */
const PROGRAMMING_ERRORS = [TypeError, ReferenceError, RangeError];

export function outcomeOf(
  reconcile: Reconcile,
  result: PromiseSettledResult<unknown>,
  metrics: ControllerMetrics,
): Outcome {
  metrics.reconcileTime((performance.now() - reconcile.startedAt) / 1000);

  // Once its permit is revoked, a handler's writes have been failing, so what it returns or throws no longer counts.
  const revoked = reconcile.permit.reason;
  if (revoked instanceof IncarnationMismatchError) return objectIsGone(revoked);
  if (revoked) return hasCode(revoked, 'BELAY_TIMEOUT') ? retry('timeout', revoked) : interrupted(revoked);

  if (result.status === 'fulfilled') {
    if (meansDone(result.value, reconcile)) return succeeded();
    const request = toRequeue(result.value);
    return request instanceof Error ? retry('badResult', request) : requeue(request);
  }

  // From here on only the copy is read, since reading what a handler threw can throw again.
  const thrown: unknown = result.reason;
  const error = safeCopyOf(thrown);
  const causedBy = (test: (cause: Error) => boolean) => findCause(thrown, test) !== undefined;
  const mismatch = findCause(thrown, (cause) => cause instanceof IncarnationMismatchError);
  const ownMismatch = (mismatch as IncarnationMismatchError | undefined)?.expectedUid === reconcile.uid;
  const teardown = teardownIn(thrown, reconcile);
  if (teardown?.requeue) return requeue(teardown.requeue);
  if (ownMismatch || teardown) return objectIsGone(error);
  if (causedBy((cause) => cause instanceof TerminalError)) return terminal(error);
  if (causedBy((cause) => hasCode(cause, 'BELAY_LEASE_LOST'))) return interrupted(error);
  if (causedBy((cause) => cause === thrown && PROGRAMMING_ERRORS.some((type) => cause instanceof type)))
    metrics.panic();
  return mismatch
    ? retry('mismatch', error, 'warn')
    : retry('error', error, causedBy(wasReported) ? 'debug' : 'error');

  function succeeded(): Outcome {
    metrics.results.success();
    return { type: 'done' };
  }

  function requeue(request: Requeue): Outcome {
    metrics.results.requeueAfter();
    return { type: 'requeue', request };
  }

  function objectIsGone(error: unknown): Outcome {
    reconcile.log.debug(`Nothing more to do for this incarnation. ${messageOf(error)}`);
    return succeeded();
  }

  /** The manager is ending, or the object's bucket is moving. That is no fault of the handler's, so it is not counted. */
  function interrupted(error: unknown): Outcome {
    reconcile.log.debug(`The reconcile was interrupted. ${messageOf(error)}`);
    return { type: 'retry', error };
  }

  function terminal(error: unknown): Outcome {
    metrics.results.error();
    metrics.error();
    metrics.terminal();
    reconcile.log.error({ err: error }, `Failed, and waiting for a change: ${messageOf(error)}`);
    return { type: 'terminal', error };
  }

  function retry(reason: keyof ControllerMetrics['retries'], error: Error, level: Level = 'error'): Outcome {
    metrics.results.error();
    metrics.error();
    metrics.retries[reason]();
    const details = { err: error, attempt: reconcile.item.attempt };
    reconcile.log[level](details, `Failed, and will retry: ${messageOf(error)}`);
    return { type: 'retry', error };
  }
}

/**
 * Whether a handler has returned nothing, or only what a write resolves to: a stored object, a handle, or the boolean
 * of a deletion. An edited copy of the object is not frozen, and does not pass, since nobody has saved it. Nor does a
 * boolean from `finalize`: its author may mean "not yet", and the finalizer would be lost.
 */
export function meansDone(value: unknown, { isFinalizing }: Reconcile): boolean {
  if (value === undefined) return true;
  if (typeof value === 'boolean') return !isFinalizing;
  try {
    const isStored = Object.isFrozen(value) && field(field(value, 'metadata'), 'uid') !== undefined;
    return isStored || pinOf(value) !== undefined;
  } catch {
    return false;
  }
}

/** A checked copy of the requeue, or what is wrong. The value itself is never quoted: it may be a Secret's. */
function toRequeue(value: unknown): Requeue | TypeError {
  const advice = 'Return nothing, requeueAfter(ms), requeueAt(time) or the promise of one write.';
  if (typeof value === 'boolean') {
    return new TypeError(
      `finalize returned ${value}, which could mean "done" or "not yet". Await a deletion and return nothing, or return requeueAfter(ms) to wait.`,
    );
  }
  try {
    if (value instanceof Error) return new TypeError('The handler returned an error. Throw it instead.');
    const { requeue, delayMs, epochMs } = isRecord(value) ? value : ({} as Record<string, unknown>);
    if (requeue !== 'after' && requeue !== 'at')
      return new TypeError(`The handler returned ${typeOf(value)}. ${advice}`);
    const amount = requeue === 'after' ? delayMs : epochMs;
    if (typeof amount === 'number' && Number.isFinite(amount))
      return requeue === 'after' ? requeueAfter(amount) : requeueAt(amount);
    const call = `${requeue === 'after' ? 'requeueAfter' : 'requeueAt'}(${show(amount)})`;
    return new TypeError(
      `The handler returned ${call}, which is no time. Check the arithmetic or the date that gave it.`,
    );
  } catch {
    return new TypeError(`The handler returned an object that cannot be read. ${advice}`);
  }
}
