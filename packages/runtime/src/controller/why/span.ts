import { markFailed, RECONCILE } from '../../api/tracing.ts';
import type { Outcome } from '../../queue/contract.ts';
import { loadOpenTelemetry } from '../../util/on-demand.cjs';
import type { ReconcileInfo } from '../deps.ts';
import { describeCause, type ReconcileRecord } from './record.ts';

/** Makes a reconcile the active span, so that its requests and the handler's own spans become its children. */
export async function traceReconcile(
  { controller, kind, object: { metadata } }: ReconcileInfo,
  { phase, attempt, causes }: Pick<ReconcileRecord, 'phase' | 'attempt' | 'causes'>,
  proceed: () => Promise<Outcome>,
): Promise<Outcome> {
  const { context, trace, ROOT_CONTEXT } = loadOpenTelemetry();
  const attributes = {
    'belay.controller': controller,
    'belay.object.kind': kind.kind,
    'belay.object.namespace': metadata.namespace,
    'belay.object.name': metadata.name,
    'belay.object.uid': metadata.uid,
    'belay.reconcile.attempt': attempt,
    'belay.reconcile.causes': causes.map(describeCause),
  };
  // Always a trace of its own. The active context is that of whatever last stirred the queue, often another reconcile.
  const span = trace
    .getTracer('@belay/runtime')
    .startSpan(`${phase} ${controller}`, { attributes }, ROOT_CONTEXT);
  const reconcile = { ended: false };
  const outcome = await context.with(
    trace.setSpan(ROOT_CONTEXT, span).setValue(RECONCILE, reconcile),
    proceed,
  );
  reconcile.ended = true;
  span.setAttribute('belay.reconcile.outcome', outcome.type);
  if ('error' in outcome) markFailed(span, outcome.error);
  span.end();
  return outcome;
}
