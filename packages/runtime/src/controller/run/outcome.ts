// The one place that says what each way for a reconcile to end means: for the queue, for the metrics and for the log.
import { hasCode, IncarnationMismatchError, messageOf, TerminalError } from '../../model/errors.ts';
import type { Requeue } from '../../model/results.ts';
import type { Outcome } from '../../queue/contract.ts';
import { isRecord, show } from '../../util/options.ts';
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
    const { value } = result;
    if (value === undefined) return succeeded();
    return isRequeue(value) ? requeue(value) : retry('badResult', badResult(value));
  }

  const error: unknown = result.reason;
  const mismatch = mismatchIn(error);
  const teardown = teardownIn(error, reconcile);
  if (teardown?.requeue) return requeue(teardown.requeue);
  if (mismatch?.expectedUid === reconcile.uid || teardown) return objectIsGone(error);
  if (error instanceof TerminalError) return terminal(error);
  if (hasCode(error, 'BELAY_LEASE_LOST')) return interrupted(error);
  return retry(mismatch ? 'mismatch' : 'error', error);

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

  /** The manager is ending. That is no fault of the handler's, so it is not counted. */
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

  function retry(reason: keyof ControllerMetrics['retries'], error: unknown): Outcome {
    metrics.results.error();
    metrics.error();
    metrics.retries[reason]();
    if (reason === 'error' && PROGRAMMING_ERRORS.some((type) => error instanceof type)) metrics.panic();
    const details = { err: error, attempt: reconcile.item.attempt };
    reconcile.log[reason === 'mismatch' ? 'warn' : 'error'](
      details,
      `Failed, and will retry: ${messageOf(error)}`,
    );
    return { type: 'retry', error };
  }
}

function isRequeue(value: unknown): value is Requeue {
  if (!isRecord(value)) return false;
  const { requeue, delayMs, epochMs } = value;
  return requeue === 'after' ? Number.isFinite(delayMs) : requeue === 'at' && Number.isFinite(epochMs);
}

function badResult(value: unknown): TypeError {
  const { requeue, delayMs, epochMs } = isRecord(value) ? value : ({} as Record<string, unknown>);
  const call = requeue === 'after' ? `requeueAfter(${show(delayMs)})` : `requeueAt(${show(epochMs)})`;
  return new TypeError(
    requeue === 'after' || requeue === 'at'
      ? `The handler returned ${call}, which is no time. Check the arithmetic or the date that gave it.`
      : `The handler returned ${show(value)}. Return nothing, requeueAfter(ms) or requeueAt(time).`,
  );
}

/** Handlers wrap errors, so look through a few causes. */
function mismatchIn(error: unknown): IncarnationMismatchError | undefined {
  for (let depth = 0; error instanceof Error && depth < 8; depth++, error = error.cause) {
    if (error instanceof IncarnationMismatchError) return error;
  }
  return undefined;
}
