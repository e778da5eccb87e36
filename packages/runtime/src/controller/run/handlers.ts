import type { Informer } from '../../cache/informer.ts';
import { isSelective } from '../../cache/watch-spec.ts';
import type { Write } from '../../client/write-record.ts';
import { BelayError, hasStatus } from '../../model/errors.ts';
import type { KubeObject } from '../../model/objects.ts';
import type { Outcome } from '../../queue/contract.ts';
import type { RemovedContext } from '../contract.ts';
import type { ReconcileHook, ReconcileInfo } from '../deps.ts';
import type { ControllerMetrics } from '../metrics.ts';
import type { ObjectState, PendingRemoval } from '../object-state.ts';
import { ReconcileContext, type ContextDeps } from './context.ts';
import { meansDone, outcomeOf } from './outcome.ts';
import { Reconcile, type ReconcileOptions } from './reconcile.ts';

const DEFAULT_TIMEOUT_MS = 300_000;
/** The longest that a handler may ignore its timeout before only a restart will help. */
const MAX_STUCK_MS = 60_000;

/** How many handlers may go on past their timeout without a worker. Any more keep theirs, so their number is bounded. */
const MAX_OVERDUE = 100;

/** A key that the queue has handed out, with what the runner knows about it. */
export interface Assignment extends Pick<ReconcileOptions, 'item' | 'onWrite' | 'share'> {
  readonly state: ObjectState;
  readonly hook: ReconcileHook | undefined;
}

/** Calls one controller's handlers, each inside a `Reconcile` that it times and can abort. */
export class Handlers {
  readonly #shared: ContextDeps;
  readonly #metrics: ControllerMetrics;
  readonly #timeoutMs: number;
  readonly #releaseWorker: (key: string) => void;
  /**
   * Oldest first. Not a Set: V8 leaves a Set's outgrown tables behind with their contents, which would move finished
   * reconciles, and all that they hold, into the old generation.
   */
  readonly #running: Reconcile[] = [];
  /** Those that have timed out and not ended, oldest first. */
  readonly #overdue = new Set<Reconcile>();
  /** One timer for all, due no later than the oldest one's timeout. A timer each would cost more than most reconciles. */
  #watchdog: NodeJS.Timeout | undefined;

  constructor(shared: ContextDeps, metrics: ControllerMetrics, releaseWorker: (key: string) => void) {
    this.#releaseWorker = releaseWorker;
    this.#shared = shared;
    this.#metrics = metrics;
    this.#timeoutMs = shared.plan.definition.timeoutMs ?? DEFAULT_TIMEOUT_MS;
  }

  /** How long each reconcile in progress has taken so far. */
  runningMs(): number[] {
    return Array.from(this.#running, ({ startedAt }) => performance.now() - startedAt);
  }

  /** How many handlers have ignored their timeout. */
  stuck(): number {
    const limitMs = this.#timeoutMs + Math.min(this.#timeoutMs, MAX_STUCK_MS);
    return this.runningMs().filter((ms) => ms > limitMs).length;
  }

  abortAll(reason: Error): void {
    for (const { permit } of this.#running) permit.abort(reason);
  }

  /** Call when no reconcile is left, or the timer would hold the caches in memory until it fires. */
  close(): void {
    clearTimeout(this.#watchdog);
  }

  reconcile(assignment: Assignment, informer: Informer, delivered: KubeObject): Promise<Outcome> {
    const { definition, finalizer } = this.#shared.plan;
    const { state } = assignment;
    return this.#run(assignment, delivered, 'reconcile', async (reconcile) => {
      if (!informer.isCertain(state.key))
        await informer.confirmWrites(state.key, reconcile.permit.abortedSignal);
      const object = informer.get(state.key);
      // We have removed or replaced it ourselves. The watch will say so soon, in the right order.
      if (object?.metadata.uid !== reconcile.uid) return undefined;

      const ctx = new ReconcileContext(reconcile, state, this.#shared);
      // A filter may hide the change that would correct a decision on a stale copy.
      const handleOf = (version: KubeObject) =>
        reconcile.handle(definition.for, (reconcile.object = version), !definition.filter);
      return finalizer
        ? finalizer.reconcile(object, handleOf, ctx, (result) => meansDone(result, reconcile))
        : definition.reconcile(handleOf(object), ctx);
    });
  }

  /** `replaced`: the watch has already shown a successor. */
  runRemoved(assignment: Assignment, removal: PendingRemoval, replaced: boolean): Promise<Outcome> {
    const { task, object, namespaceWas } = removal;
    const { definition, finalizer } = this.#shared.plan;
    return this.#run(assignment, object, 'removed', async (reconcile) => {
      if (task === 'restoreLabel') {
        if (replaced) return undefined;
        return finalizer!.restoreLabel(reconcile.client, object).catch((error: unknown) => {
          // The RoleBinding has gone with the namespace, and `removed` is waiting behind this.
          if (!namespaceWas || !hasStatus(error, 403)) throw error;
        });
      }
      const cause = replaced ? 'replaced' : await this.#causeOfRemoval(reconcile, removal);
      const ctx = new ReconcileContext(reconcile, assignment.state, this.#shared);
      return definition.removed!(object, Object.assign(ctx, { cause }));
    });
  }

  async #causeOfRemoval(
    { client, object, uid }: Reconcile,
    { namespaceWas }: PendingRemoval,
  ): Promise<RemovedContext['cause']> {
    const { definition, selected } = this.#shared.plan;
    const reading = client.get(definition.for, object.metadata);
    // The RoleBinding often goes together with the namespace's label, and then the object can never be read again.
    if (namespaceWas && hasStatus(await reading.catch((error: unknown) => error), 403)) return namespaceWas;
    // Without a selector the object is certainly gone, so a failed read need not hold up its cleanup.
    const mayExist = isSelective(selected[0]!) || namespaceWas === 'unselected';
    const live = await (mayExist ? reading : reading.catch(() => undefined));
    return !live ? 'deleted' : live.uid === uid ? 'unselected' : 'replaced';
  }

