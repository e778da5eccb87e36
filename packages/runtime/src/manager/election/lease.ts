import { hasStatus, messageOf } from '../../model/errors.ts';
import { abortable, sleep } from '../../util/wait.ts';
import { LeaseRecord, type LeaseSettings } from './record.ts';
import type { Term } from './term.ts';

interface Candidate {
  readonly identity: string;
  /** A term that the new one cannot outlast. */
  readonly term?: Term | undefined;
  /** Whether that holder's term is known to be over, so that there is no need to watch its Lease expire. */
  hasOutlived?(holder: string): boolean;
}

/**
 * A Lease that one replica holds at a time, by client-go's algorithm. It is not fencing: a write that left before the
 * end of a term can arrive after it.
 */
export class Lease {
  readonly record: LeaseRecord;
  readonly #settings: LeaseSettings;
  #identity = '';

  constructor(name: string, settings: LeaseSettings) {
    this.record = new LeaseRecord(name, settings);
    this.#settings = settings;
  }

  /** One attempt, which takes no signal: if a request in flight wins the Lease, we have to know, to release it. */
  tryAcquire(candidate: Candidate): Promise<Term | undefined> {
    const { record } = this;
    const { identity, term: within } = candidate;
    const began = performance.now();
    return record.attempt(async () => {
      await record.read(undefined);
      if (record.holder !== identity && !record.isFree && !candidate.hasOutlived?.(record.holder))
        return undefined;
      await record.claim((this.#identity = identity), undefined);
      return record.beginTerm(began, within);
    });
  }

  /** Resolves when the term is over or `until` aborts. That cuts off a renewal, which could undo a release. */
  async renew(term: Term, until: AbortSignal): Promise<void> {
    const signal = AbortSignal.any([term.signal, until]);
    // The first pause is of any length, so that the renewals of Leases that were won together are spread out.
    for (let fraction = Math.random(); !signal.aborted; fraction = 1) {
      await sleep(this.#settings.retryPeriodMs * fraction, signal).catch(() => {});
      if (!term.isRunning) term.end();
      else if (!signal.aborted)
        await this.record.attempt(() => abortable(this.#renewOnce(term, signal), signal), signal);
    }
  }

  /** Ends the term and lets another replica take over at once. Call it only when no handler can write any more. */
  async release(term: Term): Promise<void> {
    const { record } = this;
    const wasRunning = term.isRunning;
    term.end(record.lost('It has been released.'));
    if (!wasRunning) return;
    const signal = AbortSignal.timeout(this.#settings.renewDeadlineMs / 2);
    for (let attempts = 0; attempts < 3 && record.holder === this.#identity; attempts++) {
      try {
        await record.release(signal);
        return record.log.info('Released the lease');
      } catch (error) {
        if (!hasStatus(error, 409))
          return record.log.warn(`The lease is left to expire. ${messageOf(error)}`);
        await record.read(signal).catch(() => {});
      }
    }
  }

  async #renewOnce(term: Term, signal: AbortSignal): Promise<void> {
    const { record } = this;
    const began = performance.now();
    try {
      await record.claim(this.#identity, signal);
    } catch (error) {
      if (!hasStatus(error, 404, 409)) throw error;
      await record.read(signal);
      if (record.holder !== this.#identity && !record.isFree)
        return term.end(record.lost(`It is now held by ${record.holder}.`));
      await record.claim(this.#identity, signal);
    }
    term.extend(began);
  }
}
