import { BelayError, IncarnationMismatchError, messageOf, TerminalError } from '../../model/errors.ts';
import { isRecord, show } from '../../util/options.ts';
import type { Requeue } from '../../model/results.ts';
import type { Outcome } from '../../queue/contract.ts';
import { OwnerIsLeaving } from './children.ts';
import type { ControllerMetrics } from '../metrics.ts';
import type { Run } from './run.ts';

export type Ending = { readonly returned: unknown } | { readonly threw: unknown };

type Verdict =
  | { readonly type: 'done' }
  | { readonly type: 'requeue'; readonly request: Requeue }
  | {
      readonly type: 'over' | 'interrupted' | 'terminal' | keyof ControllerMetrics['retries'];
      readonly error: unknown;
    };

const PROGRAMMING_ERRORS = [TypeError, ReferenceError, RangeError];

/** The one place that says what each way of ending means: for the queue, for the metrics and for the log. */
export function conclude(run: Run, ending: Ending, metrics: ControllerMetrics): Outcome {
  const verdict = judge(run, ending);
  switch (verdict.type) {
    case 'done':
      metrics.results.success();
      return verdict;
    case 'requeue':
      metrics.results.requeueAfter();
      return verdict;
    case 'over':
      metrics.results.success();
      run.log.debug(`Nothing more to do for this incarnation. ${messageOf(verdict.error)}`);
      return { type: 'done' };
    case 'interrupted':
      run.log.debug(`The run was interrupted. ${messageOf(verdict.error)}`);
      return { type: 'retry', error: verdict.error };
    case 'terminal':
      metrics.results.error();
      metrics.error();
      metrics.terminal();
      run.log.error({ err: verdict.error }, `Failed, and waiting for a change: ${messageOf(verdict.error)}`);
      return { type: 'terminal', error: verdict.error };
    case 'mismatch':
    case 'timeout':
    case 'badResult':
    case 'error': {
      const { type, error } = verdict;
      metrics.results.error();
      metrics.error();
      metrics.retries[type]();
      if (type === 'error' && PROGRAMMING_ERRORS.some((kind) => error instanceof kind)) metrics.panic();
      const details = { err: error, attempt: run.author.turn.attempt };
      run.log[type === 'mismatch' ? 'warn' : 'error'](details, `Failed, and will retry: ${messageOf(error)}`);
      return { type: 'retry', error };
    }
  }
}

function judge(run: Run, ending: Ending): Verdict {
  // What a revoked run returns or throws no longer counts.
  const { revoked } = run;
  if (revoked instanceof IncarnationMismatchError) return { type: 'over', error: revoked };
  if (revoked)
    return {
      type: (revoked as BelayError).code === 'BELAY_TIMEOUT' ? 'timeout' : 'interrupted',
      error: revoked,
    };
  if ('returned' in ending) return judgeResult(ending.returned);

  const error = ending.threw;
  const mismatch = mismatchIn(error);
  if (mismatch?.expectedUid === run.object.metadata.uid || error instanceof OwnerIsLeaving)
    return { type: 'over', error };
  if (error instanceof TerminalError) return { type: 'terminal', error };
  if (error instanceof BelayError && error.code === 'BELAY_LEASE_LOST') return { type: 'interrupted', error };
  return { type: mismatch ? 'mismatch' : 'error', error };
}

function judgeResult(result: unknown): Verdict {
  if (result === undefined) return { type: 'done' };
  const { requeue, delayMs, epochMs } = isRecord(result) ? result : ({} as Record<string, unknown>);
  const amount = requeue === 'after' ? delayMs : epochMs;
  const known = requeue === 'after' || requeue === 'at';
  if (known && Number.isFinite(amount)) return { type: 'requeue', request: result as Requeue };
  const problem = known
    ? `${requeue === 'after' ? 'requeueAfter' : 'requeueAt'}(${show(amount)}), which is no time. Check the arithmetic or the date that gave it`
    : `${show(result)}. Return nothing, requeueAfter(ms) or requeueAt(time)`;
  return { type: 'badResult', error: new TypeError(`The handler returned ${problem}.`) };
}

/** Handlers wrap errors, so look through a few causes. */
function mismatchIn(error: unknown): IncarnationMismatchError | undefined {
  for (let depth = 0; error instanceof Error && depth < 8; depth++, error = error.cause) {
    if (error instanceof IncarnationMismatchError) return error;
  }
  return undefined;
}
