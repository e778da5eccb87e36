import type { Informer } from '../cache/informer.ts';
import { BelayError } from '../model/errors.ts';
import type { KubeObject } from '../model/objects.ts';
import { occupantOf } from '../client/scope.ts';
import type { Outcome, Turn } from '../queue/contract.ts';
import { RunContext, type Surroundings } from './run/context.ts';
import type { RemovedContext } from './contract.ts';
import type { Finalizer } from './finalizer.ts';
import type { ControllerMetrics } from './metrics.ts';
import { conclude, type Ending } from './run/outcome.ts';
import { Run } from './run/run.ts';

const DEFAULT_TIMEOUT_MS = 300_000;
/** The longest that a handler may ignore its timeout before only a restart will help. */
const MAX_STUCK_MS = 60_000;

/** Calls one controller's handlers, each inside a `Run` that it times and can revoke. */
export class Worker {
  readonly #around: Surroundings;
  readonly #finalizer: Finalizer | undefined;
  readonly #metrics: ControllerMetrics;
  readonly #timeoutMs: number;
  readonly #runs = new Map<string, Run>();
  /** One timer for all runs, due no later than the oldest one's timeout. */
  #watchdog: NodeJS.Timeout | undefined;

  constructor(around: Surroundings, finalizer: Finalizer | undefined, metrics: ControllerMetrics) {
    this.#around = around;
    this.#finalizer = finalizer;
    this.#metrics = metrics;
    this.#timeoutMs = around.definition.timeoutMs ?? DEFAULT_TIMEOUT_MS;
  }

  isRunning(key: string): boolean {
    return this.#runs.has(key);
  }

  runningMs(): number[] {
    return [...this.#runs.values()].map(({ startedAt }) => performance.now() - startedAt);
  }

  /** The keys whose handlers have ignored their timeout. */
  stuck(): string[] {
    const limit = performance.now() - this.#timeoutMs - Math.min(this.#timeoutMs, MAX_STUCK_MS);
    return [...this.#runs].filter(([, run]) => run.startedAt < limit).map(([key]) => key);
  }

  revokeAll(reason: Error): void {
    for (const run of this.#runs.values()) run.revoke(reason);
  }

  /** The watch has lost this incarnation. With a selector it may only have been unselected, which is no mismatch. */
  onLeft(key: string, uid: string, selective: boolean): void {
    const run = this.#runs.get(key);
    if (run?.object.metadata.uid !== uid || run.farewell) return;
    if (!selective) return void run.lose();
    occupantOf(run, run.subject.kind, run.subject.reference).then(
      (occupant) => (occupant === uid ? undefined : run.lose(occupant)),
      // Revoking is best effort; the server's pin still holds.
      () => {},
    );
  }

  reconcile(turn: Turn, informer: Informer, delivered: KubeObject): Promise<Outcome> {
    return this.#perform(turn, delivered, async (run) => {
      if (!informer.isCertain(turn.key)) await informer.resolveDoubts(turn.key, run.cutOff);
      const object = informer.get(turn.key);
      // We have removed or replaced it ourselves. The watch will say so soon, in the right order.
      if (object?.metadata.uid !== delivered.metadata.uid) return undefined;
      run.object = object;
      return this.#handle(run);
    });
  }

  removed(turn: Turn, last: KubeObject, replaced: boolean, selective: boolean): Promise<Outcome> {
    return this.#perform(turn, last, async (run) => {
      run.farewell = true;
      const { definition } = this.#around;
      let cause: RemovedContext['cause'] = 'replaced';
      if (!replaced) {
        const reading = run.client.get(definition.for, last.metadata);
        // Without a selector the object is certainly gone, so a failed read need not hold up its cleanup.
        const live = await (selective ? reading : reading.catch(() => undefined));
        cause = !live ? 'deleted' : live.uid === last.metadata.uid ? 'unselected' : 'replaced';
        if (live && cause === 'unselected') await this.#finalizer?.keepTrackOf(live);
      }
      return definition.removed?.(last, Object.assign(new RunContext(run, this.#around), { cause }));
    });
  }

  async #handle(run: Run): Promise<unknown> {
    const { definition } = this.#around;
    const finalizer = this.#finalizer;
    const ctx = new RunContext(run, this.#around);
    const handle = () => run.handle(definition.for, run.object, !definition.filter);
    if (!finalizer) return definition.reconcile(handle(), ctx);

    if (!run.object.metadata.deletionTimestamp) {
      if (!finalizer.isInPlace(run.object)) run.object = await finalizer.add(handle());
      // If not, the object has just changed in a way that the watch will report.
      const ready = finalizer.isInPlace(run.object) && !run.object.metadata.deletionTimestamp;
      return ready ? definition.reconcile(handle(), ctx) : undefined;
    }
    if (!finalizer.holds(run.object)) return undefined;
    const terminating = handle();
    const result = await definition.finalize?.(terminating, ctx);
    if (result === undefined) await terminating.removeFinalizer(definition.finalizer!);
    return result;
  }

  async #perform(turn: Turn, object: KubeObject, job: (run: Run) => Promise<unknown>): Promise<Outcome> {
    const { definition, environment } = this.#around;
    const run = new Run(definition, environment, turn, object);
    this.#watchdog ??= setTimeout(() => this.#timeOutOverdue(), this.#timeoutMs).unref();
    this.#runs.set(turn.key, run);
    this.#metrics.queueTime(turn.waitedMs / 1000);

    let ending: Ending;
    try {
      // After a pause, the lease may have run out before any timer has had the chance to say so.
      run.guard();
      ending = { returned: await job(run) };
    } catch (error) {
      ending = { threw: error };
    }
    run.ended = true;
    this.#runs.delete(turn.key);
    const seconds = (performance.now() - run.startedAt) / 1000;
    this.#metrics.reconcileTime(seconds);
    this.#metrics.workTime(seconds);
    const outcome = conclude(run, ending, this.#metrics);
    if ('threw' in ending) run.fail(ending.threw);
    return outcome;
  }

  #timeOutOverdue(): void {
    this.#watchdog = undefined;
    for (const run of this.#runs.values()) {
      const leftMs = run.startedAt + this.#timeoutMs - performance.now();
      if (leftMs > 0) this.#watchdog ??= setTimeout(() => this.#timeOutOverdue(), leftMs + 1).unref();
      else if (!run.wasCutOff) this.#timeOut(run);
    }
  }

  /** Call when no run is left, or the timer would hold the caches in memory until it fires. */
  close(): void {
    clearTimeout(this.#watchdog);
  }

  #timeOut(run: Run): void {
    const message = `The handler ran past its timeout of ${this.#timeoutMs} ms. Raise timeoutMs, or requeue in place of waiting.`;
    this.#metrics.timeout();
    run.log.warn(message);
    run.revoke(new BelayError('BELAY_TIMEOUT', message));
  }
}
