import type { ControllerDeps } from '../controller/deps.ts';
import { planOf, type Placement } from '../controller/plan.ts';
import { ControllerRunner } from '../controller/runner.ts';
import { BelayError } from '../model/errors.ts';
import { settlesWithin } from '../util/wait.ts';
import type { ManagerOptions } from './options.ts';
import { STOP_STEP_MS, type Check, type Runnable } from './runnable.ts';

const DEFAULT_DRAIN_MS = 10_000;

/** A manager's controllers, and how they are drained. */
export class Controllers implements Runnable {
  readonly needsLease = true;
  readonly runners: readonly ControllerRunner[];
  /** `abandoned`: a handler ignored its signal, and was still running when the manager gave up waiting. */
  state: 'waiting' | 'running' | 'draining' | 'drained' | 'abandoned' = 'waiting';
  readonly #options: ManagerOptions;
  readonly #deps: ControllerDeps;
  readonly #aborted = Promise.withResolvers<void>();
  #removeGauges: (() => void)[] = [];

  /** A runnable of their own, because a standby shows them too. */
  readonly gauges: Runnable = {
    start: () => void (this.#removeGauges = this.runners.map((runner) => runner.addGauges())),
    stop: () => this.#removeGauges.forEach((remove) => remove()),
  };

  constructor(options: ManagerOptions, placement: Placement, deps: ControllerDeps) {
    this.#options = options;
    this.#deps = deps;
    this.runners = options.controllers.map((each) => new ControllerRunner(planOf(each, placement), deps));
  }

  start(): void {
    this.state = 'running';
    for (const runner of this.runners) runner.start();
  }

  /** Aborts the reconciles in progress, so that `stop` has no drain to wait for. */
  abort(reason: Error): void {
    for (const { worker } of this.runners) worker.abortAll(reason);
    this.#aborted.resolve();
  }

  async stop(): Promise<void> {
    const { drainTimeoutMs = DEFAULT_DRAIN_MS } = this.#options;
    this.state = 'draining';
    const ended = Promise.all(this.runners.map((runner) => runner.stop()));
    if (!(await settlesWithin(Promise.race([ended, this.#aborted.promise]), drainTimeoutMs))) {
      this.#deps.logger.warn('Handlers are still running after drainTimeoutMs, and are being aborted');
      this.abort(new BelayError('BELAY_STOPPED', 'The manager has stopped.'));
    }
    this.state = (await settlesWithin(ended, STOP_STEP_MS)) ? 'drained' : 'abandoned';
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
    return this.runners.map(({ plan, worker }) => {
      const stuck = worker.stuck();
      const problem = stuck ? `${stuck} handlers have ignored their timeout` : undefined;
      return { name: `controller ${plan.definition.name}`, problem };
    });
  }
}
