import type { ControllerDeps } from '../controller/deps.ts';
import { planOf, type Placement } from '../controller/plan.ts';
import { ControllerRunner } from '../controller/runner.ts';
import type { Share } from '../controller/share.ts';
import { BelayError } from '../model/errors.ts';
import { settlesWithin } from '../util/wait.ts';
import type { QueuedObject } from './inspection.ts';
import type { ManagerOptions } from './options.ts';
import { STOP_STEP_MS, type Check } from './runnable.ts';

export const DEFAULT_DRAIN_MS = 10_000;

/** Controllers that start together, and how they are drained: those that need the Lease, or those that do not. */
export class Controllers {
  readonly drainTimeoutMs: number;
  readonly runners: readonly ControllerRunner[];
  /** Stays false after `stop` if a handler ignored its signal, and was still running when the wait ran out. */
  isDrained = false;
  hasStarted = false;
  /** How many reconciles have begun. */
  reconciles = 0;
  readonly #options: ManagerOptions;
  readonly #deps: ControllerDeps;
  readonly #aborted = Promise.withResolvers<void>();
  #forgetting: NodeJS.Immediate | undefined;

  constructor(options: ManagerOptions, placement: Placement, deps: ControllerDeps) {
    this.#options = options;
    this.#deps = deps;
    this.drainTimeoutMs = options.drainTimeoutMs ?? DEFAULT_DRAIN_MS;
    this.runners = options.controllers.map((each) => new ControllerRunner(planOf(each, placement), deps));
    for (const { queue } of this.runners)
      queue.events.subscribe(({ type }) => type === 'started' && this.reconciles++);
  }

  start(): void {
    this.hasStarted = true;
    for (const runner of this.runners) runner.start();
  }

  async firstPass(): Promise<void> {
    await Promise.all(this.runners.map(({ firstPass }) => firstPass));
  }

  /** With shares, this takes the place of `start`: until it has some, a replica is a standby. */
  queueShares(shares: ReadonlySet<Share>): void {
    for (const runner of this.runners) runner.queueShares(shares);
    if (!this.hasStarted) this.start();
  }

  /** It visits every key, so the shares that close together are dealt with together. */
  forgetClosedShares(): void {
    if (this.#forgetting) return;
    this.#forgetting = setImmediate(() => {
      this.#forgetting = undefined;
      for (const runner of this.runners) runner.forgetClosedShares();
    });
  }

  /** Aborts the reconciles in progress, so that `stop` has no drain to wait for. */
  abort(reason: Error): void {
    for (const { handlers } of this.runners) handlers.abortAll(reason);
    this.#aborted.resolve();
  }

  async stop(): Promise<void> {
    const ended = Promise.all(this.runners.map((runner) => runner.stop()));
    if (!(await settlesWithin(Promise.race([ended, this.#aborted.promise]), this.drainTimeoutMs))) {
      this.#deps.logger.warn('Handlers are still running after drainTimeoutMs, and are being aborted');
      this.abort(new BelayError('BELAY_STOPPED', 'The manager has stopped.'));
    }
    this.isDrained = await settlesWithin(ended, STOP_STEP_MS);
  }

  queued(): QueuedObject[] {
    return this.runners.flatMap((runner) => {
      const { definition } = runner.plan;
      const whose = { controller: definition.name, kind: definition.for.kind };
      return Array.from(runner.queue.status(), (each) => ({
        ...each,
        ...whose,
        uid: runner.uidOf(each.key),
      }));
    });
  }

  /** A sidecar holds back its application until each object has had its first pass. */
  readiness(): Check[] {
    if (!this.#options.sidecar) return [];
    return this.runners.map(({ plan, initialPending }) => ({
      name: `first pass ${plan.definition.name}`,
      problem: initialPending ? `${initialPending} objects have not passed yet` : undefined,
    }));
  }

  liveness(): Check[] {
    return this.runners.map(({ plan, handlers }) => {
      const stuck = handlers.stuck();
      const problem = stuck ? `${stuck} handlers have ignored their timeout` : undefined;
      return { name: `controller ${plan.definition.name}`, problem };
    });
  }
}
