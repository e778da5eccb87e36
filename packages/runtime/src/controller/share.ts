import type { Permit } from '../client/permit.ts';
import type { Write } from '../client/write-record.ts';

/** The part of a `Reconcile` that a share needs. */
export interface Work {
  readonly permit: Permit;
  readonly ended: boolean;
}
/** The part of an `ObjectState` that a share needs. */
interface KeyState {
  readonly assigned: boolean;
  readonly current: Work | undefined;
}

/**
 * A set of keys that a manager's controllers gain and lose the right to while they run, such as a bucket, or
 * all of a sidecar's leader-only work. It knows what is still going on under that right, in all of them.
 */
export class Share {
  /**
   * - `open`: its keys are reconciled.
   * - `draining`: no reconcile starts, except for objects that have gone, since no other replica knows of those.
   * - `closed`: nothing starts.
   */
  state: 'open' | 'draining' | 'closed' = 'closed';
  /** The permit of each reconcile depends on the one that was here when it started. */
  term: Pick<Permit, 'assertGranted'> | undefined;
  /** When a write last ended without telling whether the server had acted, by `performance.now()`. */
  unansweredWriteAt = -Infinity;
  /** The keys that are being worked on, or have a removal ready to run. */
  readonly #busy = new Set<KeyState>();
  readonly #onProgress: () => void;
  /** The reconciles of earlier terms that had not ended when this one began. They were aborted with their terms. */
  #fromEarlierTerms: Work[] = [];
  #writesInFlight = 0;

  /** `onProgress` is called as its reconciles and writes end. */
  constructor(onProgress: () => void) {
    this.#onProgress = onProgress;
  }

  get isIdle(): boolean {
    return this.#busy.size === 0 && this.#writesInFlight === 0;
  }

  /** Throws while a reconcile is still running whose term is over. */
  assertNoneOutlivedTerm(): void {
    for (const { ended, permit } of this.#fromEarlierTerms) if (!ended) permit.assertGranted();
    if (this.#busy.size > 0) this.term!.assertGranted();
  }

  open(term: Pick<Permit, 'assertGranted'>): void {
    if (term !== this.term) this.#fromEarlierTerms = this.#reconciles();
    this.term = term;
    this.state = 'open';
  }

  /** Starts no more reconciles. The share closes as soon as those in progress, and their writes, have ended. */
  drain(): void {
    this.state = this.state === 'closed' || this.isIdle ? 'closed' : 'draining';
  }

  /** Closes, and returns the reconciles that were told to stop. Their writes in flight still get their replies. */
  revoke(reason: Error): Work[] {
    this.state = 'closed';
    for (const state of this.#busy) if (!state.assigned) this.#busy.delete(state);
    const reconciles = this.#reconciles();
    for (const { permit } of reconciles) permit.revoke(reason);
    return reconciles;
  }

  abort(reason: Error): void {
    for (const { permit } of this.revoke(reason)) permit.abort(reason);
  }

  setBusy(state: KeyState, isBusy: boolean): void {
    if (isBusy) this.#busy.add(state);
    else if (this.#busy.delete(state)) this.#progress();
  }

  onWrite({ result }: Write): void {
    this.#writesInFlight++;
    void result.then(({ type }) => {
      if (type === 'unknown') this.unansweredWriteAt = performance.now();
      this.#writesInFlight--;
      this.#progress();
    });
  }

  #reconciles(): Work[] {
    return [...this.#busy].flatMap(({ current }) => current ?? []);
  }

  #progress(): void {
    if (this.state === 'draining') this.drain();
    // Only a share that is draining or closed has someone waiting for it to be idle, so an open one skips the call.
    if (this.state !== 'open') this.#onProgress();
  }
}
