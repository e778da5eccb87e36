import { settlesWithin, sleep } from '../../util/wait.ts';
import { STOP_STEP_MS, type Check, type Runnable } from '../runnable.ts';
import { Lease } from './lease.ts';
import { newIdentity, type LeaseSettings } from './record.ts';
import type { Term } from './term.ts';

interface ElectionDeps {
  /** Asked on stopping. If not, the Lease is left to expire. */
  readonly mayRelease: () => boolean;
  /** Called at the start of each term. */
  readonly onElected: (term: Term) => void;
  /** Unless this stops the manager, the campaign begins again. */
  readonly onLost: (error: Error) => void;
}

/** Plain leader election: one Lease, held by one replica at a time. */
export class Election implements Runnable {
  readonly #lease: Lease;
  readonly #retryPeriodMs: number;
  readonly #deps: ElectionDeps;
  /** Ends the renewals. They go on through the drain, for as long as a handler can still write. */
  readonly #stopped = new AbortController();
  #campaign: Promise<void> | undefined;
  #term: Term | undefined;

  constructor(name: string, settings: LeaseSettings, deps: ElectionDeps) {
    this.#lease = new Lease(name, settings);
    this.#retryPeriodMs = settings.retryPeriodMs;
    this.#deps = deps;
  }

  get leading(): boolean {
    return this.#term?.isRunning ?? false;
  }

  /** The root of an operator's permit: throws once the term has ended. Before it, a standby's client may write. */
  assertGranted(): void {
    this.#term?.assertGranted();
  }

  /** Begins to campaign, and does not wait to win. */
  start(signal: AbortSignal): void {
    this.#campaign = this.#campaignUntil(signal);
  }

  async stop(): Promise<void> {
    this.#stopped.abort();
    if (this.#campaign) await settlesWithin(this.#campaign, STOP_STEP_MS);
    if (this.#term && this.#deps.mayRelease()) await this.#lease.release(this.#term);
  }

  /** A standby is not ready if it could not take over, so that a rolling update does not replace a working leader. */
  readiness(): Check[] {
    return [{ name: 'lease', problem: this.leading ? undefined : this.#lease.record.problem }];
  }

  async #campaignUntil(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      const term = await this.#acquire(signal).catch(() => undefined);
      if (!term) return;
      this.#deps.onElected(term);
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
    while (!(this.#term = await this.#lease.tryAcquire({ identity })))
      await sleep(this.#retryPeriodMs * (1 + 1.1 * Math.random()), signal);
    signal.throwIfAborted();
    log.info('Became the leader');
    return this.#term;
  }
}
