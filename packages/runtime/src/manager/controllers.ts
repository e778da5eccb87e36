import type { Permit } from '../client/permit.ts';
import type { ControllerDeps } from '../controller/deps.ts';
import { planOf, type Placement } from '../controller/plan.ts';
import { ControllerRunner } from '../controller/runner.ts';
import type { Share } from '../controller/share.ts';
import { BelayError } from '../model/errors.ts';
import { settlesWithin } from '../util/wait.ts';
import type { ManagerOptions } from './options.ts';
import { STOP_STEP_MS, type Check, type Runnable } from './runnable.ts';

export const DEFAULT_DRAIN_MS = 10_000;

/** Controllers that start together, and how they are drained: those that need the Lease, or those that do not. */
export class Controllers implements Runnable {
  readonly drainTimeoutMs: number;
  readonly runners: readonly ControllerRunner[];
  /** Stays false after `stop` if a handler ignored its signal, and was still running when the wait ran out. */
  isDrained = false;
  hasStarted = false;
  readonly #options: ManagerOptions;
  readonly #deps: ControllerDeps;
  readonly #aborted = Promise.withResolvers<void>();
  #forgetting: NodeJS.Immediate | undefined;

  constructor(options: ManagerOptions, placement: Placement, deps: ControllerDeps) {
    this.#options = options;
    this.#deps = deps;
    this.drainTimeoutMs = options.drainTimeoutMs ?? DEFAULT_DRAIN_MS;
    this.runners = options.controllers.map((each) => new ControllerRunner(planOf(each, placement), deps));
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

  /**
   * For a sidecar, which outlives the loss of its Lease. Its leader-only controllers are run as a bucket's are: all their
   * keys are one share, which is open from a term's catching up until `ended` aborts.
   */
  runUntil(ended: AbortSignal, share: Share, term: Pick<Permit, 'assertGranted'>): void {
    share.open(term);
    this.queueShares(new Set([share]));
    ended.addEventListener('abort', () => {
      share.abort(ended.reason as Error);
      this.forgetClosedShares();
    });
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
