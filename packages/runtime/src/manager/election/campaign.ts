import { settlesWithin, sleep } from '../../util/wait.ts';
import { STOP_STEP_MS } from '../runnable.ts';
import { Lease } from './lease.ts';
import type { ModeDeps } from './mode.ts';
import { newIdentity, type LeaseSettings } from './record.ts';
import type { Term } from './term.ts';

interface CampaignDeps extends Pick<ModeDeps, 'lead'> {
  /** Called in each term, once the leader's runnables are up. */
  readonly onLeading: (term: Term) => void;
  /** Called instead if one of them fails while the term lasts. */
  readonly onFailed: (error: Error, term: Term) => void;
  /** Unless this stops the manager, the campaign begins again. */
  readonly onLost: (error: Error) => void;
}

/** Contests the one Lease of plain leader election, and renews it for as long as it can. */
export class Campaign {
  /** The latest, which may be over. Unset while waiting for the next. */
  term: Term | undefined;
  readonly #lease: Lease;
  readonly #retryPeriodMs: number;
  readonly #deps: CampaignDeps;
  /** Ends the renewals. They go on through the drain, for as long as a handler can still write. */
  readonly #stopped = new AbortController();
  #running: Promise<void> | undefined;

  constructor(settings: LeaseSettings, deps: CampaignDeps) {
    this.#lease = new Lease(settings.name, settings);
    this.#retryPeriodMs = settings.retryPeriodMs;
    this.#deps = deps;
  }

  get isLeading(): boolean {
    return this.term?.isRunning ?? false;
  }

  /** Why this standby could not take over, if it could not. */
  get problem(): string | undefined {
    return this.isLeading ? undefined : this.#lease.record.problem;
  }

  /** Does not wait to win. No term begins after `stopping` has aborted. */
  start(stopping: AbortSignal): void {
    this.#running = this.#run(stopping);
  }

  async stop(mayRelease: boolean): Promise<void> {
    this.#stopped.abort();
    if (this.#running) await settlesWithin(this.#running, STOP_STEP_MS);
    if (this.term && mayRelease) await this.#lease.release(this.term);
  }

  async #run(stopping: AbortSignal): Promise<void> {
    while (!stopping.aborted) {
      const term = await this.#acquire(stopping).catch(() => undefined);
      if (!term) return;
      void this.#lead(term, AbortSignal.any([stopping, term.signal]));
      await this.#lease.renew(term, this.#stopped.signal);
      if (term.signal.aborted) this.#deps.onLost(term.signal.reason as Error);
    }
  }

  /**
   * Resolves on becoming the leader, and rejects if the signal aborts first. Each term has an identity of its own, so a
   * replica that has given one up waits for the Lease to expire as the others do, and they get their chance.
   */
  async #acquire(signal: AbortSignal): Promise<Term> {
    const { log } = this.#lease.record;
    const identity = newIdentity();
    log.info({ identity }, 'Waiting to become the leader');
    while (!(this.term = await this.#lease.tryAcquire({ identity })))
      await sleep(this.#retryPeriodMs * (1 + 1.1 * Math.random()), signal);
    signal.throwIfAborted();
    log.info('Became the leader');
    return this.term;
  }

  /** A stop cuts the leader's start short. Once it has started it leads to the end of the term, through the drain. */
  async #lead(term: Term, signal: AbortSignal): Promise<void> {
    try {
      await this.#deps.lead(term, term.signal, signal);
      signal.throwIfAborted();
      this.#deps.onLeading(term);
    } catch (error) {
      if (!signal.aborted && term.isRunning) this.#deps.onFailed(error as Error, term);
    }
  }
}