  #run(
    { item, state, onWrite, share, hook }: Assignment,
    object: KubeObject,
    phase: ReconcileInfo['phase'],
    callHandler: (reconcile: Reconcile) => Promise<unknown>,
  ): Promise<Outcome> {
    const { plan, deps } = this.#shared;
    const { name: controller, for: kind } = plan.definition;
    const proceed = async (observeWrite?: (write: Write) => void) => {
      const reconcile = new Reconcile(plan.definition, deps, {
        item,
        phase,
        object,
        onWrite,
        observeWrite,
        share,
      });
      this.#watchdog ??= setTimeout(() => this.#timeOutOverdue(), this.#timeoutMs).unref();
      this.#running.push((state.current = reconcile));
      let result: PromiseSettledResult<unknown>;
      try {
        // After a pause, the lease may have run out before any timer has had the chance to say so.
        reconcile.permit.assertGranted();
        result = { status: 'fulfilled', value: await callHandler(reconcile) };
      } catch (reason) {
        result = { status: 'rejected', reason };
      }
      reconcile.ended = true;
      state.current = undefined;
      this.#running.splice(this.#running.indexOf(reconcile), 1);
      if (this.#overdue.delete(reconcile)) this.#freeWorkers();
      const outcome = outcomeOf(reconcile, result, this.#metrics);
      if (result.status === 'rejected') reconcile.revokeAfterFailure(result.reason);
      return outcome;
    };
    return hook?.({ controller, kind, object, phase, now: item.now }, proceed) ?? proceed();
  }

  #timeOutOverdue(): void {
    this.#watchdog = undefined;
    for (const reconcile of this.#running) {
      const leftMs = reconcile.startedAt + this.#timeoutMs - performance.now();
      if (leftMs > 0) this.#watchdog ??= setTimeout(() => this.#timeOutOverdue(), leftMs + 1).unref();
      else if (reconcile.permit.state !== 'aborted') this.#timeOut(reconcile);
    }
  }

  #timeOut(reconcile: Reconcile): void {
    const { log, permit } = reconcile;
    const message = `The handler ran past its timeout of ${this.#timeoutMs} ms. Raise timeoutMs, or requeue in place of waiting.`;
    this.#metrics.timeout();
    log.warn(message);
    permit.abort(new BelayError('BELAY_TIMEOUT', message));
    this.#overdue.add(reconcile);
    // A turn later, so that a handler that heeds its signal ends first, and `concurrency` holds for those.
    setImmediate(() => this.#freeWorkers());
  }

  /** A handler that ignores its timeout keeps its object, so that two never overlap, but must not stop the others. */
  #freeWorkers(): void {
    for (const { item } of [...this.#overdue].slice(0, MAX_OVERDUE)) this.#releaseWorker(item.key);
  }
}
