import type { Logger } from 'pino';
import { outsideTrace } from '../api/tracing.ts';
import type { Permit } from '../client/permit.ts';
import { BelayError } from '../model/errors.ts';
import type { ManagerEnd } from './contract.ts';
import type { Runnable } from './runnable.ts';

interface LifecycleOptions {
  readonly log: Logger;
  /** Every right to write that ends with the manager. */
  readonly permits: readonly Permit[];
  /** How long the runnables that need no Lease have to come up. */
  readonly timeoutMs: number;
  readonly whyTimedOut: () => Error;
  /** Called once those are up. The start is not over until this is. */
  readonly onStarted: (signal: AbortSignal) => Promise<void> | void;
}

/** Takes a list of runnables through one start and one stop. It knows nothing of what they do. */
export class Lifecycle {
  readonly runnables: Runnable[] = [];
  hasStarted = false;
  /** Set from the moment that the stop begins. */
  end: ManagerEnd | undefined;
  readonly #options: LifecycleOptions;
  readonly #stopping = new AbortController();
  readonly #done = Promise.withResolvers<ManagerEnd>();
  #starting: Promise<void> | undefined;
  #mayWrite = true;

  constructor(options: LifecycleOptions) {
    this.#options = options;
  }

  /** Aborts when the stop begins. */
  get signal(): AbortSignal {
    return this.#stopping.signal;
  }

  get done(): Promise<ManagerEnd> {
    return this.#done.promise;
  }

  /** If the start fails, this rejects only once everything has stopped. */
  start(): Promise<void> {
    return (this.#starting ??= outsideTrace(() => this.#start()).catch(async (error: Error) => {
      this.onStartFailed(error);
      throw (await this.done).error ?? error;
    }));
  }

  /** Starts the runnables that need the Lease, for one term. */
  startLeading(signal: AbortSignal): Promise<void> {
    return this.#startEach(true, signal);
  }

  /** A start that a stop has cut short has not failed. */
  onStartFailed(error: Error): void {
    if (!this.end) this.stop({ reason: 'failed', error });
  }

  /**
   * A failure during an orderly stop still cuts the drain short, and becomes the reason that `done` gives. Once nothing
   * may write any more, a failure can do no harm and is ignored.
   */
  stop(end: ManagerEnd): void {
    if (this.end?.error || !this.#mayWrite) return;
    const isFirst = !this.end;
    this.end = end;
    this.#stopping.abort(new BelayError('BELAY_STOPPED', 'The manager has stopped.'));
    if (end.error) {
      this.#options.log.fatal({ err: end.error }, end.error.message);
      const reason = end.reason === 'lease-lost' ? end.error : (this.signal.reason as Error);
      for (const runnable of this.runnables) runnable.abort?.(reason);
    }
    if (isFirst) void this.#stopEach();
  }

  refuseWrites(reason = this.signal.reason as Error): void {
    this.#mayWrite = false;
    for (const permit of this.#options.permits) permit.revoke(reason);
  }

  async #start(): Promise<void> {
    const { timeoutMs, whyTimedOut, onStarted } = this.#options;
    const timer = setTimeout(() => this.stop({ reason: 'failed', error: whyTimedOut() }), timeoutMs);
    await this.#startEach(false, this.signal).finally(() => clearTimeout(timer));
    this.signal.throwIfAborted();
    this.hasStarted = true;
    await onStarted(this.signal);
  }

  async #startEach(thoseThatNeedLease: boolean, signal: AbortSignal): Promise<void> {
    for (const runnable of this.runnables) {
      signal.throwIfAborted();
      if (Boolean(runnable.needsLease) === thoseThatNeedLease) await runnable.start?.(signal);
    }
  }

  async #stopEach(): Promise<void> {
    for (const runnable of this.runnables.toReversed()) await runnable.stop?.();
    this.#options.log.info('Stopped');
    this.#done.resolve(this.end!);
  }
}
