// "Why did it run?": what woke each reconcile, what it wrote and how it ended.
//
// There are three readers: the log at debug level, the history behind `/debug/queue`, and an OpenTelemetry SDK. A log
// level or an SDK can come at any time, so each wake-up and each reconcile asks whether there is a reader. With none,
// nothing is compared, made or kept.
import { isTracing } from '../../api/tracing.ts';
import type { Change } from '../../cache/informer.ts';
import type { Write } from '../../client/write-record.ts';
import { fullMessageOf } from '../../model/errors.ts';
import { keyOf } from '../../model/objects.ts';
import type { Requeue } from '../../model/results.ts';
import type { Outcome, WorkItem } from '../../queue/contract.ts';
import type { WorkQueue } from '../../queue/workqueue.ts';
import type { Controller } from '../contract.ts';
import type { ControllerDeps, ReconcileHook, ReconcileInfo } from '../deps.ts';
import type { ObjectState } from '../object-state.ts';
import { addCause, causesOf, changedFields, ChangeSummaries } from './causes.ts';
import {
  describeCause,
  describeOutcome,
  describeWrites,
  type Cause,
  type ReconcileRecord,
  type WriteRecord,
} from './record.ts';
import { traceReconcile } from './span.ts';

const DEBUG_LEVEL = 20;
const MAX_WRITES = 16;
const MAX_ERROR_LENGTH = 500;

const OPENINGS: Record<ReconcileRecord['phase'], string> = {
  reconcile: 'Reconciling',
  finalize: 'Finalizing',
  removed: 'Calling removed',
  'restore-label': "Checking the finalizer's tracking label",
};

/** One controller's journal. A key's causes are kept in its queue entry, so they are dropped together with that. */
export class Journal {
  readonly #controller: Controller;
  readonly #deps: ControllerDeps;
  readonly #queue: Pick<WorkQueue<never, Cause>, 'notesOf' | 'takeNotes' | 'keys'>;
  readonly #summaries = new ChangeSummaries();
  #started = false;

  constructor(controller: Controller, deps: ControllerDeps, queue: WorkQueue<'echo' | 'fight', Cause>) {
    this.#controller = controller;
    this.#deps = deps;
    this.#queue = queue;
  }

  /** Whatever was queued while the caches synced, or while this replica stood by, has the start as its one cause. */
  start(): void {
    this.#started = true;
    if (this.#hasReader()) for (const key of this.#queue.keys()) this.onListed(key);
  }

  /** Call after queueing a key that a first list has shown, or that is in a share which has just opened. */
  onListed(key: string): void {
    const isElected = this.#deps.leadership && this.#controller.needsLeaderElection !== false;
    this.onWake(key, isElected ? 'acquired' : 'first-list');
  }

  /** Call after queueing a key. A string such as `'replaced'` says what happened to the key's own object. */
  onWake(key: string, type: Cause['type'], change?: Change | Cause['change']): void {
    if (!this.#started || !this.#hasReader()) return;
    const summary =
      typeof change === 'string'
        ? { kind: this.#controller.for.kind, object: key, change }
        : change && this.#summaries.of(change);
    const causes = this.#queue.notesOf(key);
    if (causes) addCause(causes, { type, ...summary });
  }

  /** Call as the queue hands out a key. Gives what is to run around its reconcile, which includes a tool's own hook. */
  hookFor(item: WorkItem, state: ObjectState): ReconcileHook | undefined {
    const noted = this.#queue.takeNotes(item.key);
    const outer = this.#deps.aroundReconcile;
    if (!this.#hasReader()) return outer;
    const causes = causesOf(item, noted);
    const restoresLabel = state.pendingRemovals[0]?.task === 'restoreLabel';
    return (info, proceed) => {
      const start = {
        phase: restoresLabel ? 'restore-label' : this.#phaseOf(info),
        causes,
        attempt: item.attempt,
      } as const;
      const recorded = () => this.#record(info, start, proceed);
      const traced = isTracing() ? () => traceReconcile(info, start, recorded) : recorded;
      return outer ? outer(info, traced) : traced();
    };
  }

  #hasReader(): boolean {
    return this.#deps.history !== undefined || this.#deps.logger.levelVal <= DEBUG_LEVEL || isTracing();
  }

  #phaseOf({ phase, object }: ReconcileInfo): ReconcileRecord['phase'] {
    const finalizes = this.#controller.finalizer && object.metadata.deletionTimestamp;
    return phase === 'reconcile' && finalizes ? 'finalize' : phase;
  }

  async #record(
    { controller, kind: { kind }, object: { metadata }, now }: ReconcileInfo,
    start: Pick<ReconcileRecord, 'phase' | 'causes' | 'attempt'>,
    proceed: Parameters<ReconcileHook>[1],
  ): Promise<Outcome> {
    const { logger, history, caller } = this.#deps;
    const { phase, causes } = start;
    const subject = { controller, kind, object: keyOf(metadata) };
    const log = logger.levelVal <= DEBUG_LEVEL ? logger.child({ ...subject, uid: metadata.uid }) : undefined;
    if (!log && !history) return proceed();
    log?.debug(start, `${OPENINGS[phase]} because ${causes.map(describeCause).join('; ')}`);

    const writes: WriteRecord[] = [];
    let writeCount = 0;
    const began = performance.now();
    const outcome = await proceed((write) => {
      if (++writeCount <= MAX_WRITES) writes.push(recordOf(write));
    });
    const end = {
      durationMs: Math.round(performance.now() - began),
      writes,
      writeCount,
      outcome: outcome.type,
      requeueAfterMs: outcome.type === 'requeue' ? delayOf(outcome.request, caller.clock.now()) : undefined,
    };
    // The log has a line of its own for the error, where the logger's redaction applies.
    const error = 'error' in outcome ? fullMessageOf(outcome.error).slice(0, MAX_ERROR_LENGTH) : undefined;
    const record = { uid: metadata.uid, startedAt: new Date(now).toJSON(), ...start, ...end, error };
    history?.add(subject, record);
    log?.debug(
      { phase, ...end },
      `Ended after ${end.durationMs} ms: ${describeOutcome(record)}. Writes: ${describeWrites(record).join('; ') || 'none'}`,
    );
    return outcome;
  }
}

function delayOf(request: Requeue, now: number): number {
  return Math.round(request.requeue === 'after' ? request.delayMs : request.epochMs - now);
}

/** The result is filled in before the handler resumes, so only a write that was not awaited stays `pending`. */
function recordOf(write: Write): WriteRecord {
  const { action, kind, subresource, base } = write;
  const verb = action === 'replace' ? 'update' : action;
  const record: WriteRecord = { verb, kind: kind.kind, object: keyOf(write), subresource, result: 'pending' };
  void write.result.then((result) => {
    if (result.type !== 'stored') record.result = result.type === 'removed' ? 'deleted' : result.type;
    else if (!base) Object.assign(record, { result: 'created', object: keyOf(result.object.metadata) });
    else if (result.object.metadata.resourceVersion === base.metadata.resourceVersion)
      record.result = 'unchanged';
    else Object.assign(record, { result: 'changed', fields: changedFields(base, result.object) });
  });
  return record;
}
